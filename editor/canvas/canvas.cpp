#include "canvas/canvas.h"

#include "document/overlays.h"
#include "picture/legend_painter.h"
#include "picture/list_painter.h"

#include <QMouseEvent>
#include <QPainter>
#include <QTimer>

#include <utility>

namespace waywright::editor {

Canvas::Canvas(OpenMap& open, ToolBox& tools, const Dispatcher& dispatcher)
    : open_(open), tools_(tools),
      tiles_(dispatcher, open.ground(), palette().color(QPalette::Dark), [this] { update(); }),
      art_(dispatcher, [this] { update(); }), backgrounds_(dispatcher, [this] { update(); }),
      world_(open.map().world().gridBounds()) {
    art_.follow(open.map());
    backgrounds_.follow(open.map());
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
        if (change == Change::History) {
            art_.follow(open_.map());
            backgrounds_.follow(open_.map());
        }
        if (change == Change::Selection)
            followEnteredLot();
        // A resized map stays in full view. Other edits must not move the ground under the pointer.
        if (const Box grid = open_.map().world().gridBounds();
            change == Change::Map && std::exchange(world_, grid) != grid)
            fit();
        update();
    });
}

double Canvas::fittingScale() const {
    constexpr int margin = 14;
    const Vec2 extent = open_.posedMap().bounds().size();
    return std::min((width() - 2 * margin) / extent.x, (height() - 2 * margin) / extent.y);
}

void Canvas::fit() {
    lookAt(open_.posedMap().bounds().centre(), fittingScale());
    fitted_ = true;
}

double Canvas::clampScale(double scale) const {
    constexpr double maxCellPixels = 400;
    double finest = infinity;
    for (const Surface& surface : open_.map().surfaces)
        finest = std::min(finest, surface.cellSize);
    return std::clamp(scale, fittingScale() / 4, std::max(maxCellPixels / finest, fittingScale()));
}

void Canvas::zoomBy(double factor, QPointF anchor) {
    const double scale = clampScale(camera_.scale * factor);
    moveTo(scale, Vec2{anchor.x(), anchor.y()} - camera_.toWorld(anchor) * scale);
}

void Canvas::lookAt(Vec2 centre, double scale) {
    scale = clampScale(scale);
    moveTo(scale, Vec2{width() * 0.5, height() * 0.5} - centre * scale);
}

void Canvas::reveal(const Box& box) {
    constexpr double minCellPixels = 12;
    const Box padded = box.grown(2 * open_.map().world().cellSize);
    const Vec2 extent = padded.size();
    const double fitting = 0.8 * std::min(width() / extent.x, height() / extent.y);
    const double scale = std::min(fitting, std::max(camera_.scale, minCellPixels / open_.map().world().cellSize));
    const bool isAlreadyVisible =
        scale == camera_.scale && visibleBox().contains(padded.min) && visibleBox().contains(padded.max);
    if (!isAlreadyVisible)
        lookAt(box.centre(), scale);
    highlighted_ = box.centre();
    update();
    QTimer::singleShot(1500, this, [this, point = highlighted_] {
        if (highlighted_ == point)
            highlighted_.reset();
        update();
    });
}

void Canvas::followEnteredLot() {
    const auto inside = open_.posedMap().find(open_.selection().inside);
    if (inside && !cameraOutsideLot_) {
        cameraOutsideLot_ = camera_;
        const Box box = open_.posedMap().placed(*inside).bounds;
        lookAt(box.centre(), 0.6 * std::min(width() / box.size().x, height() / box.size().y));
    } else if (!inside && cameraOutsideLot_) {
        const Camera before = *std::exchange(cameraOutsideLot_, std::nullopt);
        moveTo(before.scale, before.offset);
    }
}

void Canvas::panBy(QPointF pixels) {
    moveTo(camera_.scale, camera_.offset + Vec2{pixels.x(), pixels.y()});
}

void Canvas::moveTo(double scale, Vec2 offset) {
    // Some of the map always stays in view.
    constexpr double minVisiblePixels = 40;
    const Box bounds = open_.posedMap().bounds();
    offset = Box{Vec2{minVisiblePixels, minVisiblePixels} - bounds.max * scale,
                 Vec2{width() - minVisiblePixels, height() - minVisiblePixels} - bounds.min * scale}
                 .clamp(offset);
    const double ratio = devicePixelRatioF();
    camera_ = {scale, Vec2{std::round(offset.x * ratio), std::round(offset.y * ratio)} / ratio};
    fitted_ = false;
    resendPointer();
    cameraMoved.notify();
    update();
}

