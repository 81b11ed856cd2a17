#pragma once

#include "document/open_map.h"

#include <waywright/draw/legend.h>

namespace waywright::editor {

/// Draws the probe's answer and its handles.
void drawProbe(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport);
std::vector<draw::LegendEntry> legendOfProbe(const OpenMap& open);

} // namespace waywright::editor
