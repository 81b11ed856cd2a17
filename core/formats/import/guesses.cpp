#include "import/guesses.h"

#include "wwmap/wwmap.h"

#include <algorithm>

namespace waywright::formats {
namespace {

using Kind = SourceLayer::Kind;
using Hint = std::optional<std::string>;

/// Such as " stone wall " for "StoneWalls_02".
std::string wordsOf(std::string_view name) {
    std::string words = " ";
    const auto endWord = [&] {
        if (words.ends_with('s') && !words.ends_with("ss"))
            words.pop_back();
        if (words.back() != ' ')
            words += ' ';
    };
    bool followsLower = false;
    for (const char letter : name) {
        const bool isLower = letter >= 'a' && letter <= 'z';
        const bool isUpper = letter >= 'A' && letter <= 'Z';
        if (!isLower && (!isUpper || followsLower))
            endWord();
        if (isLower || isUpper)
            words += lowerCase({&letter, 1});
        followsLower = isLower;
    }
    endWord();
    return words;
}

bool hasAnyOf(const std::string& words, std::string_view wanted) {
    const auto list = splitFields(wanted, "");
    return std::ranges::any_of(
        list, [&](std::string_view word) { return words.find(' ' + std::string(word) + ' ') != std::string::npos; });
}

/// The terrain that a name suggests. An empty one says that it is only for show.
Hint hintIn(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> meanings{{
        {"wall", "collision collide collider solid blocked blocker blocking obstacle barrier impassable unwalkable"},
        {"",
         "decor decoration deco detail shadow shading overlay sky cloud light parallax foreground overhead above roof"},
        {"wall", "wall fence cliff bound boundary"},
        {"shallow-water", "shallow ford"},
        {"deep-water", "water lake sea river ocean"},
        {"street", "street road"},
        {"footpath", "footpath sidewalk pavement"},
        {"ground", "ground floor background grass sand dirt walkable bridge"},
    }};
    const std::string words = wordsOf(name);
    for (const auto& [terrain, signs] : meanings)
        if (hasAnyOf(words, signs))
            return std::string(terrain);
    return std::nullopt;
}

/// What the file says of a value, outright or by its names.
Hint hintFor(const Reading& reading, const SourceLayer& layer, const SourceValue& value) {
    for (const std::string& name : {value.name, value.label})
        if (indexOfId(reading.terrains, name))
            return name;
    if (value.guess == shapedTile) {
        const Hint own = hintIn(value.label);
        return own && own != "wall" ? *own : "ground";
    }
    if (!value.guess.empty())
        return value.guess;
    // Where a layer is for walls or for show, the look of its tiles does not matter.
    Hint ofLayer = hintIn(layer.name);
    Hint own = hintIn(value.label);
    if (own && (!ofLayer || (!ofLayer->empty() && (ofLayer != "wall" || own != "ground"))))
        return own;
    return ofLayer;
}

std::string guessPortal(const SourceValue& value) {
    const std::string words = wordsOf(value.name);
    if (hasAnyOf(words, "button switch lever trigger key plate enemy patrol waypoint camera"))
        return {};
    for (const std::string_view kind : portalKindNames)
        if (hasAnyOf(words, kind == "stairs" ? "stair ladder" : kind))
            return std::string(kind);
    return "teleport";
}

bool coversAll(const Reading& reading, std::size_t layer) {
    double open = 0;
    for (const Room& room : reading.rooms)
        open += room.box.size().x * room.box.size().y;
    for (const Patch& patch : reading.patches)
        if (patch.layer == layer)
            open -= patch.step * patch.step *
                    static_cast<double>(std::ssize(patch.values) - std::ranges::count(patch.values, Patch::nothing));
    return open < 0.5;
}

/// Whether the file marks its walls, so that what it does not mark, of this kind, is likely not one.
bool namesWalls(const Reading& reading, Kind kind) {
    for (const SourceLayer& layer : reading.layers)
        for (const SourceValue& value : layer.values)
            if ((kind == Kind::Shapes || layer.kind == Kind::Cells || hintIn(layer.name) == "wall") &&
                hintFor(reading, layer, value) == "wall")
                return true;
    return false;
}

} // namespace

void guessMeanings(Reading& reading) {
    const bool marksCells = namesWalls(reading, Kind::Cells);
    const bool marksShapes = namesWalls(reading, Kind::Shapes);
    bool isLowest = true;
    bool hasWallsBelow = false;
    for (std::size_t index = 0; index < reading.layers.size(); ++index) {
        SourceLayer& layer = reading.layers[index];
        const bool isBase = layer.kind == Kind::Cells && !layer.values.empty() && std::exchange(isLowest, false);
        const bool isFull = isBase && coversAll(reading, index);
        // A floor that is drawn only in places has nothing beside it.
        if (isBase && !isFull && hasAnyOf(wordsOf(layer.name), "floor walkable"))
            reading.fill = "wall";
        const bool mayBeWall = !reading.isHidden[index] && !(layer.kind == Kind::Cells ? marksCells : marksShapes);
        bool hasWalls = false;
        for (SourceValue& value : layer.values) {
            const Hint hint = hintFor(reading, layer, value);
            const bool isNamedOutright = hint == value.name || hint == value.label;
            if (layer.kind == Kind::References)
                value.guess = guessPortal(value);
            else if (hint)
                value.guess =
                    hint == "ground" && !isNamedOutright && (hasWallsBelow || layer.kind == Kind::Shapes) ? "" : *hint;
            else if (isFull)
                value.guess = "ground";
            else if (mayBeWall && (layer.kind == Kind::Cells || value.label.empty()))
                value.guess = "wall";
            hasWalls = hasWalls || value.guess == "wall";
        }
        hasWallsBelow = hasWallsBelow || hasWalls;
    }
}

} // namespace waywright::formats
