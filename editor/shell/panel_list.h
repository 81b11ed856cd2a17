#pragma once

#include "tools/tool.h"

#include <span>

class QWidget;

namespace waywright::editor {

class MapPage;

/// A panel's default dock position. Panels with the same position are tabbed together.
enum class DockPosition { Upper, Lower };

/// Describes a dockable panel, of which each MapPage has its own instance.
struct PanelKind {
    const char* id; ///< A stable key, which saved layouts refer to.
    const char* title;
    const char* tip;
    DockPosition position;
    QWidget* (*make)(MapPage& page);
    std::vector<ToolFamily> raisedBy; ///< Choosing a tool of these families brings it to the front.
};

/// Returns every kind of panel, in the order of their tabs.
std::span<const PanelKind> panelKinds();

} // namespace waywright::editor
