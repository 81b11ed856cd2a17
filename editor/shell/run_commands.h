#pragma once

namespace waywright::editor {

class ActionRegistry;
class MainWindow;

/// Registers the commands of the Run menu, for the timeline and the debugger.
void addRunCommands(ActionRegistry& actions, MainWindow& window);

} // namespace waywright::editor
