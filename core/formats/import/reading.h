#pragma once

#include "import/lattice.h"
#include "import/project_choices.h"
#include "import/signs.h"

#include <waywright/formats/import.h>
#include <waywright/formats/text_tools.h>

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

namespace waywright::formats {

/// Starts the id of all that an import makes.
inline const std::string importedPrefix = "import-";

/// Ends the name of the layer that holds the collision shapes of another's tiles.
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

enum class Form {
    Settled, ///< Its reader gives the verdict.
    Tile,
    Number, ///< Of an IntGrid, which is data and no art.
    CollisionShape,
    Point,
    Area,
    TileObject,
    Entity,
    Reference, ///< Its names are those of the property, then of its owner.
};

inline bool isObject(Form form) {
    return form == Form::Point || form == Form::Area || form == Form::TileObject || form == Form::Entity;
}

/// Blocked ground is covered only by what ranks at least as high.
enum class Rank : std::uint8_t { Art, Stated, CollisionLayer };

/// What a value becomes unless somebody chooses otherwise.
struct Verdict {
    Outcome outcome;
    Rank rank = Rank::Art;
    bool isOfLayer = false; ///< Its layer decides, so the same tile may mean something else in another.
};

/// What the file says of a value.
struct Evidence {
    Form form = Form::Settled;
    Signs own;
    std::optional<Statement> ofTileset;
    std::vector<std::string> looks; ///< Names of its art, such as that of its terrain brush.
    bool hasShapes = false;         ///< Collision shapes say where it blocks.
    bool tilesetMarksWalls = false;
    bool hasUnclearSize = false; ///< It is larger than a cell, and may block less than it covers.
    bool isUnread = false;       ///< Its tileset or its template is missing.
    Verdict verdict;
};

struct LayerEvidence {
    Signs signs;
    std::string className; ///< Also among the names, with those of its groups.
    bool isParallax = false;
    bool isHidden = false;
    std::vector<Evidence> values;
};

/// A rectangle of one layer's tiles.
struct Patch {
    static constexpr std::uint16_t nothing = 0xffff;

    /// Ground that a tile covers besides, or instead of, one place in the rectangle.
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
    std::vector<std::uint16_t> values; ///< Row by row.
    std::vector<Block> blocks;
    std::optional<Lattice> lattice; ///< Where there is one, it and `first` take the place of `corner` and `step`.
    Cell first;

    std::uint16_t at(int x, int y) const { return values[static_cast<std::size_t>(y) * width + x]; }
    /// Of the tiles of a row from `x` up to `end`.
    Box boxOf(int x, int end, int y) const {
        return {corner + Vec2{x * step.x, y * step.y}, corner + Vec2{end * step.x, (y + 1) * step.y}};
    }
    Vec2 centreOf(int x, int y) const {
        return lattice ? lattice->centreOf({first.x + x, first.y + y}) : boxOf(x, x + 1, y).centre();
    }
};

/// An object, or a collision shape of a tile.
struct Figure {
    ValueRef value;
    int storey = 0;
    std::string id; ///< The same from one import to the next.
    std::vector<Polygon> outlines;
    Vec2 at;
    std::string name;
    GameData data;
    Polygon route; ///< The points of a polyline.
};

struct Reference {
    ValueRef value;
    std::string from; ///< Ids of figures.
    std::string to;
};

/// Part of the map that the file describes. All around is wall.
struct Room {
    int storey = 0;
    Box box;
    std::optional<Lattice> lattice; ///< If it has one, the room is only these `tiles` of it.
    CellRange tiles;
    std::string id; ///< The same from one import to the next. Empty for a file's only room.
};

/// What any importable file holds, in cells of the map-to-be and in the file's own frame. Storey 0 is the world.
class Reading {
public:
    /// Layers of one name and kind are one, unless the file says different things of them.
    std::uint32_t layerNamed(const std::string& name, SourceLayer::Kind kind, const LayerEvidence& said = {});
    /// Finds the value by its name, or adds it.
    ValueRef valueFor(std::uint32_t layer, const SourceValue& value, const Evidence& said = {});
    /// Counts one use of the value.
    void use(ValueRef value, Vec2 at) {
        if (SourceValue& used = layers[value.layer].values[value.value]; used.count++ == 0)
            used.at = at;
    }
    Evidence& evidenceOf(ValueRef value) { return evidence[value.layer].values[value.value]; }
    const Evidence& evidenceOf(ValueRef value) const { return evidence[value.layer].values[value.value]; }

    /// Refuses cells past the limit before they are unpacked. The patch has no values yet.
    Patch& addPatch(std::uint32_t layer, std::int64_t width, std::int64_t height, const std::string& place);
    void addBlock(Patch& patch, const Patch::Block& block);
    /// Also counts a use of its value.
    void addFigure(Figure figure);
    /// Records that the `property` of an object, whose class or name is `owner`, refers to the object `target`.
    void addReference(std::uint32_t layer, const Figure& from, const std::string& owner, const std::string& property,
                      const std::string& target);
    void addTerrain(const Terrain& terrain);

    /// Notes a file that the source needs, and reads it. It is never a device or a pipe that reading might wait on.
    Result<std::string> readLinked(const std::filesystem::path& file);
    /// A position in the art's pictures, or nothing if the file is missing.
    std::optional<std::uint32_t> findPicture(const std::filesystem::path& file);
    void addSprite(const Sprite& sprite);

    /// The whole cells that hold every room.
    Box bounds() const;
    std::vector<ValueRef> valuesAt(Vec2 point) const;
    void forEachOutline(const std::set<ValueRef>& values, const std::function<void(const Polygon&)>& visit) const;

    std::vector<SourceLayer> layers;
    std::vector<LayerEvidence> evidence; ///< By layer.
    std::vector<Room> rooms;
    std::deque<Patch> patches;
    std::vector<Figure> figures;
    std::vector<Reference> references;
    CellGrid<float> brightness; ///< From 0 to 1, of an image that is read as heights.
    GameData data;              ///< Of the map itself.

    std::vector<Terrain> terrains;
    Outcome fill{"ground"};
    ProjectChoices project;
    std::optional<SourceGrid> grid;
    std::vector<std::string> levels;
    std::optional<bool> zeroIsOpen;
    std::optional<double> cellPixels;
    bool wantsArt = false;
    Art art;
    std::vector<std::string> missingPictures;
    std::set<std::string> linked;
    Notes warnings;

private:
    void spendCells(double cells, const std::string& place);

    std::map<std::pair<std::string, SourceLayer::Kind>, std::vector<std::uint32_t>> layerIndex_;
    std::vector<std::unordered_map<std::string, std::uint16_t>> valueIndex_;
    std::map<std::string, std::optional<std::uint32_t>> pictureIndex_;
    double cells_ = 0;
    std::size_t outlines_ = 0;
    std::size_t figureBytes_ = 0;
};

/// Where a name in a file leads, whichever way its slashes lean.
std::filesystem::path linkedPath(const std::filesystem::path& from, std::string name);
/// The folder of a file and those that hold it, the nearest first.
std::vector<std::filesystem::path> foldersAbove(const std::filesystem::path& file);

void readTiled(const Source& source, Reading& reading);
void readTiledWorld(const Source& source, Reading& reading);
void readLdtk(const Source& source, Reading& reading);
void readImage(const Source& source, Reading& reading);
void readNumbers(const Source& source, Reading& reading);

} // namespace waywright::formats
