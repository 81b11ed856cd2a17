#pragma once

#include <waywright/base/result.h>
#include <waywright/nav/ground.h>
#include <waywright/nav/reach.h>
#include <waywright/navmesh/world.h>

namespace waywright {

struct SearchTrace;

/// The result of Navigator::raycast().
struct RayHit {
    bool blocked = false;
    double fraction = 1; ///< How much of the line was travelled, from 0 to 1.
    Vec2 at;             ///< The agent's centre where it stops, in the start surface's coordinates.
    /// Points away from the wall. It is zero if nothing was hit, or if the agent did not fit at the start.
    Vec2 normal;
    SurfaceIndex surface = 0; ///< The surface on which it stops.
};

/// The result of Navigator::nearestWall().
struct WallHit {
    double distance = 0; ///< 0 inside a wall.
    Vec2 at;             ///< The nearest point of the wall.
};

/// The result of Navigator::slide(). Reuse one for many queries to save allocations.
struct Slide {
    bool fits = false;    ///< False if the agent has no room at or near the start, where it then stays.
    bool blocked = false; ///< Whether it ends short of the target.
    Location end;         ///< Where it ends, which may be on another surface. The next slide can start here.
    /// The line that its centre took, from the start to the end, in the start surface's coordinates.
    std::vector<Vec2> points;
    /// Points away from the wall that stopped it, in the same coordinates. It is zero if no wall did.
    Vec2 normal;
};

/// Answers pathfinding and spatial queries, like Detour's dtNavMeshQuery. It holds the working memory, so give each
/// thread its own; they may all share one World.
///
/// A query returns an error only for an unknown id or an invalid number. Every query sees across the seams that the
/// agent may cross. Distances are in map units, and `time` is in seconds and decides where moving objects are.
class Navigator {
public:
    Navigator();
    Navigator(Navigator&&) noexcept;
    Navigator& operator=(Navigator&&) noexcept;
    ~Navigator();

    /// Finds a path. If the goal cannot be reached, the path is partial and says why.
    Result<> findPath(const World& world, const PathQuery& query, Path& path);
    /// Works like findPath(), and also records each step of the search.
    Result<> tracePath(const World& world, const PathQuery& query, Path& path, SearchTrace& trace);

    /// Starts a sliced search, which gives the same path as findPath() over several calls of continuePath(), with no
    /// thread. It cancels any earlier one. It copies the world and the query, but `path` must stay where it is until
    /// the search ends or is cancelled. `path` keeps its old contents until then. Other queries may run meanwhile.
    Result<> beginPath(const World& world, const PathQuery& query, Path& path);
    /// Searches for about `budget` steps, as counted by Path::steps. Returns true once the path is filled in, or if no
    /// search is under way.
    bool continuePath(std::int64_t budget);
    void cancelPath();
    /// Whether a sliced search is under way.
    bool isSearching() const;
    /// The steps that the latest sliced search has taken so far.
    std::int64_t stepsSearched() const;

    /// Finds the ground, and those of the query's goals, that the agent can reach for at most `maxCost`. It ignores
    /// `query.to`.
    Result<> findReach(const World& world, const PathQuery& query, double maxCost, Reach& reach);
    /// Finds a path away from a threat at `query.to`, for at most `maxCost`. It ends at the point, of those that the
    /// agent reaches first, that would cost the threat the most to reach.
    Result<> findFleePath(const World& world, const PathQuery& query, double maxCost, Path& path);

    /// Fills in the corridor around a leg's points, for as far as they lie on walkable ground.
    Result<> measureCorridor(const World& world, const Traveller& who, double width, Leg& leg, double time = 0);

    /// Returns the terrain cost of a straight line, which must stay on ground that the agent may use.
    Result<double> costAlong(const World& world, const Traveller& who, const Location& from, Vec2 to, double time = 0);

    /// Returns the nearest position on the same surface at which the agent fits, if there is one within `maxDistance`.
    Result<std::optional<Vec2>> nearestPoint(const World& world, const Traveller& who, const Location& near,
                                             double maxDistance = infinity, double time = 0);
    /// Sweeps the agent's disc from `from` toward `to`. Both are in the coordinates of `from`'s surface.
    Result<RayHit> raycast(const World& world, const Traveller& who, const Location& from, Vec2 to, double time = 0);
    /// Moves the agent's disc toward `to`, and along any wall in its way, until it can get no nearer, like Detour's
    /// moveAlongSurface(). `to` is in the coordinates of `from`'s surface. A disc that overlaps a wall at the start is
    /// first pushed clear, by at most its radius.
    Result<> slide(const World& world, const Traveller& who, const Location& from, Vec2 to, Slide& slide,
                   double time = 0);
    /// Finds the nearest ground that the agent may not use, in the coordinates of `from`'s surface.
    Result<WallHit> nearestWall(const World& world, const Traveller& who, const Location& from, double time = 0);
    /// Returns a random position on the same surface, uniform by area, that the agent can reach without a portal and
    /// that is within `maxDistance` in a straight line. Returns nothing if the agent does not fit at `from`.
    Result<std::optional<Vec2>> randomPoint(const World& world, const Traveller& who, const Location& from,
                                            std::uint64_t seed, double maxDistance = infinity);

    /// Returns the terrain and its cost at a position, and whether the agent fits there.
    Result<Ground> groundAt(const World& world, const Traveller& who, const Location& location, double time = 0);
    /// Finds where the agent fits nearest to a point in the world, which may be off the map, like Detour's
    /// findNearestPoly(). Each surface offers its nearest position in plan, and the nearest of those in 3D wins.
    Result<std::optional<Ground>> nearestGround(const World& world, const Traveller& who, Vec3 point,
                                                double maxDistance = infinity, double time = 0);
    /// Picks where the agent fits on any surface, reachable or not, uniformly by area.
    Result<std::optional<Ground>> randomGround(const World& world, const Traveller& who, std::uint64_t seed);
    /// Lists the walls round the ground that is connected to `from` within `range`, in its surface's coordinates. Each
    /// has the ground on its right.
    Result<> wallsNear(const World& world, const Traveller& who, const Location& from, double range,
                       std::vector<Segment>& walls, double time = 0);

private:
    struct Workspace;
    std::unique_ptr<Workspace> workspace_;
};

} // namespace waywright
