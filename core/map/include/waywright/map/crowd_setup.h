#pragma once

#include <waywright/map/agent.h>

#include <array>
#include <string_view>

namespace waywright {

/// Adds agents during a run. They are called "<id>#1", "<id>#2" and so on.
struct Spawner {
    std::string id;
    std::string type; ///< Of its agents. Empty for the default type.
    Place start;
    std::optional<Place> goal;
    std::optional<Behaviour> behaviour;
    double spread = 0;        ///< Agents start within this distance of `start`.
    double delay = 0;         ///< Seconds before the first.
    double interval = 2;      ///< Seconds between agents. One that finds no room waits for it.
    std::optional<int> count; ///< How many in all. Without one it never ends.
    int maxAlive = 100;       ///< It waits while this many of its agents are in the crowd.
    bool stay = false;        ///< Otherwise an agent with no behaviour leaves the crowd at its goal.
    UnknownFields unknown;
    GameData data;

    bool operator==(const Spawner&) const = default;
};

enum class ObstacleKind {
    Soft, ///< Adds density as an agent does, but may be walked through: a player.
    Hard, ///< A disc that nobody enters: a crate, a cart.
};

/// Something that a crowd avoids and that may move during a run. It is not baked, so path queries ignore it.
struct Obstacle {
    std::string id;
    ObstacleKind kind = ObstacleKind::Soft;
    Place place;
    double radius = 0.5;
    /// It travels from its place through these points of the same surface, back to its place, and round again.
    std::vector<Vec2> route;
    double speed = 1; ///< Units a second, along its route.
    UnknownFields unknown;
    GameData data;

    bool operator==(const Obstacle&) const = default;
};

enum class SolverKind {
    Paper, ///< Soft-obstacle A* on the world's grid, replanned at every step.
    Grid,  ///< The same costs on the same grid, for large crowds and without deadlock.
    Mesh,  ///< Discs on the navigation mesh, across surfaces and through portals.
};

/// The names that files and the command line use, in the order of each enum.
inline constexpr std::array<std::string_view, 3> solverNames{"paper", "grid", "mesh"};
inline constexpr std::array<std::string_view, 3> behaviourNames{"patrol", "wander", "follow"};
inline constexpr std::array<std::string_view, 2> obstacleNames{"soft", "hard"};

/// The settings that a map asks its runs to start with. CrowdSettings explains them and supplies those left out.
struct SavedCrowdSettings {
    static constexpr double maxWeight = 1e6; ///< Of a and b.
    static constexpr double maxReach = 64;   ///< Of r.

    std::optional<SolverKind> solver;
    std::optional<double> a;
    std::optional<double> b;
    std::optional<double> r;
    std::optional<int> moves; ///< 4 or 8.
    std::optional<int> seed;
    std::optional<double> dt;
    UnknownFields unknown;

    bool operator==(const SavedCrowdSettings&) const = default;
};

} // namespace waywright
