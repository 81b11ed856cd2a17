#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <waywright/formats/map_file.h>
#include <waywright/geometry/affine.h>

namespace waywright {

namespace formats {
class Reading;
}

/// One kind of thing in a layer: a tile, a number, a colour, a class of object.
struct SourceValue {
    std::string name;  ///< What a TerrainRule calls it.
    std::string label; ///< What else the file calls it, if anything.
    std::string color; ///< "#rrggbb", or empty.
    std::size_t count = 0;
    std::string guess; ///< What it becomes unless a rule says otherwise.
};

struct SourceLayer {
    /// Cells and shapes become terrain. References between objects become portals, and their rules name a portal kind.
    enum class Kind { Cells, Shapes, References };

    std::string name;
    Kind kind = Kind::Cells;
    std::vector<SourceValue> values;
};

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

/// Another tool's file, read but not yet made into a map: Tiled, LDtk, a PNG or a grid of numbers. Copies are cheap.
class ImportedFile {
public:
    /// Heeds all of the source but its `fill` and `rules`. The guesses use the map's terrains where they can.
    static Result<ImportedFile> read(const Source& source, std::span<const Terrain> terrains = builtInTerrains(),
                                     bool withArt = false);

    /// From the back to the front.
    const std::vector<SourceLayer>& layers() const;
    /// What Source::level may name.
    const std::vector<std::string>& levels() const;
    const Art& art() const;
    /// As Source::origin.
    Vec2 origin() const;
    /// The terrains that rules may name: those given to read(), then others of the file's and the built-in ones.
    const std::vector<Terrain>& terrains() const;
    const std::string& guessedFill() const;
    bool isPicture() const;
    /// How a grid of numbers was read. Nothing for another format.
    std::optional<bool> zeroIsOpen() const;

    /// A new map, which remembers the source.
    Result<LoadedMap> toMap(const Source& source) const;
    /// The map with its world's cells replaced, and with them the shapes, floors and portals that an earlier import
    /// made, whose ids start with "import-". All else keeps its place on the ground. Heights replace only heights.
    Result<LoadedMap> into(const Map& map, const Source& source) const;

private:
    explicit ImportedFile(std::shared_ptr<const formats::Reading> reading) : reading_(std::move(reading)) {}

    std::shared_ptr<const formats::Reading> reading_;
};

/// Whether the extension is that of a file for ImportedFile.
bool isImportable(const std::filesystem::path& path);

/// Whether a file is an earlier source under another folder or extension, so that its rules and origin still hold.
bool isSameSource(const std::filesystem::path& earlier, const std::filesystem::path& file);

/// What the source's rules, or else the guess, make of a value. Empty if it is left out.
const std::string& outcomeOf(const Source& source, const SourceLayer& layer, const SourceValue& value);

/// Reads each of the map's sources again.
Result<LoadedMap> importAgain(const Map& map);

} // namespace waywright
