#pragma once

#include "scene3d/ground_patches.h"
#include "scene3d/model/agents_and_props.h"

#include <waywright/base/result.h>

#include <QWindow>

namespace waywright::editor {

/// The window that renders the 3D scene: meshes first, and then a 2D overlay over them.
class SceneWindow : public QWindow {
public:
    /// Creates a window, or returns why the 3D view is off. CMake chooses the file in backend/ that defines this.
    static Result<std::unique_ptr<SceneWindow>> create();

    virtual void setView(const QMatrix4x4& toClip, const QColor& background) = 0;
    virtual void setGround(const GroundPatches::Pieces& pieces, const SceneModel& sceneModel) = 0;
    virtual void setProps(Mesh mesh) = 0;
    virtual void setAgents(const AgentInstances& agents) = 0;
    /// The image must be as large as the window, and transparent where the scene shows through.
    virtual void setOverlay(const QImage& overlay) = 0;
};

} // namespace waywright::editor
