#pragma once

#include <filesystem>

namespace waywright::editor {

class ActionRegistry;
class MainWindow;

void addBackgroundCommands(ActionRegistry& actions, MainWindow& window);

/// Offers to trace over an image that was dropped on an open map. Returns false if the file is to be opened instead.
bool takeDroppedImage(MainWindow& window, const std::filesystem::path& file);

} // namespace waywright::editor