void Canvas::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    tiles_.paint(painter, camera_, size());
    if (open_.view().showsArt && open_.view().storey == 0)
        art_.paint(painter, camera_, open_.posedMap());
    backgrounds_.paint(painter, camera_, open_.posedMap());
    draw::DrawList list;
    drawEditorOverlays(list, open_, camera_.viewport(event->rect()));
    tools_.drawPreview(list, 1 / camera_.scale);
    if (highlighted_)
        list.emplace_back().items.emplace_back(
            draw::Discs{{}, {colors::vermilion, 3}, 22 / camera_.scale, {*highlighted_}});
    paintList(painter, list, camera_);
    paintLegend(painter, legendOf(open_), rect().bottomLeft() + QPoint(8, -8), palette());
}

void Canvas::resizeEvent(QResizeEvent*) {
    if (fitted_)
        fit();
    else
        cameraMoved.notify();
}

void Canvas::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    if (event->modifiers() & Qt::ControlModifier)
        return zoomBy(std::pow(1.25, event->angleDelta().y() / notch), event->position());
    const QPointF delta = event->pixelDelta().isNull() ? QPointF(event->angleDelta()) / 2 : event->pixelDelta();
    panBy(event->modifiers() & Qt::ShiftModifier ? delta.transposed() : delta);
}

Pointer Canvas::pointer() const {
    return {.at = camera_.toWorld(position_),
            .pixel = 1 / camera_.scale,
            .shift = modifiers_.testFlag(Qt::ShiftModifier),
            .ctrl = modifiers_.testFlag(Qt::ControlModifier),
            .alt = modifiers_.testFlag(Qt::AltModifier)};
}

Pointer Canvas::trackMouse(const QMouseEvent& event) {
    position_ = event.position();
    buttons_ = event.buttons();
    modifiers_ = event.modifiers();
    hovering_ = true;
    Pointer now = pointer();
    now.secondary = event.button() == Qt::RightButton;
    now.doubleClick = event.type() == QEvent::MouseButtonDblClick;
    return now;
}

void Canvas::resendPointer() {
    if (!hovering_)
        return;
    tools_.move(pointer());
    hovered.notify(camera_.toWorld(position_));
    if (tools_.tool().preview || tools_.inGesture())
        update();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    const Pointer pressed = trackMouse(*event);
    if (event->button() == Qt::MiddleButton || (spaceHeld_ && event->button() == Qt::LeftButton)) {
        panButton_ = event->button();
        setCursor(Qt::ClosedHandCursor);
    } else if (event->button() == Qt::LeftButton || event->button() == Qt::RightButton) {
        tools_.press(pressed);
    }
    update();
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF travel = event->position() - position_;
    trackMouse(*event);
    if (panButton_ != Qt::NoButton)
        panBy(travel);
    else
        resendPointer();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    const Pointer released = trackMouse(*event);
    if (event->button() == panButton_) {
        panButton_ = Qt::NoButton;
        holdSpace(spaceHeld_);
    } else if (event->button() == Qt::LeftButton || event->button() == Qt::RightButton) {
        tools_.release(released);
    }
    update();
}

void Canvas::leaveEvent(QEvent*) {
    hovering_ = false;
    tools_.leave();
    hovered.notify(std::nullopt);
    update();
}

void Canvas::holdSpace(bool held) {
    spaceHeld_ = held;
    setCursor(held ? Qt::OpenHandCursor : Qt::CrossCursor);
}

bool Canvas::trackModifier(const QKeyEvent& event) {
    for (const auto& [key, modifier] : {std::pair(Qt::Key_Shift, Qt::ShiftModifier),
                                        {Qt::Key_Control, Qt::ControlModifier},
                                        {Qt::Key_Alt, Qt::AltModifier}})
        if (event.key() == key) {
            modifiers_.setFlag(modifier, event.type() == QEvent::KeyPress);
            resendPointer();
            return true;
        }
    return false;
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat())
        holdSpace(true);
    else if (event->key() != Qt::Key_Space && !trackModifier(*event))
        QWidget::keyPressEvent(event);
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat())
        holdSpace(false);
    else
        trackModifier(*event);
}

void Canvas::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        tiles_.setBackground(palette().color(QPalette::Dark));
    // Another program may have edited an image while this window was inactive.
    if (event->type() == QEvent::ActivationChange)
        backgrounds_.follow(open_.map());
    QWidget::changeEvent(event);
}

void Canvas::focusOutEvent(QFocusEvent*) {
    // The release of a held button or key may never arrive, so a drag is cancelled. A multi-click gesture continues.
    if (std::exchange(buttons_, {}) != Qt::NoButton)
        tools_.cancel();
    modifiers_ = {};
    panButton_ = Qt::NoButton;
    holdSpace(false);
}

} // namespace waywright::editor
