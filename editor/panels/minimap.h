#pragma once

#include "canvas/canvas.h"

namespace waywright::editor {

/// Shows the whole map with a frame around the canvas's view. Clicking or dragging moves that view.
class Minimap : public QWidget {
public:
    Minimap(OpenMap& open, Canvas& canvas);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    OpenMap& open_;
    Canvas& canvas_;
    QImage picture_; ///< A cache, which is null when it must be rendered again.
    Camera camera_;
    int storey_ = 0;
    std::vector<Subscription> subscriptions_;
};

} // namespace waywright::editor
