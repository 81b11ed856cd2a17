#pragma once

#include "panels/panel.h"

namespace waywright::editor {

class Canvas;
class Library;
class ToolBox;

// Each of these creates one panel of an open map. Its source file describes it.
QWidget* makeTerrainPanel(OpenMap& open);
QWidget* makeProbePanel(OpenMap& open);
QWidget* makeCrowdPanel(OpenMap& open);
QWidget* makePropertiesPanel(OpenMap& open);
QWidget* makeExportPanel(OpenMap& open, const Reveal& reveal);
QWidget* makeOutlinePanel(OpenMap& open, const Reveal& reveal);
QWidget* makeProblemsPanel(OpenMap& open, const Reveal& reveal);
QWidget* makeLibraryPanel(OpenMap& open, ToolBox& tools, const Library& library);
QWidget* makeHistoryPanel(OpenMap& open);
QWidget* makeMinimap(OpenMap& open, Canvas& canvas);
QWidget* makeToolOptions(OpenMap& open, ToolBox& tools);

/// These two create the probe's controls: the top of its panel, and its part of the tool options.
QWidget* makeProbeTabs(OpenMap& open);
QWidget* makeProbeOptions(OpenMap& open);

// These open modal dialogs. Each edit shows on the map at once and is its own undo step.

/// Edits the terrains (area types) and the cost of each in each movement mode.
void editTerrains(QWidget* parent, OpenMap& open);
void editAgentTypes(QWidget* parent, OpenMap& open);

} // namespace waywright::editor
