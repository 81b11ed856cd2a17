#include "scene3d/ground_patches.h"

#include "picture/list_painter.h"

#include <QPainter>

namespace waywright::editor {
namespace {

using Piece = GroundPatches::Piece;
using Inputs = GroundPatches::Inputs;

const void* bakeShownIn(const draw::GroundLayer& ground) {
    return ground.world && ground.overlays.showsMesh() ? &ground.world->data() : nullptr;
}

bool hasSameOverlays(const Inputs& one, const Inputs& other) {
    return one.ground.overlays == other.ground.overlays && one.ground.agentType == other.ground.agentType &&
           bakeShownIn(one.ground) == bakeShownIn(other.ground) && one.density == other.density &&
           one.heat == other.heat && one.ground.posedMap->map().terrains == other.ground.posedMap->map().terrains &&
           one.ground.posedMap->map().maxSlope == other.ground.posedMap->map().maxSlope;
}

QImage renderTexture(const Inputs& inputs, SurfaceIndex index, const Patch& patch, double pixelRatio) {
    const draw::PosedMap& posedMap = *inputs.ground.posedMap;
    const Surface& surface = posedMap.map().surfaces[index];
    const draw::Viewport local{patch.box(surface), patch.texel(surface), true};
    draw::DrawList list;
    draw::drawSurfaceGround(list, inputs.ground, index, local);
    const draw::Viewport inWorld{Box::around(posedMap.placed(index).toWorld.apply(cornersOf(local.box))), local.pixel};
    if (inputs.heat)
        draw::drawHeat(list, posedMap, *inputs.heat, inWorld);
    if (inputs.density)
        draw::drawDensity(list, posedMap, *inputs.density, inWorld);
    std::erase_if(list, [&](const draw::Layer& layer) { return layer.surface != index; });
    for (draw::Layer& layer : list) {
        layer.toWorld = {};
        layer.clip.clear();
    }
    const Vec2 size = local.box.size() / local.pixel * pixelRatio;
    QImage texture(std::max(1, qRound(size.x)), std::max(1, qRound(size.y)), QImage::Format_RGB32);
    texture.setDevicePixelRatio(pixelRatio);
    texture.fill(Qt::gray);
    QPainter painter(&texture);
    paintList(painter, list, {1 / local.pixel, -local.box.min / local.pixel});
    return texture;
}

bool hasSameGround(const Piece& piece, const std::shared_ptr<const SurfaceModel>& surfaceModel) {
    const Box padded = piece.patch.box(surfaceModel->surface()).grown(2 * surfaceModel->surface().cellSize);
    return piece.surfaceModel == surfaceModel ||
           std::ranges::none_of(surfaceModel->changesSince(*piece.surfaceModel),
                                [&](const Box& box) { return box.overlaps(padded); });
}

} // namespace

void GroundPatches::request(Inputs inputs, const OrbitCamera& camera, double pixelRatio) {
    const bool sameOverlays = lastInputs_.sceneModel && hasSameOverlays(inputs, lastInputs_);
    if (sameOverlays && inputs.sceneModel == lastInputs_.sceneModel && camera == lastCamera_)
        return;
    overlayVersion_ += sameOverlays ? 0 : 1;
    lastInputs_ = inputs;
    lastCamera_ = camera;
    worker_.submit([this, inputs = std::move(inputs), camera, pixelRatio, overlayVersion = overlayVersion_]() -> Task {
        std::map<std::pair<std::string, Patch>, std::shared_ptr<const Piece>> known;
        for (const auto& piece : workerPieces_)
            known[{piece->surface, piece->patch}] = piece;
        Pieces pieces;
        for (const SurfaceIndex index : inputs.sceneModel->shown())
            for (const Patch& patch : patchesInView(*inputs.sceneModel, index, camera)) {
                const std::shared_ptr<const SurfaceModel>& surfaceModel = inputs.sceneModel->surfaceModel(index);
                const std::shared_ptr<const Piece>& old = known[{surfaceModel->surface().id, patch}];
                const bool keepsMesh = old && hasSameGround(*old, surfaceModel);
                pieces.push_back(keepsMesh && old->overlayVersion == overlayVersion
                                     ? old
                                     : std::make_shared<Piece>(Piece{
                                           surfaceModel->surface().id, patch, surfaceModel,
                                           keepsMesh ? old->mesh : std::make_shared<Mesh>(meshOf(*surfaceModel, patch)),
                                           renderTexture(inputs, index, patch, pixelRatio), overlayVersion}));
            }
        workerPieces_ = pieces;
        return [this, pieces] {
            if (std::exchange(pieces_, pieces) != pieces)
                onChange_();
        };
    });
}

} // namespace waywright::editor
