#pragma once

#include "document/open_map.h"
#include "tools/tool.h"

#include <QSize>

#include <filesystem>

class QWidget;

namespace waywright::editor {

class ActionRegistry;
class BackgroundImages;
class MainWindow;
class ToolBox;

/// Adds an image, scaled to fit the surface that is being edited, as one undo step.
Result<> addBackground(OpenMap& open, const std::filesystem::path& file);

/// Refuses a position or a scale that is beyond the map format's limits.
Result<> checkBackground(const Background& background);

/// Returns the cell range that covers both the world and the image. Returns nothing if the world already covers the
/// image, or if the image is on another surface.
std::optional<CellRange> rangeToCover(const Map& map, const Background& background, QSize pixels);

/// Grows the world to this range, filling the new cells with the eraser's terrain.
Result<> growWorld(Map& map, const CellRange& range);

/// These tools act on the topmost background image under the pointer.
extern const Tool moveBackgroundTool, scaleBackgroundTool;

void addBackgroundCommands(ActionRegistry& actions, MainWindow& window);

/// Offers to trace over an image that was dropped on an open map. Returns false if the file is to be opened instead.
bool takeDroppedImage(MainWindow& window, const std::filesystem::path& file);

/// Creates the bar of controls for a map's background images.
QWidget* makeBackgroundBar(OpenMap& open, ToolBox& tools, BackgroundImages& images);

} // namespace waywright::editor
