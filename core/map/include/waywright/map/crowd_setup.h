#pragma once

#include <waywright/map/agent.h>

#include <array>
#include <string_view>

namespace waywright {

/// Adds agents during a run. They are called "<id>#1", "<id>#2" and so on.
struct Spawner {
    std::string id;
    std::string type; ///< The id of its agents' AgentType, or empty for the default type.
    Place start;
    std::optional<Place> goal;
    std::optional<Behaviour> behaviour;
    double spread = 0;        ///< Agents start within this many map units of `start`.
    double delay = 0;         ///< Seconds before the first agent.
    double interval = 2;      ///< Seconds between agents, at least 0.001. An agent that does not fit waits for room.
    std::optional<int> count; ///< The total number of agents. Unset means no limit.
    int maxAlive = 100;       ///< Spawning pauses while this many of its agents are in the crowd. At most 100,000.
    bool stay = false;        ///< If false, an agent with no behaviour leaves the crowd at its goal.
    std::string goalArea;     ///< As Agent::goalArea.
    AgentTraits traits;
    UnknownFields unknown;
    GameData data;

    bool operator==(const Spawner&) const = default;
};

enum class ObstacleKind {
    Soft, ///< Adds density as an agent does, but agents may walk through it. Use it for a player.
    Hard, ///< A disc that no agent enters, such as a crate or a cart.
};

/// A dynamic obstacle for local avoidance. Crowds steer round it, but it does not carve the navmesh, so path queries
/// ignore it. For a carving obstacle, add a Shape.
struct Obstacle {
    std::string id;
    ObstacleKind kind = ObstacleKind::Soft;
    Place place;
    double radius = 0.5; ///< In map units.
    /// Waypoints on the same surface. The obstacle moves from `place` through them and back to `place`, in a loop.
    std::vector<Vec2> route;
    double speed = 1; ///< Map units a second, along the route.
    UnknownFields unknown;
    GameData data;

    bool operator==(const Obstacle&) const = default;
};

enum class SolverKind {
    Paper, ///< Soft-obstacle A* on the world's grid, replanned at every step.
    Grid,  ///< The paper's costs on the same grid, scaled to large crowds and without deadlock.
    Mesh,  ///< Discs on the navmesh with local avoidance, across surfaces and through portals.
};

/// The names that files and the command line use, in the order of each enum.
inline constexpr std::array<std::string_view, 3> solverNames{"paper", "grid", "mesh"};
inline constexpr std::array<std::string_view, 3> behaviourNames{"patrol", "wander", "follow"};
inline constexpr std::array<std::string_view, 2> obstacleNames{"soft", "hard"};

/// The crowd settings that a map stores. CrowdSettings supplies the default for each one that is unset.
struct SavedCrowdSettings {
    static constexpr double maxWeight = 1e6; ///< The upper limit of `a` and `b`.
    static constexpr double maxReach = 64;   ///< The upper limit of `r`, in cells.

    std::optional<SolverKind> solver;
    std::optional<double> a;  ///< The distance weight, above 0.
    std::optional<double> b;  ///< The density weight, 0 or more.
    std::optional<double> r;  ///< The density radius, in cells.
    std::optional<int> moves; ///< The number of neighbours on the grid: 4 or 8.
    std::optional<int> seed;
    std::optional<double> dt; ///< Seconds per step.
    UnknownFields unknown;

    bool operator==(const SavedCrowdSettings&) const = default;
};

} // namespace waywright
