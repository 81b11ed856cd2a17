#include "scene3d/model/patches.h"

namespace waywright::editor {

Box Patch::box(const Surface& surface) const {
    const double side = width(surface);
    return overlapOf({{x * side, y * side}, {(x + 1) * side, (y + 1) * side}}, surface.gridBounds());
}

bool Patch::isWithin(const Patch& other) const {
    return other.level >= level && x >> (other.level - level) == other.x && y >> (other.level - level) == other.y;
}

std::vector<Patch> patchesInView(const Landscape& landscape, SurfaceIndex surface, const OrbitCamera& camera) {
    constexpr int topLevel = 24;
    constexpr double largestTexel = 1.25; // Measured at a patch's nearest point.
    const Relief& relief = *landscape.relief(surface);
    const Volume whole = relief.volume();
    std::vector<Patch> chosen;
    std::vector<Patch> open{{topLevel}};
    while (!open.empty()) {
        const Patch patch = open.back();
        open.pop_back();
        const Box box = patch.box(relief.surface());
        if (box.size().x <= 0 || box.size().y <= 0)
            continue;
        // Trees overhang the patch that they belong to.
        const Volume reach{box.grown(3 * landscape.unit()), whole.low, whole.high};
        if (!camera.sees(reach.moved(landscape.toWorld(surface))))
            continue;
        double pixel = infinity;
        for (const Vec2 corner : cornersOf(box))
            pixel = std::min(pixel, camera.pixelAt(landscape.groundAt({surface, corner})));
        // Ground beside or under the eye is out of view, so it needs no more detail than the foreground.
        pixel = std::max(pixel, camera.pixelAt(camera.target) / 3);
        if (patch.level == 0 || patch.texel(relief.surface()) <= largestTexel * pixel) {
            chosen.push_back(patch);
            continue;
        }
        for (int quarter = 0; quarter < 4; ++quarter)
            open.push_back({patch.level - 1, 2 * patch.x + quarter % 2, 2 * patch.y + quarter / 2});
    }
    return chosen;
}

} // namespace waywright::editor
