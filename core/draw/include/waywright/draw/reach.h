#pragma once

#include <waywright/draw/legend.h>
#include <waywright/nav/reach.h>

namespace waywright::draw {

/// Fills the ground within reach, in bands of equal steps of cost.
void drawReach(DrawList& list, const PosedMap& posedMap, const Reach& reach, double maxCost, const Viewport& viewport);
LegendEntry legendOfReach(double maxCost);

} // namespace waywright::draw
