#include "glyphs.h"

#include <waywright/base/text.h>
#include <waywright/draw/agent_layer.h>
#include <waywright/draw/agents.h>
#include <waywright/draw/crowd_setup.h>
#include <waywright/draw/goals.h>
#include <waywright/draw/markers.h>
#include <waywright/draw/paths.h>

namespace waywright::draw {
namespace {

void drawStops(Layer& layer, const PosedMap& posedMap, const Behaviour& behaviour, double pixel) {
    const bool isPatrol = behaviour.kind == BehaviourKind::Patrol;
    Polyline loop{{colors::purple, 1.5, true}};
    for (std::size_t index = 0; index < behaviour.stops.size(); ++index) {
        const Stop& stop = behaviour.stops[index];
        if (!posedMap.isExposed(stop.place))
            continue;
        const Vec2 at = loop.points.emplace_back(posedMap.toWorld(stop.place));
        layer.items.emplace_back(Discs{colors::white, {colors::purple, 2}, 5 * pixel, {at}});
        const std::string name = isPatrol ? "stop " + std::to_string(index + 1) : "stop";
        layer.items.emplace_back(
            Label{at, stop.pause > 0 ? name + ", " + formatNumber(stop.pause, 1) + " s" : name, 18});
    }
    if (isPatrol && !loop.points.empty()) {
        loop.points.push_back(loop.points.front());
        layer.items.emplace_back(std::move(loop));
    }
}

void drawSpawner(Layer& layer, const PosedMap& posedMap, const Spawner& spawner, double pixel) {
    const Vec2 at = posedMap.toWorld(spawner.start);
    const double radius = std::max({spawner.spread, 0.5, 5 * pixel});
    if (posedMap.isExposed(spawner.start)) {
        layer.items.emplace_back(Discs{colors::green.withOpacity(0.15), {colors::green, 1.5, true}, radius, {at}});
        layer.items.emplace_back(Label{at, spawner.id, radius / pixel + 12});
    }
    if (const Place* goal = goalPointOf(spawner); goal && posedMap.isExposed(*goal))
        layer.items.emplace_back(
            Discs{{}, {colors::green, 1.5, true}, std::max(0.5, 5 * pixel), {posedMap.toWorld(*goal)}});
}

void drawRoute(Layer& layer, const PosedMap& posedMap, const Obstacle& obstacle) {
    Polyline route{{colors::grey, 1.5, true}, {posedMap.toWorld(obstacle.place)}};
    for (const Vec2 corner : obstacle.route)
        route.points.push_back(posedMap.toWorld(Place{obstacle.place.surface, corner, obstacle.place.z}));
    route.points.push_back(route.points.front());
    layer.items.emplace_back(std::move(route));
}

template <class AnyObstacle>
void drawObstacle(Layer& layer, const AnyObstacle& obstacle, Vec2 at, double pixel) {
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

void drawArrow(Layer& layer, double pixel, Vec2 from, Vec2 to, const Stroke& stroke) {
    if (distance(from, to) < 3 * pixel)
        return;
    layer.items.emplace_back(Lines{{colors::white.withOpacity(0.8), stroke.width + 2}, {{from, to}}});
    layer.items.emplace_back(Lines{stroke, {{from, to}}});
    GlyphPen{layer, pixel}.arrowhead(to, normalized(to - from), stroke.color,
                                     std::min(5 + 1.5 * stroke.width, distance(from, to) / pixel));
}

void drawTrailAndCorridor(DrawList& list, const PosedMap& posedMap, const AgentStory& story) {
    drawCorridor(list, posedMap, story.way);
    for (const std::vector<Location>& line : story.trail) {
        if (line.size() < 2 || line.front().surface >= posedMap.map().surfaces.size())
            continue;
        Polyline drawn{{colors::purple, 2.5}};
        for (const Location& location : line)
            drawn.points.push_back(location.at);
        Layer& layer = list.emplace_back(posedMap.layerOn(line.front().surface));
        layer.opacity = posedMap.placed(line.front().surface).exposed ? 1 : hiddenOpacity;
        layer.items.emplace_back(std::move(drawn));
    }
}

void drawDecisionAndJam(DrawList& list, const PosedMap& posedMap, const CrowdFrame& frame, const AgentStory& story,
                        const Viewport& viewport) {
    Layer& layer = list.emplace_back();
    for (const Wait& wait : story.jam) {
        const auto from = visiblePosition(posedMap, frame.agents[wait.agent]);
        const auto to = wait.on ? visiblePosition(posedMap, frame.agents[*wait.on]) : std::nullopt;
        if (from && to)
            drawArrow(layer, viewport.pixel, *from, lerp(*from, *to, 0.85),
                      {wait.isInCircle ? colors::vermilion : colors::ink, 1.5});
    }
    const auto here = visiblePosition(posedMap, story.agent);
    for (const WeighedMove& move : story.decision.moves) {
        const auto to = visiblePosition(posedMap, move.to);
        // Draw nothing over the agent's own body.
        if (!here || !to || distance(*here, *to) <= story.agent.radius)
            continue;
        if (move.isChosen)
            drawArrow(layer, viewport.pixel, *here + normalized(*to - *here) * story.agent.radius, *to,
                      {colors::green, 3});
        else
            GlyphPen{layer, viewport.pixel}.dot(*to, move.blockedBy.empty() ? colors::grey : colors::vermilion, 2.5);
    }
}

} // namespace

void drawCrowdSetup(DrawList& list, const PosedMap& posedMap, std::string_view focus, const Viewport& viewport) {
    const Map& map = posedMap.map();
    Layer& layer = list.emplace_back();
    drawGoalAreas(layer, posedMap, viewport.pixel);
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

void drawAgentLayer(DrawList& list, const PosedMap& posedMap, const AgentLayer& agents, const Viewport& viewport) {
    if (agents.frame && !viewport.solid)
        drawDensity(list, posedMap, *agents.frame, viewport);
    drawMarkers(list, posedMap, viewport);
    drawSurfaceNames(list, posedMap, agents.access, viewport);
    drawPortals(list, posedMap, agents.world, agents.access, viewport);
    drawCrowdSetup(list, posedMap, agents.focus, viewport);
    drawObstacles(list, posedMap, agents.frame ? &agents.frame->obstacles : nullptr, viewport);
    if (!agents.frame)
        return drawPlacedAgents(list, posedMap, agents.focus, viewport);
    if (agents.story)
        drawTrailAndCorridor(list, posedMap, *agents.story);
    drawCrowd(list, posedMap, *agents.frame, agents.focus, viewport);
    if (agents.story)
        drawDecisionAndJam(list, posedMap, *agents.frame, *agents.story, viewport);
}

} // namespace waywright::draw
