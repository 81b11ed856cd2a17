#pragma once

#include "query/clearance.h"
#include "query/mesh_router.h"
#include "query/nearest_fit.h"
#include "query/random_spot.h"

namespace waywright::detail::walking {

/// A disc keeps this share of its radius from walls. It is under 1 so that a door of exactly its width is no trap.
inline constexpr double wallShare = 0.95;

/// The working memory of a Floor.
struct FloorScratch {
    Flood flood;
    NearestFit nearestFit;
    MeshRouter router;
    WorkMeter meter;
    RandomSpot randomSpot;
};

/// One surface's walls, as they are to one disc.
class Floor {
public:
    Floor(const NavMesh& mesh, double radius, FloorScratch& scratch)
        : mesh_(mesh), radius_(radius), scratch_(scratch) {}

    const NavMesh& mesh() const { return mesh_; }
    Spot spotAt(Vec2 point) const { return mesh_.spotAt(point, scratch_.flood); }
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
    const NavMesh& mesh_;
    double radius_;
    FloorScratch& scratch_;
};

} // namespace waywright::detail::walking
