#pragma once

#include <waywright/nav/nearest_point_search.h>
#include <waywright/nav/random_point_sampler.h>
#include <waywright/nav/shortest_path.h>
#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/welded_world.h>

#include <cassert>

namespace waywright::detail::mesh {

/// An agent keeps this fraction of its radius from walls. It is under 1 so that a door of exactly its width is no trap.
inline constexpr double wallRadiusFactor = 0.95;

/// What path planning needs to know about an agent's size and type.
struct AgentParams {
    std::size_t type = 0;
    double radius = 0;
    double maxRadius = 0; ///< The largest radius of any agent that it may meet.
};

const BakedSurface& bakedOf(const World& world, SurfaceIndex surface, std::size_t type);

/// The working memory of a WallQuery.
struct WallQueryScratch {
    FloodFill flood;
    LineWalker lineWalker;
    NearestPointSearch nearestSearch;
    ShortestPathSearch shortestPath;
    RandomPointSampler randomPoint;
};

/// Navmesh queries for one disc on one surface, which continue across welded seams. Points are in the surface's own
/// coordinates. A `radiusFactor` scales the disc's radius for one query.
class WallQuery {
public:
    /// `weldedWorld` may be null.
    WallQuery(const World& world, const WeldedWorld* weldedWorld, SurfaceIndex surface, const AgentParams& params,
              WallQueryScratch& scratch);
    WallQuery(const BakedSurface& own, const WeldedWorld* weldedWorld, SurfaceIndex surface, double radius,
              WallQueryScratch& scratch);

    /// The surface's own data, or that of the welded mesh that includes it.
    const BakedSurface& baked() const { return baked_; }
    const NavMesh& mesh() const { return mesh_; }
    const Transform& toMesh() const { return toMesh_; }
    MeshPoint inMesh(MeshPoint meshPoint) const { return {toMesh_.apply(meshPoint.at), meshPoint.triangle}; }

    /// Locates a point on the surface itself, or in the gap at one of its seams.
    MeshPoint meshPointAt(Vec2 point) const;
    /// Like meshPointAt(), but also tries the surfaces beyond the seams.
    MeshPoint meshPointAround(Vec2 point) const;
    /// Whether the disc is clear of the walls at this point.
    bool fits(MeshPoint meshPoint, double radiusFactor = 1) const {
        return detail::fits(mesh_, inMesh(meshPoint), radiusFactor * radius_);
    }
    NearestWall nearestWall(MeshPoint from, double limit) const;
    /// The nearest point within `reach` at which the disc fits.
    MeshPoint fitNear(Vec2 point, double reach) const;
    Vec2 randomNear(MeshPoint from, double reach, Random random) const;

    /// A disc cast: how far the disc can move along a unit vector, up to `limit`.
    double slide(MeshPoint from, Vec2 direction, double limit, double radiusFactor) const;
    /// Whether the disc can move straight to `to`. Only the first `limit` units are tested.
    bool sees(MeshPoint from, Vec2 to, double radiusFactor, double limit = infinity) const;
    /// Appends the walls that come within `range`.
    void findWalls(MeshPoint from, double range, std::vector<Segment>& walls) const;
    /// The shortest path, including both ends. Empty if there is none.
    std::vector<Vec2> findPath(Vec2 from, Vec2 to) const;

private:
    const BakedSurface& own_;
    const BakedSurface& baked_;
    const NavMesh& mesh_;
    SurfaceIndex surface_;
    Transform toMesh_;
    double radius_;
    WallQueryScratch& scratch_;
};

} // namespace waywright::detail::mesh
