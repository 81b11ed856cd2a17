#include "document/probe_overlay.h"

#include <waywright/base/text.h>
#include <waywright/draw/paths.h>
#include <waywright/draw/reach.h>

namespace waywright::editor {
namespace {

constexpr draw::Stroke detourStroke{colors::purple, 3, true};

void drawDetour(draw::DrawList& list, const OpenMap& open, const Place& via, const draw::Viewport& viewport) {
    const auto& detour = open.probeResult().detour;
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

void drawTolls(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const ProbeSettings& settings = open.probeSettings();
    for (const Place& toll : settings.tolls) {
        const Vec2 at = open.posedMap().toWorld(toll);
        list.push_back({.opacity = open.posedMap().isExposed(toll) ? 1 : draw::hiddenOpacity});
        list.back().items = {
            draw::Discs{colors::vermilion.withOpacity(0.2), {colors::vermilion, 1.5, true}, settings.tollRadius, {at}},
            draw::Discs{colors::vermilion, {colors::white, 2}, 6 * viewport.pixel, {at}},
            draw::Label{at, "Toll " + formatNumber(settings.tollCost, 1), 19}};
    }
}

void drawSlide(draw::DrawList& list, const OpenMap& open, const Slide& slide, const draw::Viewport& viewport) {
    const SurfaceIndex surface = open.probeResult().slideStart.surface;
    if (surface >= open.posedMap().map().surfaces.size())
        return;
    const draw::Stroke stroke = draw::strokeOf(PathMode::Fast);
    const Polygon points = open.posedMap().placed(surface).toWorld.apply(slide.points);
    const Segment shortfall{points.back(), open.posedMap().toWorld(open.probeSettings().to.value_or(Place{}))};
    list.emplace_back().items = {draw::Lines{{colors::ink.withOpacity(0.6), 1.5, true}, {shortfall}},
                                 draw::Polyline{stroke, points},
                                 draw::Discs{stroke.color.withOpacity(0.35),
                                             {stroke.color, 1.5},
                                             std::max(open.probedRadius(), 5 * viewport.pixel),
                                             {points.back()}}};
}

/// Flags each of the query's goals, and labels those within reach with their costs.
void drawGoals(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const ProbeSettings& settings = open.probeSettings();
    const auto& reach = open.probeResult().reach;
    const auto flag = [&](const Place& place, std::size_t index, const std::string& marker) {
        draw::drawPathEnd(list, open.posedMap(), place, draw::PathEnd::Goal, open.probedRadius(), viewport);
        if (!reach)
            return;
        const ReachedGoal* const reached = std::ranges::find_if(reach->goals, [&](const ReachedGoal& goal) {
            return goal.marker == marker && (!marker.empty() || goal.goal == index);
        });
        if (reached != reach->goals.end())
            list.back().items.emplace_back(
                draw::Label{open.posedMap().toWorld(place), formatNumber(reached->cost, 2), -21});
    };
    for (std::size_t index = 0; index < settings.moreGoals.size(); ++index)
        flag(settings.moreGoals[index], index, {});
    if (!settings.goalTag.empty())
        for (const Marker& marker : open.map().markers)
            if (marker.data.hasTag(settings.goalTag))
                flag(marker.place, 0, marker.id);
}

} // namespace

void drawProbe(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const ProbeSettings& settings = open.probeSettings();
    const ProbeResult& result = open.probeResult();
    const draw::PosedMap& posedMap = open.posedMap();
    // The finished paths would cover the search that is being traced.
    const std::span<const TimedPath> paths = open.search().trace() ? std::span<const TimedPath>() : result.paths;
    if (!settings.isLaid())
        return;
    if (result.reach)
        draw::drawReach(list, posedMap, *result.reach, result.maxCost, viewport);
    if (result.reach && result.reach->status == PathStatus::Invalid)
        draw::drawReason(list, posedMap, result.reach->reason, viewport);
    if (!paths.empty())
        draw::drawCorridor(list, posedMap, paths.front().path);
    for (const TimedPath& timed : paths)
        draw::drawPath(list, posedMap, timed.path, draw::strokeOf(timed.mode));
    if (!paths.empty())
        draw::drawPathNotes(list, posedMap, paths.front().path, open.probedRadius(), viewport);
    if (result.slide && settings.kind == ProbeKind::Slide)
        drawSlide(list, open, *result.slide, viewport);
    if (settings.via && settings.kind == ProbeKind::Path)
        drawDetour(list, open, *settings.via, viewport);
    if (settings.kind != ProbeKind::Slide)
        drawTolls(list, open, viewport);
    if (settings.takesGoals())
        drawGoals(list, open, viewport);
    draw::drawPathEnd(list, posedMap, settings.from.value_or(Place{}), draw::PathEnd::Start, open.probedRadius(),
                      viewport);
    if (settings.to && settings.usesTo())
        draw::drawPathEnd(list, posedMap, *settings.to,
                          settings.kind == ProbeKind::Flee ? draw::PathEnd::Threat : draw::PathEnd::Goal,
                          open.probedRadius(), viewport);
}

std::vector<draw::LegendEntry> legendOfProbe(const OpenMap& open) {
    const ProbeResult& result = open.probeResult();
    std::vector<draw::LegendEntry> entries;
    for (const TimedPath& timed : result.paths) {
        entries.push_back(draw::legendOf(timed.mode));
        if (open.probeSettings().kind == ProbeKind::Flee)
            entries.back().text = "Flee path";
    }
    if (result.detour)
        entries.push_back({draw::Swatch::Dashes, {detourStroke.color}, "By the waypoint"});
    if (result.reach)
        entries.push_back(draw::legendOfReach(result.maxCost));
    if (result.slide)
        entries.push_back({draw::Swatch::Line, {draw::strokeOf(PathMode::Fast).color}, "Slide"});
    return entries;
}

} // namespace waywright::editor
