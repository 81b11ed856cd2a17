#pragma once

#include <waywright/geometry/box_index.h>
#include <waywright/map/slopes.h>
#include <waywright/repair/triangulator.h>

namespace waywright::detail {

/// A polygon that a child cuts out of a surface, in that surface's coordinates.
struct Cut {
    Polygon polygon;
    Box bounds;
};

/// The cells, shapes and cuts of one surface, and the terrains that the agent may use.
struct BakeInput {
    const Map& map;
    const Surface& surface;
    const BoxIndex& shapes;
    std::span<const Cut> cuts; ///< At least those in the window that is traced.
    const TerrainSet& usable;
    const Triangulator& triangulator;

    AreaType areaTypeFor(TerrainIndex terrain) const { return usable[terrain] ? areaTypeOf(terrain) : blocked; }
    /// Lengths that differ by less than this are equal.
    double tolerance() const {
        const Vec2 size = surface.gridBounds().size();
        return 1e-9 * std::min(surface.cellSize, 1.0) + 2e-15 * std::max(size.x, size.y);
    }
    /// Corners and edges that are nearer than this are snapped together.
    double snap() const { return 64 * tolerance(); }
    /// The bounds of the triangulation: the grid, with a blocked margin round it.
    Box frame() const {
        const Vec2 size = surface.gridBounds().size();
        return surface.gridBounds().grown(surface.cellSize *
                                          std::ceil(std::max(size.x, size.y) / surface.cellSize / 8));
    }
};

/// Traces all borders in a window, including those of shapes, cuts and cliffs, and clips them to the window.
///
/// Whether noding closes a sliver about as thin as the snap distance depends on what crosses it, anywhere along its
/// length. The bounds of any such sliver that the window's edge cuts are added to `slivers`.
Outline traceGround(const BakeInput& input, const Box& window, Box* slivers = nullptr);

// build_surface.cpp
std::vector<Cut> cutsOf(const Map& map, std::span<const SurfaceIndex> cutters);
BoxIndex indexShapes(const Surface& surface);

/// A number of triangles for each area type.
using AreaTypeCounts = std::array<std::int64_t, 256>;
AreaTypeCounts countAreaTypes(const TriMesh& mesh);
std::vector<TerrainIndex> terrainsAmong(const AreaTypeCounts& counts);

} // namespace waywright::detail
