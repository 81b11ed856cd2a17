#pragma once

#include "canvas/canvas.h"

#include <QElapsedTimer>
#include <QTimer>

namespace waywright::editor {

/// One open map with its tools, its canvas and its panels.
class MapPage : public QWidget {
public:
    MapPage(Document document, Dispatcher dispatcher);
    ~MapPage() override;

    OpenMap& open() { return open_; }
    ToolBox& tools() { return tools_; }
    Canvas& canvas() { return *canvas_; }
    const Dispatcher& dispatcher() const { return dispatcher_; }
    /// By its place in panelKinds().
    QWidget& panel(std::size_t index) { return *panels_[index]; }
    /// The file's name, or "Untitled".
    QString title() const;

    /// Also brings up the tool's panel.
    void choose(const Tool& tool);
    Signal<> toolChosen;

private:
    void keepTime();

    Dispatcher dispatcher_;
    OpenMap open_;
    ToolBox tools_;
    Canvas* canvas_;
    std::vector<std::unique_ptr<QWidget>> panels_;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
    Subscription onChange_;
};

} // namespace waywright::editor
