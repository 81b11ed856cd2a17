#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Up to `count` middles of world cells in a box of the world, in a seeded random order, where the type can stand. The
/// cells of `taken` are left out.
std::vector<Place> freePlacesIn(const draw::PosedMap& posedMap, const Box& box, const AgentType& type,
                                std::size_t count, std::span<const Vec2> taken);
/// What an agent or a spawner of this type has as its `type`: nothing, for the default.
std::string typeFieldFor(const Map& map, std::size_t type);

/// Adds agents of a type on free cells of the box.
Edited scatterAgents(const draw::PosedMap& posedMap, const Box& box, std::size_t type, std::size_t count);
/// Gives each of the agents and spawners a goal of its own in the box, or as near as there is room.
Map sendAgents(const draw::PosedMap& posedMap, const Refs& things, Box box);
/// Gives the agents and spawners a round of stops, and sends the obstacles round those on their own surface.
Map setRounds(const draw::PosedMap& posedMap, const Refs& things, BehaviourKind kind, std::span<const Place> stops);
/// Applies `change` to each agent and spawner among the things.
template <class Edit>
void editWalkers(Map& map, const Refs& things, Edit change) {
    const auto editList = [&](auto& walkers, ThingKind kind) {
        for (std::size_t index = 0; index < walkers.size(); ++index)
            if (things.contains({kind, walkers[index].id}))
                change(walkers.edit(index));
    };
    editList(map.agents, ThingKind::Agent);
    editList(map.spawners, ThingKind::Spawner);
}

} // namespace waywright::editor
