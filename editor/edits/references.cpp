#include "edits/references.h"

#include "edits/walls.h"

namespace waywright::editor {
namespace {

template <class Thing, class IsDoomed>
void eraseThings(SharedList<Thing>& list, IsDoomed isDoomed) {
    if (std::ranges::none_of(list, isDoomed))
        return;
    SharedList<Thing> kept;
    for (const Thing& thing : list)
        if (!isDoomed(thing))
            kept.push_back(thing);
    list = std::move(kept);
}

template <class... Lists>
std::set<std::string> idsInLists(const Lists&... lists) {
    std::set<std::string> ids;
    (std::ranges::for_each(lists, [&](const auto& thing) { ids.insert(thing.id); }), ...);
    return ids;
}

} // namespace

Map renameThing(Map map, const Ref& thing, const std::string& id) {
    const auto rename = [&](std::string& name) {
        if (name == thing.id)
            name = id;
    };
    if (thing.kind == ThingKind::Shape) {
        if (const auto surface = indexOfId(map.surfaces, thing.surface))
            editEach(map.surfaces.edit(*surface).shapes, [&](Shape& shape) { rename(shape.id); });
        return map;
    }
    // All other things share one space of ids, so any mention of this one means it.
    editEach(map.surfaces, [&](Surface& surface) {
        rename(surface.id);
        rename(surface.parent);
    });
    editEach(map.portals, [&](Portal& portal) {
        for (std::string* name : {&portal.id, &portal.from.surface, &portal.to.surface})
            rename(*name);
        std::ranges::for_each(portal.lockedFor, rename);
    });
    editEach(map.backgrounds, [&](Background& background) { rename(background.surface); });
    editEach(map.checks, [&](Check& check) {
        for (std::string* name : {&check.portal, &check.agent, &check.from.surface, &check.to.surface})
            rename(*name);
        std::ranges::for_each(check.lock, rename);
    });
    forEachActorList(map, [&](auto& actors, ThingKind) {
        editEach(actors, [&](auto& actor) {
            rename(actor.id);
            forEachPlace(actor, [&](Place& place) { rename(place.surface); });
            if constexpr (requires { actor.behaviour; })
                if (actor.behaviour)
                    rename(actor.behaviour->leader);
        });
    });
    return map;
}

Map deleteThings(const Map& map, const Refs& things) {
    const std::set<std::string> gone = surfacesAboard(draw::Stage(map), things);
    Map rest = map;
    eraseThings(rest.surfaces, [&](const Surface& surface) { return gone.contains(surface.id); });
    editEach(rest.surfaces, [&](Surface& surface) {
        eraseThings(surface.shapes, [&](const Shape& shape) {
            return things.contains({ThingKind::Shape, shape.id, surface.id});
        });
    });
    eraseThings(rest.portals, [&](const Portal& portal) {
        return things.contains({ThingKind::Portal, portal.id}) || gone.contains(portal.from.surface) ||
               gone.contains(portal.to.surface);
    });
    forEachActorList(rest, [&](auto& actors, ThingKind kind) {
        eraseThings(actors, [&](const auto& actor) {
            return things.contains({kind, actor.id}) || gone.contains(homeOf(actor).surface);
        });
    });
    eraseThings(rest.backgrounds, [&](const Background& background) { return gone.contains(background.surface); });
    dropDanglingReferences(rest);
    refitDoorways(map, rest);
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
    const auto mend = [&](auto& walker) {
        if (!indexOfId(map.agentTypes, walker.type))
            walker.type.clear();
        if (walker.goal && isLost(*walker.goal))
            walker.goal.reset();
        if (!walker.behaviour)
            return;
        Behaviour& behaviour = *walker.behaviour;
        const bool lostStops = std::erase_if(behaviour.stops, [&](const Stop& stop) { return isLost(stop.place); }) > 0;
        const bool lostLeader = !behaviour.leader.empty() && !leaders.contains(behaviour.leader);
        if (lostLeader)
            behaviour.leader.clear();
        if (behaviour.kind == BehaviourKind::Follow ? lostLeader : lostStops && behaviour.stops.empty())
            walker.behaviour.reset();
    };
    editEach(map.agents, mend);
    editEach(map.spawners, mend);
}

} // namespace waywright::editor
