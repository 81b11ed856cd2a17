#pragma once

#include <waywright/geometry/polygon.h>
#include <waywright/map/terrain.h>

namespace waywright {

/// An image that the editor shows on a surface, to trace over.
struct Background {
    std::string file;
    std::string surface;  ///< Empty for the world.
    Vec2 position;        ///< Of the image's top left corner, on the surface.
    double pixelSize = 1; ///< In the map's units.
    double opacity = 0.6;
    UnknownFields unknown;

    bool operator==(const Background&) const = default;
};

} // namespace waywright
