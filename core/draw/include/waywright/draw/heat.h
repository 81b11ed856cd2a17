#pragma once

#include <waywright/draw/legend.h>
#include <waywright/draw/posed_map.h>
#include <waywright/survey/heat_map.h>

namespace waywright::draw {

/// From clear at 0 to dark at 1, so that the order shows without its hues.
Color heatColor(double fraction);
void drawHeat(DrawList& list, const PosedMap& posedMap, const HeatMap& heat, const Viewport& viewport);

/// Its scale, with the unit. It counts all of a map of the kind Reach.
std::vector<LegendEntry> legendOf(const HeatMap& heat);

} // namespace waywright::draw
