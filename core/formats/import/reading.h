#pragma once

#include <map>
#include <unordered_map>
#include <waywright/formats/import.h>

#include "text_tools.h"

namespace waywright::formats {

/// A value of a layer, by position in each list.
struct Entry {
    std::uint32_t layer = 0;
    std::uint16_t value = 0;
};

/// A reader's guess for a tile whose collision shapes say where it blocks, so that the tile itself is no wall.
inline const std::string shapedTile = "(shaped)";

/// A rectangle of one layer's cells.
struct Patch {
    static constexpr std::uint16_t nothing = 0xffff;

    std::uint32_t layer = 0;
    int storey = 0;
    Vec2 corner;
    double step = 1; ///< The side of one of its cells.
    int width = 0;
    int height = 0;
    std::vector<std::uint16_t> values; ///< Row by row.
};

struct Figure {
    Entry entry;
    int storey = 0;
    std::string id;
    Polygon polygon;
};

/// An object that refers to others, or that others refer to.
struct Anchor {
    int storey = 0;
    Vec2 at;
};

struct Reference {
    Entry entry;
    std::string from; ///< Keys of Reading::anchors.
    std::string to;
};

/// Part of the map that the file describes. All around is wall.
struct Room {
    int storey = 0;
    Box box;
};

/// What any importable file holds, in cells of the map-to-be and in the file's own frame. Storey 0 is the world.
class Reading {
public:
    /// Layers of one name and kind are one.
    std::uint32_t layerNamed(const std::string& name, SourceLayer::Kind kind);
    /// Finds or adds the value. The caller counts its uses. A guess that is set counts as the file's own word.
    Entry entryFor(std::uint32_t layer, const SourceValue& value);
    SourceValue& operator[](Entry entry) { return layers[entry.layer].values[entry.value]; }
    /// Refuses cells past the limit before they are unpacked. The patch is empty and stays valid until the next.
    Patch& addPatch(std::uint32_t layer, std::int64_t width, std::int64_t height, const std::string& place);
    void addFigure(Figure figure);
    /// A position in the art's pictures, or nothing if the file is missing.
    std::optional<std::uint32_t> findPicture(const std::filesystem::path& file);
    void addSprite(const Sprite& sprite);
    /// The whole cells that hold every room.
    Box bounds() const;

    std::vector<SourceLayer> layers;
    std::vector<bool> isHidden; ///< By layer.
    std::vector<Room> rooms;
    std::vector<Patch> patches;
    std::vector<Figure> figures;
    std::unordered_map<std::string, Anchor> anchors;
    std::vector<Reference> references;
    CellGrid<float> brightness; ///< From 0 to 1, of a picture that is read as heights.
    std::vector<Terrain> terrains;
    std::string fill = "ground";
    std::vector<std::string> levels;
    std::optional<bool> zeroIsOpen;
    bool isPicture = false;
    bool wantsArt = false;
    Art art;
    std::vector<std::string> missingPictures;
    Notes warnings;

private:
    std::map<std::pair<std::string, SourceLayer::Kind>, std::uint32_t> layerIndex_;
    std::vector<std::unordered_map<std::string, std::uint16_t>> valueIndex_;
    std::map<std::string, std::optional<std::uint32_t>> pictureIndex_;
    std::int64_t cells_ = 0;
};

/// A file that another names, which is never a device or a pipe that reading might wait on.
Result<std::string> readLinkedText(const std::filesystem::path& file);

/// Where a name in a file leads, whichever way its slashes lean.
std::filesystem::path linkedPath(const std::filesystem::path& from, std::string name);

void readTiled(const Source& source, Reading& reading);
void readLdtk(const Source& source, Reading& reading);
void readPicture(const Source& source, Reading& reading);
void readNumbers(const Source& source, Reading& reading);

} // namespace waywright::formats
