#pragma once

#include "document/open_map.h"

#include <QSize>

namespace waywright::editor {

/// Fits the image into the surface that is being worked on, as one undo step.
Result<> addBackground(OpenMap& open, const std::filesystem::path& file);

/// Refuses a place or a scale that a file could not hold.
Result<> checkBackground(const Background& background);

/// The world's cells that would cover the image as well, or nothing if they already do or it is not on the world.
std::optional<CellRange> rangeToCover(const Map& map, const Background& background, QSize pixels);

/// Grows the world to this range, with open ground.
Result<> growWorld(Map& map, const CellRange& range);

} // namespace waywright::editor
