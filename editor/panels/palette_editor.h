#pragma once

#include "document/open_map.h"

class QWidget;

namespace waywright::editor {

// Each opens a dialog whose edits show on the map at once, each as an undo step.

/// The terrains, with the cost of each in each movement mode.
void editTerrains(QWidget* parent, OpenMap& open);
void editAgentTypes(QWidget* parent, OpenMap& open);

} // namespace waywright::editor
