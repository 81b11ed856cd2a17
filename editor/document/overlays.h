#pragma once

#include "document/open_map.h"

#include <waywright/draw/legend.h>

namespace waywright::editor {

/// Draws everything above the static ground: moving objects, portals, agents, the probe and the selection.
void drawEditorOverlays(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport);
/// Returns the legend for the overlays and the probe's paths.
std::vector<draw::LegendEntry> legendOf(const OpenMap& open);

/// Returns the text for the banner over the view, such as the breakpoint that stopped the run. It may be empty.
std::string bannerText(const OpenMap& open);

} // namespace waywright::editor
