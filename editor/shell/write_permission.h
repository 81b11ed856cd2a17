#pragma once

#include <waywright/formats/write_guard.h>

namespace waywright::editor {

class MainWindow;

/// Returns a guard that protects the file of each open map, and the sources of those maps.
WriteGuard guardFor(const MainWindow& window);

enum class Permission { Given, Skip, Cancel };

/// Asks the user about the guard's objections, and lifts them on agreement. `maySkip` adds a Skip button for a batch.
Permission askToWrite(MainWindow& window, WriteGuard& guard, const Outputs& outputs, bool maySkip = false);

} // namespace waywright::editor
