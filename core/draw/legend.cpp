#include "mesh_layer.h"

#include <waywright/draw/agents.h>
#include <waywright/draw/heat.h>
#include <waywright/draw/legend.h>
#include <waywright/draw/paths.h>

namespace waywright::draw {

std::vector<LegendEntry> legendOf(const Overlays& overlays, const std::optional<MeshStats>& stats) {
    const MeshStats counts = stats.value_or(MeshStats{});
    const auto counted = [&](const std::string& text, std::size_t count) {
        return stats ? text + " (" + std::to_string(count) + ")" : text;
    };
    std::vector<LegendEntry> entries;
    if (overlays.triangles) {
        entries.push_back({Swatch::Line, {openEdgeColor}, counted("Triangles", counts.triangles)});
        entries.push_back({Swatch::Line, {constrainedEdgeColor}, "Constrained edge"});
    }
    if (overlays.levels) {
        constexpr std::array names{"Level 0: alone", "Level 1: dead end", "Level 2: corridor", "Level 3: junction"};
        for (std::size_t level = 0; level < names.size(); ++level)
            entries.push_back({Swatch::Fill,
                               {levelColors[level].withOpacity(fillOpacity)},
                               counted(names[level], counts.levels[level])});
    } else if (overlays.groups) {
        entries.push_back({Swatch::Fill,
                           {categoryColor(0), categoryColor(1), categoryColor(2)},
                           counted("Connection groups", counts.groups)});
    }
    if (overlays.graph) {
        entries.push_back({Swatch::Dot, {corridorLineColor}, counted("Junctions", counts.levels[3])});
        entries.push_back({Swatch::Line, {corridorLineColor}, counted("Corridors", counts.corridors)});
        entries.push_back({Swatch::Dashes, {chokeColor}, "Choke: narrowest place"});
    }
    if (overlays.density)
        entries.push_back(heatScale("Density now, in agents (fading with distance)", densityScale));
    return entries;
}

LegendEntry heatScale(std::string text, double high) {
    return {Swatch::Scale,
            {heatColor(0), heatColor(0.25), heatColor(0.5), heatColor(0.75), heatColor(1)},
            std::move(text),
            high};
}

LegendEntry legendOf(PathMode mode) {
    const Stroke stroke = strokeOf(mode);
    return {stroke.dashed ? Swatch::Dashes : Swatch::Line, {stroke.color}, "Path: " + std::string(nameOf(mode))};
}

} // namespace waywright::draw
