#include "scene3d/scene_view.h"

#include "document/overlays.h"
#include "picture/legend_painter.h"
#include "picture/list_painter.h"
#include "scene3d/model/projection.h"
#include "scene3d/scene_window.h"

#include <QtWidgets>

#include <cassert>

namespace waywright::editor {
namespace {

Vec2 toVec(QPointF point) {
    return {point.x(), point.y()};
}

} // namespace

SceneView::SceneView(OpenMap& open, ToolBox& tools, const Dispatcher& dispatcher)
    : open_(open), tools_(tools), patches_(dispatcher, [this] { scheduleRedraw(); }) {
    setObjectName("scene");
    setMinimumSize(200, 200);
    setFocusPolicy(Qt::StrongFocus);
    redraw_.setSingleShot(true);
    connect(&redraw_, &QTimer::timeout, this, &SceneView::redraw);
    onChange_ = open.subscribe([this](Change) { scheduleRedraw(); });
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
        if (auto created = SceneWindow::create()) {
            window_ = created->release(); // The container below takes ownership.
            window_->installEventFilter(this);
            frame->addWidget(createWindowContainer(window_));
        } else {
            auto* notice = new QLabel("The 3D view is off: " + QString::fromStdString(created.error().cause) +
                                      ".\nEverything else works. F2 goes back to the 2D view.");
            notice->setObjectName("sceneOff");
            notice->setAlignment(Qt::AlignCenter);
            notice->setWordWrap(true);
            notice->setMargin(16);
            frame->addWidget(notice);
        }
    }
    scheduleRedraw();
}

void SceneView::changeEvent(QEvent* event) {
    scheduleRedraw();
    QWidget::changeEvent(event);
}

void SceneView::fit() {
    isFitted_ = true;
    isFollowing_ = false;
    scheduleRedraw();
}

void SceneView::reveal(const Box& box) {
    if (!window_)
        return;
    const double height = sceneModel().groundAt(sceneModel().locate(box.centre())).z;
    camera_.fit({box.grown(10 * sceneModel().metre()), height, height});
    isFitted_ = false;
    scheduleRedraw();
}

void SceneView::setFollowing(bool following) {
    isFollowing_ = following;
    if (following)
        camera_.orbitRadius = std::min(camera_.orbitRadius, 30 * sceneModel().metre());
    isFitted_ = isFitted_ && !following;
    scheduleRedraw();
}

const SceneModel& SceneView::sceneModel() {
    if (!sceneModel_ || &sceneModel_->posedMap() != &open_.posedMap())
        sceneModel_ = std::make_shared<SceneModel>(open_.ground().posedMap, sceneModel_.get());
    return *sceneModel_;
}

void SceneView::scheduleRedraw() {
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
        camera_.target = feetOf(sceneModel(), agent);
    } else if (const auto placed = indexOfId(open_.map().agents, id)) {
        camera_.target = sceneModel().standingPointAt(sceneModel().locate(open_.map().agents[*placed].start));
    }
}

void SceneView::redraw() {
    assert(window_);
    camera_.screen = {static_cast<double>(width()), static_cast<double>(height())};
    if (isFollowing_)
        followAgent();
    const SceneModel& model = sceneModel();
    if (isFitted_)
        camera_.fit(model.volume());
    const Playback& playback = open_.playback();
    patches_.request(
        {sceneModel_, open_.ground(), open_.view().overlays.density ? playback.sharedFrame() : nullptr, open_.heat()},
        camera_, devicePixelRatioF());
    window_->setView(camera_.projection(model.volume()), palette().color(QPalette::Dark));
    window_->setGround(patches_.pieces(), model);
    window_->setProps(propsOf(model, playback.runningFrame()));
    window_->setAgents(agentInstancesOf(model, playback.runningFrame()));
    window_->setOverlay(drawOverlay());
}

QImage SceneView::drawOverlay() {
    draw::Viewport viewport = camera_.viewportOver(sceneModel().volume());
    viewport.solid = true;
    draw::DrawList list;
    drawEditorOverlays(list, open_, viewport);
    tools_.drawPreview(list, viewport.pixel);
    QImage overlay(size() * devicePixelRatioF(), QImage::Format_ARGB32_Premultiplied);
    overlay.setDevicePixelRatio(devicePixelRatioF());
    overlay.fill(Qt::transparent);
    QPainter painter(&overlay);
    paintList(painter, projected(list, sceneModel(), camera_), {.scale = 1});
    paintLegend(painter, legendOf(open_), rect().bottomLeft() + QPoint(8, -8), palette());
    return overlay;
}

Vec3 SceneView::pointAt(QPointF position) {
    const Ray ray = camera_.rayAt(toVec(position));
    const auto hit = sceneModel().pick(ray, tools_.tool().family == ToolFamily::Town ? Walls::Solid : Walls::Ignored);
    return hit ? hit->ground : ray.atHeight(camera_.target.z, 4 * camera_.orbitRadius);
}

Pointer SceneView::pointerOf(const QMouseEvent& event) {
    const Vec3 ground = pointAt(event.position());
    if (!tools_.inGesture())
        toFoot_ = {};
    // A click on an agent's body means the agent, and not the ground behind it.
    if (const Tool* tool = &tools_.tool();
        !tools_.inGesture() && (tool == &selectTool || tool == &agentTool || tool == &patrolTool))
        for (const std::vector<AgentInstance>& instances :
             agentInstancesOf(sceneModel(), open_.playback().runningFrame()))
            for (const AgentInstance& instance : instances) {
                const Vec3 foot = toVec3(instance.foot);
                const auto low = camera_.toScreen(foot);
                const auto high = camera_.toScreen(foot + upAxis * (1.6 * sceneModel().metre()));
                if (low && high &&
                    distance(Segment{*low, *high}, toVec(event.position())) <
                        instance.radius / camera_.pixelAt(foot) + 2)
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
    cameraButton_ = event.button();
    dragAnchor_ = pointAt(position_);
}

void SceneView::move(const QMouseEvent& event) {
    constexpr double degreesPerPixel = 0.35;
    const QPointF travel = event.position() - std::exchange(position_, event.position());
    if (cameraButton_ == Qt::NoButton) {
        const Pointer pointer = pointerOf(event);
        hovered.notify(pointer.at);
        return tools_.move(pointer);
    }
    isFitted_ = false;
    if (cameraButton_ == Qt::RightButton)
        return camera_.turnBy(travel.x() * degreesPerPixel, travel.y() * degreesPerPixel);
    isFollowing_ = false;
    camera_.drag(dragAnchor_, toVec(position_));
    camera_.target = sceneModel().volume().clamp(camera_.target);
}

void SceneView::release(const QMouseEvent& event) {
    if (event.button() != cameraButton_)
        return tools_.release(pointerOf(event));
    // A right click that did not orbit the camera goes to the tool.
    if (std::exchange(cameraButton_, Qt::NoButton) == Qt::RightButton &&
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
        const double maxRadius = 6 * length(sceneModel().volume().box.size());
        const double orbitRadius = std::clamp(camera_.orbitRadius / std::pow(1.25, wheel.angleDelta().y() / 120.0),
                                              std::min(3 * sceneModel().metre(), maxRadius), maxRadius);
        camera_.zoomAt(isFollowing_ ? camera_.target : pointAt(wheel.position()), camera_.orbitRadius / orbitRadius);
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
    scheduleRedraw();
    return false;
}

} // namespace waywright::editor
