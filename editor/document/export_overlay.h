#pragma once

#include "document/open_map.h"

#include <waywright/draw/legend.h>

namespace waywright::editor {

/// The polygons, links and losses of the export that is shown, if one is.
void drawExport(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport);
std::vector<draw::LegendEntry> legendOfExport(const OpenMap& open);
/// Why the export that should be shown is missing, or out of date. Empty if all is well.
std::string newsOfExport(const OpenMap& open);

} // namespace waywright::editor
