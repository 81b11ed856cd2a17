#include "document/scenery.h"

#include <waywright/base/text.h>
#include <waywright/draw/crowd_setup.h>
#include <waywright/draw/fixtures.h>
#include <waywright/draw/paths.h>
#include <waywright/map/slopes.h>

namespace waywright::editor {
namespace {

void drawProbe(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const ProbeQuestion& question = open.question();
    const auto& paths = open.answer().paths;
    if (!question.from || !question.to)
        return;
    if (!paths.empty())
        draw::drawCorridor(list, open.stage(), paths.front().path);
    for (const TimedPath& timed : paths)
        draw::drawPath(list, open.stage(), timed.path, draw::strokeOf(timed.mode));
    if (!paths.empty())
        draw::drawPathNotes(list, open.stage(), paths.front().path, open.probedRadius(), viewport);
    draw::drawPathEnd(list, open.stage(), *question.from, draw::PathEnd::Start, open.probedRadius(), viewport);
    draw::drawPathEnd(list, open.stage(), *question.to, draw::PathEnd::Goal, open.probedRadius(), viewport);
}

std::string terrainNameAt(const Map& map, const Surface& surface, Vec2 at) {
    const Cell under = cellAt(at, surface.cellSize);
    TerrainIndex terrain = SlopedCells(map, surface)
                               .at({std::clamp(under.x, 0, surface.cells.width() - 1),
                                    std::clamp(under.y, 0, surface.cells.height() - 1)});
    for (const Shape& shape : surface.shapes)
        if (contains(shape.polygon, at))
            terrain = shape.terrain;
    return terrain == noTerrain ? "too steep" : map.terrains[terrain].id;
}

} // namespace

void drawOverGround(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const draw::Stage& stage = open.stage();
    const draw::CrowdFrame* frame = open.playback().frame();
    const auto& baked = open.baker().latest();
    draw::Access access{open.probedType().id, open.question().lock};
    std::ranges::copy(open.playback().locked(), std::back_inserter(access.locked));

    draw::drawTracks(list, stage, viewport);
    draw::drawGround(list, open.ground(), draw::Surfaces::Moving, viewport);
    if (frame && open.view().overlays.density)
        draw::drawDensity(list, stage, *frame, viewport);
    draw::drawSurfaceNames(list, stage, access, viewport);
    draw::drawPortals(list, stage, baked ? &baked->world : nullptr, access, viewport);
    draw::drawCrowdSetup(list, stage, open.choices().selectedAgent, viewport);
    const draw::CrowdFrame* running = open.playback().runningFrame();
    draw::drawObstacles(list, stage, running ? &running->obstacles : nullptr, viewport);
    if (running)
        draw::drawCrowd(list, stage, *running, open.choices().selectedAgent, viewport);
    else
        draw::drawPlacedAgents(list, stage, open.choices().selectedAgent, viewport);
    drawProbe(list, open, viewport);
}

std::vector<draw::LegendEntry> legendOf(const OpenMap& open) {
    const auto& baked = open.baker().latest();
    auto entries = draw::legendOf(open.view().overlays, baked ? baked->stats : std::nullopt);
    for (const TimedPath& timed : open.answer().paths)
        entries.push_back(draw::legendOf(timed.mode));
    return entries;
}

std::string describeSpot(const OpenMap& open, Vec2 point, double pixel) {
    const draw::Stage& stage = open.stage();
    const auto location = stage.pick(point);
    if (!location)
        return {};
    const Surface& surface = stage.map().surfaces[location->surface];
    std::string text = terrainNameAt(stage.map(), surface, location->at);
    if (surface.kind != SurfaceKind::World)
        text += " in " + inQuotes(surface.id);
    if (const double height = stage.placed(location->surface).toWorld.elevation() + surface.heightAt(location->at);
        height != 0)
        text += ", height " + formatNumber(height, 1);
    if (const Portal* portal = draw::portalNear(stage, point, 10 * pixel))
        return text + "; " + draw::describePortal(*portal);
    return text;
}

} // namespace waywright::editor
