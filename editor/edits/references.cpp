#include "edits/references.h"

#include "edits/lots.h"

#include <waywright/base/text.h>
#include <waywright/formats/map_file.h>
#include <waywright/map/ids.h>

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

/// The number of characters that fit in the status bar.
constexpr std::size_t maxMessageLength = 130;

/// The removed items of one kind.
struct RemovedItems {
    std::string noun;
    std::string_view preposition; ///< A word such as "of", if `ids` are those of the items' owners.
    std::vector<std::string> ids; ///< One id for each item.
};

std::string joinedWithAnd(const std::vector<std::string>& parts) {
    std::string text;
    for (std::size_t index = 0; index < parts.size(); ++index)
        text += (index == 0 ? "" : index + 1 == parts.size() ? " and " : ", ") + parts[index];
    return text;
}

/// Returns text such as `portals "front" and "back"`, `2 stops of "guard"` or `12 markers`.
std::string wordsFor(const RemovedItems& removed, bool withIds) {
    const std::string noun = removed.noun + (removed.ids.size() == 1 ? "" : "s");
    std::string counted = std::to_string(removed.ids.size()) + " " + noun;
    std::vector<std::string> ids = removed.ids;
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    if (!withIds || ids.size() > 2)
        return counted;
    std::ranges::transform(ids, ids.begin(), inQuotes);
    return (removed.preposition.empty() ? noun : counted + " " + std::string(removed.preposition)) + " " +
           joinedWithAnd(ids);
}

/// Compares the maps before and after a deletion, and words the differences.
class SideEffectFinder {
public:
    SideEffectFinder(const Map& before, const Map& after, const EntityRefs& chosen) : remainingIds_(takenIds(after)) {
        const auto wasRemoved = [&](EntityKind kind, const std::string& id) {
            return !remainingIds_.contains(id) && !chosen.contains({kind, id});
        };
        for (const Surface& surface : before.surfaces)
            if (wasRemoved(EntityKind::Surface, surface.id))
                note(std::string(nameOf(surface.kind)), {}, surface.id);
        const auto noteGone = [&](const auto& entities, EntityKind kind) {
            for (const auto& entity : entities)
                if (wasRemoved(kind, entity.id))
                    note(std::string(nounOf(kind)), {}, entity.id);
        };
        noteGone(before.portals, EntityKind::Portal);
        forEachPlacedList(before, noteGone);
        for (const Background& background : before.backgrounds)
            if (isGone(background.surface))
                note("background", "on", background.surface);
        noteBehaviours(before.agents);
        noteBehaviours(before.spawners);
        for (const Portal& portal : before.portals)
            for (const std::string& id : portal.lockedFor)
                if (!isGone(portal.id) && isGone(id))
                    note("lock", "on", portal.id);
        const auto known = takenIds(before);
        for (const Check& check : before.checks) {
            bool breaks = false;
            forEachIdIn(check, [&](const std::string& id) { breaks = breaks || (known.contains(id) && isGone(id)); });
            if (breaks)
                checks_.ids.push_back(check.id);
        }
    }

    std::string text(bool withIds) const {
        std::vector<std::string> parts;
        parts.reserve(removed_.size());
        for (const RemovedItems& removed : removed_)
            parts.push_back(wordsFor(removed, withIds));
        std::string message = parts.empty() ? "" : "That took along " + joinedWithAnd(parts) + ".";
        if (!checks_.ids.empty())
            message += (message.empty() ? "Now " : " Now ") + wordsFor(checks_, withIds) + " cannot pass.";
        return message;
    }

private:
    bool isGone(const std::string& id) const { return !id.empty() && !remainingIds_.contains(id); }

    void note(const std::string& noun, std::string_view preposition, const std::string& id) {
        const auto known = std::ranges::find(removed_, noun, &RemovedItems::noun);
        (known == removed_.end() ? removed_.emplace_back(RemovedItems{noun, preposition}) : *known).ids.push_back(id);
    }

    template <class AgentList>
    void noteBehaviours(const AgentList& agents) {
        for (const auto& agent : agents) {
            if (isGone(agent.id))
                continue;
            if (isGone(agent.type))
                note("type", "of", agent.id);
            if (agent.goal && isGone(agent.goal->surface))
                note("goal", "of", agent.id);
            if (isGone(agent.goalArea))
                note("goal area", "of", agent.id);
            if (!agent.behaviour)
                continue;
            if (isGone(agent.behaviour->leader))
                note("leader", "of", agent.id);
            for (const Stop& stop : agent.behaviour->stops)
                if (isGone(stop.place.surface))
                    note("stop", "of", agent.id);
        }
    }

    std::unordered_set<std::string_view> remainingIds_;
    std::vector<RemovedItems> removed_;
    RemovedItems checks_{"check"};
};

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
                rename(actor.goalArea);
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
    const auto markers = idsInLists(map.markers);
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
        if (!markers.contains(agent.goalArea))
            agent.goalArea.clear();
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

std::string describeSideEffects(const Map& before, const Map& after, const EntityRefs& chosen) {
    const SideEffectFinder finder(before, after, chosen);
    const std::string full = finder.text(true);
    return full.size() <= maxMessageLength ? full : finder.text(false);
}

} // namespace waywright::editor
