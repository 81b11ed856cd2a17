#pragma once

#include "canvas/background_images.h"
#include "canvas/source_art.h"
#include "canvas/tile_cache.h"
#include "tools/tool_box.h"

#include <QWidget>

namespace waywright::editor {

/// The 2D view of an open map. It handles zooming and panning, and forwards all other input to the tools.
class Canvas : public QWidget {
public:
    Canvas(OpenMap& open, ToolBox& tools, const Dispatcher& dispatcher);

    const Camera& camera() const { return camera_; }
    /// Fits the whole map in the view, and refits it on each resize until the user moves the view.
    void fit();
    void zoomBy(double factor, QPointF anchor);
    void zoomBy(double factor) { zoomBy(factor, QRectF(rect()).center()); }
    /// Centres the view on a world point. The scale is clamped to the zoom limits.
    void lookAt(Vec2 centre, double scale);
    /// Brings a box into view at a readable scale, and briefly marks it with a ring.
    void reveal(const Box& box);
    /// Returns the world point under the pointer, or the view's centre if the pointer is outside.
    Vec2 focusPoint() const { return camera_.toWorld(hovering_ ? position_ : QRectF(rect()).center()); }
    /// Returns the visible part of the world.
    Box visibleBox() const { return camera_.viewport(rect()).box; }
    /// Whether tiles or images are still being prepared in the background.
    bool busy() const { return tiles_.busy() || art_.busy() || backgrounds_.busy(); }
    BackgroundImages& backgrounds() { return backgrounds_; }

    /// Reports the world point under the pointer, or nothing when the pointer leaves.
    Signal<std::optional<Vec2>> hovered;
    /// Fires on a pan, a zoom or a resize.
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
    double clampScale(double scale) const;
    void moveTo(double scale, Vec2 offset);
    /// Zooms in on a lot when the user enters it, and restores the view on leaving.
    void followEnteredLot();
    void panBy(QPointF pixels);
    void holdSpace(bool held);
    Pointer pointer() const;
    Pointer trackMouse(const QMouseEvent& event);
    /// Sends the pointer's position to the tools again, after the view or a modifier key has changed.
    void resendPointer();
    bool trackModifier(const QKeyEvent& event);

    OpenMap& open_;
    ToolBox& tools_;
    Camera camera_;
    std::optional<Camera> cameraOutsideLot_; ///< The view to restore on leaving a lot.
    TileCache tiles_;
    SourceArt art_;
    BackgroundImages backgrounds_;
    Box world_;
    std::optional<Vec2> highlighted_;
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
