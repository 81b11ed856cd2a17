#pragma once

#include "canvas/background_images.h"
#include "canvas/source_art.h"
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
    /// Puts a point of the world in the middle. The scale is kept within what zooming allows.
    void lookAt(Vec2 centre, double scale);
    /// Centres a box, at a scale at which it can be made out, and rings it for a moment.
    void reveal(const Box& box);
    /// The point of the world under the pointer, or else in the middle.
    Vec2 focusPoint() const { return camera_.toWorld(hovering_ ? position_ : QRectF(rect()).center()); }
    /// The part of the world that is in view.
    Box seen() const { return camera_.viewport(rect()).box; }
    /// Whether some of the ground in view has yet to be drawn in full.
    bool busy() const { return tiles_.busy() || art_.busy() || backgrounds_.busy(); }
    BackgroundImages& backgrounds() { return backgrounds_; }

    /// The point of the world under the pointer, or nothing when it leaves.
    Signal<std::optional<Vec2>> hovered;
    /// Also hears of a resize.
    Signal<> cameraMoved;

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
    void changeEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    double fittingScale() const;
    double allowedScale(double scale) const;
    void moveTo(double scale, Vec2 offset);
    /// Closes in on a lot while it is edited inside.
    void followInside();
    void panBy(QPointF pixels);
    void holdSpace(bool held);
    Pointer pointer() const;
    Pointer follow(const QMouseEvent& event);
    /// Tells the tools where the pointer now is, after the view or a modifier key has changed under it.
    void pointAgain();
    bool followModifier(const QKeyEvent& event);

    OpenMap& open_;
    ToolBox& tools_;
    Camera camera_;
    std::optional<Camera> outside_; ///< The view to go back to from inside a lot.
    TileCache tiles_;
    SourceArt art_;
    BackgroundImages backgrounds_;
    Box world_;
    std::optional<Vec2> ringed_;
    Subscription onChange_;
    bool fitted_ = true;
    bool spaceHeld_ = false;
    Qt::MouseButton panButton_ = Qt::NoButton;
    Qt::MouseButtons buttons_;
    Qt::KeyboardModifiers modifiers_;
    QPointF position_;
    bool hovering_ = false;
};

} // namespace waywright::editor
