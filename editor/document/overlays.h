#pragma once

#include "document/open_map.h"

#include <waywright/draw/legend.h>

namespace waywright::editor {

/// All that a view shows over the still ground: moving objects, portals, agents and the probe.
void drawOverGround(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport);
/// Explains the overlays and the probe's paths.
std::vector<draw::LegendEntry> legendOf(const OpenMap& open);

/// What to know of the run at this frame, such as the breakpoint that stopped it. Empty if nothing.
std::string newsOf(const OpenMap& open);

} // namespace waywright::editor
