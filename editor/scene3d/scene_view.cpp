#include "scene3d/scene_view.h"

#include "document/overlays.h"
#include "picture/legend_painter.h"
#include "picture/list_painter.h"
#include "scene3d/model/projection.h"
#include "scene3d/scene_window.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

Vec2 toVec(QPointF point) {
    return {point.x(), point.y()};
}

} // namespace

SceneView::SceneView(OpenMap& open, ToolBox& tools, const Dispatcher& dispatcher)
    : open_(open), tools_(tools), patches_(dispatcher, [this] { schedule(); }) {
    setObjectName("scene");
    setMinimumSize(200, 200);
    setFocusPolicy(Qt::StrongFocus);
    redraw_.setSingleShot(true);
    connect(&redraw_, &QTimer::timeout, this, &SceneView::redraw);
    onChange_ = open.subscribe([this](Change) { schedule(); });
}

SceneView::~SceneView() {
    if (window_)
        window_->removeEventFilter(this);
}

QWindow* SceneView::sceneWindow() const {
    return window_;
}

void SceneView::showEvent(QShowEvent*) {
    if (!layout()) {
        auto* frame = new QVBoxLayout(this);
        frame->setContentsMargins({});
        if (const QString reason = SceneWindow::whyUnavailable(); reason.isEmpty()) {
            window_ = new SceneWindow;
            window_->installEventFilter(this);
            frame->addWidget(createWindowContainer(window_));
        } else {
            auto* notice =
                new QLabel("The 3D view is off: " + reason + ".\nEverything else works. F2 goes back to the 2D view.");
            notice->setObjectName("sceneOff");
            notice->setAlignment(Qt::AlignCenter);
            notice->setWordWrap(true);
            frame->addWidget(notice);
        }
    }
    schedule();
}

void SceneView::changeEvent(QEvent* event) {
    schedule();
    QWidget::changeEvent(event);
}

void SceneView::fit() {
    isFitted_ = true;
    isFollowing_ = false;
    schedule();
}

void SceneView::reveal(const Box& box) {
    if (!window_)
        return;
    const double height = landscape().groundAt(landscape().locate(box.centre())).z;
    camera_.fit({box.grown(10 * landscape().unit()), height, height});
    isFitted_ = false;
    schedule();
}

void SceneView::setFollowing(bool following) {
    isFollowing_ = following;
    if (following)
        camera_.range = std::min(camera_.range, 30 * landscape().unit());
    isFitted_ = isFitted_ && !following;
    schedule();
}

const Landscape& SceneView::landscape() {
    if (!landscape_ || &landscape_->posedMap() != &open_.posedMap())
        landscape_ = std::make_shared<Landscape>(open_.ground().posedMap, landscape_.get());
    return *landscape_;
}

void SceneView::schedule() {
    if (window_ && isVisible() && !redraw_.isActive())
        redraw_.start(8);
}

void SceneView::followAgent() {
    const draw::CrowdFrame* run = open_.playback().runningFrame();
    const std::string id = open_.selectedAgent();
    if (const auto running = run ? indexOfId(run->agents, id) : std::nullopt) {
        const CrowdAgent& agent = run->agents[*running];
        if (agent.location.surface >= open_.map().surfaces.size())
            return;
        open_.set(&ViewOptions::storey, open_.posedMap().placed(agent.location.surface).storey);
        camera_.target = footOf(landscape(), agent);
    } else if (const auto placed = indexOfId(open_.map().agents, id)) {
        camera_.target = landscape().footingAt(landscape().locate(open_.map().agents[*placed].start));
    }
}

void SceneView::redraw() {
    camera_.screen = {static_cast<double>(width()), static_cast<double>(height())};
    if (isFollowing_)
        followAgent();
    const Landscape& land = landscape();
    if (isFitted_)
        camera_.fit(land.volume());
    const Playback& playback = open_.playback();
    patches_.request(
        {landscape_, open_.ground(), open_.view().overlays.density ? playback.sharedFrame() : nullptr, open_.heat()},
        camera_, devicePixelRatioF());
    window_->setView(camera_.projection(land.volume()), palette().color(QPalette::Dark));
    window_->setGround(patches_.pieces(), land);
    window_->setFixtures(fixturesOf(land, playback.runningFrame()));
    window_->setFigures(figuresOf(land, playback.runningFrame()));
    window_->setMarks(drawMarks());
}

QImage SceneView::drawMarks() {
    draw::Viewport viewport = camera_.viewportOver(landscape().volume());
    viewport.solid = true;
    draw::DrawList list;
    drawOverGround(list, open_, viewport);
    tools_.drawPreview(list, viewport.pixel);
    QImage marks(size() * devicePixelRatioF(), QImage::Format_ARGB32_Premultiplied);
    marks.setDevicePixelRatio(devicePixelRatioF());
    marks.fill(Qt::transparent);
    QPainter painter(&marks);
    paintList(painter, projected(list, landscape(), camera_), {.scale = 1});
    paintLegend(painter, legendOf(open_), rect().bottomLeft() + QPoint(8, -8), palette());
    return marks;
}

