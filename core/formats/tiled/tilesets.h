#pragma once

#include "tiled/geometry.h"
#include "tiled/properties.h"

namespace waywright::formats {

struct CollisionShape {
    Polygon outline; ///< In its tile's pixels.
    Hints hints;
};

/// What an import needs to know of a tile.
struct Tile {
    SourceValue value;
    Evidence evidence;
    std::string className;
    TiledProperties properties;
    Vec2 size;
    Vec2 offset; ///< The tileset's drawing offset, in pixels.
    std::vector<CollisionShape> collisions;
    std::string alignment;    ///< The tileset's "objectalignment".
    bool fillsGrid = false;   ///< It is drawn at the size of a cell, not at its own.
    bool keepsAspect = false; ///< In a box of another shape, it is centred and not stretched.
};

class Tileset;

/// The tilesets and classes that the maps and templates of one import share.
class TiledLibrary {
public:
    TiledLibrary(const std::filesystem::path& source, ParsedSource& into) : parsed(into), properties(source, into) {}

    /// Reads an external tileset only once. A missing file causes a warning, and its tiles have no properties.
    std::shared_ptr<Tileset> tilesetOf(const TiledNode& node);

    ParsedSource& parsed;
    PropertyReader properties;
    bool hasExportedTerrains = false;

private:
    std::map<std::filesystem::path, std::shared_ptr<Tileset>> external_;
    /// Numbers the tilesets of each name, by their file or image.
    std::map<std::string, std::map<std::string, std::size_t>> tilesetNumbers_;
};

/// The tilesets of a map or a template, by global tile id.
class Tilesets {
public:
    Tilesets(const TiledNode& root, Vec2 cellSize, TiledLibrary& library);

    /// Returns a tile, ignoring flip flags. If no tileset has the id, the refusal names the node `user`.
    const Tile& at(std::uint32_t gid, const TiledNode& user);

private:
    Vec2 cellSize_;
    std::map<std::int64_t, std::shared_ptr<Tileset>> sets_; ///< The key is the tileset's first global id.
    std::unordered_map<std::uint32_t, Tile> tiles_;
};

inline constexpr std::uint32_t tileIdBits = 0x0fffffff;

/// Maps a tile's pixels to a box of this size at the origin, with the flips in `gid`, as Tiled draws it. On a hexagonal
/// grid, two of the flags rotate it by 60 and 120 degrees.
Affine tileToBox(const Tile& tile, std::uint32_t gid, Vec2 boxSize, bool isHexagonal = false);

/// Adds a map to the library's ParsedSource, whose grid must be set. `corner` is the map's position in screen pixels,
/// and `idPrefix` keeps its objects' ids apart from those of other maps.
void readTiledMap(const TiledFile& file, TiledLibrary& library, Vec2 corner = {}, const std::string& idPrefix = {});

} // namespace waywright::formats
