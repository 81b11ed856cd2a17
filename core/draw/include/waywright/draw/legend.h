#pragma once

#include <waywright/draw/ground_layer.h>
#include <waywright/nav/path.h>

namespace waywright::draw {

enum class Swatch { Fill, Line, Dashes, Dot, Scale };

struct LegendEntry {
    Swatch swatch = Swatch::Fill;
    std::vector<Color> colors; ///< A fill may have several, side by side.
    std::string text;
    double high = 0; ///< A scale runs through its colours from 0 to this.
};

/// Explains the overlays that are on. `stats` adds the counts.
std::vector<LegendEntry> legendOf(const Overlays& overlays, const std::optional<MeshStats>& stats);
LegendEntry legendOf(PathMode mode);
/// Returns a legend entry for the ramp of heatColor(), from 0 to `high`.
LegendEntry heatScale(std::string text, double high);

} // namespace waywright::draw
