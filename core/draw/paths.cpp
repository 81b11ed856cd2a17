#include "glyphs.h"

#include <waywright/base/text.h>
#include <waywright/draw/legend.h>
#include <waywright/draw/paths.h>

namespace waywright::draw {
namespace {

constexpr Color pathColor = rgb(0x0b4fa8);

Layer layerOfLeg(const PosedMap& posedMap, const Leg& leg) {
    const auto surface = posedMap.find(leg.surface);
    if (!surface)
        return {};
    Layer layer = posedMap.layerOn(*surface);
    layer.opacity = posedMap.placed(*surface).exposed ? 1 : hiddenOpacity;
    return layer;
}

std::string captionOf(const Reason& reason) {
    switch (reason.kind) {
    case ReasonKind::TooNarrow:
        return "Too narrow: radius " + formatNumber(reason.maxRadius) + " fits";
    case ReasonKind::GoalBlocked:
        return "No room at the goal";
    case ReasonKind::StartBlocked:
        return "No room at the start";
    case ReasonKind::Locked:
        return "Locked";
    case ReasonKind::Closed:
        return "Closed now";
    case ReasonKind::OneWay:
        return "One way";
    case ReasonKind::Terrain:
        return "Cannot cross this terrain";
    case ReasonKind::Disconnected:
        return "Not connected";
    case ReasonKind::OffMap:
        return "Off the map";
    }
    return {};
}

} // namespace

void drawReason(DrawList& list, const PosedMap& posedMap, const Reason& reason, const Viewport& viewport) {
    const GlyphPen pen{list.emplace_back(), viewport.pixel};
    Vec2 at = posedMap.toWorld(reason.place);
    double lift = 24;
    if (reason.gap) {
        const Segment gap{posedMap.toWorld({reason.place.surface, reason.gap->a}),
                          posedMap.toWorld({reason.place.surface, reason.gap->b})};
        at = gap.at(0.5);
        const double ring = std::max(13 * pen.pixel, reason.maxRadius + 8 * pen.pixel);
        lift = std::min(80.0, ring / pen.pixel + 13);
        pen.layer.items.emplace_back(Discs{{}, {colors::vermilion, 2}, ring, {at}});
        pen.layer.items.emplace_back(
            Discs{colors::vermilion.withOpacity(0.3), {colors::vermilion}, reason.maxRadius, {at}});
        pen.layer.items.emplace_back(Lines{{colors::vermilion, 3}, {gap}});
    } else {
        pen.badge(at, Glyph::Cross, colors::vermilion, 11);
    }
    pen.layer.items.emplace_back(Label{at, captionOf(reason), lift, colors::white, rgb(0xb34700)});
}

Stroke strokeOf(PathMode mode) {
    if (mode == PathMode::Shortest)
        return {colors::orange, 2};
    return mode == PathMode::Grid ? Stroke{rgb(0x9c2f78), 2, true} : Stroke{pathColor, 4.5};
}

LegendEntry legendOf(PathMode mode) {
    const Stroke stroke = strokeOf(mode);
    return {stroke.dashed ? Swatch::Dashes : Swatch::Line, {stroke.color}, "Path: " + std::string(nameOf(mode))};
}

void drawCorridor(DrawList& list, const PosedMap& posedMap, const Path& path) {
    for (const Leg& leg : path.legs) {
        if (leg.left.empty())
            continue;
        Triangles ground{pathColor.withOpacity(0.16)};
        for (std::size_t index = 1; index < leg.left.size(); ++index) {
            ground.corners.push_back({leg.left[index - 1], leg.right[index - 1], leg.right[index]});
            ground.corners.push_back({leg.left[index - 1], leg.right[index], leg.left[index]});
        }
        const Stroke side{pathColor.withOpacity(0.45)};
        list.emplace_back(layerOfLeg(posedMap, leg)).items = {std::move(ground), Polyline{side, leg.left},
                                                              Polyline{side, leg.right}};
    }
}

void drawPath(DrawList& list, const PosedMap& posedMap, const Path& path, const Stroke& stroke) {
    Lines jumps{{stroke.color.withOpacity(0.8), 2, true}};
    std::optional<Vec2> leftAt;
    for (const Leg& leg : path.legs) {
        if (leg.points.empty())
            continue;
        Layer& layer = list.emplace_back(layerOfLeg(posedMap, leg));
        layer.items.emplace_back(Polyline{stroke, leg.points});
        if (leftAt)
            jumps.segments.push_back({*leftAt, layer.toWorld.apply(leg.points.front())});
        leftAt = layer.toWorld.apply(leg.points.back());
    }
    list.emplace_back().items.emplace_back(std::move(jumps));
}

void drawPathNotes(DrawList& list, const PosedMap& posedMap, const Path& path, double radius,
                   const Viewport& viewport) {
    if (path.status == PathStatus::Partial || path.status == PathStatus::Invalid)
        drawReason(list, posedMap, path.reason, viewport);
    const GlyphPen pen{list.emplace_back(), viewport.pixel};
    auto& items = pen.layer.items;
    std::string_view mode;
    const auto noteMode = [&](const Leg& leg, Vec2 local, const std::string& next) {
        if (!mode.empty() && !next.empty() && mode != next) {
            const Vec2 at = posedMap.toWorld({leg.surface, local});
            pen.badge(at, Glyph::Swap, pathColor, 8);
            items.emplace_back(Label{at, next, 18, colors::white, pathColor});
        }
        mode = next;
    };
    for (const Leg& leg : path.legs) {
        if (leg.points.empty())
            continue;
        noteMode(leg, leg.points.front(), leg.mode);
        for (const ModeChange& change : leg.modeChanges)
            noteMode(leg, change.at, change.mode);
        const Vec2 end = posedMap.toWorld({leg.surface, leg.points.back()});
        if (!leg.portal.empty()) {
            items.emplace_back(Discs{{}, {pathColor, 2}, 12 * viewport.pixel, {end}});
            items.emplace_back(Label{end, leg.portal, -22, colors::white, pathColor});
        } else if (path.status == PathStatus::Partial) {
            items.emplace_back(
                Discs{pathColor.withOpacity(0.25), {pathColor, 1.5}, std::max(radius, 4 * viewport.pixel), {end}});
        }
    }
}

void drawPathEnd(DrawList& list, const PosedMap& posedMap, const Place& place, PathEnd end, double radius,
                 const Viewport& viewport) {
    const GlyphPen pen{list.emplace_back(), viewport.pixel};
    const Vec2 at = posedMap.toWorld(place);
    pen.layer.opacity = posedMap.isExposed(place) ? 1 : 0.55;
    pen.layer.items.emplace_back(Discs{pathColor.withOpacity(0.15), {pathColor}, radius, {at}});
    if (end == PathEnd::Threat) {
        pen.badge(at, Glyph::Cross, colors::ink, 9);
        pen.layer.items.emplace_back(Label{at, "Threat", 21, colors::white, colors::ink});
    } else {
        pen.badge(at, end == PathEnd::Start ? Glyph::Start : Glyph::Flag,
                  end == PathEnd::Start ? pathColor : colors::ink, 9);
    }
}

} // namespace waywright::draw
