#pragma once

#include <waywright/navmesh/landmarks.h>

namespace waywright::detail {

/// Lower bounds on the cost from the points of one surface to a goal.
struct Heuristic {
    /// A place that routes head for: the goal, a door on the way to it, or a teleport.
    struct Subgoal {
        Vec2 at;
        double rest = 0; ///< From there on.
    };

    /// Any route reaches a beacon, paying at least `rate` for each unit of distance, or else costs `ceiling` or more.
    std::vector<Subgoal> subgoals;
    double rate = 0;
    double ceiling = infinity;

    const Landmarks* landmarks = nullptr;
    Landmarks::Costs nearest{};  ///< From each landmark to the goal, at least.
    Landmarks::Costs farthest{}; ///< Points that cost more than this from a landmark have the excess still to pay.

    double bySubgoals(Vec2 point) const {
        double least = ceiling;
        for (const Subgoal& subgoal : subgoals)
            least = std::min(least, subgoal.rest + rate * distance(point, subgoal.at));
        return least;
    }

    /// Negative where the landmarks say nothing.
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
