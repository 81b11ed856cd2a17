#pragma once

#include "document/worker.h"
#include "scene3d/model/patches.h"

#include <waywright/draw/agents.h>
#include <waywright/draw/ground_layer.h>
#include <waywright/draw/heat.h>

#include <QImage>

namespace waywright::editor {

/// Builds a mesh and a texture for each visible ground patch on a worker thread, reusing those that have not changed.
class GroundPatches {
public:
    /// Everything that the ground's appearance depends on.
    struct Inputs {
        std::shared_ptr<const SceneModel> sceneModel;
        draw::GroundLayer ground;
        std::shared_ptr<const draw::CrowdFrame> density; ///< Null unless the density overlay is on.
        std::shared_ptr<const HeatMap> heat;             ///< Null unless a heat map is shown.
    };

    /// One patch with its finished mesh and texture.
    struct Piece {
        std::string surface;
        Patch patch;
        std::shared_ptr<const SurfaceModel> surfaceModel;
        std::shared_ptr<const Mesh> mesh;
        QImage texture;
        std::uint64_t overlayVersion = 0; ///< The version of the overlays in the texture.
    };

    using Pieces = std::vector<std::shared_ptr<const Piece>>;

    GroundPatches(Dispatcher dispatcher, Task onChange)
        : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    /// Starts an update. pieces() keeps its old value until all the new pieces are ready.
    void request(Inputs inputs, const OrbitCamera& camera, double pixelRatio);
    const Pieces& pieces() const { return pieces_; }
    bool busy() const { return worker_.busy(); }

private:
    Task onChange_;
    Inputs lastInputs_;
    OrbitCamera lastCamera_;
    std::uint64_t overlayVersion_ = 0;
    Pieces pieces_;
    Pieces workerPieces_; ///< The last result. Only the worker thread touches it.
    Worker worker_;
};

} // namespace waywright::editor
