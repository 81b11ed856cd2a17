#pragma once

#include "scene3d/ground_patches.h"
#include "scene3d/model/figures.h"

#include <QWindow>

namespace waywright::editor {

/// Draws a scene with Qt3D: solids, then a sheet of marks over them.
class SceneWindow : public QWindow {
public:
    /// Why there can be no such window, or empty. Qt3D crashes without OpenGL, so ask first.
    static QString whyUnavailable();

    SceneWindow();
    ~SceneWindow() override;

    void setView(const Projection& toClip, const QColor& background);
    void setGround(const GroundPatches::Pieces& pieces, const Landscape& landscape);
    void setFixtures(Mesh mesh);
    void setFigures(const Figures& figures);
    /// As large as the window, and clear where the solids show.
    void setMarks(const QImage& marks);

private:
    struct Scene;

    std::unique_ptr<Scene> scene_;
};

} // namespace waywright::editor
