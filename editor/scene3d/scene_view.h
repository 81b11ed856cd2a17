#pragma once

#include "scene3d/ground_patches.h"
#include "tools/tool_box.h"

#include <QTimer>
#include <QWidget>

namespace waywright::editor {

class SceneWindow;

/// The 3D view of an open map. It handles the camera and forwards the left button to the tools. When first shown, it
/// creates its SceneWindow, or shows why it cannot.
class SceneView : public QWidget {
public:
    SceneView(OpenMap& open, ToolBox& tools, const Dispatcher& dispatcher);
    ~SceneView() override;

    const OrbitCamera& camera() const { return camera_; }
    /// Fits the whole map in the view, and keeps it fitted until the user moves the camera.
    void fit();
    void reveal(const Box& box);
    /// Whether the camera follows the selected agent.
    bool isFollowing() const { return isFollowing_; }
    void setFollowing(bool following);
    /// Returns null before the view is first shown, and if the view is off.
    QWindow* sceneWindow() const;
    /// Whether patches are still being built or a redraw is pending.
    bool busy() const { return patches_.busy() || redraw_.isActive(); }

    /// Reports the world point under the pointer, or nothing when the pointer leaves.
    Signal<std::optional<Vec2>> hovered;

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const SceneModel& sceneModel();
    void scheduleRedraw();
    void redraw();
    void followAgent();
    QImage drawOverlay();
    Vec3 pointAt(QPointF position);
    Pointer pointerOf(const QMouseEvent& event);
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);

    OpenMap& open_;
    ToolBox& tools_;
    SceneWindow* window_ = nullptr;
    std::shared_ptr<const SceneModel> sceneModel_;
    OrbitCamera camera_;
    QTimer redraw_;
    GroundPatches patches_;
    Subscription onChange_;
    bool isFitted_ = true;
    bool isFollowing_ = false;
    bool isSpaceHeld_ = false;
    Qt::MouseButton cameraButton_ = Qt::NoButton; ///< The held button that moves the camera.
    QPointF pressed_;
    QPointF position_;
    Vec3 dragAnchor_;
    Vec3 toFoot_; ///< The offset from the ground under the pointer to the feet of the agent that it points at.
};

} // namespace waywright::editor
