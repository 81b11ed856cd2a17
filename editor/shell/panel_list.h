#pragma once

#include "tools/tool.h"

#include <span>

class QWidget;

namespace waywright::editor {

class MapPage;

/// Where a panel stands until the user moves it. Panels with the same home are tabs of one another.
enum class PanelHome { Upper, Lower };

struct PanelKind {
    const char* id; ///< Never changes: the remembered layout refers to it.
    const char* title;
    const char* tip;
    PanelHome home;
    QWidget* (*make)(MapPage& page);
    std::vector<ToolFamily> raisedBy; ///< Choosing a tool of these families brings it to the front.
};

/// Every panel, in the order of their tabs.
std::span<const PanelKind> panelKinds();

} // namespace waywright::editor
