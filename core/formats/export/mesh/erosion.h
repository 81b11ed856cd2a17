#pragma once

#include "export/mesh/half_edge_mesh.h"
#include "export/progress_range.h"

#include <waywright/navmesh/seam_joint.h>
#include <waywright/navmesh/tri_mesh.h>

#include <functional>

namespace waywright::exports {

/// The parameters of erosion, which shrinks the walkable area by the agent's radius. Lengths are in map units.
struct Erosion {
    /// `unit` is the size of the map's finest detail, such as a cell.
    Erosion(double agentRadius, double unit);

    double radius;
    double width;          ///< The distance from walls: just under the radius, so that an exact fit stays open.
    double maxTurnRadians; ///< The largest angle between successive tangents that round a corner.
    double reach;          ///< The greatest distance from a corner at which two such tangents meet.
    double snap;           ///< Points nearer than this to a line count as on it.
};

/// A rectangle beside a wall or corner that the agent's centre must stay out of. It applies to the ground that is
/// reachable within it from `start`, and not to other ground above or below.
struct Margin {
    detail::TriangleId start = detail::none;
    Vec2 origin;
    Vec2 normal; ///< Points from the wall into the ground.
    Box box;     ///< In the coordinates that local() gives.

    Vec2 along() const { return -perpendicular(normal); }
    Vec2 local(Vec2 point) const { return {dot(point - origin, along()), dot(point - origin, normal)}; }
};

/// Margins, and the triangles that each reaches into.
struct MarginSet {
    struct Overlap {
        detail::TriangleId triangle;
        std::uint32_t margin;
    };

    std::vector<Margin> margins;
    std::vector<Overlap> overlaps;
};

/// Finds margins that cover everything within the erosion's width of a wall. They close exactly the gaps that are
/// narrower than the agent, and leave the `seeds` free. The agent must fit at each seed.
MarginSet marginsOf(const detail::TriMesh& mesh, const Erosion& erosion, std::vector<Vec2> seeds,
                    const ProgressRange& progress);

/// A second set of margins for some triangles. On those, ground is kept if either set leaves it free.
struct AlternativeMargins {
    std::vector<MarginSet::Overlap> overlaps;
    std::vector<bool> appliesTo; ///< By triangle. It may be empty.
};

/// A wall close behind a slit, such as a river's edge under a deck, does not block an agent that crosses the seam, but
/// its margin would reach around the slit's end. This removes the part of each of the surface's margins that a slit
/// hides, and keeps the margins of walls under a deck off that deck. The slit's own margins cover the rest.
void cutShadows(MarginSet& marginSet, std::span<const detail::SeamJoint* const> slitJoints, SurfaceIndex surface,
                const std::function<SurfaceIndex(detail::TriangleId)>& surfaceOf, const Erosion& erosion);

/// Cuts the margins out of the walkable triangles, and adds what is left to `mesh` in world coordinates.
void addEroded(const detail::TriMesh& ground, const MarginSet& marginSet, const AlternativeMargins& alternative,
               const Transform& toWorld, const std::function<Label(detail::TriangleId)>& labelOf, double snap,
               HalfEdgeMesh& mesh, const ProgressRange& progress);

} // namespace waywright::exports
