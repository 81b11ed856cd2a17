#pragma once

#include "document/cell_selection.h"

namespace waywright::editor {

/// One dab of a round brush with a soft edge. `size` is its diameter in cells.
struct HeightBrush {
    Cell middle;
    int size = 1;
    const CellSelection* within = nullptr;
};

/// Raises the ground by up to `step` above its height in `atStart`, so that passes of one stroke do not add up.
void raiseGround(Surface& surface, const Surface& atStart, const HeightBrush& brush, double step);
void smoothGround(Surface& surface, const HeightBrush& brush);
void levelGround(Surface& surface, const HeightBrush& brush, double height);

} // namespace waywright::editor
