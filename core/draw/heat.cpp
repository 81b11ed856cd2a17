#include "terrain_layer.h"

#include <waywright/base/text.h>
#include <waywright/draw/heat.h>

#include <cmath>

namespace waywright::draw {
namespace {

/// Indexed by Reachability.
constexpr std::array reachColors{colors::grey.withOpacity(0.55), colors::vermilion.withOpacity(0.6),
                                 colors::sky.withOpacity(0.55)};

/// The bottom of the ramp is transparent, so small values are raised to this fraction.
constexpr double minFraction = 0.06;

} // namespace

void drawHeat(DrawList& list, const PosedMap& posedMap, const HeatMap& heat, const Viewport& viewport) {
    for (const SurfaceIndex surface : posedMap.drawn()) {
        const auto found = heat.fields.find(posedMap.map().surfaces[surface].id);
        if (found == heat.fields.end() || !posedMap.placed(surface).exposed ||
            !posedMap.placed(surface).bounds.overlaps(viewport.box))
            continue;
        const HeatField& field = found->second;
        const CellSampling sampling(field.width, field.height, field.spacing,
                                    posedMap.localViewport(surface, viewport));
        if (!sampling.range.empty())
            list.emplace_back(posedMap.layerOn(surface)).items.emplace_back(sampling.raster(false, [&](Cell cell) {
                const float value = field.values[static_cast<std::size_t>(cell.y) * field.width + cell.x];
                return std::isnan(value)              ? Color{}
                       : heat.kind == HeatKind::Reach ? reachColors.at(static_cast<std::size_t>(value))
                                                      : heatColor(std::max(value / heat.high, minFraction));
            }));
    }
}

std::vector<LegendEntry> legendOf(const HeatMap& heat) {
    if (heat.kind != HeatKind::Reach)
        return {heatScale(heat.title + ", in " + heat.unit, heat.high)};
    std::array<double, 3> areas{};
    for (const auto& [surface, field] : heat.fields)
        for (const float value : field.values)
            if (!std::isnan(value))
                areas.at(static_cast<std::size_t>(value)) += field.spacing * field.spacing;
    const auto entry = [&](Reachability kind, const std::string& text) {
        const auto index = static_cast<std::size_t>(kind);
        return LegendEntry{
            Swatch::Fill, {reachColors.at(index)}, text + ": " + formatNumber(areas.at(index), 1) + " " + heat.unit};
    };
    return {entry(Reachability::Reached, heat.title), entry(Reachability::CutOff, "Cut off"),
            entry(Reachability::TooTight, "Too tight to stand in")};
}

LegendEntry heatScale(std::string text, double high) {
    return {Swatch::Scale,
            {heatColor(0), heatColor(0.25), heatColor(0.5), heatColor(0.75), heatColor(1)},
            std::move(text),
            high};
}

Color heatColor(double fraction) {
    constexpr std::array<Color, 5> stops{{
        {255, 225, 110, 0},
        {253, 190, 70, 170},
        {236, 110, 50, 195},
        {170, 45, 95, 215},
        {65, 15, 105, 230},
    }};
    const double at = std::clamp(fraction, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(at), stops.size() - 2);
    return mix(stops[below], stops[below + 1], at - static_cast<double>(below));
}

} // namespace waywright::draw
