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

/// Says what a tile, value, colour or class of object in another tool's file becomes.
struct TerrainRule {
    std::string layer; ///< Empty for every layer.
    std::string value; ///< Empty for every value.
    /// A terrain's id, or for objects one of `entityOutcomes`, or for references a kind of portal. Empty to leave it
    /// out.
    std::string terrain;
    UnknownFields unknown;

    bool operator==(const TerrainRule&) const = default;
};

/// What an object of another tool's file can become besides terrain. An agent or a spawner may name its type, as in
/// "@agent:car".
inline constexpr std::array<std::string_view, 4> entityOutcomes{"@marker", "@door", "@agent", "@spawner"};

/// What an import made of values on which neither the file nor a rule has a word. Later imports do the same.
struct SavedGuess {
    std::string layer; ///< Empty, with no values, for the source's fill.
    std::vector<std::string> values;
    std::string terrain; ///< As in TerrainRule.
    std::string doubt;   ///< A clause that says why it may be wrong. Empty where the names leave no doubt.
    bool confirmed = false;
    Vec2 at; ///< Where one of the values lies in the file, in its cells.
    UnknownFields unknown;

    bool isOpen() const { return !doubt.empty() && !confirmed; }
    bool operator==(const SavedGuess&) const = default;
};

/// A sentence that says what was guessed and why.
std::string describe(const SavedGuess& guess);

/// How a source's own units, usually pixels, relate to its cells.
struct SourceGrid {
    Vec2 cell{1, 1};
    Affine toScreen; ///< As Frame::toScreen.

    bool operator==(const SourceGrid&) const = default;
};

/// A thing as an import made it: a checksum of each field that the import set.
struct ImportedThing {
    std::string id; ///< A shape's is "<surface>/<id>".
    std::vector<std::pair<std::string, std::uint32_t>> fields;

    bool operator==(const ImportedThing&) const = default;
};

struct ImportedCells {
    std::string surface;
    CellGrid<TerrainIndex> cells; ///< Positions in LastImport::terrains.

    bool operator==(const ImportedCells&) const = default;
};

/// A cell of a source, and a hash of what it holds.
struct Landmark {
    Cell cell;
    std::uint16_t hash = 0;

    bool operator==(const Landmark&) const = default;
};

/// A level of a source, or all of a source that has no levels. Its landmarks show where its tiles have moved to.
struct ImportedRoom {
    std::string id; ///< Empty for the whole source.
    int storey = 0;
    CellRange cells; ///< In the file's cells.
    std::vector<Landmark> landmarks;

    bool operator==(const ImportedRoom&) const = default;
};

/// What the last import gave. Whatever differs from it is the author's work, which the next import keeps.
struct LastImport {
    Vec2 corner; ///< Of its grids, in the file's cells.
    std::vector<std::string> terrains;
    std::vector<ImportedCells> surfaces;
    SharedList<ImportedThing> things;
    CellGrid<float> heights; ///< Of a source that gives heights.
    std::vector<ImportedRoom> rooms;

    bool operator==(const LastImport&) const = default;
};

/// A file that a map was imported from, and how it was read.
struct Source {
    std::string file;
    std::string level; ///< Of an LDtk project: one level or world. Empty for all.
    /// If set, the picture gives the world's heights, from 0 at black to this at white, and no terrain.
    std::optional<double> height;
    std::optional<bool> zeroIsOpen; ///< Of a grid of numbers. Unset, it is guessed.
    std::string fill;               ///< The terrain where no layer has anything. Empty, it is guessed.
    /// A rule with a value comes before one without, then one with a layer, then the later. The rest is guessed.
    std::vector<TerrainRule> rules;
    Vec2 origin; ///< Where the world's corner lay in the file when it was last read, in its cells.
    UnknownFields unknown;
    std::optional<double> cellPixels; ///< Of an image: the side of a cell, in pixels. Unset, it is 1.

    // Each import records the rest.
    std::vector<SavedGuess> guesses;
    std::optional<SourceGrid> grid;
    std::vector<std::string> linked; ///< The other files that it needs: tilesets, templates, levels and art.
    std::optional<LastImport> last;

    bool operator==(const Source&) const = default;
};

/// A file to export a map to, and how.
struct ExportTarget {
    std::string file;
    std::string format;          ///< The id of an export format. Empty for the first with the file's extension.
    std::string agentType;       ///< For a format with one radius. Empty for the default type.
    std::optional<double> scale; ///< The engine's units, or pixels, in one of the map's.
    bool onSave = false;
    UnknownFields unknown;

    bool operator==(const ExportTarget&) const = default;
};

} // namespace waywright
