#pragma once

#include "tiled/properties.h"

namespace waywright::formats {

struct CollisionShape {
    Polygon outline; ///< In its tile's pixels.
    Signs signs;
};

/// What an import needs to know of a tile.
struct Tile {
    SourceValue value;
    Evidence evidence;
    std::string className;
    TiledProperties properties;
    Vec2 size;
    Vec2 offset; ///< At which it is drawn.
    std::vector<CollisionShape> collisions;
    std::string alignment;    ///< Of objects that show it.
    bool fillsGrid = false;   ///< It is drawn at the size of a cell, not at its own.
    bool keepsAspect = false; ///< In a box of another shape, it is centred and not stretched.
};

class Tileset;

/// What the maps and templates of one import share.
class TiledLibrary {
public:
    TiledLibrary(const std::filesystem::path& source, Reading& into) : reading(into), properties(source, into) {}

    /// Reads an external tileset once. One that is missing draws a warning, and has plain tiles.
    std::shared_ptr<Tileset> tilesetOf(const TiledNode& node);

    Reading& reading;
    PropertyReader properties;
    bool hasExportedTerrains = false;

private:
    std::map<std::filesystem::path, std::shared_ptr<Tileset>> external_;
    std::map<std::string, std::map<std::string, std::size_t>> namesakes_; ///< By name, then by image.
};

/// The tilesets of a map or a template, by global tile id.
class Tilesets {
public:
    Tilesets(const TiledNode& root, Vec2 cellSize, TiledLibrary& library);

    /// Ignores flip flags. Refuses an id that no tileset has, naming `user`.
    const Tile& at(std::uint32_t gid, const TiledNode& user);

private:
    Vec2 cellSize_;
    std::map<std::int64_t, std::shared_ptr<Tileset>> sets_; ///< By first id.
    std::unordered_map<std::uint32_t, Tile> tiles_;
};

inline constexpr std::uint32_t tileIdBits = 0x0fffffff;

/// From a tile's pixels to the screen, as Tiled draws it in a box of this size whose top left corner is the origin.
/// On a hexagonal grid, two of the flags turn it by 60 and 120 degrees.
Affine drawnInBox(const Tile& tile, std::uint32_t gid, Vec2 boxSize, bool isHexagonal = false);

} // namespace waywright::formats
