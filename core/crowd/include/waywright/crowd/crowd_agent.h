#pragma once

#include <waywright/crowd/agent_control.h>
#include <waywright/navmesh/world.h>

namespace waywright {

enum class AgentState {
    Idle, ///< It has no goal.
    Moving,
    Waiting, ///< Others block it, or it waits for a portal.
    Stuck,   ///< It has made no progress for a while: on the grid, for `stuckAfterSteps` steps.
    CutOff,  ///< Its goal is unreachable, and it is as near as it can get.
    Arrived,
};

inline constexpr int stuckAfterSteps = 10;

/// The name that JSON and the command line use.
std::string_view nameOf(AgentState state);

/// The steps, distance and cost that an agent has spent so far.
struct Effort {
    std::int64_t movingSteps = 0;
    std::int64_t waitingSteps = 0;
    std::int64_t replans = 0;
    double length = 0;       ///< In the map's units.
    double distanceCost = 0; ///< T: the length in cells, weighted by terrain cost.
    /// D: the sum of the densities of the cells entered, each as it was when the agent chose it.
    double densityCost = 0;

    Effort& operator+=(const Effort& other);
    bool operator==(const Effort&) const = default;
};

/// An agent's traversal of a portal (off-mesh link).
struct Passage {
    std::string portal;
    Location exit;
    double progress = 0; ///< From 0 at the agent's location to 1 at the exit.

    bool operator==(const Passage&) const = default;
};

/// The current state of an agent.
struct CrowdAgent {
    std::string id;
    std::string type; ///< Empty for the default type.
    double radius = 0;
    double speed = 0;               ///< Its top speed, in units a second.
    Location location;              ///< Inside a portal, this is where it went in.
    std::optional<Passage> passage; ///< Set while it is inside a portal.
    Vec2 heading{1, 0};             ///< A unit vector, in its surface's coordinates.
    Vec2 velocity;                  ///< In units a second, in the same coordinates.
    std::optional<Location> goal;   ///< May lie beyond the edge of its surface.
    AgentState state = AgentState::Idle;
    /// While it waits or is stuck: the id of the agent, obstacle or portal that blocks it, if that is known.
    std::string blockedBy;
    std::string mode; ///< Its movement mode, such as "swim". Empty if the solver does not report one.
    Effort effort;
    std::int64_t arrivals = 0;       ///< How often it has reached a goal or a stop of its behaviour.
    std::optional<double> arrivedAt; ///< The time of the latest arrival, in seconds.
    double addedAt = 0;              ///< When it joined the crowd, in seconds.
    std::size_t serial = 0;          ///< How many agents joined before it.
    std::optional<BehaviourKind> behaviour;
    std::string
        goalArea; ///< The id of the marker in whose area its goal is, if any. `goal` is then a point of that area.
    AgentTraits traits;
    bool leavesAtGoal = false; ///< It leaves the crowd when it arrives.
    AgentHandle handle{};
    AgentOptions options;
    std::optional<Vec2> requestedVelocity; ///< In world coordinates. It is set while the agent keeps to it.

    bool operator==(const CrowdAgent&) const = default;
};

/// The current state of an obstacle. A hard one blocks agents, and a soft one only adds density.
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
    std::size_t arrived = 0; ///< Includes agents with no goal and the departed, but none that roams.
    std::size_t roaming = 0; ///< Agents whose behaviour keeps them moving without end.
    std::size_t departed = 0;
    std::size_t stuck = 0;
    std::size_t cutOff = 0;
    std::int64_t arrivals = 0;
    std::int64_t steps = 0; ///< Whole steps.
    double seconds = 0;     ///< Simulated time, including the finished part of the current step.
    Effort effort;
    double travelSeconds = 0; ///< The moving steps times the present length of a step.
    double waitingSeconds = 0;

    bool operator==(const CrowdStats&) const = default;
};

} // namespace waywright
