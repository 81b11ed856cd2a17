#pragma once

#include "import/reading.h"

namespace waywright::formats {

/// How much of the rooms a layer's tiles cover, from 0 to 1.
double shareCovered(const Reading& reading, std::uint32_t layer);

/// Where a value lies, against the ground that other values block beyond doubt.
struct Overlap {
    std::optional<Vec2> openSpot;
    std::optional<Vec2> blockedSpot;
    bool isAboveWall = false; ///< At `blockedSpot`, the wall is in an earlier layer.
};

/// By layer and value, going by the verdicts so far and by the centres of cells.
std::vector<std::vector<Overlap>> overlapsWithWalls(const Reading& reading);

} // namespace waywright::formats
