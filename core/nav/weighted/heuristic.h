#pragma once

#include <waywright/navmesh/landmarks.h>

namespace waywright::detail {

/// The A* heuristic on one surface: a lower bound on the cost from a point to the goal.
struct Heuristic {
    /// A point that routes head for: the goal, a door on the way to it, or a teleport.
    struct Subgoal {
        Vec2 at;
        double rest = 0; ///< A lower bound on the cost from there to the goal.
    };

    /// Every route either reaches a subgoal, paying at least `rate` per unit of length, or costs at least `ceiling`.
    std::vector<Subgoal> subgoals;
    double rate = 0;
    double ceiling = infinity;

    const Landmarks* landmarks = nullptr;
    Landmarks::Costs nearest{};  ///< A lower bound on the cost from each landmark to the goal.
    Landmarks::Costs farthest{}; ///< A point that costs more than this from a landmark has the excess left to pay.

    double bySubgoals(Vec2 point) const {
        double least = ceiling;
        for (const Subgoal& subgoal : subgoals)
            least = std::min(least, subgoal.rest + rate * distance(point, subgoal.at));
        return least;
    }

    /// Returns a negative number where the landmarks give no bound.
    float byLandmarks(Vec2 point) const {
        const Landmarks::Costs costs = landmarks->at(point);
        float most = 0;
        for (std::size_t index = 0; index < costs.size(); ++index)
            most = std::max(most, std::max(costs[index] - farthest[index], nearest[index] - costs[index]));
        return std::isnan(costs[0]) ? -1 : most;
    }

    double at(Vec2 point) const { return std::max<double>(bySubgoals(point), landmarks ? byLandmarks(point) : 0); }
};

} // namespace waywright::detail
