#include <waywright/draw/heat.h>

#include "terrain_layer.h"
#include <cmath>
#include <waywright/base/text.h>

namespace waywright::draw {
namespace {

/// By Reachability.
constexpr std::array reachColors{colors::grey.withOpacity(0.55), colors::vermilion.withOpacity(0.6),
                                 colors::sky.withOpacity(0.55)};

/// The lightest part of the scale is clear, and would hide a small value.
constexpr double faintest = 0.06;

} // namespace

void drawHeat(DrawList& list, const Stage& stage, const HeatMap& heat, const Viewport& viewport) {
    for (const SurfaceIndex surface : stage.drawn()) {
        const auto found = heat.fields.find(stage.map().surfaces[surface].id);
        if (found == heat.fields.end() || !stage.placed(surface).exposed ||
            !stage.placed(surface).bounds.overlaps(viewport.box))
            continue;
        const HeatField& field = found->second;
        const CellSampling sampling(field.width, field.height, field.spacing, stage.localViewport(surface, viewport));
        if (!sampling.range.empty())
            list.emplace_back(stage.layerOn(surface)).items.emplace_back(sampling.raster(false, [&](Cell cell) {
                const float value = field.values[static_cast<std::size_t>(cell.y) * field.width + cell.x];
                return std::isnan(value)              ? Color{}
                       : heat.kind == HeatKind::Reach ? reachColors.at(static_cast<std::size_t>(value))
                                                      : heatColor(std::max(value / heat.high, faintest));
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

} // namespace waywright::draw
