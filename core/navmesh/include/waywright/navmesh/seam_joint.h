#pragma once

#include <waywright/geometry/transform.h>
#include <waywright/map/map.h>
#include <waywright/navmesh/tri_mesh.h>

#include <optional>

namespace waywright::detail {

/// Corners of two surfaces that are nearer than this are one. Maps are saved with six decimals.
inline constexpr double weldSnap = 1e-5;

/// A surface's own mesh, placed in a sheet.
struct PlacedMesh {
    const TriMesh* mesh = nullptr;
    Transform toWelded;
};

/// Where the ground of two surfaces meets at a seam, in a sheet's coordinates.
struct SeamJoint {
    std::uint32_t portal = 0;
    std::array<SurfaceIndex, 2> surfaces{}; ///< Those of the portal's `from` and `to`.
    /// The line along which each is cut. Both run the same way, the first with its ground on its right and the second
    /// on its left. Where they differ, a strip fills the gap.
    std::array<Segment, 2> cuts;
    /// Whether each has ground on the other hand too.
    std::array<bool, 2> hasGroundBeyond{};
    /// Whether that can be walked onto, as a bank can under a bridge. Welding makes the cut a wall to it.
    std::array<bool, 2> goesOn{};
    /// The cuts in each surface's own coordinates, with its welded ground on the right.
    std::array<Segment, 2> ownCuts;
    double room = infinity; ///< Between a cut that ground goes on past, and the nearest wall or other such cut.
    /// The stretches with ground on both hands, as distances along the first cut.
    std::vector<std::pair<double, double>> openings;

    SurfaceIndex beyond(SurfaceIndex surface) const { return surfaces[surface == surfaces[0] ? 1 : 0]; }
    const Segment& cutOf(SurfaceIndex surface) const { return cuts[surface == surfaces[0] ? 0 : 1]; }
    /// The unit vector from the seam into one of its surfaces.
    Vec2 toward(SurfaceIndex surface) const {
        return perpendicular(normalized(cuts[0].b - cuts[0].a)) * (surface == surfaces[0] ? 1 : -1);
    }
    /// The widest that the strip between the cuts gets.
    double gap() const { return std::max(distance(cuts[0].a, cuts[1].a), distance(cuts[0].b, cuts[1].b)); }
    bool forks() const { return goesOn[0] || goesOn[1]; }
    /// Whether the point is abreast of an opening.
    bool isOpenAt(Vec2 point) const;
};

/// Fills in the cuts and openings for spans that nearly coincide. False if the portal must stay an ordinary one: one
/// surface has no ground along it, as at a door in a wall, or both lie on the same hand.
bool fitJoint(const std::array<PlacedMesh, 2>& meshes, std::array<Segment, 2> spans, SeamJoint& joint);

} // namespace waywright::detail
