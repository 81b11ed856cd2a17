#pragma once

#include <waywright/geometry/transform.h>
#include <waywright/map/map.h>
#include <waywright/navmesh/tri_mesh.h>

#include <optional>

namespace waywright::detail {

class LineWalker;

/// Vertices of two surfaces that are closer than this, in map units, are merged. Maps are saved with six decimals.
inline constexpr double weldSnap = 1e-5;

/// A surface's own mesh, with its transform into a welded mesh.
struct PlacedMesh {
    const TriMesh* mesh = nullptr;
    Transform toWelded;
};

/// Describes how two surfaces are joined along a seam. Coordinates are those of the welded mesh.
struct SeamJoint {
    std::uint32_t portal = 0;
    std::array<SurfaceIndex, 2> surfaces{}; ///< The surfaces of the portal's `from` and `to` ends.
    /// The line along which each surface is cut. Both run in the same direction, with the first surface on the right
    /// and the second on the left. If the lines differ, a strip of triangles fills the gap.
    std::array<Segment, 2> cuts;
    /// Whether each surface also has walkable ground on the far side of its cut.
    std::array<bool, 2> hasGroundBeyond{};
    /// Whether an agent can walk onto that ground, as onto a bank under a bridge. Welding turns the cut into a wall for
    /// it.
    std::array<bool, 2> continuesBehind{};
    /// The cuts in each surface's own coordinates, with the welded side on the right.
    std::array<Segment, 2> ownCuts;
    double room = infinity; ///< For a fork, the distance to the nearest wall or other fork.
    /// The intervals that are walkable on both sides, as distances along the first cut.
    std::vector<std::pair<double, double>> openings;

    SurfaceIndex beyond(SurfaceIndex surface) const { return surfaces[surface == surfaces[0] ? 1 : 0]; }
    const Segment& cutOf(SurfaceIndex surface) const { return cuts[surface == surfaces[0] ? 0 : 1]; }
    /// Returns the unit vector from the seam into one of its surfaces.
    Vec2 toward(SurfaceIndex surface) const {
        return perpendicular(normalized(cuts[0].b - cuts[0].a)) * (surface == surfaces[0] ? 1 : -1);
    }
    /// Returns the greatest width of the strip between the cuts.
    double gap() const { return std::max(distance(cuts[0].a, cuts[1].a), distance(cuts[0].b, cuts[1].b)); }
    /// At a fork an agent has two ways on: across the seam, or along its own surface. A mesh edge can hold only one.
    bool forks() const { return continuesBehind[0] || continuesBehind[1]; }
    /// Whether the point's projection onto the seam lies in an opening.
    bool isOpenAt(Vec2 point) const;

    bool operator==(const SeamJoint&) const = default;
};

/// Fills in the cuts and openings for two spans that nearly coincide. Returns false if the portal cannot be welded: one
/// surface is not walkable along it, as at a door in a wall, or both surfaces lie on the same side of it.
bool fitJoint(const std::array<PlacedMesh, 2>& meshes, std::array<Segment, 2> spans, SeamJoint& joint, FloodFill& flood,
              LineWalker& lineWalker);

} // namespace waywright::detail
