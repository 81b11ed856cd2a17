#include "shell/panel_list.h"

#include "panels/crowd_panel.h"
#include "panels/export_panel.h"
#include "panels/history_panel.h"
#include "panels/library_panel.h"
#include "panels/minimap.h"
#include "panels/outline_panel.h"
#include "panels/probe_panel.h"
#include "panels/problems_panel.h"
#include "panels/properties_panel.h"
#include "panels/terrain_panel.h"
#include "shell/map_page.h"

namespace waywright::editor {
namespace {

template <class Kind>
QWidget* makePanel(MapPage& page) {
    return new Kind(page.open());
}

template <class Kind>
QWidget* makeRevealing(MapPage& page) {
    return new Kind(page.open(), [&page](const Box& box) { page.reveal(box); });
}

} // namespace

std::span<const PanelKind> panelKinds() {
    using enum DockPosition;
    static const std::vector<PanelKind> kinds{
        {"terrain", "Terrain", "What to paint and draw with.", Upper, makePanel<TerrainPanel>, {ToolFamily::Terrain}},
        {"probe", "Probe", "The probe's agent and its paths.", Upper, makePanel<ProbePanel>, {ToolFamily::Probe}},
        {"crowd", "Crowd", "The solver and the run.", Upper, makePanel<CrowdPanel>, {ToolFamily::Crowd}},
        {"properties",
         "Properties",
         "The selected things, or the world.",
         Upper,
         makePanel<PropertiesPanel>,
         {ToolFamily::Town}},
        {"export", "Export", "An export over the map, and what it loses.", Upper, makeRevealing<ExportPanel>},
        {"outline", "Outline", "Everything on the map, to find, hide and lock.", Lower, makeRevealing<OutlinePanel>},
        {"problems", "Problems", "What is unfinished or cannot work.", Lower, makeRevealing<ProblemsPanel>},
        {"library",
         "Library",
         "Objects to place, and your stamps.",
         Lower,
         [](MapPage& page) -> QWidget* { return new LibraryPanel(page.open(), page.tools(), page.library()); },
         {ToolFamily::Library}},
        {"history", "History", "The undo steps.", Lower, makePanel<HistoryPanel>},
        {"minimap", "Minimap", "The whole map.", Lower,
         [](MapPage& page) -> QWidget* { return new Minimap(page.open(), page.canvas()); }},
    };
    return kinds;
}

} // namespace waywright::editor
