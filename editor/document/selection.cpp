#include "document/selection.h"

namespace waywright::editor {
namespace {

/// Calls `visit` with the list that would hold the entity, if the map has that list.
template <class Visit>
void visitList(const Map& map, const Ref& entity, Visit visit) {
    switch (entity.kind) {
    case ThingKind::Surface:
        return visit(map.surfaces);
    case ThingKind::Shape:
        if (const auto surface = indexOfId(map.surfaces, entity.surface))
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

std::optional<std::size_t> indexOf(const Map& map, const Ref& entity) {
    std::optional<std::size_t> index;
    visitList(map, entity, [&](const auto& list) { index = indexOfId(list, entity.id); });
    return index;
}

std::vector<std::string> idsOf(const Refs& entities, ThingKind kind) {
    std::vector<std::string> ids;
    for (auto entity = entities.lower_bound({kind}); entity != entities.end() && entity->kind == kind; ++entity)
        ids.push_back(entity->id);
    return ids;
}

Refs existing(const Map& map, const Refs& entities) {
    Refs lists;
    for (const Ref& entity : entities)
        lists.insert({entity.kind, {}, entity.surface});
    Refs found;
    for (Ref entity : lists)
        visitList(map, entity, [&](const auto& list) {
            for (const auto& item : list) {
                entity.id = item.id;
                if (entities.contains(entity))
                    found.insert(entity);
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
        eraseIf(list, [&](const auto& entity) { return hidden.contains({kind, entity.id, surface}); });
    };
    std::set<std::string> withHiddenShapes;
    for (const Ref& entity : hidden)
        withHiddenShapes.insert(entity.surface);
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
