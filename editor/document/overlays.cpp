#include "document/overlays.h"

#include "document/export_overlay.h"
#include "document/pick_shape.h"

#include <waywright/base/text.h>
#include <waywright/draw/agent_layer.h>
#include <waywright/draw/crowd_setup.h>
#include <waywright/draw/fixtures.h>
#include <waywright/draw/heat.h>
#include <waywright/draw/paths.h>
#include <waywright/draw/search.h>

namespace waywright::editor {
namespace {

constexpr draw::Stroke detourStroke{colors::purple, 3, true};

void drawDetour(draw::DrawList& list, const OpenMap& open, const Place& via, const draw::Viewport& viewport) {
    const auto& detour = open.answer().detour;
    const Vec2 at = open.posedMap().toWorld(via);
    if (detour) {
        for (const Path* part : {&detour->there, &detour->onward})
            draw::drawPath(list, open.posedMap(), *part, detourStroke);
        if (const Path* failure = detour->failure())
            draw::drawPathNotes(list, open.posedMap(), *failure, open.probedRadius(), viewport);
    }
    auto& items = list.emplace_back().items;
    items.emplace_back(draw::Discs{detourStroke.color, {colors::white, 2}, 7 * viewport.pixel, {at}});
    if (detour && detour->extraCost)
        items.emplace_back(
            draw::Label{at, (*detour->extraCost < 0 ? "" : "+") + formatNumber(*detour->extraCost, 2), 20});
}

void drawPinnedPaths(draw::DrawList& list, const OpenMap& open) {
    for (const Pin& pin : open.pins().all())
        draw::drawPath(list, open.posedMap(), pin.path, {colorOf(pin).withOpacity(0.75), 5});
}

void drawBreakAreas(draw::DrawList& list, const OpenMap& open) {
    for (const Breakpoint& breakpoint : open.playback().breakpoints()) {
        const auto surface = open.posedMap().find(breakpoint.surface);
        if (breakpoint.kind == BreakKind::Area &&
            (breakpoint.surface.empty() || (surface && open.posedMap().placed(*surface).exposed)))
            list.emplace_back(surface ? open.posedMap().layerOn(*surface) : draw::Layer{})
                .items.emplace_back(draw::Area{
                    colors::vermilion.withOpacity(0.1), {colors::vermilion, 1.5, true}, cornersOf(breakpoint.area)});
    }
}

/// When a run is rewound past an edit, draws the ground as it was at that frame.
void drawEarlierGround(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const auto& earlier = open.earlierPosedMap();
    if (!earlier || viewport.solid || earlier->map().surfaces == open.posedMap().map().surfaces)
        return;
    for (const draw::Surfaces which : {draw::Surfaces::Still, draw::Surfaces::Moving})
        draw::drawGround(list, {.posedMap = earlier, .overlays = {.grid = open.view().overlays.grid}}, which, viewport);
}

void drawProbe(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const ProbeQuestion& settings = open.question();
    // The finished paths would cover the search that is being traced.
    const std::span<const TimedPath> paths = open.search().trace() ? std::span<const TimedPath>() : open.answer().paths;
    if (!settings.from || !settings.to)
        return;
    if (!paths.empty())
        draw::drawCorridor(list, open.posedMap(), paths.front().path);
    for (const TimedPath& timed : paths)
        draw::drawPath(list, open.posedMap(), timed.path, draw::strokeOf(timed.mode));
    if (!paths.empty())
        draw::drawPathNotes(list, open.posedMap(), paths.front().path, open.probedRadius(), viewport);
    if (settings.via)
        drawDetour(list, open, *settings.via, viewport);
    draw::drawPathEnd(list, open.posedMap(), *settings.from, draw::PathEnd::Start, open.probedRadius(), viewport);
    draw::drawPathEnd(list, open.posedMap(), *settings.to, draw::PathEnd::Goal, open.probedRadius(), viewport);
}

/// Dims everything except the surface that is being edited.
void drawDimming(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const auto inside = open.posedMap().find(open.selection().inside);
    if (!inside || viewport.solid)
        return;
    const Polygon border = open.posedMap().placed(*inside).toWorld.apply(open.map().surfaces[*inside].border());
    // By the even-odd rule, the border is a hole in the frame.
    Box frame = viewport.box.grown(viewport.pixel);
    frame.add(Box::around(border));
    Polygon dimming = cornersOf(frame);
    dimming.push_back(dimming.front());
    dimming.insert(dimming.end(), border.begin(), border.end());
    dimming.push_back(border.front());
    list.emplace_back().items.emplace_back(draw::Area{colors::ink.withOpacity(0.55), {}, dimming});
}

void drawSelectedCells(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const CellSelection* cells = open.selectedCells();
    const auto surface = cells ? open.posedMap().find(cells->surface) : std::nullopt;
    if (!surface)
        return;
    const double size = open.map().surfaces[*surface].cellSize;
    const Box seen = open.posedMap().localViewport(*surface, viewport).box;
    // Edges shorter than a pixel would cost more than they show.
    const double shortest = cells->outline.size() > 4000 ? viewport.pixel : 0;
    std::vector<Segment> edges;
    for (const Segment& edge : cells->outline)
        if (const Segment scaled{edge.a * size, edge.b * size};
            squaredDistance(scaled.a, scaled.b) >= shortest * shortest &&
            Box::around(scaled.a, scaled.b).overlaps(seen))
            edges.push_back(scaled);
    auto& items = list.emplace_back(open.posedMap().layerOn(*surface)).items;
    if (edges.size() < 1000)
        items.emplace_back(draw::Lines{{colors::white, 3}, edges});
    items.emplace_back(draw::Lines{{colors::blue, edges.size() < 1000 ? 1.5 : 1}, std::move(edges)});
}

} // namespace

void drawOverGround(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const draw::PosedMap& posedMap = open.posedMap();
    const draw::CrowdFrame* frame = open.playback().frame();
    const auto& baked = open.baker().latest();
    const std::string focus = open.selectedAgent();
    draw::Access access{open.probedType().id, open.question().lock};
    std::ranges::copy(open.playback().locked(), std::back_inserter(access.locked));

    draw::drawTracks(list, posedMap, viewport);
    if (!viewport.solid)
        draw::drawGround(list, open.ground(), draw::Surfaces::Moving, viewport);
    drawEarlierGround(list, open, viewport);
    if (const auto heat = open.heat(); heat && !viewport.solid)
        draw::drawHeat(list, posedMap, *heat, viewport);
    const draw::CrowdFrame* running = open.playback().runningFrame();
    if (frame && !running && !viewport.solid)
        draw::drawDensity(list, posedMap, *frame, viewport);
    const RunView* run = open.playback().run();
    const auto& earlier = open.earlierPosedMap();
    draw::drawAgentLayer(list, earlier ? *earlier : posedMap,
                         {baked && !earlier ? &baked->world : nullptr, access, focus, running,
                          run && run->story ? &*run->story : nullptr},
                         viewport);
    drawExport(list, open, viewport);
    drawBreakAreas(list, open);
    drawPinnedPaths(list, open);
    if (const SearchTrace* trace = open.search().trace())
        draw::drawSearch(list, posedMap, *trace, open.search().step(), viewport);
    drawDimming(list, open, viewport);
    drawProbe(list, open, viewport);
    drawSelectedCells(list, open, viewport);
    if (const std::string banner = newsOf(open); !banner.empty() && !viewport.solid)
        list.emplace_back().items.emplace_back(
            draw::Label{{viewport.box.centre().x, viewport.box.min.y}, banner, -16, colors::white, colors::blue});
    Refs outlined = open.selection().chosen;
    // During a run, agents and obstacles are not at the positions that the map gives them.
    if (running)
        std::erase_if(outlined, [](const Ref& entity) {
            return entity.kind == ThingKind::Agent || entity.kind == ThingKind::Obstacle;
        });
    drawOutlines(list, posedMap, outlined, colors::orange, viewport);
}

std::string newsOf(const OpenMap& open) {
    const RunView* run = open.playback().run();
    if (!run)
        return exportBannerText(open);
    if (run->isApproximate)
        return "Working out this frame…";
    if (const auto& notice = open.playback().notice())
        return notice->text;
    if (run->divergence && run->crowd.stats.steps >= *run->divergence)
        return "From frame " + std::to_string(*run->divergence) +
               " on, this release moves the agents otherwise than they were recorded";
    return run->earlierMap ? "The map as it was at this frame, before later edits" : exportBannerText(open);
}

std::vector<draw::LegendEntry> legendOf(const OpenMap& open) {
    const auto& baked = open.baker().latest();
    auto entries = draw::legendOf(open.view().overlays, baked ? baked->stats : std::nullopt);
    std::ranges::copy(legendOfExport(open), std::back_inserter(entries));
    if (const auto heat = open.heat())
        std::ranges::copy(draw::legendOf(*heat), std::back_inserter(entries));
    if (const SearchTrace* trace = open.search().trace()) {
        std::ranges::copy(draw::legendOf(*trace), std::back_inserter(entries));
        return entries;
    }
    for (const TimedPath& timed : open.answer().paths)
        entries.push_back(draw::legendOf(timed.mode));
    if (open.answer().detour)
        entries.push_back({draw::Swatch::Dashes, {detourStroke.color}, "By the waypoint"});
    return entries;
}

} // namespace waywright::editor
