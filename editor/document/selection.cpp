#include "document/selection.h"

namespace waywright::editor {
namespace {

/// Calls `visit` with the list that would hold the entity, if the map has that list.
template <class Visit>
void visitList(const Map& map, const Ref& thing, Visit visit) {
    switch (thing.kind) {
    case ThingKind::Surface:
        return visit(map.surfaces);
    case ThingKind::Shape:
        if (const auto surface = indexOfId(map.surfaces, thing.surface))
            visit(map.surfaces[*surface].shapes);
        return;
    case ThingKind::Portal:
        return visit(map.portals);
    case ThingKind::Agent:
        return visit(map.agents);
    case ThingKind::Spawner:
        return visit(map.spawners);
    case ThingKind::Obstacle:
        return visit(map.obstacles);
    case ThingKind::Marker:
        return visit(map.markers);
    }
}

} // namespace

std::string_view nounOf(ThingKind kind) {
    constexpr std::array nouns{"surface", "shape", "portal", "agent", "spawner", "obstacle", "marker"};
    return nouns.at(static_cast<std::size_t>(kind));
}

std::optional<std::size_t> indexOf(const Map& map, const Ref& thing) {
    std::optional<std::size_t> index;
    visitList(map, thing, [&](const auto& list) { index = indexOfId(list, thing.id); });
    return index;
}

std::vector<std::string> idsOf(const Refs& things, ThingKind kind) {
    std::vector<std::string> ids;
    for (auto thing = things.lower_bound({kind}); thing != things.end() && thing->kind == kind; ++thing)
        ids.push_back(thing->id);
    return ids;
}

Refs existing(const Map& map, const Refs& things) {
    Refs lists;
    for (const Ref& thing : things)
        lists.insert({thing.kind, {}, thing.surface});
    Refs found;
    for (Ref thing : lists)
        visitList(map, thing, [&](const auto& list) {
            for (const auto& item : list) {
                thing.id = item.id;
                if (things.contains(thing))
                    found.insert(thing);
            }
        });
    return found;
}

bool isWithin(const draw::PosedMap& posedMap, SurfaceIndex surface, SurfaceIndex ancestor) {
    for (std::optional at = surface; at; at = posedMap.find(posedMap.map().surfaces[*at].parent))
        if (*at == ancestor)
            return true;
    return false;
}

draw::PosedMap posedMapWithout(const Refs& hidden, Map map, double time, int storey) {
    if (hidden.empty())
        return draw::PosedMap(std::move(map), time, storey);
    const auto dropHidden = [&](auto& list, ThingKind kind, const std::string& surface = {}) {
        eraseIf(list, [&](const auto& thing) { return hidden.contains({kind, thing.id, surface}); });
    };
    std::set<std::string> withHiddenShapes;
    for (const Ref& thing : hidden)
        withHiddenShapes.insert(thing.surface);
    for (const std::string& id : withHiddenShapes)
        if (const auto surface = indexOfId(map.surfaces, id))
            dropHidden(map.surfaces.edit(*surface).shapes, ThingKind::Shape, id);
    dropHidden(map.portals, ThingKind::Portal);
    dropHidden(map.agents, ThingKind::Agent);
    dropHidden(map.spawners, ThingKind::Spawner);
    dropHidden(map.obstacles, ThingKind::Obstacle);
    dropHidden(map.markers, ThingKind::Marker);
    return draw::PosedMap(std::move(map), time, storey, idsOf(hidden, ThingKind::Surface));
}

} // namespace waywright::editor
