#include "document/selection.h"

namespace waywright::editor {
namespace {

/// Calls `visit` with the list that would hold the entity, if the map has that list.
template <class Visit>
void visitList(const Map& map, const EntityRef& entity, Visit visit) {
    switch (entity.kind) {
    case EntityKind::Surface:
        return visit(map.surfaces);
    case EntityKind::Shape:
        if (const auto surface = indexOfId(map.surfaces, entity.surface))
            visit(map.surfaces[*surface].shapes);
        return;
    case EntityKind::Portal:
        return visit(map.portals);
    case EntityKind::Agent:
        return visit(map.agents);
    case EntityKind::Spawner:
        return visit(map.spawners);
    case EntityKind::Obstacle:
        return visit(map.obstacles);
    case EntityKind::Marker:
        return visit(map.markers);
    }
}

} // namespace

std::string_view nounOf(EntityKind kind) {
    constexpr std::array nouns{"surface", "shape", "portal", "agent", "spawner", "obstacle", "marker"};
    return nouns.at(static_cast<std::size_t>(kind));
}

std::optional<std::size_t> indexOf(const Map& map, const EntityRef& entity) {
    std::optional<std::size_t> index;
    visitList(map, entity, [&](const auto& list) { index = indexOfId(list, entity.id); });
    return index;
}

std::vector<std::string> idsOf(const EntityRefs& entities, EntityKind kind) {
    std::vector<std::string> ids;
    for (auto entity = entities.lower_bound({kind}); entity != entities.end() && entity->kind == kind; ++entity)
        ids.push_back(entity->id);
    return ids;
}

EntityRefs existing(const Map& map, const EntityRefs& entities) {
    EntityRefs lists;
    for (const EntityRef& entity : entities)
        lists.insert({entity.kind, {}, entity.surface});
    EntityRefs found;
    for (EntityRef entity : lists)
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

draw::PosedMap posedMapWithout(const EntityRefs& hidden, Map map, double time, int storey) {
    if (hidden.empty())
        return draw::PosedMap(std::move(map), time, storey);
    const auto dropHidden = [&](auto& list, EntityKind kind, const std::string& surface = {}) {
        eraseIf(list, [&](const auto& entity) { return hidden.contains({kind, entity.id, surface}); });
    };
    std::set<std::string> withHiddenShapes;
    for (const EntityRef& entity : hidden)
        withHiddenShapes.insert(entity.surface);
    for (const std::string& id : withHiddenShapes)
        if (const auto surface = indexOfId(map.surfaces, id))
            dropHidden(map.surfaces.edit(*surface).shapes, EntityKind::Shape, id);
    dropHidden(map.portals, EntityKind::Portal);
    dropHidden(map.agents, EntityKind::Agent);
    dropHidden(map.spawners, EntityKind::Spawner);
    dropHidden(map.obstacles, EntityKind::Obstacle);
    dropHidden(map.markers, EntityKind::Marker);
    return draw::PosedMap(std::move(map), time, storey, idsOf(hidden, EntityKind::Surface));
}

} // namespace waywright::editor
