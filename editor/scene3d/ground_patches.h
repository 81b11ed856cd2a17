#pragma once

#include "document/worker.h"
#include "scene3d/model/patches.h"

#include <waywright/draw/agents.h>
#include <waywright/draw/ground_layer.h>
#include <waywright/draw/heat.h>

#include <QImage>

namespace waywright::editor {

/// The ground that the camera sees, as meshes with pictures of the terrain and its overlays, made on a worker thread.
class GroundPatches {
public:
    /// All that the ground's look depends on.
    struct Source {
        std::shared_ptr<const Landscape> landscape;
        draw::GroundLayer ground;
        std::shared_ptr<const draw::CrowdFrame> density; ///< Null unless that is shown.
        std::shared_ptr<const HeatMap> heat;             ///< Likewise.
    };

    struct Piece {
        std::string surface;
        Patch patch;
        std::shared_ptr<const Relief> relief;
        std::shared_ptr<const Mesh> mesh;
        QImage picture;
        std::uint64_t look = 0; ///< The version of the overlays in the picture.
    };

    using Pieces = std::vector<std::shared_ptr<const Piece>>;

    GroundPatches(Dispatcher dispatcher, Task onChange)
        : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    /// The pieces stay as they are until all the new ones are ready.
    void request(Source source, const OrbitCamera& camera, double pixelRatio);
    const Pieces& pieces() const { return pieces_; }
    bool busy() const { return worker_.busy(); }

private:
    Task onChange_;
    Source last_;
    OrbitCamera lastCamera_;
    std::uint64_t look_ = 0;
    Pieces pieces_;
    Pieces made_; ///< The worker's alone.
    Worker worker_;
};

} // namespace waywright::editor
