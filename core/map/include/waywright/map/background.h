#pragma once

#include <waywright/geometry/polygon.h>
#include <waywright/map/terrain.h>

namespace waywright {

/// An image that the editor shows on a surface, to trace over.
struct Background {
    std::string file;     ///< The path of the image.
    std::string surface;  ///< The id of the surface, or empty for the world.
    Vec2 position;        ///< The image's top left corner, in the surface's coordinates.
    double pixelSize = 1; ///< The side of one pixel, in map units.
    double opacity = 0.6;
    UnknownFields unknown;

    bool operator==(const Background&) const = default;
};

} // namespace waywright
