#pragma once

#include <waywright/draw/legend.h>
#include <waywright/draw/posed_map.h>
#include <waywright/survey/heat_map.h>

namespace waywright::draw {

/// A colour ramp from transparent at 0 to dark at 1, so that it can be read by lightness alone.
Color heatColor(double fraction);
void drawHeat(DrawList& list, const PosedMap& posedMap, const HeatMap& heat, const Viewport& viewport);

/// Returns the colour scale with its unit. For a Reach map it sums the area of each class, which reads every sample.
std::vector<LegendEntry> legendOf(const HeatMap& heat);

} // namespace waywright::draw
