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
    /// With no page, the docks go out of sight until there is one.
    void follow(MapPage* page);
    /// Brings a panel to the front, and opens its dock if that is closed.
    void reveal(const QString& id);
    /// Brings the panel for these tools to the front, unless the user has closed it.
    void raiseFor(ToolFamily family);

    void resetLayout();
    QByteArray layout() const;
    /// Leaves the layout alone if the bytes are not one.
    void setLayout(const QByteArray& layout);

private:
    struct Slot {
        QDockWidget* dock;
        QScrollArea* scroller;
    };

    /// A panel that has a tab needs no title bar as well, except to be dragged by.
    void fitTitles();
    void putAway();

    QMainWindow& window_;
    std::vector<Slot> slots_; ///< In the order of panelKinds().
    bool movable_ = false;
    bool away_ = false;
    QByteArray awaited_; ///< The layout to come back to; empty for the default one.
};

} // namespace waywright::editor
