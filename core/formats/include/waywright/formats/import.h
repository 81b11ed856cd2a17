#pragma once

#include <waywright/formats/map_file.h>
#include <waywright/geometry/affine.h>

#include <functional>
#include <set>

namespace waywright {

namespace formats {
class ParsedSource;
}

/// A rectangle of an image, and where it is drawn on the imported world.
struct Sprite {
    std::uint32_t picture = 0; ///< An index into Art::pictures.
    Box part;                  ///< In pixels. An empty box means the whole image.
    Affine toCells;            ///< Maps pixels, counted from the corner of `part`, to cells.
    double opacity = 1;
};

/// The graphics of an imported file, in drawing order.
struct Art {
    std::vector<std::string> pictures; ///< The paths of the image files that were found.
    std::vector<Sprite> sprites;
};

/// One distinct value in a layer: a tile, a number, a colour or a class of object.
struct SourceValue {
    std::string name;  ///< The name by which a TerrainRule selects it.
    std::string label; ///< Its class or identifier in the file, if it has one.
    std::string color; ///< "#rrggbb", or empty.
    std::size_t count = 0;
    std::optional<Sprite> sprite;
    Vec2 at; ///< The position of one example, in the file's cells.
};

/// A layer of an imported file.
struct SourceLayer {
    /// Cells become terrain. So do shapes, unless they become markers, doors, agents or spawners. References between
    /// objects become portals, and their rules name a portal kind.
    enum class Kind { Cells, Shapes, References };

    std::string name;
    Kind kind = Kind::Cells;
    std::vector<SourceValue> values;
    bool isAuxiliary = false; ///< The layer is hidden or holds shadows, triggers or the like, so picking skips it.
};

/// Identifies a value by the index of its layer and its index in that layer.
struct ValueRef {
    std::uint32_t layer = 0;
    std::uint16_t value = 0;

    bool operator==(const ValueRef&) const = default;
    bool operator<(const ValueRef& other) const {
        return std::pair(layer, value) < std::pair(other.layer, other.value);
    }
};

/// Why a value has its outcome: a rule of the source, a choice of the project, a statement in the file, a clear name or
/// layout, a guess that the user has confirmed, or an open guess.
enum class Basis { Rule, Project, Stated, Evident, Confirmed, Guess };
inline constexpr std::array<std::string_view, 6> basisNames{"rule",    "project",   "stated",
                                                            "evident", "confirmed", "guess"};

/// What an import turns one value into, and why.
struct Outcome {
    std::string becomes; ///< A terrain id or an entity, in the form of TerrainRule::terrain.
    Basis basis = Basis::Evident;
    std::string reason; ///< A clause for the user. For a guess, it says what is in doubt.
};

/// The outcome of every value in a file. `fill` is that of the cells which no layer covers.
struct Outcomes {
    std::vector<std::vector<Outcome>> byLayer;
    Outcome fill;

    const Outcome& operator[](ValueRef value) const { return byLayer[value.layer][value.value]; }
};

/// What a repeated import does with the edits that the author has made since the last one.
enum class MergeMode {
    KeepEdits,    ///< Every edit is kept.
    PreferSource, ///< Edits are kept, unless the source has changed the same thing.
    DiscardEdits,
};

struct ImportedMap {
    Map map; ///< Passes checkStructure().
    std::vector<std::string> warnings;
    std::vector<std::string> conflicts; ///< One sentence for each thing that both sides changed.
};

/// A Tiled or LDtk file, an image or a grid of numbers, parsed but not yet turned into a map. Copies are cheap.
class ImportedFile {
public:
    /// Parses the source's file, but does not apply its rules yet. Outcomes use the given terrains where they can.
    static Result<ImportedFile> read(const Source& source, std::span<const Terrain> terrains = builtInTerrains(),
                                     bool withArt = false);

    /// The layers are in drawing order.
    const std::vector<SourceLayer>& layers() const;
    /// The names that Source::level may select.
    const std::vector<std::string>& levels() const;
    const Art& art() const;
    /// The file's extent in cells. Its top left corner is the origin for art(), valuesAt() and forEachOutline().
    Box bounds() const;
    /// The terrains that rules may name: those given to read(), then the file's, the project's and the built-in ones.
    const std::vector<Terrain>& terrains() const;
    /// The side of a cell in pixels, if the file is an image.
    std::optional<double> cellPixels() const;
    /// Whether 0 was read as open ground, if the file is a grid of numbers.
    std::optional<bool> zeroIsOpen() const;

    /// What each value becomes under the source's rules and saved guesses, and the project's choices.
    Outcomes outcomes(const Source& source) const;
    /// The values at a point of the world, topmost first.
    std::vector<ValueRef> valuesAt(Vec2 point) const;
    /// Visits the outline of each area of the world that one of the values covers.
    void forEachOutline(const std::set<ValueRef>& values, const std::function<void(const Polygon&)>& visit) const;

    /// Builds a new map, which records its source.
    Result<ImportedMap> toMap(const Source& source) const;
    /// Merges the file into a map, whose other contents keep their positions. A height map changes only heights.
    Result<ImportedMap> into(const Map& map, const Source& source, MergeMode mode = MergeMode::KeepEdits) const;

    /// The project's .wwrules file: the one that read() found, or else the path where a new one belongs.
    const std::filesystem::path& projectFile() const;
    /// Adds the source's rules and confirmed guesses to that file.
    Result<> keepForProject(const Source& source) const;

private:
    explicit ImportedFile(std::shared_ptr<const formats::ParsedSource> parsed) : parsed_(std::move(parsed)) {}

    std::shared_ptr<const formats::ParsedSource> parsed_;
};

/// Whether ImportedFile can read files with this extension.
bool isImportable(const std::filesystem::path& path);
/// Whether `file` is the earlier source in another folder or format, so that its rules and origin still apply.
bool isSameSource(const std::filesystem::path& earlier, const std::filesystem::path& file);

/// Imports each of the map's sources again, and merges the changes into the map.
Result<ImportedMap> importAgain(const Map& map, MergeMode mode = MergeMode::KeepEdits);

/// Returns a line of text for each guess that the user has not confirmed.
std::vector<std::string> openGuesses(const Map& map);
void confirmGuesses(Source& source);

} // namespace waywright
