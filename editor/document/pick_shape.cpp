#include "document/pick_shape.h"

#include <waywright/draw/agents.h>
#include <waywright/draw/markers.h>

namespace waywright::editor {
namespace {

/// Visits the entities in `only`, or all entities if it is null.
void visitPickShapes(const draw::PosedMap& posedMap, const EntityRefs* only, const VisitPickShape& visit) {
    const Map& map = posedMap.map();
    const auto wanted = [&](const EntityRef& entity) { return !only || only->contains(entity); };
    std::set<std::string_view> withShapes;
    if (only)
        for (const EntityRef& entity : *only)
            withShapes.insert(entity.surface);

    const auto visitSurface = [&](SurfaceIndex index) {
        const Surface& surface = map.surfaces[index];
        const draw::PlacedSurface& placed = posedMap.placed(index);
        if (const EntityRef entity{EntityKind::Surface, surface.id}; wanted(entity))
            visit({entity, index, placed.toWorld.apply(surface.border()), 0, placed.exposed});
        if (only && !withShapes.contains(surface.id))
            return;
        for (const Shape& shape : surface.shapes)
            if (const EntityRef entity{EntityKind::Shape, shape.id, surface.id}; wanted(entity))
                visit({entity, index, placed.toWorld.apply(shape.polygon), 0, placed.exposed});
    };
    std::vector<bool> drawn(map.surfaces.size());
    for (const SurfaceIndex index : posedMap.drawn())
        drawn[index] = true;
    for (SurfaceIndex index = 0; index < drawn.size(); ++index)
        if (!drawn[index])
            visitSurface(index);
    std::ranges::for_each(posedMap.drawn(), visitSurface);

    // Area markers are drawn below point markers.
    for (const bool isPoint : {false, true})
        for (const Marker& marker : map.markers)
            if (marker.area.empty() == isPoint)
                if (const EntityRef entity{EntityKind::Marker, marker.id}; wanted(entity))
                    visit({entity, posedMap.find(marker.place.surface), draw::pointsOf(posedMap, marker), 0,
                           posedMap.isExposed(marker.place)});
    for (const Portal& portal : map.portals) {
        const EntityRef entity{EntityKind::Portal, portal.id};
        if (!wanted(entity))
            continue;
        for (const PortalEnd* end : {&portal.from, &portal.to}) {
            Polygon points{posedMap.toWorld({end->surface, end->span.a})};
            if (!end->isPoint())
                points.push_back(posedMap.toWorld({end->surface, end->span.b}));
            visit({entity, posedMap.find(end->surface), points, 0, posedMap.isExposed({end->surface, end->span.a})});
        }
    }
    const auto visitDisc = [&](const EntityRef& entity, const Place& place, double radius) {
        if (wanted(entity))
            visit({entity, posedMap.find(place.surface), {posedMap.toWorld(place)}, radius, posedMap.isExposed(place)});
    };
    for (const Obstacle& obstacle : map.obstacles)
        visitDisc({EntityKind::Obstacle, obstacle.id}, obstacle.place, obstacle.radius);
    for (const Spawner& spawner : map.spawners)
        visitDisc({EntityKind::Spawner, spawner.id}, spawner.start, 0);
    for (const Agent& agent : map.agents)
        visitDisc({EntityKind::Agent, agent.id}, agent.start, draw::radiusOf(map, agent));
}

} // namespace

double PickShape::distanceTo(Vec2 point) const {
    if (points.size() > 2 && contains(points, point))
        return 0;
    return std::max(0.0, distance(nearestOnBorder(points, point), point) - radius);
}

bool PickShape::touches(const Box& box) const {
    for (std::size_t index = 0; index < points.size(); ++index)
        if (clip(edgeOf(points, index), box.grown(radius)))
            return true;
    return false;
}

void forEachPickShape(const draw::PosedMap& posedMap, const VisitPickShape& visit) {
    visitPickShapes(posedMap, nullptr, visit);
}

void forEachPickShape(const draw::PosedMap& posedMap, const EntityRefs& entities, const VisitPickShape& visit) {
    if (!entities.empty())
        visitPickShapes(posedMap, &entities, visit);
}

Box boundsOf(const draw::PosedMap& posedMap, const EntityRefs& entities) {
    Box bounds;
    forEachPickShape(posedMap, entities, [&](const PickShape& pickShape) { bounds.add(pickShape.bounds()); });
    return bounds;
}

void drawOutlines(draw::DrawList& list, const draw::PosedMap& posedMap, const EntityRefs& entities, Color color,
                  const draw::Viewport& viewport) {
    const std::size_t first = list.size();
    forEachPickShape(posedMap, entities, [&](const PickShape& pickShape) {
        if (!pickShape.bounds().grown(20 * viewport.pixel).overlaps(viewport.box))
            return;
        const bool isAgent = pickShape.entity.kind == EntityKind::Agent;
        if (list.size() == first || list.back().surface != pickShape.surface)
            list.push_back(pickShape.surface ? posedMap.layerOn(*pickShape.surface) : draw::Layer());
        draw::Layer& layer = list.back();
        Polygon points = pickShape.points;
        for (Vec2& point : points)
            point = layer.toWorld.unapply(point);
        const double ring = std::max(pickShape.radius + 3 * viewport.pixel, (isAgent ? 6 : 12) * viewport.pixel);
        // The white rim keeps the line clear on any ground.
        for (const draw::Stroke stroke :
             {draw::Stroke{colors::white.withOpacity(0.8), 4}, draw::Stroke{color, 2, !pickShape.exposed}}) {
            if (points.size() == 1)
                layer.items.emplace_back(draw::Discs{{}, stroke, ring, points});
            else
                layer.items.emplace_back(draw::Area{{}, stroke, points});
        }
    });
}

} // namespace waywright::editor
