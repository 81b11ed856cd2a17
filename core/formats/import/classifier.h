#pragma once

#include "import/parsed_source.h"
#include "import/vocabulary.h"

namespace waywright::formats {

/// Returns the fraction of the rooms' area that a layer's tiles cover, from 0 to 1.
double shareCovered(const ParsedSource& parsed, std::uint32_t layer);

/// Sample points at which a value lies on open ground, and on walls that are certain.
struct Overlap {
    std::optional<Vec2> openPoint;
    std::optional<Vec2> blockedPoint;
    bool isAboveWall = false; ///< The wall at `blockedPoint` is in a lower layer.
};

/// Returns the overlap of each value, by layer, sampled at cell centres with the classifications so far. The result is
/// empty if that would take too long.
std::vector<std::vector<Overlap>> overlapsWithWalls(const ParsedSource& parsed);

/// A summary of one layer, against which its values are classified.
struct LayerFacts {
    ClassifiedName name;
    bool isBase = false;    ///< It is the lowest tile layer.
    bool isUnnamed = false; ///< It has its editor's default name, such as "Tile Layer 2".
    bool isFull = false;
    bool isNearlyFull = false;
    bool marksWalls = false; ///< Some of its values are marked as solid.
    std::size_t unmarked = 0;
    std::size_t walkableCells = 0; ///< The number of cells whose tiles are marked as walkable.
    std::size_t solidCells = 0;
    std::size_t cells = 0;
    std::uint16_t commonest = 0;
};

/// A summary of a whole file. Unmarked art is classified differently if the author has marked what blocks.
struct FileFacts {
    std::vector<LayerFacts> layers;
    bool hasCollisionLayer = false;
    bool statesWalls = false;           ///< A collision layer, properties or collision shapes say what blocks.
    bool marksByPropertyOrName = false; ///< Some tile is marked as solid by a property or a name.
    bool marksTooFew = false;           ///< Only tiles are marked, and too few to be all the walls.
    bool hasOnlyShapes = false;         ///< Only the collision shapes of tiles say what blocks.
    bool namesWalls = false;            ///< Some layer or value is called a wall.
};

/// Classifies one value: by its own properties, then by those of its layer or tileset, then by names.
Classification classifyValue(const ParsedSource& parsed, const FileFacts& file, ValueRef value);

/// Classifies each value, and the fill: by the file's properties first, then by names, then by what the layers cover.
void classifyValues(ParsedSource& parsed);

/// Decides what each value becomes. The source's rules come first, then the project's, then the file's own properties,
/// then confirmed and earlier guesses.
Outcomes outcomesOf(const ParsedSource& parsed, const Source& source);

/// Returns the outcomes to save with the source: those that come from neither its rules nor the file's properties.
std::vector<SavedGuess> guessesIn(const ParsedSource& parsed, const Source& source, const Outcomes& outcomes);

/// Warns of rules that match nothing, and says so if a first import followed the project's choices.
void warnOfRules(const ParsedSource& parsed, const Source& source, const Outcomes& outcomes, Notes& warnings);

} // namespace waywright::formats
