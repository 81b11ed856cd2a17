#pragma once

#include "import/hints.h"
#include "import/staggered_grid.h"

#include <waywright/formats/import.h>
#include <waywright/formats/text_tools.h>

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

namespace waywright::formats {

/// The prefix of every id that an import creates.
inline const std::string importedPrefix = "import-";

/// The suffix of the layer that holds the collision shapes of another layer's tiles.
inline const std::string collisionShapesSuffix = " (collision shapes)";

/// The cell whose top left corner is nearest to a point.
inline Cell cellCornerNear(Vec2 point) {
    return cellAt(point + Vec2{0.5, 0.5}, 1);
}

/// The cells whose centres are in the box.
inline CellRange cellsCentredIn(const Box& box) {
    const Cell first = cellCornerNear(box.min);
    const Cell end = cellCornerNear(box.max);
    return {first.x, first.y, end.x, end.y};
}

/// Returns the smallest range that holds both.
inline CellRange unionOf(const CellRange& a, const CellRange& b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
}

/// What a value is in its file.
enum class ValueKind {
    Preclassified, ///< Its reader classifies it, as for a colour or a number in a grid.
    Tile,
    Number, ///< A value of an LDtk IntGrid, which is data and not art.
    CollisionShape,
    Point,
    Area,
    TileObject,
    Entity,
    Reference, ///< Its names are the property's and then its owner's.
};

inline bool isObject(ValueKind kind) {
    return kind == ValueKind::Point || kind == ValueKind::Area || kind == ValueKind::TileObject ||
           kind == ValueKind::Entity;
}

/// Only a value of the same or a higher priority can paint over blocked ground.
enum class Priority : std::uint8_t { Art, Stated, CollisionLayer };

/// What a value becomes if no rule applies to it.
struct Classification {
    Outcome outcome;
    Priority priority = Priority::Art;
    bool isDecidedByLayer = false; ///< The layer decided, so the same tile may mean something else in another layer.
};

/// Everything that the file says about a value, and the classification that follows from it.
struct Evidence {
    ValueKind kind = ValueKind::Preclassified;
    Hints own;
    std::optional<CollisionFlag> tilesetFlag;
    std::vector<std::string> artNames; ///< The names of its image and its terrain brush.
    bool hasShapes = false;            ///< Collision shapes say where it blocks.
    bool tilesetMarksWalls = false;
    bool hasUnclearSize = false; ///< It is larger than a cell, and may block less than it covers.
    bool isUnread = false;       ///< Its tileset or its template is missing.
    Classification classification;
};

/// Everything that the file says about a layer and its values.
struct LayerEvidence {
    Hints hints;
    std::string className; ///< It is also in `hints.names`, with the classes of its groups.
    bool isParallax = false;
    bool isHidden = false;
    std::vector<Evidence> values;
};

/// A rectangle of one layer's tiles.
struct TilePatch {
    static constexpr std::uint16_t nothing = 0xffff;

    /// An area that a tile covers off the grid, because it is oversized or freely placed.
    struct Block {
        std::uint16_t value = 0;
        Box box;
    };

    std::uint32_t layer = 0;
    int storey = 0;
    Vec2 corner;
    Vec2 step{1, 1}; ///< The size of one of its tiles.
    int width = 0;
    int height = 0;
    std::vector<std::uint16_t> values; ///< Value indices row by row, or empty if the patch has only blocks.
    std::vector<Block> blocks;
    std::optional<StaggeredGrid> staggeredGrid; ///< If it is set, it and `first` replace `corner` and `step`.
    Cell first;

