#pragma once

#include <waywright/draw/ground_layer.h>

namespace waywright::draw {

inline constexpr Color openEdgeColor = rgb(0x4a6a8c);
inline constexpr Color constrainedEdgeColor = rgb(0x0b0d11);
inline constexpr Color corridorLineColor = rgb(0x4b2a7b);
inline constexpr Color chokeColor = rgb(0xa3003c);
inline constexpr double fillOpacity = 0.6;
inline constexpr std::array<Color, 4> levelColors{colors::blue, colors::yellow, colors::sky, colors::vermilion};

/// Draws the navmesh overlays. The viewport is in the surface's coordinates.
void drawMesh(Layer& layer, const MeshView& mesh, const Overlays& overlays, double cellSize, const Viewport& viewport);

} // namespace waywright::draw
