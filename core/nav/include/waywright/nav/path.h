#pragma once

#include <waywright/base/reused_list.h>
#include <waywright/geometry/segment.h>
#include <waywright/map/indices.h>
#include <waywright/map/path_mode.h>
#include <waywright/map/place.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace waywright {

/// Who is asking.
struct Traveller {
    std::string agent;            ///< An agent type's id or an agent's; empty for the default type.
    std::optional<double> radius; ///< Overrides the type's.
};

/// A place to shun, such as a crowded doorway. A route that passes a gap or a portal lying wholly inside the disc
/// counts `cost` more while routes are compared. The answer's cost leaves it out.
struct Toll {
    std::string surface; ///< Empty for the world.
    Vec2 at;
    double radius = 0;
    double cost = 0;
};

struct PathQuery {
    Place from;
    Place to;
    Traveller who;
    PathMode mode = PathMode::Fast;
    double snap = 0;               ///< How far a start that does not fit may be moved.
    std::vector<std::string> lock; ///< Ids of portals, lots and objects closed for this query alone.
    double time = 0;               ///< Seconds; places the moving objects.
    /// The most that the corridor spans, half of it either side of the path. 0 leaves the corridor out.
    double corridorWidth = infinity;
    /// False leaves a leg with its corners alone, all at height 0, for a caller that steers in plan.
    bool drape = true;
    int budget = 20000; ///< Search steps that `Shortest` may spend improving a path with a radius.
    /// Takes a portal with a `maxGap` to be open if motion will open it, for an agent that is willing to wait.
    bool waitForPortals = false;
    /// For an agent that queues at portals. A seam that may move, or that the search cannot weld, is then an ordinary
    /// portal, at each end of which the agent fits.
    bool stopsAtLooseSeams = false;
    std::vector<Toll> tolls;
};

enum class PathStatus {
    Found,
    Partial,     ///< Ends as near the goal as the agent can get.
    Unreachable, ///< What `Exists` answers in place of Partial.
    Invalid,     ///< The agent does not fit at the start, or an end is off the map.
};

enum class ReasonKind {
    GoalBlocked,
    Locked,
    Closed,
    TooNarrow,
    OneWay,
    Terrain,
    Disconnected,
    StartBlocked, ///< Of an invalid path.
    OffMap,       ///< Of an invalid path.
};

/// Why a path is partial or invalid.
struct Reason {
    ReasonKind kind = ReasonKind::Disconnected;
    std::string message;        ///< A sentence for people.
    Place place;                ///< The obstruction. It names its surface, unless it is off the map.
    std::string portal;         ///< If the obstruction is one.
    double maxRadius = 0;       ///< With TooNarrow: the largest radius that gets there.
    std::optional<Segment> gap; ///< With TooNarrow between walls: the gap, on the place's surface.
};

/// The point from which the agent moves in another way.
struct ModeChange {
    Vec2 at;
    double distance = 0; ///< Along the leg.
    std::string mode;
};

/// A stretch between portals, in its surface's own coordinates.
struct Leg {
    std::string surface;
    std::vector<Vec2> points;
    std::vector<double> heights; ///< Of each point, over the surface's own elevation.
    /// The corridor, as equally many points: each pair is a cross-section, and the ground between pairs is open.
    std::vector<Vec2> left;
    std::vector<Vec2> right;
    double length = 0;       ///< In plan.
    double groundLength = 0; ///< Up and down the heights too.
    double cost = 0;         ///< Of its ground alone.
    std::string mode;        ///< The movement mode that it starts in.
    ReusedList<ModeChange> modeChanges;
    std::string portal;    ///< The one taken at its end; empty on the last leg.
    std::string animation; ///< That portal's.
    double portalCost = 0;
};

/// The part of a path that lies on one terrain.
struct TerrainShare {
    TerrainIndex terrain = 0;
    double length = 0;
    double cost = 0;
};

/// An answer. Reuse one for many queries, and they allocate nothing once it has grown.
struct Path {
    PathStatus status = PathStatus::Invalid;
    double length = 0;       ///< In plan, as is the cost.
    double groundLength = 0; ///< Up and down the heights too.
    double cost = 0;
    ReusedList<Leg> legs;
    std::vector<TerrainShare> terrains;
    Reason reason;          ///< Holds only if the status is Partial or Invalid.
    double lowerBound = 0;  ///< From `Shortest`: no path to the same end costs less.
    bool proved = false;    ///< From `Shortest`: the search showed that this path is the cheapest.
    std::int64_t steps = 0; ///< How much searching it took, in a unit that is the same on every machine.
};

/// The names that JSON and the command line use.
std::string_view nameOf(PathMode mode);
std::string_view nameOf(PathStatus status);
std::string_view nameOf(ReasonKind kind);

} // namespace waywright
