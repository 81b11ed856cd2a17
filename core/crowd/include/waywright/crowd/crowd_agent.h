#pragma once

#include <waywright/navmesh/world.h>

namespace waywright {

enum class AgentState {
    Idle, ///< It has no goal.
    Moving,
    Waiting, ///< Others are in its way, or it waits for a portal.
    Stuck,   ///< It has made no headway for a while: on the grid, for `stuckAfterSteps` steps.
    CutOff,  ///< No way leads to its goal, and it is as near as it can get.
    Arrived,
};

inline constexpr int stuckAfterSteps = 10;

/// The name that JSON and the command line use.
std::string_view nameOf(AgentState state);

/// What a journey has taken so far.
struct Effort {
    std::int64_t movingSteps = 0;
    std::int64_t waitingSteps = 0;
    std::int64_t replans = 0;
    double length = 0;       ///< In the map's units.
    double distanceCost = 0; ///< T: the length in cells, weighed by terrain.
    double densityCost = 0;  ///< D: the density of each cell entered, when the agent chose it.

    Effort& operator+=(const Effort& other);
    bool operator==(const Effort&) const = default;
};

/// The way through a portal.
struct Passage {
    std::string portal;
    Location exit;
    double progress = 0; ///< From 0 at the agent's location to 1 at the exit.

    bool operator==(const Passage&) const = default;
};

/// An agent as it is at this moment of a run.
struct CrowdAgent {
    std::string id;
    std::string type; ///< Empty for the default type.
    double radius = 0;
    double speed = 0;               ///< Its type's.
    Location location;              ///< Inside a portal, where it went in.
    std::optional<Passage> passage; ///< While it is inside a portal.
    Vec2 heading{1, 0};             ///< A unit vector, in its surface's coordinates.
    std::optional<Location> goal;   ///< May lie beyond the edge of its surface.
    AgentState state = AgentState::Idle;
    std::string
        blockedBy;    ///< While it waits or is stuck: the id of the agent, obstacle or portal in its way, if known.
    std::string mode; ///< How it is moving, such as "swim". Empty if the solver does not say.
    Effort effort;
    std::int64_t arrivals = 0;       ///< At its goal, or at the stops of its behaviour.
    std::optional<double> arrivedAt; ///< The time of the latest, in seconds.
    double addedAt = 0;              ///< When it joined the crowd, in seconds.
    std::size_t serial = 0;          ///< How many joined before it.
    std::optional<BehaviourKind> behaviour;

    bool operator==(const CrowdAgent&) const = default;
};

/// An obstacle as it is at this moment of a run.
struct CrowdObstacle {
    std::string id;
    ObstacleKind kind = ObstacleKind::Soft;
    Location location;
    double radius = 0;
    Vec2 velocity; ///< Along its route, in units a second.

    bool isHard() const { return kind == ObstacleKind::Hard; }
    bool operator==(const CrowdObstacle&) const = default;
};

/// Totals over the agents that are in the crowd and those that have departed.
struct CrowdStats {
    std::size_t agents = 0;
    std::size_t arrived = 0; ///< Counts those with no goal and the departed too, but none that roams.
    std::size_t roaming = 0; ///< Those whose behaviour keeps them going without end.
    std::size_t departed = 0;
    std::size_t stuck = 0;
    std::size_t cutOff = 0;
    std::int64_t arrivals = 0;
    std::int64_t steps = 0; ///< Whole ones.
    double seconds = 0;     ///< Simulated, with the part of a step under way.
    Effort effort;
    double travelSeconds = 0; ///< The moving steps, at the present length of a step.
    double waitingSeconds = 0;

    bool operator==(const CrowdStats&) const = default;
};

} // namespace waywright
