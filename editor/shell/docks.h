#pragma once

#include "tools/tool.h"

#include <QString>

#include <span>

class QDockWidget;
class QMainWindow;
class QScrollArea;
class QWidget;

namespace waywright::editor {

class ActionRegistry;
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

/// A movable dock for each kind of panel. The panels belong to the pages; the docks hold those of the current one.
class Docks {
public:
    explicit Docks(QMainWindow& window);

    void addCommands(ActionRegistry& actions);
    /// Shows a page's panels. If `page` is null, the docks are hidden.
    void follow(MapPage* page);
    /// Brings a panel to the front, and opens its dock if that is closed.
    void reveal(const QString& id);
    /// Brings the panel for these tools to the front, unless the user has closed it.
    void raiseFor(ToolFamily family);

    void resetLayout();
    QByteArray layout() const;
    /// Restores a layout from layout(). Invalid data is ignored.
    void setLayout(const QByteArray& layout);

private:
    struct Slot {
        QDockWidget* dock;
        QScrollArea* scroller;
    };

    /// Hides the title bars of tabbed docks, unless the user is arranging the panels.
    void fitTitles();
    void hideAll();

    QMainWindow& window_;
    std::vector<Slot> slots_; ///< In the order of panelKinds().
    bool movable_ = false;
    bool allHidden_ = false;
    QByteArray pendingLayout_; ///< The layout to restore when the docks are shown again. Empty for the default.
};

} // namespace waywright::editor
