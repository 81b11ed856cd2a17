#pragma once

#include <waywright/formats/text_tools.h>
#include <waywright/map/frame.h>

/// What both forms of an exported Tiled map hold.
namespace waywright::formats::written {

struct Property {
    std::string name;
    std::string type;
    std::string value;
};

struct Object {
    int id = 0;
    std::string name;
    std::string type;
    Vec2 at;
    Polygon polygon; ///< From `at`. Empty for a point.
    std::vector<Property> properties;
};

struct ObjectLayer {
    std::string name;
    std::vector<Object> objects;
};

/// How the world's cells lie in the file.
struct Grid {
    /// Refuses tiles that would be too large to draw.
    Grid(const Map& map, const Frame& frame);

    bool isIsometric = false;
    int tileWidth = 0;
    int tileHeight = 0;
    bool isRounded = false; ///< The frame asks for tiles that are not whole pixels.
    Cell first;             ///< The tile of the world's corner.
    Vec2 offset;            ///< In pixels on the screen, where the corner lies between tiles.
    Affine toObjects;       ///< From the world to the coordinates that objects have.

    /// Only such a map can start elsewhere than at (0, 0).
    bool isInfinite() const { return first != Cell{}; }
};

struct Contents {
    Grid grid;
    std::vector<Property> properties;
    std::vector<Property> worldProperties;             ///< They go on the tile layer.
    std::vector<std::vector<Property>> tileProperties; ///< By terrain.
    std::vector<ObjectLayer> layers;
    int objectCount = 0;
};

Contents contentsOf(const Map& map, const Frame& frame, Notes& notes);

} // namespace waywright::formats::written
