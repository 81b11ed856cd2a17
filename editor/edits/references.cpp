#include "edits/references.h"

#include "edits/walls.h"

namespace waywright::editor {
namespace {

template <class... Lists>
std::set<std::string> idsInLists(const Lists&... lists) {
    std::set<std::string> ids;
    (std::ranges::for_each(lists, [&](const auto& entity) { ids.insert(entity.id); }), ...);
    return ids;
}

/// Updates the record of the last import, which refers to cells and shapes by their surface's id.
void renameImportedSurface(Map& map, const std::string& old, const std::string& id) {
    editEach(map.sources, [&](Source& source) {
        if (!source.last)
            return;
        for (ImportedCells& cells : source.last->surfaces)
            if (cells.surface == old)
                cells.surface = id;
        editEach(source.last->things, [&](ImportedThing& entity) {
            if (entity.id.starts_with(old + "/"))
                entity.id.replace(0, old.size(), id);
        });
    });
}

} // namespace

Map renameEntity(Map map, const EntityRef& entity, const std::string& id) {
    if (entity.kind == EntityKind::Shape) {
        if (const auto index = indexOf(map, entity))
            map.surfaces.edit(indexOfId(map.surfaces, entity.surface).value_or(0)).shapes.edit(*index).id = id;
        return map;
    }
    if (entity.kind == EntityKind::Surface)
        renameImportedSurface(map, entity.id, id);
    return renameEntities(std::move(map), {{entity.id, id}});
}

Map renameEntities(Map map, const Renames& renames) {
    // Ids are unique across all these lists, so any occurrence of an id refers to the same entity.
    const auto rename = [&](std::string& name) {
        if (const auto found = renames.find(name); found != renames.end())
            name = found->second;
    };
    for (AgentType& type : map.agentTypes)
        rename(type.id);
    editEach(map.backgrounds, [&](Background& background) { rename(background.surface); });
    editEach(map.surfaces, [&](Surface& surface) {
        rename(surface.id);
        rename(surface.parent);
    });
    editEach(map.portals, [&](Portal& portal) {
        for (std::string* name : {&portal.id, &portal.from.surface, &portal.to.surface})
            rename(*name);
        std::ranges::for_each(portal.lockedFor, rename);
    });
    editEach(map.checks, [&](Check& check) { forEachIdIn(check, rename); });
    forEachPlacedList(map, [&](auto& actors, EntityKind) {
        editEach(actors, [&](auto& actor) {
            rename(actor.id);
            forEachPlace(actor, [&](Place& place) { rename(place.surface); });
            if constexpr (requires { actor.behaviour; }) {
                rename(actor.type);
                if (actor.behaviour)
                    rename(actor.behaviour->leader);
            }
        });
    });
    return map;
}

Map deleteEntities(const Map& map, const EntityRefs& entities) {
    const std::set<std::string> gone = surfacesWithDescendants(draw::PosedMap(map), entities);
    Map rest = map;
    eraseIf(rest.surfaces, [&](const Surface& surface) { return gone.contains(surface.id); });
    editEach(rest.surfaces, [&](Surface& surface) {
        eraseIf(surface.shapes, [&](const Shape& shape) {
            return entities.contains({EntityKind::Shape, shape.id, surface.id});
        });
    });
    eraseIf(rest.portals, [&](const Portal& portal) {
        return entities.contains({EntityKind::Portal, portal.id}) || gone.contains(portal.from.surface) ||
               gone.contains(portal.to.surface);
    });
    forEachPlacedList(rest, [&](auto& actors, EntityKind kind) {
        eraseIf(actors, [&](const auto& actor) {
            return entities.contains({kind, actor.id}) || gone.contains(homeOf(actor).surface);
        });
    });
    dropDanglingReferences(rest);
    updateDoorways(map, rest);
    return rest;
}

void dropDanglingReferences(Map& map) {
    const auto surfaces = idsInLists(map.surfaces);
    const auto travellers = idsInLists(map.agentTypes, map.agents);
    const auto leaders = idsInLists(map.agents, map.obstacles);
    const auto isLost = [&](const Place& place) { return !place.surface.empty() && !surfaces.contains(place.surface); };
    editEach(map.portals, [&](Portal& portal) {
        std::erase_if(portal.lockedFor, [&](const std::string& id) { return !travellers.contains(id); });
    });
    eraseIf(map.backgrounds, [&](const Background& background) { return isLost({background.surface}); });
    const auto dropReferences = [&](auto& agent) {
        if (!indexOfId(map.agentTypes, agent.type))
            agent.type.clear();
        if (agent.goal && isLost(*agent.goal))
            agent.goal.reset();
        if (!agent.behaviour)
            return;
        Behaviour& behaviour = *agent.behaviour;
        const bool lostStops = std::erase_if(behaviour.stops, [&](const Stop& stop) { return isLost(stop.place); }) > 0;
        const bool lostLeader = !behaviour.leader.empty() && !leaders.contains(behaviour.leader);
        if (lostLeader)
            behaviour.leader.clear();
        if (behaviour.kind == BehaviourKind::Follow ? lostLeader : lostStops && behaviour.stops.empty())
            agent.behaviour.reset();
    };
    editEach(map.agents, dropReferences);
    editEach(map.spawners, dropReferences);
}

} // namespace waywright::editor
