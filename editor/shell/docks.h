#pragma once

#include "tools/tool.h"

#include <QString>

class QDockWidget;
class QMainWindow;
class QScrollArea;

namespace waywright::editor {

class ActionRegistry;
class MapPage;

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
