#pragma once

#include "pooled.h"

#include <waywright/base/random.h>
#include <waywright/nav/nearest_point_search.h>
#include <waywright/nav/shortest_path.h>
#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/welded_world.h>

#include <cassert>

namespace waywright::detail::mesh {

/// An agent keeps this fraction of its radius from walls. It is under 1 so that a door of exactly its width is no trap.
inline constexpr double wallRadiusFactor = 0.95;

inline PooledVector<Vec2> transformed(const Transform& transform, PooledVector<Vec2> points) {
    for (Vec2& point : points)
        point = transform.apply(point);
    return points;
}

/// An agent's type, size and way of moving.
struct AgentParams {
    std::size_t type = 0;
    double radius = 0;
    double speed = 0;
    double acceleration = 0;
    double turningRadius = 0; ///< Above 0 for a vehicle.

    /// The unit of steering distances: the radius, unless the agent is very small for its speed.
    double lengthScale() const { return std::max(radius, (turningRadius > 0 ? 0.05 : 0.15) * speed); }
    bool operator==(const AgentParams&) const = default;
};

const BakedSurface& bakedOf(const World& world, SurfaceIndex surface, std::size_t type);

/// The working memory of a WallQuery.
struct WallQueryScratch {
    FloodFill flood;
    LineWalker lineWalker;
    NearestPointSearch nearestSearch;
    ShortestPathSearch shortestPath;
    std::vector<Vec2> points;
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
    /// The surface under a point, which may be beyond a seam.
    Location locationOf(MeshPoint meshPoint) const;
    /// Whether the disc is clear of the walls at this point.
    bool fits(MeshPoint meshPoint, double radiusFactor = 1) const {
        return detail::fits(mesh_, inMesh(meshPoint), radiusFactor * radius_);
    }
    NearestWall nearestWall(MeshPoint from, double limit) const;
    /// The nearest point within `reach` at which the disc fits.
    MeshPoint fitNear(Vec2 point, double reach) const;
    /// Does the same for a point that lies over another surface, if that is welded to this one.
    MeshPoint fitNearOn(SurfaceIndex surface, Vec2 point, double reach) const;
    /// Locates a point, quickly if it is still in the triangle in which it was last found.
    MeshPoint relocate(MeshPoint stale) const;
    /// The end of a straight line, which has no triangle if a wall is in the way of the disc's centre.
    MeshPoint walk(MeshPoint from, Vec2 to) const;

    /// A disc cast: how far the disc can move along a unit vector, up to `limit`.
    double slide(MeshPoint from, Vec2 direction, double limit, double radiusFactor) const;
    /// Whether the disc can move straight to `to`. Only the first `limit` units are tested.
    bool sees(MeshPoint from, Vec2 to, double radiusFactor, double limit = infinity) const;
    /// Appends the walls that come within `range`.
    void findWalls(MeshPoint from, double range, PooledVector<Segment>& walls) const;
    /// The shortest path, including both ends. Empty if there is none. The disc must fit at both.
    PooledVector<Vec2> findPath(MeshPoint from, MeshPoint to) const;

private:
    /// Whether a wall of a welded mesh is not under or over the point's own ground. Both are in mesh coordinates.
    bool isOnOwnLayer(MeshPoint from, const Segment& wall) const;

    const BakedSurface& baked_;
    const NavMesh& mesh_;
    SurfaceIndex surface_;
    Transform toMesh_;
    double radius_;
    WallQueryScratch& scratch_;
};

/// The terrain of one surface, as it is to one agent type.
class TerrainQuery {
public:
    TerrainQuery(const World& world, const BakedSurface& baked, std::size_t type, FloodFill& flood);

    bool isUneven() const { return baked_.terrainMesh != nullptr; }
    /// Returns `blocked` off the ground. `triangle` is tried first, and is set to the point's own.
    AreaType areaTypeAt(Vec2 point, TriangleId& triangle) const;
    /// The cost per unit of length at a point, or `otherwise` if that is not on the ground of this surface.
    double costAt(Vec2 point, double otherwise, TriangleId hint = none) const;

private:
    const BakedSurface& baked_;
    const double* costs_;
    FloodFill& flood_;
};

} // namespace waywright::detail::mesh
