#include "canvas/canvas.h"

#include "canvas/legend_painter.h"
#include "canvas/list_painter.h"
#include "document/scenery.h"

#include <QMouseEvent>
#include <QPainter>

namespace waywright::editor {

Canvas::Canvas(OpenMap& open, ToolBox& tools, const Dispatcher& dispatcher)
    : open_(open), tools_(tools),
      tiles_(dispatcher, open.ground(), palette().color(QPalette::Dark), [this] { update(); }) {
    setObjectName("canvas");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(200, 200);
    holdSpace(false);
    onChange_ = open.subscribe([this](Change change) {
        if (change == Change::Map || change == Change::Bake || change == Change::View)
            tiles_.setGround(open_.ground());
        update();
    });
}

double Canvas::fittingScale() const {
    constexpr int margin = 14;
    const Vec2 extent = open_.stage().bounds().size();
    return std::min((width() - 2 * margin) / extent.x, (height() - 2 * margin) / extent.y);
}

void Canvas::fit() {
    const double scale = fittingScale();
    moveTo(scale, Vec2{width() * 0.5, height() * 0.5} - open_.stage().bounds().centre() * scale);
    fitted_ = true;
}

void Canvas::zoomBy(double factor, QPointF anchor) {
    constexpr double largestCell = 400;
    const double largest = std::max(largestCell / open_.map().world().cellSize, fittingScale());
    const double scale = std::clamp(camera_.scale * factor, fittingScale() / 4, largest);
    moveTo(scale, Vec2{anchor.x(), anchor.y()} - camera_.toWorld(anchor) * scale);
}

void Canvas::panBy(QPointF pixels) {
    moveTo(camera_.scale, camera_.offset + Vec2{pixels.x(), pixels.y()});
}

void Canvas::moveTo(double scale, Vec2 offset) {
    // Some of the map always stays in view.
    constexpr double kept = 40;
    const Box bounds = open_.stage().bounds();
    offset =
        Box{Vec2{kept, kept} - bounds.max * scale, Vec2{width() - kept, height() - kept} - bounds.min * scale}.clamp(
            offset);
    const double ratio = devicePixelRatioF();
    camera_ = {scale, Vec2{std::round(offset.x * ratio), std::round(offset.y * ratio)} / ratio};
    fitted_ = false;
    update();
}

void Canvas::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    tiles_.paint(painter, camera_, size());
    draw::DrawList list;
    drawOverGround(list, open_, camera_.viewport(event->rect()));
    tools_.drawPreview(list, 1 / camera_.scale);
    paintList(painter, list, camera_);
    paintLegend(painter, legendOf(open_), rect().bottomLeft() + QPoint(8, -8), palette());
}

void Canvas::resizeEvent(QResizeEvent*) {
    if (fitted_)
        fit();
}

void Canvas::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    if (event->modifiers() & Qt::ControlModifier)
        return zoomBy(std::pow(1.25, event->angleDelta().y() / notch), event->position());
    const QPointF delta = event->pixelDelta().isNull() ? QPointF(event->angleDelta()) / 2 : event->pixelDelta();
    panBy(event->modifiers() & Qt::ShiftModifier ? delta.transposed() : delta);
}

Pointer Canvas::pointerOf(const QMouseEvent& event) const {
    return {camera_.toWorld(event.position()),
            1 / camera_.scale,
            event.button() == Qt::RightButton,
            event.modifiers().testFlag(Qt::ShiftModifier),
            event.modifiers().testFlag(Qt::ControlModifier),
            event.modifiers().testFlag(Qt::AltModifier),
            event.type() == QEvent::MouseButtonDblClick};
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    lastPosition_ = event->pos();
    if (event->button() == Qt::MiddleButton || (spaceHeld_ && event->button() == Qt::LeftButton)) {
        panButton_ = event->button();
        setCursor(Qt::ClosedHandCursor);
    } else if (event->button() == Qt::LeftButton || event->button() == Qt::RightButton) {
        tools_.press(pointerOf(*event));
    }
    update();
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (panButton_ != Qt::NoButton)
        panBy(event->pos() - lastPosition_);
    else
        tools_.move(pointerOf(*event));
    lastPosition_ = event->pos();
    hovered.notify(camera_.toWorld(event->position()));
    if (tools_.tool().preview || tools_.inGesture())
        update();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == panButton_) {
        panButton_ = Qt::NoButton;
        holdSpace(spaceHeld_);
    } else {
        tools_.release(pointerOf(*event));
    }
    update();
}

void Canvas::leaveEvent(QEvent*) {
    tools_.leave();
    hovered.notify(std::nullopt);
    update();
}

void Canvas::holdSpace(bool held) {
    spaceHeld_ = held;
    setCursor(held ? Qt::OpenHandCursor : Qt::CrossCursor);
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Space)
        QWidget::keyPressEvent(event);
    else if (!event->isAutoRepeat())
        holdSpace(true);
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat())
        holdSpace(false);
}

void Canvas::focusOutEvent(QFocusEvent*) {
    // The release of a button or key that is down now may never arrive.
    tools_.cancel();
    panButton_ = Qt::NoButton;
    holdSpace(false);
}

} // namespace waywright::editor
