#pragma once

#include "document/open_map.h"

#include <waywright/draw/legend.h>

namespace waywright::editor {

/// Draws the polygons, links and losses of the previewed export, if there is one.
void drawExport(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport);
std::vector<draw::LegendEntry> legendOfExport(const OpenMap& open);
/// Says why the export preview is missing or out of date. Returns an empty string if it is neither.
std::string exportBannerText(const OpenMap& open);

} // namespace waywright::editor
