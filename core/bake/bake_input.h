#pragma once

#include "outline.h"

#include <waywright/geometry/box_index.h>
#include <waywright/map/slopes.h>
#include <waywright/navmesh/baked_surface.h>

namespace waywright::detail {

/// The polygons that children cut out of a surface, in its coordinates.
struct Cut {
    Polygon polygon;
    Box bounds;
};

struct WorldData;

std::vector<Cut> cutsInto(const WorldData& world, SurfaceIndex surface);
BoxIndex indexShapes(const Surface& surface);

/// One surface's cells, shapes and cuts, read as materials.
struct BakeInput {
    const Map& map;
    const Surface& surface;
    const BoxIndex& shapes;
    std::span<const Cut> cuts;
    const TerrainSet& usable;

    AreaType areaTypeFor(TerrainIndex terrain) const { return usable[terrain] ? areaTypeOf(terrain) : blocked; }
    /// Lengths that differ by less are equal.
    double tolerance() const {
        const Vec2 size = surface.gridBounds().size();
        return 1e-9 * std::min(surface.cellSize, 1.0) + 2e-15 * std::max(size.x, size.y);
    }
    /// Corners and edges nearer than this touch.
    double snap() const { return 64 * tolerance(); }
    /// The surface with a blocked margin round it.
    Box frame() const {
        const Vec2 size = surface.gridBounds().size();
        return surface.gridBounds().grown(surface.cellSize *
                                          std::ceil(std::max(size.x, size.y) / surface.cellSize / 8));
    }
};

/// The borders between cells of different materials. Cells outside the range count as blocked.
Outline traceCells(const BakeInput& source, const CellRange& range);

/// The borders inside a window, shapes, cuts and cliffs included. Those that leave it end on its edge.
Outline traceGround(const BakeInput& source, const Box& window);

} // namespace waywright::detail
