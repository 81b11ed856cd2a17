#pragma once

class QWidget;

namespace waywright::editor {

class ActionRegistry;
class MainWindow;

/// Registers every command with its default keys, which are Tiled's where Tiled has the command.
void addCommands(ActionRegistry& actions, MainWindow& window);
/// The part of addCommands() for the Edit and Map menus.
void addEditCommands(ActionRegistry& actions, MainWindow& window);

/// Opens a popup in which the user finds a command by typing, and runs that command.
void showCommandPalette(QWidget& window, const ActionRegistry& actions);
void editShortcuts(QWidget& window, ActionRegistry& actions);

} // namespace waywright::editor
