#pragma once

#include "import/reading.h"
#include "import/vocabulary.h"

namespace waywright::formats {

/// What a layer says as a whole.
struct LayerFacts {
    NameSense name;
    bool isBase = false;    ///< The lowest layer of tiles.
    bool isUnnamed = false; ///< It has a name that its editor gave it, such as "Tile Layer 2".
    bool isFull = false;
    bool isNearlyFull = false;
    bool marksWalls = false; ///< Some of its values are said to block.
    std::size_t unmarked = 0;
    std::size_t walkableCells = 0; ///< Those whose tiles are said to be so.
    std::size_t solidCells = 0;
    std::size_t cells = 0;
    std::uint16_t commonest = 0;
};

/// What a file says as a whole. Art is judged otherwise where its author has marked what blocks.
struct FileFacts {
    std::vector<LayerFacts> layers;
    bool hasCollisionLayer = false;
    bool statesWalls = false;   ///< By a collision layer, properties or shapes.
    bool marksByWord = false;   ///< Some tile is said to block otherwise than by its collision shapes.
    bool marksTooFew = false;   ///< Only tiles are marked, and too few to be all the walls.
    bool hasOnlyShapes = false; ///< Nothing but tiles' collision shapes states what blocks.
    bool namesWalls = false;    ///< Some layer or value is called a wall.
};

FileFacts factsOf(const Reading& reading);

} // namespace waywright::formats
