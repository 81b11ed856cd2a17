#pragma once

#include "canvas/canvas.h"

#include <QElapsedTimer>
#include <QSplitter>
#include <QTimer>

namespace waywright::editor {

enum class Views { Canvas, Both, Second };

/// Makes the view that stands beside the canvas or in its place.
using ViewFactory = std::function<QWidget*(OpenMap& open, ToolBox& tools, const Dispatcher& dispatcher)>;

/// One open map with its tools, its views and its panels.
class MapPage : public QSplitter {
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

    Views views() const { return views_; }
    /// The second view is made when it is first shown.
    void showViews(Views views, const ViewFactory& makeSecond);
    /// Null until it has been shown.
    QWidget* secondView() { return second_; }

private:
    void keepTime();

    Dispatcher dispatcher_;
    OpenMap open_;
    ToolBox tools_;
    Canvas* canvas_;
    QWidget* second_ = nullptr;
    Views views_ = Views::Canvas;
    std::vector<std::unique_ptr<QWidget>> panels_;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
    Subscription onChange_;
};

} // namespace waywright::editor
