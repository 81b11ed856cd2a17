#pragma once

#include <waywright/formats/write_guard.h>

namespace waywright::editor {

class MainWindow;

/// Spares the file of each open map, and all that those maps are made from.
WriteGuard guardFor(const MainWindow& window);

enum class Permission { Given, Skip, Cancel };

/// Asks about whatever the guard objects to, and lifts that if the user agrees. `maySkip` is for one of a series.
Permission askToWrite(MainWindow& window, WriteGuard& guard, const Outputs& outputs, bool maySkip = false);

} // namespace waywright::editor
