#pragma once

#include <vector>
#include <waywright/geometry/affine.h>

#include "tiled/tiled_file.h"

namespace waywright::formats {

/// From the coordinates that objects have on an isometric grid to pixels on the screen.
Affine isometricProjection(Vec2 tileSize);

/// Turns about the origin, as Tiled's `rotation` does.
Affine turning(double degrees);

/// The ground that an object other than a tile covers, in screen pixels. A polyline becomes strips of this width, and
/// points and text cover nothing.
std::vector<Polygon> outlinesOf(const TiledFile& file, pugi::xml_node object, const Affine& projection,
                                double lineWidth);

} // namespace waywright::formats
