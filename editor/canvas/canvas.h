#pragma once

#include "canvas/tile_cache.h"
#include "tools/tool_box.h"

#include <QWidget>

namespace waywright::editor {

/// The 2D view of an open map. It keeps zooming and panning to itself, and hands all other input to the tools.
class Canvas : public QWidget {
public:
    Canvas(OpenMap& open, ToolBox& tools, const Dispatcher& dispatcher);

    const Camera& camera() const { return camera_; }
    /// Shows the whole map, and goes on doing so through resizes until the view is moved.
    void fit();
    void zoomBy(double factor, QPointF anchor);
    void zoomBy(double factor) { zoomBy(factor, QRectF(rect()).center()); }
    /// Whether some of the ground in view has yet to be drawn in full.
    bool busy() const { return tiles_.busy(); }

    /// The point of the world under the pointer, or nothing when it leaves.
    Signal<std::optional<Vec2>> hovered;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    double fittingScale() const;
    void moveTo(double scale, Vec2 offset);
    void panBy(QPointF pixels);
    void holdSpace(bool held);
    Pointer pointerOf(const QMouseEvent& event) const;

    OpenMap& open_;
    ToolBox& tools_;
    Camera camera_;
    TileCache tiles_;
    Subscription onChange_;
    bool fitted_ = true;
    bool spaceHeld_ = false;
    Qt::MouseButton panButton_ = Qt::NoButton;
    QPoint lastPosition_;
};

} // namespace waywright::editor
