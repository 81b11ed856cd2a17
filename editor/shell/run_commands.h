#pragma once

namespace waywright::editor {

class ActionRegistry;
class MainWindow;

/// The Run menu: the timeline and the debugger.
void addRunCommands(ActionRegistry& actions, MainWindow& window);

} // namespace waywright::editor
