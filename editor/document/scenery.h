#pragma once

#include "document/open_map.h"

#include <waywright/draw/legend.h>

namespace waywright::editor {

/// All that a view shows over the still ground: moving objects, portals, agents and the probe.
void drawOverGround(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport);
/// Explains the overlays and the probe's paths.
std::vector<draw::LegendEntry> legendOf(const OpenMap& open);
/// Says what lies at a point of the world, or nothing if it is off the map. `pixel` is the length of one.
std::string describeSpot(const OpenMap& open, Vec2 point, double pixel);

/// With shapes and slopes. `noTerrain` where it is too steep for any.
TerrainIndex terrainAt(const Map& map, const Location& location);

} // namespace waywright::editor
