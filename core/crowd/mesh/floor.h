#pragma once

#include "query/clearance.h"
#include "query/mesh_router.h"
#include "query/nearest_fit.h"
#include "query/random_spot.h"
#include "seam/welding.h"

namespace waywright::detail::walking {

/// A disc keeps this share of its radius from walls. It is under 1 so that a door of exactly its width is no trap.
inline constexpr double wallShare = 0.95;

/// Who walks.
struct Build {
    std::size_t type = 0;
    double radius = 0;
    double widest = 0; ///< The largest radius that it may meet.
};

const Ground& groundOf(const World& world, SurfaceIndex surface, std::size_t type);

/// The working memory of a Floor.
struct FloorScratch {
    Flood flood;
    Trail trail;
    NearestFit nearestFit;
    MeshRouter router;
    WorkMeter meter;
    RandomSpot randomSpot;
};

/// The walls round one surface, as they are to one disc. They run on across welded seams. Points and spots are in the
/// surface's own coordinates.
class Floor {
public:
    /// `welding` may be null.
    Floor(const World& world, const Welding* welding, SurfaceIndex surface, const Build& build, FloorScratch& scratch);
    Floor(const Ground& own, const Welding* welding, SurfaceIndex surface, double radius, FloorScratch& scratch);

    /// The surface's own, or its sheet's.
    const Ground& ground() const { return ground_; }
    const NavMesh& mesh() const { return mesh_; }
    const Transform& toMesh() const { return toMesh_; }
    Spot inMesh(Spot spot) const { return {toMesh_.apply(spot.at), spot.triangle}; }

    /// On the surface itself, or in the gap at one of its seams.
    Spot spotAt(Vec2 point) const;
    /// Failing that, on a surface beyond one of its seams.
    Spot spotAround(Vec2 point) const;
    /// Whether a disc with this share of the radius does.
    bool fits(Spot spot, double share = 1) const { return detail::fits(mesh_, inMesh(spot), share * radius_); }
    NearestWall nearestWall(Spot from, double limit) const;
    /// The nearest spot within `reach` at which the disc fits.
    Spot fitNear(Vec2 point, double reach) const;
    Vec2 randomNear(Spot from, double reach, Random random) const;

    /// How far a disc with this share of the radius slides along a unit vector, up to `limit`.
    double slide(Spot from, Vec2 direction, double limit, double share) const;
    /// Whether such a disc gets to `to`, or `limit` of the way there.
    bool sees(Spot from, Vec2 to, double share, double limit = infinity) const;
    /// Lists the walls that come within `range`.
    void findWalls(Spot from, double range, std::vector<Segment>& walls) const;
    /// The shortest way, with both its ends. Empty if there is none.
    std::vector<Vec2> findWay(Vec2 from, Vec2 to) const;

private:
    const Ground& own_;
    const Ground& ground_;
    const NavMesh& mesh_;
    SurfaceIndex surface_;
    Transform toMesh_;
    double radius_;
    FloorScratch& scratch_;
};

} // namespace waywright::detail::walking
