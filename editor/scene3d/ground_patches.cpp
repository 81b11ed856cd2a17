#include "scene3d/ground_patches.h"

#include "picture/list_painter.h"

#include <QPainter>

namespace waywright::editor {
namespace {

using Piece = GroundPatches::Piece;
using Source = GroundPatches::Source;

const void* bakeShownIn(const draw::GroundLayer& ground) {
    return ground.world && ground.overlays.showsMesh() ? &ground.world->data() : nullptr;
}

bool looksAlike(const Source& one, const Source& other) {
    return one.ground.overlays == other.ground.overlays && one.ground.agentType == other.ground.agentType &&
           bakeShownIn(one.ground) == bakeShownIn(other.ground) && one.density == other.density &&
           one.heat == other.heat && one.ground.posedMap->map().terrains == other.ground.posedMap->map().terrains &&
           one.ground.posedMap->map().maxSlope == other.ground.posedMap->map().maxSlope;
}

QImage pictureOf(const Source& source, SurfaceIndex index, const Patch& patch, double pixelRatio) {
    const draw::PosedMap& posedMap = *source.ground.posedMap;
    const Surface& surface = posedMap.map().surfaces[index];
    const draw::Viewport local{patch.box(surface), patch.texel(surface), true};
    draw::DrawList list;
    draw::drawSurfaceGround(list, source.ground, index, local);
    const draw::Viewport inWorld{Box::around(posedMap.placed(index).toWorld.apply(cornersOf(local.box))), local.pixel};
    if (source.heat)
        draw::drawHeat(list, posedMap, *source.heat, inWorld);
    if (source.density)
        draw::drawDensity(list, posedMap, *source.density, inWorld);
    std::erase_if(list, [&](const draw::Layer& layer) { return layer.surface != index; });
    for (draw::Layer& layer : list) {
        layer.toWorld = {};
        layer.clip.clear();
    }
    const Vec2 size = local.box.size() / local.pixel * pixelRatio;
    QImage picture(std::max(1, qRound(size.x)), std::max(1, qRound(size.y)), QImage::Format_RGB32);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::gray);
    QPainter painter(&picture);
    paintList(painter, list, {1 / local.pixel, -local.box.min / local.pixel});
    return picture;
}

bool hasSameGround(const Piece& piece, const std::shared_ptr<const Relief>& relief) {
    const Box reach = piece.patch.box(relief->surface()).grown(2 * relief->surface().cellSize);
    return piece.relief == relief || std::ranges::none_of(relief->changesSince(*piece.relief),
                                                          [&](const Box& box) { return box.overlaps(reach); });
}

} // namespace

void GroundPatches::request(Source source, const OrbitCamera& camera, double pixelRatio) {
    const bool isAlike = last_.landscape && looksAlike(source, last_);
    if (isAlike && source.landscape == last_.landscape && camera == lastCamera_)
        return;
    look_ += isAlike ? 0 : 1;
    last_ = source;
    lastCamera_ = camera;
    worker_.submit([this, source = std::move(source), camera, pixelRatio, look = look_]() -> Task {
        std::map<std::pair<std::string, Patch>, std::shared_ptr<const Piece>> known;
        for (const auto& piece : made_)
            known[{piece->surface, piece->patch}] = piece;
        Pieces pieces;
        for (const SurfaceIndex index : source.landscape->shown())
            for (const Patch& patch : patchesInView(*source.landscape, index, camera)) {
                const std::shared_ptr<const Relief>& relief = source.landscape->relief(index);
                const std::shared_ptr<const Piece>& old = known[{relief->surface().id, patch}];
                const bool keepsMesh = old && hasSameGround(*old, relief);
                pieces.push_back(keepsMesh && old->look == look
                                     ? old
                                     : std::make_shared<Piece>(
                                           Piece{relief->surface().id, patch, relief,
                                                 keepsMesh ? old->mesh : std::make_shared<Mesh>(meshOf(*relief, patch)),
                                                 pictureOf(source, index, patch, pixelRatio), look}));
            }
        made_ = pieces;
        return [this, pieces] {
            if (std::exchange(pieces_, pieces) != pieces)
                onChange_();
        };
    });
}

} // namespace waywright::editor