    std::uint16_t at(int x, int y) const { return values[static_cast<std::size_t>(y) * width + x]; }
    /// Returns the bounds of the tiles from `x` up to `end` in row `y`.
    Box boxOf(int x, int end, int y) const {
        return {corner + Vec2{x * step.x, y * step.y}, corner + Vec2{end * step.x, (y + 1) * step.y}};
    }
    Vec2 centreOf(int x, int y) const {
        return staggeredGrid ? staggeredGrid->centreOf({first.x + x, first.y + y}) : boxOf(x, x + 1, y).centre();
    }
};

/// An object, or a collision shape of a tile.
struct SourceObject {
    ValueRef value;
    int storey = 0;
    std::string id; ///< It stays the same from one import to the next.
    std::vector<Polygon> outlines;
    Vec2 at;
    std::string name;
    GameData data;
    Polygon route; ///< The points of a polyline.
};

/// A property by which one object refers to another.
struct Reference {
    ValueRef value;
    std::string from; ///< This and `to` are ids of objects.
    std::string to;
};

/// The area of one Tiled map, LDtk level or image. Everything outside all rooms is wall.
struct Room {
    int storey = 0;
    Box box;
    std::optional<StaggeredGrid> staggeredGrid; ///< If it is set, the room is only these `tiles` of it.
    CellRange tiles;
    std::string id; ///< It is stable between imports, and empty for a file's only room.
};

/// The import rules that all maps of a project share, as saved in waywright.wwrules.
struct ProjectChoices {
    std::filesystem::path file;
    std::vector<TerrainRule> rules;
    std::vector<TerrainRule> confirmed; ///< Confirmed guesses. They apply only where a file states nothing.
    std::vector<Terrain> terrains;      ///< The terrains that the rules name, except the built-in ones.
    UnknownFields unknown;
};

/// The contents of an importable file, in a form that is the same for every format. A format's reader fills it,
/// classifyValues() and outcomesOf() decide what each value becomes, and buildMap() makes the map. Positions are in
/// cells of that map, measured from the file's own origin. Storey 0 is the world.
class ParsedSource {
public:
    /// Finds or adds a layer. Layers with the same name and kind are combined, unless their hints differ.
    std::uint32_t layerNamed(const std::string& name, SourceLayer::Kind kind, const LayerEvidence& given = {});
    /// Finds the value by its name, or adds it.
    ValueRef valueFor(std::uint32_t layer, const SourceValue& value, const Evidence& given = {});
    /// Counts one use of the value.
    void use(ValueRef value, Vec2 at) {
        if (SourceValue& used = layers[value.layer].values[value.value]; used.count++ == 0)
            used.at = at;
    }
    Evidence& evidenceOf(ValueRef value) { return evidence[value.layer].values[value.value]; }
    const Evidence& evidenceOf(ValueRef value) const { return evidence[value.layer].values[value.value]; }

    /// Adds a patch with no values yet. Call it before unpacking the tiles, since it enforces the limit on cells.
    TilePatch& addPatch(std::uint32_t layer, std::int64_t width, std::int64_t height, const std::string& place);
    void addBlock(TilePatch& patch, const TilePatch::Block& block);
    /// Adds an object, and counts a use of its value.
    void addObject(SourceObject sourceObject);
    /// Records that the `property` of an object, whose class or name is `owner`, refers to the object `target`.
    void addReference(std::uint32_t layer, const SourceObject& from, const std::string& owner,
                      const std::string& property, const std::string& target);
    void addTerrain(const Terrain& terrain);

    /// Reads a linked text file and records the link. It rejects devices and pipes, where reading could block.
    Result<std::string> readLinked(const std::filesystem::path& file);
    /// Returns an index into `art.pictures`, or nothing if the file is missing.
    std::optional<std::uint32_t> findPicture(const std::filesystem::path& file);
    void addSprite(const Sprite& sprite);

    /// Returns the bounds of all rooms, rounded outward to whole cells.
    Box bounds() const;
    std::vector<ValueRef> valuesAt(Vec2 point) const;
    void forEachOutline(const std::set<ValueRef>& values, const std::function<void(const Polygon&)>& visit) const;

    std::vector<SourceLayer> layers;
    std::vector<LayerEvidence> evidence; ///< By layer.
    std::vector<Room> rooms;
    std::deque<TilePatch> patches;
    std::vector<SourceObject> objects;
    std::vector<Reference> references;
    CellGrid<float> brightness; ///< The pixels of a height map, from 0 to 1.
    GameData data;              ///< The map's own tags and properties.

    std::vector<Terrain> terrains;
    Outcome fill{"ground"};
    ProjectChoices project;
    std::optional<SourceGrid> grid;
    std::vector<std::string> levels;
    std::optional<bool> zeroIsOpen; ///< Set only for a grid of numbers.
    std::optional<double> cellPixels;
    bool wantsArt = false;
    Art art;
    std::vector<std::string> missingPictures;
    std::set<std::string> linked;
    Notes warnings;

private:
    void countCells(double cells, const std::string& place);

    std::map<std::pair<std::string, SourceLayer::Kind>, std::vector<std::uint32_t>> layerIndex_;
    std::vector<std::unordered_map<std::string, std::uint16_t>> valueIndex_;
    std::map<std::string, std::optional<std::uint32_t>> pictureIndex_;
    double cells_ = 0;
    std::size_t outlines_ = 0;
    std::size_t objectBytes_ = 0;
};

/// Resolves a file name that is written in the file `from`. It accepts both kinds of slash.
std::filesystem::path linkedPath(const std::filesystem::path& from, std::string name);
/// Returns a file's folder and all folders above it, the nearest first.
std::vector<std::filesystem::path> foldersAbove(const std::filesystem::path& file);

/// Reads the nearest waywright.wwrules at or above the source's folder. If there is none, the result is empty, and its
/// `file` is at the top of the source's project, or else beside the source.
ProjectChoices findProjectChoices(const std::filesystem::path& source, Notes& warnings);

/// Reads the project's file again, adds the outcomes that the user chose or confirmed, and saves it.
void keepProjectChoices(const ParsedSource& parsed, const Source& source, const Outcomes& outcomes);

} // namespace waywright::formats
