#pragma once

#include <waywright/nav/world.h>

namespace waywright {

enum class AgentState {
    Idle, ///< It has no goal.
    Moving,
    Waiting, ///< Other agents are in its way.
    Stuck,   ///< It has waited for `stuckAfterSteps` steps in a row.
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

/// An agent as it is at this moment of a run.
struct CrowdAgent {
    std::string id;
    std::string type; ///< Empty for the default type.
    double radius = 0;
    Location location;
    Vec2 heading{1, 0};           ///< A unit vector, in its surface's coordinates.
    std::optional<Location> goal; ///< May lie beyond the edge of its surface.
    AgentState state = AgentState::Idle;
    Effort effort;

    bool operator==(const CrowdAgent&) const = default;
};

/// Something that agents keep away from but may walk through, such as a player.
struct SoftObstacle {
    std::string id;
    Location location;

    bool operator==(const SoftObstacle&) const = default;
};

struct CrowdStats {
    std::size_t agents = 0;
    std::size_t arrived = 0; ///< Counts those with no goal too.
    std::size_t stuck = 0;
    std::size_t cutOff = 0;
    std::int64_t steps = 0; ///< Whole ones.
    double seconds = 0;     ///< Simulated, with the part of a step under way.
    Effort effort;          ///< Summed over the agents that are in the crowd now.

    bool operator==(const CrowdStats&) const = default;
};

} // namespace waywright
