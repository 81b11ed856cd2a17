#pragma once

#include "scene3d/ground_patches.h"
#include "tools/tool_box.h"

#include <QTimer>
#include <QWidget>

namespace waywright::editor {

class SceneWindow;

/// The 3D view of an open map. It keeps the camera to itself and hands the left button to the tools. It starts OpenGL
/// when it is first shown, or says why it cannot.
class SceneView : public QWidget {
public:
    SceneView(OpenMap& open, ToolBox& tools, const Dispatcher& dispatcher);
    ~SceneView() override;

    const OrbitCamera& camera() const { return camera_; }
    /// Shows the whole map, and goes on doing so until the view is moved.
    void fit();
    void reveal(const Box& box);
    /// Whether the camera keeps to the selected agent.
    bool isFollowing() const { return isFollowing_; }
    void setFollowing(bool following);
    /// Null until it has been shown, and without OpenGL.
    QWindow* sceneWindow() const;
    /// Whether some of the scene has yet to be made.
    bool busy() const { return patches_.busy() || redraw_.isActive(); }

    /// The point of the world under the pointer, or nothing when it leaves.
    Signal<std::optional<Vec2>> hovered;

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const Landscape& landscape();
    void schedule();
    void redraw();
    void followAgent();
    QImage drawMarks();
    Vec3 pointAt(QPointF position);
    Pointer pointerOf(const QMouseEvent& event);
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);

    OpenMap& open_;
    ToolBox& tools_;
    SceneWindow* window_ = nullptr;
    std::shared_ptr<const Landscape> landscape_;
    OrbitCamera camera_;
    QTimer redraw_;
    GroundPatches patches_;
    Subscription onChange_;
    bool isFitted_ = true;
    bool isFollowing_ = false;
    bool isSpaceHeld_ = false;
    Qt::MouseButton steering_ = Qt::NoButton; ///< The button that moves the camera.
    QPointF pressed_;
    QPointF position_;
    Vec3 grip_;
    Vec3 toFoot_; ///< From the ground under the pointer to the agent whose body it is on.
};

} // namespace waywright::editor
