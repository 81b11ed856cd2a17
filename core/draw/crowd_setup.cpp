#include <waywright/base/text.h>
#include <waywright/draw/agents.h>
#include <waywright/draw/crowd_setup.h>

namespace waywright::draw {
namespace {

void drawStops(Layer& layer, const PosedMap& posedMap, const Behaviour& behaviour, double pixel) {
    const bool isPatrol = behaviour.kind == BehaviourKind::Patrol;
    Polyline round{{colors::purple, 1.5, true}};
    for (std::size_t index = 0; index < behaviour.stops.size(); ++index) {
        const Stop& stop = behaviour.stops[index];
        if (!posedMap.isExposed(stop.place))
            continue;
        const Vec2 at = round.points.emplace_back(posedMap.toWorld(stop.place));
        layer.items.emplace_back(Discs{colors::white, {colors::purple, 2}, 5 * pixel, {at}});
        const std::string name = isPatrol ? "stop " + std::to_string(index + 1) : "stop";
        layer.items.emplace_back(
            Label{at, stop.pause > 0 ? name + ", " + formatNumber(stop.pause, 1) + " s" : name, 18});
    }
    if (isPatrol && !round.points.empty()) {
        round.points.push_back(round.points.front());
        layer.items.emplace_back(std::move(round));
    }
}

void drawSpawner(Layer& layer, const PosedMap& posedMap, const Spawner& spawner, double pixel) {
    const Vec2 at = posedMap.toWorld(spawner.start);
    const double radius = std::max({spawner.spread, 0.5, 5 * pixel});
    if (posedMap.isExposed(spawner.start)) {
        layer.items.emplace_back(Discs{colors::green.withOpacity(0.15), {colors::green, 1.5, true}, radius, {at}});
        layer.items.emplace_back(Label{at, spawner.id, radius / pixel + 12});
    }
    if (spawner.goal && posedMap.isExposed(*spawner.goal))
        layer.items.emplace_back(
            Discs{{}, {colors::green, 1.5, true}, std::max(0.5, 5 * pixel), {posedMap.toWorld(*spawner.goal)}});
}

void drawRoute(Layer& layer, const PosedMap& posedMap, const Obstacle& obstacle) {
    Polyline route{{colors::grey, 1.5, true}, {posedMap.toWorld(obstacle.place)}};
    for (const Vec2 corner : obstacle.route)
        route.points.push_back(posedMap.toWorld(Place{obstacle.place.surface, corner, obstacle.place.z}));
    route.points.push_back(route.points.front());
    layer.items.emplace_back(std::move(route));
}

template <class Thing>
void drawObstacle(Layer& layer, const Thing& obstacle, Vec2 at, double pixel) {
    const double radius = std::max(obstacle.radius, 5 * pixel);
    if (obstacle.kind == ObstacleKind::Hard) {
        const double arm = radius * std::sqrt(0.5);
        layer.items.emplace_back(Discs{colors::grey, {colors::ink, 2}, radius, {at}});
        layer.items.emplace_back(
            Lines{{colors::ink, 1.5},
                  {{at - Vec2{arm, arm}, at + Vec2{arm, arm}}, {at - Vec2{arm, -arm}, at + Vec2{arm, -arm}}}});
    } else {
        layer.items.emplace_back(Discs{colors::yellow, {colors::ink, 2}, radius, {at}});
        layer.items.emplace_back(Discs{colors::ink, {}, radius / 3, {at}});
    }
    layer.items.emplace_back(Label{at, obstacle.id, radius / pixel + 12});
}

} // namespace

void drawCrowdSetup(DrawList& list, const PosedMap& posedMap, std::string_view focus, const Viewport& viewport) {
    const Map& map = posedMap.map();
    Layer& layer = list.emplace_back();
    for (const Spawner& spawner : map.spawners)
        drawSpawner(layer, posedMap, spawner, viewport.pixel);
    for (const Obstacle& obstacle : map.obstacles)
        if (!obstacle.route.empty() && posedMap.isExposed(obstacle.place))
            drawRoute(layer, posedMap, obstacle);
    if (const auto agent = focus.empty() ? std::nullopt : indexOfId(map.agents, focus))
        if (const auto& behaviour = map.agents[*agent].behaviour)
            drawStops(layer, posedMap, *behaviour, viewport.pixel);
}

void drawObstacles(DrawList& list, const PosedMap& posedMap, const std::vector<CrowdObstacle>* running,
                   const Viewport& viewport) {
    Layer& layer = list.emplace_back();
    if (running) {
        for (const CrowdObstacle& obstacle : *running)
            if (const auto at = visiblePosition(posedMap, obstacle.location))
                drawObstacle(layer, obstacle, *at, viewport.pixel);
        return;
    }
    for (const Obstacle& obstacle : posedMap.map().obstacles)
        if (posedMap.isExposed(obstacle.place))
            drawObstacle(layer, obstacle, posedMap.toWorld(obstacle.place), viewport.pixel);
}

} // namespace waywright::draw
