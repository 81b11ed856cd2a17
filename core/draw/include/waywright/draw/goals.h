#pragma once

#include <waywright/draw/posed_map.h>

namespace waywright::draw {

/// Returns the goal point of an agent or a spawner, unless a goal area overrides it.
template <class AgentOrSpawner>
const Place* goalPointOf(const AgentOrSpawner& actor) {
    return actor.goal && actor.goalArea.empty() ? &*actor.goal : nullptr;
}

/// Finds where the agents of a map are heading. It looks each goal area up once.
class GoalFinder {
public:
    explicit GoalFinder(const PosedMap& posedMap) : posedMap_(posedMap) {}

    /// Returns the world position of the agent's goal, or of the point of its goal area that is nearest to its start.
    std::optional<Vec2> goalOf(const Agent& agent);

private:
    const PosedMap& posedMap_;
    std::map<std::string_view, Polygon> areas_;
};

/// Outlines the markers that agents and spawners have as their goal areas.
void drawGoalAreas(Layer& layer, const PosedMap& posedMap, double pixel);

} // namespace waywright::draw
