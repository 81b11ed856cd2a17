#pragma once

#include <waywright/base/shared_list.h>
#include <waywright/geometry/affine.h>
#include <waywright/map/cell_grid.h>
#include <waywright/map/terrain.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace waywright {

/// An import rule: what a tile, value, colour or object class in another tool's file becomes in the map.
struct TerrainRule {
    std::string layer; ///< Empty for every layer.
    std::string value; ///< Empty for every value.
    /// A terrain's id, one of `entityOutcomes` for objects, or a portal kind for references. Empty skips the value.
    std::string terrain;
    UnknownFields unknown;

    bool operator==(const TerrainRule&) const = default;
};

/// What an object of another tool's file can become besides terrain. An agent or a spawner may name its type, as in
/// "@agent:car".
inline constexpr std::array<std::string_view, 4> entityOutcomes{"@marker", "@door", "@agent", "@spawner"};

/// The importer's guess for values that neither the file nor a rule explains. Later imports repeat the guess.
struct SavedGuess {
    std::string layer; ///< For the guess at the source's fill, this and `values` are empty.
    std::vector<std::string> values;
    std::string terrain;    ///< What the values became, as in TerrainRule::terrain.
    std::string doubt;      ///< A clause that says why the guess may be wrong, or empty if it is certain.
    bool confirmed = false; ///< The author has accepted the guess.
    Vec2 at;                ///< Where one of the values occurs, in the file's cells.
    UnknownFields unknown;

    bool isOpen() const { return !doubt.empty() && !confirmed; }
    bool operator==(const SavedGuess&) const = default;
};

/// Returns a sentence that says what was guessed and why it is in doubt.
std::string describe(const SavedGuess& guess);

/// How a source's own units, usually pixels, relate to its cells.
struct SourceGrid {
    Vec2 cell{1, 1}; ///< The size of a cell, in the source's units.
    Affine toScreen; ///< See Frame::toScreen.

    bool operator==(const SourceGrid&) const = default;
};

/// An imported item, with a checksum of each field that the import set, so that later edits can be detected.
struct ImportedThing {
    std::string id; ///< For a shape, this is "<surface>/<id>".
    std::vector<std::pair<std::string, std::uint32_t>> fields;

    bool operator==(const ImportedThing&) const = default;
};

struct ImportedCells {
    std::string surface;
    CellGrid<TerrainIndex> cells; ///< Indices into LastImport::terrains.

    bool operator==(const ImportedCells&) const = default;
};

/// A sample cell of a source with a hash of its contents, by which the next import detects moved tiles.
struct SampleTile {
    Cell cell;
    std::uint16_t hash = 0;

    bool operator==(const SampleTile&) const = default;
};

/// One level of a source, or the whole of a source that has no levels.
struct ImportedRoom {
    std::string id; ///< Empty for the whole source.
    int storey = 0;
    CellRange cells; ///< In the file's cells.
    std::vector<SampleTile> samples;

    bool operator==(const ImportedRoom&) const = default;
};

/// The result of the last import, which is the base of the three-way merge that keeps the author's edits on reimport.
struct LastImport {
    Vec2 corner; ///< The top left corner of its grids, in the file's cells.
    std::vector<std::string> terrains;
    std::vector<ImportedCells> surfaces;
    SharedList<ImportedThing> things;
    CellGrid<float> heights; ///< Empty unless the source gives heights.
    std::vector<ImportedRoom> rooms;

    bool operator==(const LastImport&) const = default;
};

/// A file that a map was imported from, and how it was read.
struct Source {
    std::string file;
    std::string level; ///< The one level or world of an LDtk project to import, or empty for all.
    /// If set, the file is a heightmap for the world, from 0 at black to this height at white, and gives no terrain.
    std::optional<double> height;
    std::optional<bool> zeroIsOpen; ///< Whether 0 is walkable in a grid of numbers. If unset, it is guessed.
    std::string fill;               ///< The terrain for cells that no layer covers. If empty, it is guessed.
    /// Rules that name a value win, then those that name a layer, then later ones. Unmatched values are guessed.
    std::vector<TerrainRule> rules;
    Vec2 origin; ///< The position of the world's top left corner at the last import, in the file's cells.
    UnknownFields unknown;
    std::optional<double> cellPixels; ///< The side of a cell in an image, in pixels. The default is 1.

    // Each import overwrites the fields below.
    std::vector<SavedGuess> guesses;
    std::optional<SourceGrid> grid;
    std::vector<std::string> linked; ///< The other files that it needs: tilesets, templates, levels and art.
    std::optional<LastImport> last;

    bool operator==(const Source&) const = default;
};

/// A file to export a map to, and how.
struct ExportTarget {
    std::string file;
    std::string format;    ///< The id of an export format. Empty for the first with the file's extension.
    std::string agentType; ///< The type to bake for, if the format has only one radius. Empty for the default type.
    std::optional<double> scale; ///< The engine's units, or pixels, per map unit.
    bool onSave = false;         ///< Whether to export each time that the map is saved.
    UnknownFields unknown;

    bool operator==(const ExportTarget&) const = default;
};

} // namespace waywright
