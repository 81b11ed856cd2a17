#pragma once

namespace waywright::editor {

class ActionRegistry;
class MainWindow;

/// The Edit and Map menus.
void addEditCommands(ActionRegistry& actions, MainWindow& window);

} // namespace waywright::editor
