#pragma once

namespace waywright::editor {

class ActionRegistry;
class MainWindow;

/// Registers the commands of the Edit and Map menus.
void addEditCommands(ActionRegistry& actions, MainWindow& window);

} // namespace waywright::editor
