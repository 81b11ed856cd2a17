#pragma once

#include <waywright/draw/legend.h>
#include <waywright/draw/stage.h>
#include <waywright/survey/heat_map.h>

namespace waywright::draw {

void drawHeat(DrawList& list, const Stage& stage, const HeatMap& heat, const Viewport& viewport);

/// Its scale, with the unit. It counts all of a map of the kind Reach.
std::vector<LegendEntry> legendOf(const HeatMap& heat);

} // namespace waywright::draw
