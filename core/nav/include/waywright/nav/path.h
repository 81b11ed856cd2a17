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

/// The cost of a terrain for one query, like dtQueryFilter::setAreaCost() in Detour.
struct TerrainCost {
    std::string terrain; ///< The terrain's id.
    /// Per unit of length, above 0 and at most 1e9. Infinity excludes the terrain, which is then a wall to the agent.
    double cost = 1;

    bool operator==(const TerrainCost&) const = default;
};

/// The agent that a query is for. It plays the part of a query filter: its type gives the radius and the area costs.
struct Traveller {
    std::string agent;            ///< The id of an agent type or of an agent. Empty for the default type.
    std::optional<double> radius; ///< Overrides the type's radius.
    /// Overrides the type's costs, in order. It cannot open a terrain for which the type has no movement mode.
    std::vector<TerrainCost> costs;
};

/// A cost penalty for a place to avoid, such as a crowded doorway. While routes are compared, one that takes the
/// agent's centre into the circle counts `cost` more. The path's reported cost leaves tolls out.
struct Toll {
    std::string surface; ///< Empty for the world surface.
    Vec2 at;
    double radius = 0;
    double cost = 0;
};

/// A request for a path. Distances are in map units.
struct PathQuery {
    Place from;
    Place to;
    Traveller who;
    PathMode mode = PathMode::Fast;
    double snap = 0;               ///< How far a start that does not fit may be moved to a position that does.
    std::vector<std::string> lock; ///< The ids of portals, lots and objects to close for this query only.
    double time = 0;               ///< In seconds. It decides where moving objects are.
    /// The greatest width of the corridor, half on each side of the path. 0 skips the corridor, which is faster.
    double corridorWidth = infinity;
    /// Whether legs follow the heights of the ground. If false, a leg has only its corners, all at height 0.
    bool drape = true;
    int budget = 20000; ///< The search steps that `Shortest` may spend on improving a path with a radius.
    /// Treats a portal with a `maxGap` as open if motion will open it later, for an agent that is willing to wait.
    bool waitForPortals = false;
    /// Treats a seam that can move, or that cannot be welded, as an ordinary portal, so that the agent fits at each of
    /// its ends. This suits agents that queue at portals.
    bool stopsAtLooseSeams = false;
    std::vector<std::string> stopsAtSeams; ///< Ids of further seams to treat as ordinary portals.
    std::vector<Toll> tolls;
    /// If there are `goals` or a `goalTag`, `to` is ignored, and the path leads to the goal that is cheapest to reach.
    std::vector<Place> goals;
    std::string goalTag; ///< Adds the place of each marker with this tag to the goals.
};

inline bool hasManyGoals(const PathQuery& query) {
    return !query.goals.empty() || !query.goalTag.empty();
}

enum class PathStatus {
    Found,
    Partial,     ///< The path ends as near the goal as the agent can get.
    Unreachable, ///< What the `Exists` mode answers in place of Partial.
    Invalid,     ///< The agent does not fit at the start, or an end is off the map.
};

enum class ReasonKind {
    GoalBlocked,  ///< The agent does not fit at the goal.
    Locked,       ///< A portal, lot or object on the way is locked.
    Closed,       ///< The ends of a portal on the way are farther apart than its `maxGap`.
    TooNarrow,    ///< A smaller agent could get through.
    OneWay,       ///< A portal on the way leads only in the other direction.
    Terrain,      ///< The way needs a movement mode that the agent lacks.
    Disconnected, ///< Nothing connects the two ends.
    StartBlocked, ///< The path is invalid: the agent does not fit at the start.
    OffMap,       ///< The path is invalid: an end is off the map.
};

/// Why a path is partial or invalid.
struct Reason {
    ReasonKind kind = ReasonKind::Disconnected;
    std::string message;        ///< A sentence to show to people.
    Place place;                ///< Where the obstruction is. It names its surface, unless it is off the map.
    std::string portal;         ///< The id of the obstruction, if it is a portal.
    double maxRadius = 0;       ///< For TooNarrow: the largest radius that reaches the goal.
    std::optional<Segment> gap; ///< For TooNarrow between walls: the gap, on the surface of `place`.
};

/// A point at which the movement mode changes, for example from walking to swimming.
struct ModeChange {
    Vec2 at;
    double distance = 0; ///< Measured from the start of the leg.
    std::string mode;
};

/// The part of a path between two portals, in its surface's own coordinates.
struct Leg {
    std::string surface;
    std::vector<Vec2> points;
    std::vector<double> heights; ///< The height of each point above the surface's own elevation.
    /// `left` and `right` are the sides of the corridor in which the agent may steer. They have equally many points.
    /// Each pair is a cross-section, and the ground between consecutive pairs is walkable.
    std::vector<Vec2> left;
    std::vector<Vec2> right;
    double length = 0;       ///< Measured horizontally.
    double groundLength = 0; ///< Measured along the ground, with its ups and downs.
    double cost = 0;         ///< The terrain cost, without the portal.
    std::string mode;        ///< The movement mode at its start.
    ReusedList<ModeChange> modeChanges;
    std::string portal;    ///< The id of the portal at its end. Empty on the last leg.
    std::string animation; ///< That portal's animation.
    double portalCost = 0;
};

/// The length and cost of the part of a path that lies on one terrain.
struct TerrainShare {
    TerrainIndex terrain = 0;
    double length = 0;
    double cost = 0;
};

/// The result of a path query. Reuse one for many queries, and they allocate nothing once it has grown.
struct Path {
    PathStatus status = PathStatus::Invalid;
    double length = 0;       ///< Measured horizontally, as is the cost.
    double groundLength = 0; ///< Measured along the ground, with its ups and downs.
    double cost = 0;
    ReusedList<Leg> legs;
    std::vector<TerrainShare> terrains;
    Reason reason;          ///< Valid only if the status is Partial or Invalid.
    double lowerBound = 0;  ///< For `Shortest`: no path to the same end costs less than this.
    bool proved = false;    ///< For `Shortest`: the search proved that this path is the cheapest.
    std::int64_t steps = 0; ///< The search steps taken. The count is the same on every machine.
    /// The goal that the path leads to, or toward: an index into PathQuery::goals, unless `marker` is set.
    std::size_t goal = 0;
    std::string marker; ///< The id of the marker that it leads to, if PathQuery::goalTag supplied the goal.
};

/// These return the names that JSON and the command line use.
std::string_view nameOf(PathMode mode);
std::string_view nameOf(PathStatus status);
std::string_view nameOf(ReasonKind kind);

} // namespace waywright
