#pragma once

#include "document/open_map.h"

#include <QSize>

namespace waywright::editor {

/// Adds an image, scaled to fit the surface that is being edited, as one undo step.
Result<> addBackground(OpenMap& open, const std::filesystem::path& file);

/// Refuses a position or a scale that is beyond the map format's limits.
Result<> checkBackground(const Background& background);

/// Returns the cell range that covers both the world and the image. Returns nothing if the world already covers the
/// image, or if the image is on another surface.
std::optional<CellRange> rangeToCover(const Map& map, const Background& background, QSize pixels);

/// Grows the world to this range, filling the new cells with the eraser's terrain.
Result<> growWorld(Map& map, const CellRange& range);

} // namespace waywright::editor
