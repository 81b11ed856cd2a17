#pragma once

#include <waywright/geometry/segment.h>
#include <waywright/navmesh/landmarks.h>

namespace waywright::detail {

/// The A* heuristic on one surface: a lower bound on the cost from a point to the goal.
struct Heuristic {
    /// A point that routes head for: a goal, a door on the way to it, or a teleport.
    struct Subgoal {
        Vec2 at;
        double rest = 0; ///< A lower bound on the cost from there to the goal.
    };
    /// A bound that is linear along a gate, given by its values at the gate's ends.
    struct Line {
        double left;
        double right;
    };

    /// Every route either reaches a subgoal, paying at least `rate` per unit of length, or costs at least `ceiling`.
    std::vector<Subgoal> subgoals;
    double rate = 0;
    double ceiling = infinity;

    const Landmarks* landmarks = nullptr;
    double costPerQuantum = 0; ///< It is less than the landmarks' own if the query has lowered a cost.
    // These two are in the landmarks' quanta.
    Landmarks::Costs nearest{};  ///< A lower bound on the cost from each landmark to the goal.
    Landmarks::Costs farthest{}; ///< A point that costs more than this from a landmark has the excess left to pay.

    double bySubgoals(Vec2 point) const {
        double least = ceiling;
        for (const Subgoal& subgoal : subgoals)
            least = std::min(least, subgoal.rest + rate * distance(point, subgoal.at));
        return std::max(least, 0.0);
    }

    /// Returns a bound along a gate that is tight where the straight way from `behind` to a subgoal crosses it.
    Line bySubgoals(const Segment& gate, Vec2 behind) const {
        Line least{ceiling, ceiling};
        for (const Subgoal& subgoal : subgoals) {
            const double left = std::abs(orient(behind, subgoal.at, gate.a));
            const double right = std::abs(orient(behind, subgoal.at, gate.b));
            const Vec2 away = (gate.a - subgoal.at) * right + (gate.b - subgoal.at) * left;
            const Vec2 slope = away * (rate / (length(away) + 1e-300));
            least.left = std::min(least.left, subgoal.rest + dot(slope, gate.a - subgoal.at));
            least.right = std::min(least.right, subgoal.rest + dot(slope, gate.b - subgoal.at));
        }
        return least;
    }

    double byLandmarks(Vec2 point) const {
        Landmarks::Costs bounds;
        if (!landmarks->at(point, bounds))
            return 0;
        for (std::size_t index = 0; index < bounds.size(); ++index)
            bounds[index] = std::max(bounds[index] - farthest[index], nearest[index] - bounds[index]);
        for (std::size_t index = 0; index < bounds.size() / 2; ++index)
            bounds[index] = std::max(bounds[index], bounds[index + bounds.size() / 2]);
        return costPerQuantum * std::max(std::max(bounds[0], bounds[1]), std::max(bounds[2], bounds[3]));
    }
};

} // namespace waywright::detail
