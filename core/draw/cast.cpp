#include <waywright/draw/cast.h>
#include <waywright/draw/crowd_setup.h>

#include "glyphs.h"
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

void drawTrailAndCorridor(DrawList& list, const Stage& stage, const AgentStory& story) {
    drawCorridor(list, stage, story.way);
    for (const std::vector<Location>& line : story.trail) {
        if (line.size() < 2 || line.front().surface >= stage.map().surfaces.size())
            continue;
        Polyline drawn{{colors::purple, 2.5}};
        for (const Location& location : line)
            drawn.points.push_back(location.at);
        Layer& layer = list.emplace_back(stage.layerOn(line.front().surface));
        layer.opacity = stage.placed(line.front().surface).exposed ? 1 : hiddenOpacity;
        layer.items.emplace_back(std::move(drawn));
    }
}

void drawDecisionAndJam(DrawList& list, const Stage& stage, const CrowdFrame& frame, const AgentStory& story,
                        const Viewport& viewport) {
    Layer& layer = list.emplace_back();
    for (const Wait& wait : story.jam) {
        const auto from = seenAt(stage, frame.agents[wait.agent]);
        const auto to = wait.on ? seenAt(stage, frame.agents[*wait.on]) : std::nullopt;
        if (from && to)
            drawArrow(layer, viewport.pixel, *from, lerp(*from, *to, 0.85),
                      {wait.isInCircle ? colors::vermilion : colors::ink, 1.5});
    }
    const auto here = seenAt(stage, story.agent);
    for (const WeighedMove& move : story.decision.moves) {
        const auto to = seenAt(stage, move.to);
        // The agent itself is left clear.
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

void drawCast(DrawList& list, const Stage& stage, const Cast& cast, const Viewport& viewport) {
    if (cast.frame && !viewport.solid)
        drawDensity(list, stage, *cast.frame, viewport);
    drawMarkers(list, stage, viewport);
    drawSurfaceNames(list, stage, cast.access, viewport);
    drawPortals(list, stage, cast.world, cast.access, viewport);
    drawCrowdSetup(list, stage, cast.focus, viewport);
    drawObstacles(list, stage, cast.frame ? &cast.frame->obstacles : nullptr, viewport);
    if (!cast.frame)
        return drawPlacedAgents(list, stage, cast.focus, viewport);
    if (cast.story)
        drawTrailAndCorridor(list, stage, *cast.story);
    drawCrowd(list, stage, *cast.frame, cast.focus, viewport);
    if (cast.story)
        drawDecisionAndJam(list, stage, *cast.frame, *cast.story, viewport);
}

} // namespace waywright::draw
