#include "glyphs.h"

#include <waywright/draw/markers.h>
#include <waywright/nav/markers.h>

#include <unordered_set>

namespace waywright::draw {
namespace {

constexpr Color markerColor = rgb(0xa23b7c);
/// Names are shown only if the view has this many square pixels for each marker.
constexpr double pixelsPerName = 6000;
constexpr std::size_t maxMarkersNamed = 400;
constexpr std::size_t maxAreasFilled = 400;

struct SeenMarker {
    const Marker* marker;
    Vec2 at;
    Polygon area; ///< Empty for a point, and for an area too small to see.
};

SeenMarker asSeen(const PosedMap& posedMap, const Marker& marker, double pixel) {
    if (marker.area.empty())
        return {&marker, posedMap.toWorld(marker.place)};
    Polygon area = pointsOf(posedMap, marker);
    const Box bounds = Box::around(area);
    return {&marker, bounds.centre(), length(bounds.size()) < 8 * pixel ? Polygon() : std::move(area)};
}

std::vector<SeenMarker> markersInView(const PosedMap& posedMap, const Viewport& viewport) {
    const Box reach = viewport.box.grown(40 * viewport.pixel);
    std::vector<SeenMarker> seen;
    for (const Marker& marker : posedMap.map().markers)
        if (SeenMarker each = asSeen(posedMap, marker, viewport.pixel);
            (each.area.empty() ? reach.contains(each.at) : Box::around(each.area).overlaps(reach)) &&
            posedMap.isExposed(marker.place))
            seen.push_back(std::move(each));
    return seen;
}

/// Puts the label just inside the top of a large area, but above a small one, which it would hide.
Label labelOf(const SeenMarker& seen, double pixel) {
    Label label{seen.at, markerName(*seen.marker), 18, markerColor, colors::white.withOpacity(0.88)};
    if (!seen.area.empty()) {
        const Box bounds = Box::around(seen.area);
        label.at = nearestOnBorder(seen.area, {seen.at.x, bounds.min.y});
        label.lift = std::min(bounds.size().x, bounds.size().y) > 60 * pixel ? -14 : 12;
    }
    return label;
}

void drawMarkedAreas(Layer& layer, std::span<const SeenMarker> seen) {
    const auto areas = std::ranges::count_if(seen, [](const SeenMarker& each) { return !each.area.empty(); });
    const bool isFilled = static_cast<std::size_t>(areas) <= maxAreasFilled;
    Lines borders{{markerColor.withOpacity(0.7), 1}};
    for (const SeenMarker& each : seen) {
        if (isFilled && !each.area.empty())
            layer.items.emplace_back(Area{markerColor.withOpacity(0.1), {markerColor, 1.5}, each.area});
        for (std::size_t corner = 0; !isFilled && corner < each.area.size(); ++corner)
            borders.segments.push_back(edgeOf(each.area, corner));
    }
    if (!borders.segments.empty())
        layer.items.emplace_back(std::move(borders));
}

/// Returns at most one dot for each square of 6 pixels.
Discs markerDots(std::span<const SeenMarker> seen, const Viewport& viewport) {
    // Use smaller, fainter dots when there are many, so that the ground still shows.
    Discs dots = seen.size() > 1000 ? Discs{markerColor.withOpacity(0.6), {}, 1.7 * viewport.pixel}
                                    : Discs{markerColor, {colors::white.withOpacity(0.8), 0.8}, 3 * viewport.pixel};
    std::unordered_set<std::uint64_t> covered;
    for (const SeenMarker& each : seen) {
        const Vec2 square = each.at / (6 * viewport.pixel);
        const auto key = (static_cast<std::uint64_t>(std::llround(square.x)) << 32U) +
                         static_cast<std::uint64_t>(std::llround(square.y));
        if (each.area.empty() && covered.insert(key).second)
            dots.centres.push_back(each.at);
    }
    return dots;
}

} // namespace

Polygon pointsOf(const PosedMap& posedMap, const Marker& marker) {
    const auto surface = posedMap.find(marker.place.surface);
    const Transform toWorld = surface ? posedMap.placed(*surface).toWorld : Transform();
    Polygon points = marker.area.empty() ? Polygon{{}} : marker.area;
    for (Vec2& point : points)
        point = toWorld.apply(marker.place.at + point);
    return points;
}

void drawMarkers(DrawList& list, const PosedMap& posedMap, const Viewport& viewport) {
    const std::vector<SeenMarker> seen = markersInView(posedMap, viewport);
    if (seen.empty())
        return;
    const GlyphPen pen{list.emplace_back(), viewport.pixel};
    drawMarkedAreas(pen.layer, seen);
    const Vec2 pixels = viewport.box.size() / viewport.pixel;
    if (seen.size() > maxMarkersNamed ||
        static_cast<double>(seen.size()) > std::max(20.0, pixels.x * pixels.y / pixelsPerName)) {
        pen.layer.items.emplace_back(markerDots(seen, viewport));
        return;
    }
    for (const SeenMarker& each : seen) {
        if (each.area.empty())
            pen.badge(each.at, Glyph::Diamond, markerColor, 7);
        pen.layer.items.emplace_back(labelOf(each, viewport.pixel));
    }
}

void drawMarkerName(DrawList& list, const PosedMap& posedMap, const Marker& marker, double pixel) {
    list.emplace_back().items.emplace_back(labelOf(asSeen(posedMap, marker, pixel), pixel));
}

} // namespace waywright::draw
