#include "scene3d/model/patches.h"

namespace waywright::editor {

Box Patch::box(const Surface& surface) const {
    const double side = width(surface);
    return overlapOf({{x * side, y * side}, {(x + 1) * side, (y + 1) * side}}, surface.gridBounds());
}

std::vector<Patch> patchesInView(const SceneModel& sceneModel, SurfaceIndex surface, const OrbitCamera& camera) {
    constexpr int topLevel = 24;
    constexpr double maxTexelPixels = 1.25; // Measured at a patch's nearest point.
    const SurfaceModel& surfaceModel = *sceneModel.surfaceModel(surface);
    const BoundingVolume whole = surfaceModel.volume();
    std::vector<Patch> chosen;
    std::vector<Patch> pending{{topLevel}};
    while (!pending.empty()) {
        const Patch patch = pending.back();
        pending.pop_back();
        const Box box = patch.box(surfaceModel.surface());
        if (box.size().x <= 0 || box.size().y <= 0)
            continue;
        // Trees overhang the patch that they belong to.
        const BoundingVolume padded{box.grown(3 * sceneModel.metre()), whole.low, whole.high};
        if (!camera.intersectsFrustum(padded.moved(sceneModel.toWorld(surface))))
            continue;
        double pixel = infinity;
        for (const Vec2 corner : cornersOf(box))
            pixel = std::min(pixel, camera.pixelAt(sceneModel.groundAt({surface, corner})));
        // Ground beside or under the eye is out of view, so it needs no more detail than the foreground.
        pixel = std::max(pixel, camera.pixelAt(camera.target) / 3);
        if (patch.level == 0 || patch.texel(surfaceModel.surface()) <= maxTexelPixels * pixel) {
            chosen.push_back(patch);
            continue;
        }
        for (int quarter = 0; quarter < 4; ++quarter)
            pending.push_back({patch.level - 1, 2 * patch.x + quarter % 2, 2 * patch.y + quarter / 2});
    }
    return chosen;
}

PatchHeights::PatchHeights(const SurfaceModel& surfaceModel, const Patch& patch)
    : surface_(surfaceModel.surface()), field_(surfaceModel.ground()), box_(patch.box(surface_)),
      step_(std::max(surface_.cellSize / 2, patch.width(surface_) / 32)),
      isFlat_(computeIsFlat(surfaceModel, patch.texel(surface_) <= surface_.cellSize)) {
    if (isFlat_)
        step_ = patch.width(surface_);
}

bool PatchHeights::computeIsFlat(const SurfaceModel& surfaceModel, bool isDetailed) const {
    if (surfaceModel.heights().first == surfaceModel.heights().second)
        return true;
    const Box around = box_.grown(surface_.cellSize / 2);
    const Cell first = field_.cellUnder(around.min);
    const Cell last = field_.cellUnder(around.max);
    const int stride = isDetailed ? 1 : static_cast<int>(step_ / surface_.cellSize / 2);
    for (int y = first.y; y <= last.y; y += stride)
        for (int x = first.x; x <= last.x; x += stride)
            if (surface_.heights.at({x, y}) != surface_.heights.at(first))
                return false;
    return true;
}

double PatchHeights::heightAt(Vec2 point, Vec2 inside) const {
    if (isFlat_)
        return field_.heightAt(box_.min);
    const Vec2 low{std::floor(inside.x / step_) * step_, std::floor(inside.y / step_) * step_};
    const auto sample = [&](Vec2 corner) {
        return field_.quarterOf(field_.cellUnder(hasCliffFaces() ? inside : corner), corner).heightAt(corner);
    };
    const auto alongRow = [&](double y) {
        return std::lerp(sample({low.x, y}), sample({low.x + step_, y}), (point.x - low.x) / step_);
    };
    return std::lerp(alongRow(low.y), alongRow(low.y + step_), (point.y - low.y) / step_);
}

Vec3 PatchHeights::normalAt(Vec2 point, Vec2 inside) const {
    if (isFlat_)
        return upAxis;
    const double sampleDistance = std::max(step_, surface_.cellSize * 0.75);
    const Vec2 from = hasCliffFaces() ? lerp(point, inside, 1e-3) : point;
    // Samples beyond a cliff must not affect the normal on this side.
    const unsigned cliffs = hasCliffFaces() ? field_.cliffsOf(field_.cellUnder(inside)) : 0;
    const auto toward = [&](unsigned side) {
        const double run = (cliffs >> side & 1U) != 0 ? 0 : sampleDistance;
        return std::pair(field_.heightAt(from + Vec2{sideSteps[side].x * run, sideSteps[side].y * run}), run);
    };
    const auto fall = [&](unsigned side) {
        const auto [ahead, runAhead] = toward(side);
        const auto [behind, runBehind] = toward(side + 2);
        return (behind - ahead) / std::max(runAhead + runBehind, sampleDistance);
    };
    return normalized(Vec3{fall(0), fall(1), 1});
}

} // namespace waywright::editor
