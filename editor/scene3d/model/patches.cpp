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

} // namespace waywright::editor
