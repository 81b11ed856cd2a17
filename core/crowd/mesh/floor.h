#pragma once

#include <waywright/nav/nearest_point_search.h>
#include <waywright/nav/random_point_sampler.h>
#include <waywright/nav/shortest_path.h>
#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/welded_world.h>

namespace waywright::detail::walking {

/// A disc keeps this share of its radius from walls. It is under 1 so that a door of exactly its width is no trap.
inline constexpr double wallShare = 0.95;

/// Who walks.
struct Build {
    std::size_t type = 0;
    double radius = 0;
    double widest = 0; ///< The largest radius that it may meet.
};

const BakedSurface& bakedOf(const World& world, SurfaceIndex surface, std::size_t type);

/// The working memory of a Floor.
struct FloorScratch {
    FloodFill flood;
    LineWalker lineWalker;
    NearestPointSearch nearestSearch;
    ShortestPathSearch shortestPath;
    RandomPointSampler randomPoint;
};

/// The walls round one surface, as they are to one disc. They run on across welded seams. Points and spots are in the
/// surface's own coordinates.
class Floor {
public:
    /// `weldedWorld` may be null.
    Floor(const World& world, const WeldedWorld* weldedWorld, SurfaceIndex surface, const Build& build,
          FloorScratch& scratch);
    Floor(const BakedSurface& own, const WeldedWorld* weldedWorld, SurfaceIndex surface, double radius,
          FloorScratch& scratch);

    /// The surface's own, or its sheet's.
    const BakedSurface& baked() const { return baked_; }
    const NavMesh& mesh() const { return mesh_; }
    const Transform& toMesh() const { return toMesh_; }
    MeshPoint inMesh(MeshPoint meshPoint) const { return {toMesh_.apply(meshPoint.at), meshPoint.triangle}; }

    /// On the surface itself, or in the gap at one of its seams.
    MeshPoint meshPointAt(Vec2 point) const;
    /// Failing that, on a surface beyond one of its seams.
    MeshPoint meshPointAround(Vec2 point) const;
    /// Whether a disc with this share of the radius does.
    bool fits(MeshPoint meshPoint, double share = 1) const {
        return detail::fits(mesh_, inMesh(meshPoint), share * radius_);
    }
    NearestWall nearestWall(MeshPoint from, double limit) const;
    /// The nearest spot within `reach` at which the disc fits.
    MeshPoint fitNear(Vec2 point, double reach) const;
    Vec2 randomNear(MeshPoint from, double reach, Random random) const;

    /// How far a disc with this share of the radius slides along a unit vector, up to `limit`.
    double slide(MeshPoint from, Vec2 direction, double limit, double share) const;
    /// Whether such a disc gets to `to`, or `limit` of the way there.
    bool sees(MeshPoint from, Vec2 to, double share, double limit = infinity) const;
    /// Lists the walls that come within `range`.
    void findWalls(MeshPoint from, double range, std::vector<Segment>& walls) const;
    /// The shortest way, with both its ends. Empty if there is none.
    std::vector<Vec2> findWay(Vec2 from, Vec2 to) const;

private:
    const BakedSurface& own_;
    const BakedSurface& baked_;
    const NavMesh& mesh_;
    SurfaceIndex surface_;
    Transform toMesh_;
    double radius_;
    FloorScratch& scratch_;
};

} // namespace waywright::detail::walking
