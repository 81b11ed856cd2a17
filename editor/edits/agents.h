#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Returns the value for Agent::type or Spawner::type, which is empty for the default type.
std::string typeFieldFor(const Map& map, std::size_t type);

/// Adds agents of a type on free cells of the box.
EditResult scatterAgents(const draw::PosedMap& posedMap, const Box& box, std::size_t type, std::size_t count);
/// Gives each of the agents and spawners its own goal in the box, or near the box if it is full.
Map assignGoals(const draw::PosedMap& posedMap, const EntityRefs& entities, Box box);
/// Gives the agents and spawners a behaviour with these stops, and gives the obstacles a route through them.
Map setStops(const draw::PosedMap& posedMap, const EntityRefs& entities, BehaviourKind kind,
             std::span<const Place> stops);
/// Sets or removes the goal point. Either way the goal area goes, since it would override the point.
template <class AgentOrSpawner>
void setGoal(AgentOrSpawner& actor, const std::optional<Place>& goal) {
    actor.goal = goal;
    actor.goalArea.clear();
}
/// Applies `change` to each agent and spawner among the entities.
template <class Edit>
void editAgentsAndSpawners(Map& map, const EntityRefs& entities, Edit change) {
    const auto editList = [&](auto& agents, EntityKind kind) {
        for (std::size_t index = 0; index < agents.size(); ++index)
            if (entities.contains({kind, agents[index].id}))
                change(agents.edit(index));
    };
    editList(map.agents, EntityKind::Agent);
    editList(map.spawners, EntityKind::Spawner);
}

} // namespace waywright::editor
