#pragma once

#include "canvas/canvas.h"

#include <QElapsedTimer>
#include <QSplitter>
#include <QTimer>

class QTabWidget;

namespace waywright::editor {

/// One open map with its tools, its canvas and its panels.
class MapPage : public QSplitter {
public:
    MapPage(Document document, const Dispatcher& dispatcher);
    ~MapPage() override;

    OpenMap& open() { return open_; }
    ToolBox& tools() { return tools_; }
    Canvas& canvas() { return *canvas_; }
    /// The file's name, or "Untitled".
    QString title() const;

    /// Also brings up the tool's panel.
    void choose(const Tool& tool);
    /// Hears of a change of tool, by choose() or by a click on a panel's tab.
    Signal<> toolChosen;

private:
    void keepTime();

    OpenMap open_;
    ToolBox tools_;
    Canvas* canvas_;
    QTabWidget* panels_;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
    Subscription onChange_;
};

} // namespace waywright::editor
