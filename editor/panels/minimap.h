#pragma once

#include "canvas/canvas.h"

namespace waywright::editor {

/// The whole map, with a frame round what the canvas shows. A click or a drag moves that.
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
    QImage picture_; ///< Null until it is next painted.
    Camera camera_;
    int storey_ = 0;
    std::vector<Subscription> subscriptions_;
};

} // namespace waywright::editor