Vec3 SceneView::pointAt(QPointF position) {
    const Ray ray = camera_.rayAt(toVec(position));
    const auto hit = landscape().pick(ray, tools_.tool().family == ToolFamily::Town ? Walls::Solid : Walls::Ignored);
    return hit ? hit->ground : ray.onLevel(camera_.target.z, 4 * camera_.range);
}

Pointer SceneView::pointerOf(const QMouseEvent& event) {
    const Vec3 ground = pointAt(event.position());
    if (!tools_.inGesture())
        toFoot_ = {};
    // A click on an agent's body means the agent, and not the ground behind it.
    if (const Tool* tool = &tools_.tool();
        !tools_.inGesture() && (tool == &selectTool || tool == &agentTool || tool == &patrolTool))
        for (const std::vector<Figure>& figures : figuresOf(landscape(), open_.playback().runningFrame()))
            for (const Figure& figure : figures) {
                const Vec3 foot{figure.foot[0], figure.foot[1], figure.foot[2]};
                const auto low = camera_.toScreen(foot);
                const auto high = camera_.toScreen(foot + upward * (1.6 * landscape().unit()));
                if (low && high &&
                    distance(Segment{*low, *high}, toVec(event.position())) < figure.radius / camera_.pixelAt(foot) + 2)
                    toFoot_ = foot - ground;
            }
    const Vec3 point = ground + toFoot_;
    return {.at = point.xy(),
            .pixel = camera_.pixelAt(point),
            .secondary = event.button() == Qt::RightButton,
            .shift = event.modifiers().testFlag(Qt::ShiftModifier),
            .ctrl = event.modifiers().testFlag(Qt::ControlModifier),
            .alt = event.modifiers().testFlag(Qt::AltModifier)};
}

void SceneView::press(const QMouseEvent& event) {
    pressed_ = position_ = event.position();
    if (event.button() == Qt::LeftButton && !isSpaceHeld_)
        return tools_.press(pointerOf(event));
    steering_ = event.button();
    grip_ = pointAt(position_);
}

void SceneView::move(const QMouseEvent& event) {
    constexpr double degreesInPixel = 0.35;
    const QPointF travel = event.position() - std::exchange(position_, event.position());
    if (steering_ == Qt::NoButton) {
        const Pointer pointer = pointerOf(event);
        hovered.notify(pointer.at);
        return tools_.move(pointer);
    }
    isFitted_ = false;
    if (steering_ == Qt::RightButton)
        return camera_.turnBy(travel.x() * degreesInPixel, travel.y() * degreesInPixel);
    isFollowing_ = false;
    camera_.drag(grip_, toVec(position_));
    camera_.target = landscape().volume().clamp(camera_.target);
}

void SceneView::release(const QMouseEvent& event) {
    if (event.button() != steering_)
        return tools_.release(pointerOf(event));
    // A right click that did not orbit the camera goes to the tool.
    if (std::exchange(steering_, Qt::NoButton) == Qt::RightButton &&
        (event.position() - pressed_).manhattanLength() < 4) {
        tools_.press(pointerOf(event));
        tools_.release(pointerOf(event));
    }
}

bool SceneView::eventFilter(QObject*, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        press(*static_cast<QMouseEvent*>(event));
        break;
    case QEvent::MouseButtonDblClick:
        // A QWindow, unlike a QWidget, has already received a press event for this click.
        if (const auto& click = *static_cast<QMouseEvent*>(event);
            click.button() == Qt::LeftButton && &tools_.tool() == &selectTool) {
            Pointer pointer = pointerOf(click);
            pointer.doubleClick = true;
            tools_.cancel();
            tools_.press(pointer);
        }
        break;
    case QEvent::MouseMove:
        move(*static_cast<QMouseEvent*>(event));
        break;
    case QEvent::MouseButtonRelease:
        release(*static_cast<QMouseEvent*>(event));
        break;
    case QEvent::Wheel: {
        const auto& wheel = *static_cast<QWheelEvent*>(event);
        const double farthest = 6 * length(landscape().volume().box.size());
        const double range = std::clamp(camera_.range / std::pow(1.25, wheel.angleDelta().y() / 120.0),
                                        std::min(3 * landscape().unit(), farthest), farthest);
        camera_.zoomAt(isFollowing_ ? camera_.target : pointAt(wheel.position()), camera_.range / range);
        isFitted_ = false;
        break;
    }
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        if (const auto& key = *static_cast<QKeyEvent*>(event); key.key() == Qt::Key_Space && !key.isAutoRepeat())
            isSpaceHeld_ = event->type() == QEvent::KeyPress;
        break;
    case QEvent::Leave:
        tools_.leave();
        hovered.notify(std::nullopt);
        break;
    case QEvent::Resize:
    case QEvent::Expose:
        break;
    default:
        return false;
    }
    schedule();
    return false;
}

} // namespace waywright::editor
