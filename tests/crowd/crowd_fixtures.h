#pragma once

#include "oracles/random_maps.h"
#include "support/agents_apart.h"
#include "support/results.h"

#include <waywright/bake/bake.h>
#include <waywright/crowd/crowd.h>
#include <waywright/nav/navigator.h>

#include <gmock/gmock.h>

#include <map>
#include <set>

namespace waywright {

inline Place onCell(Cell cell) {
    return Place::inWorld(centreOf(cell, 1));
}

inline Agent gridAgent(const std::string& id, Cell start, std::optional<Cell> goal = std::nullopt,
                       const std::string& type = "") {
    return {.id = id, .type = type, .start = onCell(start), .goal = goal ? std::optional(onCell(*goal)) : std::nullopt};
}

inline Crowd crowdOn(Map map, const std::vector<Agent>& agents, const CrowdSettings& settings = {}) {
    for (const Agent& agent : agents)
        map.agents.push_back(agent);
    return valueOf(Crowd::create(bake(map), settings));
}

inline Cell cellOf(const Crowd& crowd, std::size_t agent = 0) {
    return cellAt(crowd.tracedLocation(agent).at, crowd.world().map().world().cellSize);
}

inline std::vector<CrowdAgent> agentsOf(const Crowd& crowd) {
    return {crowd.agents().begin(), crowd.agents().end()};
}

/// Takes a whole step, and checks it against the rules of movement on the grid.
inline testing::AssertionResult stepsLegally(Crowd& crowd) {
    const Crowd before = crowd;
    crowd.step();
    std::set<std::pair<int, int>> midpoints; // Doubled, so that an agent at rest has one too.
    std::set<std::pair<int, int>> taken;
    for (std::size_t index = 0; index < crowd.agents().size(); ++index) {
        const CrowdAgent& agent = crowd.agents()[index];
        const auto failure = [&](const char* fault) {
            return testing::AssertionFailure() << agent.id << " " << fault << " at step " << crowd.stats().steps;
        };
        const CostGrid& grid = crowd.world().costGrid(0, crowd.world().findAgentType(agent.type).value_or(0));
        const auto [x, y] = cellOf(before, index);
        const auto [u, v] = cellOf(crowd, index);
        const auto [dx, dy] = std::pair{std::abs(u - x), std::abs(v - y)};
        if (crowd.tracedLocation(index).at != centreOf({u, v}, grid.cellSize()))
            return failure("is off the centre of its cell");
        if ((crowd.settings().moves == GridMoves::Four ? dx + dy : std::max(dx, dy)) > 1)
            return failure("jumps");
        const bool stepsOut = dx + dy == 1 && !grid.isOpen({x, y});
        if (dx + dy > 0 && !stepsOut && !(grid.isOpen({u, v}) && grid.isOpen({x, v}) && grid.isOpen({u, y})))
            return failure("enters a wall or cuts its corner");
        if (!taken.emplace(u, v).second)
            return failure("shares a cell");
        if (!midpoints.emplace(x + u, y + v).second)
            return failure("passes through another");
    }
    return testing::AssertionSuccess();
}

inline void runLegally(Crowd& crowd, int maxSteps) {
    for (int step = 0; step < maxSteps && !crowd.allArrived(); ++step)
        ASSERT_TRUE(stepsLegally(crowd));
}

inline constexpr CrowdSettings onMesh{.solver = SolverKind::Mesh};

inline std::string describe(const CrowdAgent& agent) {
    return (testing::Message() << nameOf(agent.state) << " at " << agent.location.at.x << ", " << agent.location.at.y
                               << " on surface " << agent.location.surface << ", blocked by " << agent.blockedBy)
        .GetString();
}

inline Agent between(const std::string& id, Vec2 start, Vec2 goal) {
    return {.id = id, .start = Place::inWorld(start), .goal = Place::inWorld(goal)};
}

/// Adds up to 20 agents at random places, with reachable goals that are not too near each other.
inline void addRandomJourneys(Crowd& crowd, const oracle::FreeSpace& space, Random random) {
    Navigator navigator;
    Path path;
    std::vector<Vec2> goals;
    for (int tries = 0; tries < 20; ++tries) {
        const auto start = oracle::randomClearPoint(random, space, 0.3);
        const auto goal = oracle::randomClearPoint(random, space, 0.3);
        if (!start || !goal || std::ranges::any_of(goals, [&](Vec2 other) { return distance(other, *goal) < 0.8; }))
            continue;
        const Agent agent = between("a" + std::to_string(tries), *start, *goal);
        if (navigator.findPath(crowd.world(), {agent.start, Place::inWorld(*goal)}, path) &&
            path.status == PathStatus::Found && addApart(crowd, agent))
            goals.push_back(*goal);
    }
}

/// Steps a crowd, and checks each step against the rules of movement on the mesh.
class MeshChecker {
public:
    explicit MeshChecker(Crowd& crowd) : crowd_(crowd) {}

