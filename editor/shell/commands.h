#pragma once

namespace waywright::editor {

class ActionRegistry;
class MainWindow;

/// Registers every command with its default keys, which are Tiled's where Tiled has the command.
void addCommands(ActionRegistry& actions, MainWindow& window);
/// The part of addCommands() for the Edit and Map menus.
void addEditCommands(ActionRegistry& actions, MainWindow& window);
/// The part of addCommands() for the Run menu.
void addRunCommands(ActionRegistry& actions, MainWindow& window);

} // namespace waywright::editor
