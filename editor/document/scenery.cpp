#include "document/scenery.h"

#include "document/footprint.h"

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

/// Veils all but the surface that is being edited.
void drawVeil(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const auto inside = open.stage().find(open.selection().inside);
    if (!inside || viewport.solid)
        return;
    const Polygon border = open.stage().placed(*inside).toWorld.apply(open.map().surfaces[*inside].border());
    // By the even-odd rule, the border is a hole in the frame.
    Box frame = viewport.box.grown(viewport.pixel);
    frame.add(Box::around(border));
    Polygon veil = cornersOf(frame);
    veil.push_back(veil.front());
    veil.insert(veil.end(), border.begin(), border.end());
    veil.push_back(border.front());
    list.emplace_back().items.emplace_back(draw::Area{draw::colors::ink.withOpacity(0.55), {}, veil});
}

void drawSelectedCells(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const CellSelection* cells = open.selectedCells();
    const auto surface = cells ? open.stage().find(cells->surface) : std::nullopt;
    if (!surface)
        return;
    const double size = open.map().surfaces[*surface].cellSize;
    const Box seen = open.stage().localViewport(*surface, viewport).box;
    // Edges shorter than a pixel would cost more than they show.
    const double shortest = cells->outline.size() > 4000 ? viewport.pixel : 0;
    std::vector<Segment> edges;
    for (const Segment& edge : cells->outline)
        if (const Segment scaled{edge.a * size, edge.b * size};
            squaredDistance(scaled.a, scaled.b) >= shortest * shortest &&
            Box::around(scaled.a, scaled.b).overlaps(seen))
            edges.push_back(scaled);
    auto& items = list.emplace_back(open.stage().layerOn(*surface)).items;
    if (edges.size() < 1000)
        items.emplace_back(draw::Lines{{draw::colors::white, 3}, edges});
    items.emplace_back(draw::Lines{{draw::colors::blue, edges.size() < 1000 ? 1.5 : 1}, std::move(edges)});
}

} // namespace

void drawOverGround(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const draw::Stage& stage = open.stage();
    const draw::CrowdFrame* frame = open.playback().frame();
    const auto& baked = open.baker().latest();
    const std::string focus = open.selectedAgent();
    draw::Access access{open.probedType().id, open.question().lock};
    std::ranges::copy(open.playback().locked(), std::back_inserter(access.locked));

    draw::drawTracks(list, stage, viewport);
    if (!viewport.solid)
        draw::drawGround(list, open.ground(), draw::Surfaces::Moving, viewport);
    if (frame && !viewport.solid && open.view().overlays.density)
        draw::drawDensity(list, stage, *frame, viewport);
    draw::drawSurfaceNames(list, stage, access, viewport);
    draw::drawPortals(list, stage, baked ? &baked->world : nullptr, access, viewport);
    draw::drawCrowdSetup(list, stage, focus, viewport);
    const draw::CrowdFrame* running = open.playback().runningFrame();
    draw::drawObstacles(list, stage, running ? &running->obstacles : nullptr, viewport);
    if (running)
        draw::drawCrowd(list, stage, *running, focus, viewport);
    else
        draw::drawPlacedAgents(list, stage, focus, viewport);
    drawVeil(list, open, viewport);
    drawProbe(list, open, viewport);
    drawSelectedCells(list, open, viewport);
    Refs outlined = open.selection().chosen;
    // A run has taken the agents from the places that the map gives them.
    if (running)
        std::erase_if(outlined, [](const Ref& thing) {
            return thing.kind == ThingKind::Agent || thing.kind == ThingKind::Obstacle;
        });
    drawOutlines(list, stage, outlined, draw::colors::orange, viewport);
}

TerrainIndex terrainAt(const Map& map, const Location& location) {
    const Surface& surface = map.surfaces[location.surface];
    const Cell under = cellAt(location.at, surface.cellSize);
    TerrainIndex terrain = SlopedCells(map, surface)
                               .at({std::clamp(under.x, 0, surface.cells.width() - 1),
                                    std::clamp(under.y, 0, surface.cells.height() - 1)});
    for (const Shape& shape : surface.shapes)
        if (contains(shape.polygon, location.at))
            terrain = shape.terrain;
    return terrain;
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
    const TerrainIndex terrain = terrainAt(stage.map(), *location);
    std::string text = terrain == noTerrain ? "too steep" : stage.map().terrains[terrain].id;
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