    testing::AssertionResult step() {
        const std::vector<CrowdAgent> before = agentsOf(crowd_);
        crowd_.step();
        const std::span<const CrowdAgent> agents = crowd_.agents();
        const auto earlier = [&](const CrowdAgent& agent) {
            return std::ranges::find(before, agent.serial, &CrowdAgent::serial);
        };
        // A wall built between steps may shove one into another. They must then part.
        const auto overlapBefore = [&](const CrowdAgent& one, const CrowdAgent& other) {
            return earlier(one) == before.end() || earlier(other) == before.end()
                       ? 0
                       : overlapOf(*earlier(one), *earlier(other));
        };
        for (std::size_t index = 0; index < agents.size(); ++index) {
            const CrowdAgent& agent = agents[index];
            const auto was = earlier(agent);
            std::string fault = was == before.end() ? "" : faultOfMove(*was, agent);
            for (const CrowdAgent& other : agents.first(index))
                if (overlapOf(agent, other) > 0 && overlapOf(agent, other) > overlapBefore(agent, other) + 1e-9)
                    fault = "overlaps " + other.id;
            if (!fault.empty())
                return testing::AssertionFailure()
                       << agent.id << " " << fault << " at step " << crowd_.stats().steps << ": " << describe(agent);
            if (agent.passage && !(was != before.end() && was->passage))
                taken[agent.passage->portal].push_back(agent.id);
        }
        return testing::AssertionSuccess();
    }

    testing::AssertionResult runFor(double seconds) {
        for (const double end = crowd_.seconds() + seconds; crowd_.seconds() < end && !crowd_.allArrived();)
            if (auto legal = step(); !legal)
                return legal;
        return testing::AssertionSuccess();
    }

    testing::AssertionResult allArriveWithin(double seconds) {
        if (auto legal = runFor(seconds); !legal || crowd_.allArrived())
            return legal;
        auto failure = testing::AssertionFailure();
        for (const CrowdAgent& agent : crowd_.agents())
            if (agent.goal && agent.state != AgentState::Arrived)
                failure << "\n" << agent.id << " is " << describe(agent);
        return failure;
    }

    std::map<std::string, std::vector<std::string>> taken; ///< For each portal, the agents that entered it.

private:
    static double overlapOf(const CrowdAgent& one, const CrowdAgent& other) {
        if (one.passage || other.passage || one.location.surface != other.location.surface)
            return 0;
        return 0.8 * (one.radius + other.radius) - distance(one.location.at, other.location.at);
    }

    std::string faultOfMove(const CrowdAgent& was, const CrowdAgent& agent) {
        if (was.passage || agent.passage)
            return "";
        if (was.location.surface != agent.location.surface)
            return "changes surface by no portal";
        if (was.location == agent.location)
            return "";
        if (distance(was.location.at, agent.location.at) > 1.001 * agent.speed * crowd_.secondsPerStep())
            return "goes too fast";
        const std::size_t type = crowd_.world().findAgentType(agent.type).value_or(0);
        const SurfaceIndex surface = agent.location.surface;
        const oracle::FreeSpace& space =
            spaces_.try_emplace({surface, type}, crowd_.world().map(), surface, type).first->second;
        // One that a wall was placed on steps out through it.
        const auto isClear = [&](const CrowdAgent& one) {
            return space.clearance(one.location.at) >= 0.9 * one.radius;
        };
        return isClear(agent) || !isClear(was) ? "" : "is in a wall";
    }

    Crowd& crowd_;
    std::map<std::pair<SurfaceIndex, std::size_t>, oracle::FreeSpace> spaces_;
};

} // namespace waywright
