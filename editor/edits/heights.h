#pragma once

#include "document/cell_selection.h"

namespace waywright::editor {

/// One touch of a round, soft-edged brush.
struct HeightBrush {
    Cell middle;
    int size = 1;
    const CellSelection* within = nullptr;
};

/// Lifts the ground to `step` over how it lay as the stroke began, so going over it again builds no spikes.
void raiseGround(Surface& surface, const Surface& atStart, const HeightBrush& brush, double step);
void smoothGround(Surface& surface, const HeightBrush& brush);
void levelGround(Surface& surface, const HeightBrush& brush, double height);

} // namespace waywright::editor
