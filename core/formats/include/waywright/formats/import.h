#pragma once

#include <waywright/formats/map_file.h>
#include <waywright/geometry/affine.h>

#include <functional>
#include <set>

namespace waywright {

namespace formats {
class Reading;
}

/// A part of a picture, and where it lies on the imported world.
struct Sprite {
    std::uint32_t picture = 0; ///< A position in Art::pictures.
    Box part;                  ///< In the picture's pixels. With no size, all of it.
    Affine toCells;            ///< From pixels, counted from the part's corner.
    double opacity = 1;
};

/// What the other tool shows, from the back to the front.
struct Art {
    std::vector<std::string> pictures; ///< Files that exist.
    std::vector<Sprite> sprites;
};

/// One kind of thing in a layer: a tile, a number, a colour, a class of object.
struct SourceValue {
    std::string name;  ///< What a TerrainRule calls it.
    std::string label; ///< What else the file calls it, if anything.
    std::string color; ///< "#rrggbb", or empty.
    std::size_t count = 0;
    std::optional<Sprite> sprite;
    Vec2 at; ///< Where one of them lies in the file, in cells.
};

struct SourceLayer {
    /// Cells become terrain. So do shapes, unless they become markers, doors, agents or spawners. References between
    /// objects become portals, and their rules name a portal kind.
    enum class Kind { Cells, Shapes, References };

    std::string name;
    Kind kind = Kind::Cells;
    std::vector<SourceValue> values;
    bool isAside = false; ///< It is hidden, or holds shadows, triggers or the like, so a click is not meant for it.
};

/// A value of a layer, by its position in each list.
struct ValueRef {
    std::uint32_t layer = 0;
    std::uint16_t value = 0;

    bool operator==(const ValueRef&) const = default;
    bool operator<(const ValueRef& other) const {
        return std::pair(layer, value) < std::pair(other.layer, other.value);
    }
};

/// What an outcome rests on.
enum class Basis { Rule, Project, Stated, Evident, Confirmed, Guess };
inline constexpr std::array<std::string_view, 6> basisNames{"rule",    "project",   "stated",
                                                            "evident", "confirmed", "guess"};

struct Outcome {
    std::string becomes; ///< As TerrainRule::terrain.
    Basis basis = Basis::Evident;
    std::string reason; ///< A clause. For a guess it says why there is doubt.
};

struct Outcomes {
    std::vector<std::vector<Outcome>> byLayer;
    Outcome fill;

    const Outcome& operator[](ValueRef value) const { return byLayer[value.layer][value.value]; }
};

/// What an import does with the author's changes to what the last one gave.
enum class MergeMode {
    KeepEdits,    ///< All stay.
    PreferSource, ///< They stay, but for those to something that the source has changed too.
    DiscardEdits,
};

struct ImportedMap {
    Map map; ///< Passes checkStructure().
    std::vector<std::string> warnings;
    std::vector<std::string> conflicts; ///< Where both the author and the source changed something, a sentence each.
};

/// Another tool's file, read but not yet made into a map: Tiled, LDtk, an image or a grid of numbers. Copies are cheap.
class ImportedFile {
public:
    /// Heeds the source's file and how to read it, but not its rules. Outcomes use the map's terrains where they can.
    static Result<ImportedFile> read(const Source& source, std::span<const Terrain> terrains = builtInTerrains(),
                                     bool withArt = false);

    /// From the back to the front.
    const std::vector<SourceLayer>& layers() const;
    /// What Source::level may name.
    const std::vector<std::string>& levels() const;
    const Art& art() const;
    /// The cells that it covers. Their corner is the origin of the art, of valuesAt() and of forEachOutline().
    Box bounds() const;
    /// The terrains that rules may name: those given to read(), then the file's, the project's and the built-in ones.
    const std::vector<Terrain>& terrains() const;
    /// The side of a cell in an image's pixels. Nothing for another format.
    std::optional<double> cellPixels() const;
    /// How a grid of numbers was read. Nothing for another format.
    std::optional<bool> zeroIsOpen() const;

    /// What each value becomes under the source's rules and saved guesses, and the project's choices.
    Outcomes outcomes(const Source& source) const;
    /// The values that lie on the world at a point, from the front to the back.
    std::vector<ValueRef> valuesAt(Vec2 point) const;
    /// Visits the ground that the values cover on the world.
    void forEachOutline(const std::set<ValueRef>& values, const std::function<void(const Polygon&)>& visit) const;

    /// A new map, which remembers the source.
    Result<ImportedMap> toMap(const Source& source) const;
    /// The map brought up to date with the file. All else keeps its place on the ground. Heights touch only heights.
    Result<ImportedMap> into(const Map& map, const Source& source, MergeMode mode = MergeMode::KeepEdits) const;

    /// The file of the project's choices: the one that read() found, or else where one belongs.
    const std::filesystem::path& projectFile() const;
    /// Adds the source's rules and confirmed guesses to that file.
    Result<> keepForProject(const Source& source) const;

private:
    explicit ImportedFile(std::shared_ptr<const formats::Reading> reading) : reading_(std::move(reading)) {}

    std::shared_ptr<const formats::Reading> reading_;
};

/// Whether the extension is that of a file for ImportedFile.
bool isImportable(const std::filesystem::path& path);
/// Whether a file is an earlier source under another folder or extension, so that its rules and origin still hold.
bool isSameSource(const std::filesystem::path& earlier, const std::filesystem::path& file);

/// Reads each of the map's sources again.
Result<ImportedMap> importAgain(const Map& map, MergeMode mode = MergeMode::KeepEdits);

/// A line for each guess that nobody has confirmed.
std::vector<std::string> openGuesses(const Map& map);
void confirmGuesses(Source& source);

} // namespace waywright
