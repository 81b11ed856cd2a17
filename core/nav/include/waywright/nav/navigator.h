#pragma once

#include <waywright/base/result.h>
#include <waywright/nav/path.h>
#include <waywright/navmesh/world.h>

namespace waywright {

struct SearchTrace;

/// Where a disc stops when it slides along a line.
struct RayHit {
    bool blocked = false;
    double fraction = 1;      ///< Of the way travelled.
    Vec2 at;                  ///< The disc's centre when it stops.
    Vec2 normal;              ///< Away from the wall that it met. Zero if it met none, or did not fit at the start.
    SurfaceIndex surface = 0; ///< The one that it stops on. `at` is in the coordinates of the one that it set out from.
};

struct WallHit {
    double distance = 0; ///< 0 inside a wall.
    Vec2 at;             ///< The nearest point of the wall.
};

/// Answers queries. It holds the working memory, so give each thread its own; they may all share one World.
/// A query fails only if it names an unknown id or holds a number that makes no sense. All take ground to run on across
/// the seams that the agent may cross; `time` places the moving objects.
class Navigator {
public:
    Navigator();
    Navigator(Navigator&&) noexcept;
    Navigator& operator=(Navigator&&) noexcept;
    ~Navigator();

    Result<> findPath(const World& world, const PathQuery& query, Path& path);
    /// The same search, which also tells what it did.
    Result<> tracePath(const World& world, const PathQuery& query, Path& path, SearchTrace& trace);

    /// Fills in the corridor round a leg's points, as far along them as the ground is open.
    Result<> measureCorridor(const World& world, const Traveller& who, double width, Leg& leg, double time = 0);

    /// What the ground under a line costs the agent. The line must keep to ground that it may use.
    Result<double> costAlong(const World& world, const Traveller& who, const Location& from, Vec2 to, double time = 0);

    /// The nearest position on the same surface at which the agent fits, if there is one within `maxDistance`.
    Result<std::optional<Vec2>> nearestPoint(const World& world, const Traveller& who, const Location& near,
                                             double maxDistance = infinity, double time = 0);
    /// Slides the agent from `from` toward `to`, both in the coordinates of `from`'s surface.
    Result<RayHit> raycast(const World& world, const Traveller& who, const Location& from, Vec2 to, double time = 0);
    /// The nearest ground that the agent may not use, in the coordinates of `from`'s surface.
    Result<WallHit> nearestWall(const World& world, const Traveller& who, const Location& from, double time = 0);
    /// A position on the same surface that the agent can reach without a portal, within `maxDistance` in a straight
    /// line, drawn evenly by area. Nothing if the agent does not fit at `from`.
    Result<std::optional<Vec2>> randomPoint(const World& world, const Traveller& who, const Location& from,
                                            std::uint64_t seed, double maxDistance = infinity);

private:
    struct Workspace;
    std::unique_ptr<Workspace> workspace_;
};

} // namespace waywright
