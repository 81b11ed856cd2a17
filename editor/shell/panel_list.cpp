#include "shell/panel_list.h"

#include "panels/crowd_panel.h"
#include "panels/probe_panel.h"
#include "panels/terrain_panel.h"
#include "shell/map_page.h"

namespace waywright::editor {
namespace {

template <class Kind>
QWidget* makePanel(MapPage& page) {
    return new Kind(page.open());
}

} // namespace

std::span<const PanelKind> panelKinds() {
    using enum PanelHome;
    static const std::vector<PanelKind> kinds{
        {"terrain", "Terrain", "What to paint, and the brush.", Upper, makePanel<TerrainPanel>, {ToolFamily::Terrain}},
        {"probe", "Probe", "The probe's agent and its paths.", Upper, makePanel<ProbePanel>, {ToolFamily::Probe}},
        {"crowd", "Crowd", "New agents, the solver and the run.", Upper, makePanel<CrowdPanel>, {ToolFamily::Crowd}},
    };
    return kinds;
}

} // namespace waywright::editor
