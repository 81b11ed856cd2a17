#pragma once

#include <waywright/formats/text_tools.h>
#include <waywright/map/frame.h>

/// The contents of an exported Tiled map, which the TMX and TMJ writers share.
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
    Polygon polygon; ///< Relative to `at`. It is empty for a point.
    std::vector<Property> properties;
};

struct ObjectLayer {
    std::string name;
    std::vector<Object> objects;
};

/// How the world's cells map to the file's tiles.
struct Grid {
    /// Refuses tiles that would be too large to draw.
    Grid(const Map& map, const Frame& frame);

    bool isIsometric = false;
    int tileWidth = 0;
    int tileHeight = 0;
    bool isRounded = false; ///< The frame asks for tiles that are not whole pixels.
    Cell first;             ///< The tile at the world's top left corner.
    Vec2 offset;            ///< The layer's offset in screen pixels, if that corner lies between tiles.
    Affine toObjects;       ///< Maps world coordinates to Tiled's object coordinates.

    /// Only an infinite map can start at a tile other than (0, 0).
    bool isInfinite() const { return first != Cell{}; }
};

struct Contents {
    Grid grid;
    std::vector<Property> properties;
    std::vector<Property> worldProperties;             ///< These are written on the tile layer.
    std::vector<std::vector<Property>> tileProperties; ///< By terrain.
    std::vector<ObjectLayer> layers;
    int objectCount = 0;
};

Contents contentsOf(const Map& map, const Frame& frame, Notes& notes);

} // namespace waywright::formats::written
