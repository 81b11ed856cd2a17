#pragma once

#include "document/open_map.h"

class QWidget;

namespace waywright::editor {

// These open modal dialogs. Each edit shows on the map at once and is its own undo step.

/// Edits the terrains (area types) and the cost of each in each movement mode.
void editTerrains(QWidget* parent, OpenMap& open);
void editAgentTypes(QWidget* parent, OpenMap& open);

} // namespace waywright::editor
