#include "glyphs.h"

#include <waywright/draw/agent_layer.h>
#include <waywright/draw/crowd_setup.h>
#include <waywright/draw/markers.h>
#include <waywright/draw/paths.h>

namespace waywright::draw {
namespace {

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
