#pragma once

#include <map>
#include <memory>

#include "import/reading.h"
#include "tiled/tiled_file.h"

namespace waywright::formats {

/// What an import needs to know of a tile.
struct Tile {
    SourceValue value;
    Vec2 size;
    Vec2 offset; ///< At which it is drawn.
    std::optional<std::uint32_t> picture;
    Vec2 corner;                     ///< In its picture.
    std::vector<Polygon> collisions; ///< In its own pixels.
    std::string alignment;           ///< Of objects that show it.
    bool fillsGrid = false;          ///< It is drawn at the size of a cell, not at its own.
};

/// The tilesets of a map or a template, by global tile id.
class Tilesets {
public:
    /// Adds the terrains that tiles define, and a warning for a tileset that is missing, to the reading.
    Tilesets(const TiledFile& file, Vec2 cellSize, Reading& reading);

    /// Ignores flip flags. Refuses an id that no tileset has, naming `user`.
    const Tile& at(std::uint32_t gid, pugi::xml_node user);

private:
    struct Tileset {
        std::shared_ptr<const TiledFile> external;
        pugi::xml_node node; ///< Empty if its file is missing.
        std::string name;
        std::map<std::int64_t, pugi::xml_node> tiles;
        std::map<std::int64_t, pugi::xml_node> brushes; ///< The terrain brush's colour that most of a tile has.
    };

    const TiledFile& fileOf(const Tileset& set) const { return set.external ? *set.external : file_; }
    Tileset load(pugi::xml_node node);
    void noteBrushes(Tileset& set) const;
    void noteTerrain(const TiledFile& file, pugi::xml_node tile);
    Tile describe(const Tileset& set, std::int64_t id);

    const TiledFile& file_;
    Vec2 cellSize_;
    Reading& reading_;
    std::map<std::int64_t, Tileset> sets_; ///< By first id.
    std::unordered_map<std::uint32_t, Tile> tiles_;
};

inline constexpr std::uint32_t tileIdBits = 0x0fffffff;

/// From a tile's pixels to a box of this size at the origin, flipped as the global id says.
Affine flipping(std::uint32_t gid, Vec2 tileSize, Vec2 boxSize);
bool swapsAxes(std::uint32_t gid);

} // namespace waywright::formats
