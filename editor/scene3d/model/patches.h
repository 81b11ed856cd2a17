#pragma once

#include "scene3d/model/mesh.h"
#include "scene3d/model/orbit_camera.h"
#include "scene3d/model/patches.h"
#include "scene3d/model/scene_model.h"

namespace waywright::editor {

/// A quadtree node of a surface, 2^level cells wide, with one mesh and one texture. Nearer ground uses smaller patches.
struct Patch {
    /// The width of a patch's texture, in logical pixels.
    static constexpr int texels = 256;

    int level = 0;
    int x = 0;
    int y = 0;

    double width(const Surface& surface) const { return std::ldexp(surface.cellSize, level); }
    double texel(const Surface& surface) const { return width(surface) / texels; }
    /// Returns the patch's square, clipped to the surface's grid.
    Box box(const Surface& surface) const;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 in it for a pointer.
    auto operator<=>(const Patch&) const = default;
};

/// Selects the levels of detail: returns patches that cover the visible part of a surface at about one texel per pixel.
std::vector<Patch> patchesInView(const SceneModel& sceneModel, SurfaceIndex surface, const OrbitCamera& camera);

/// Builds a patch's mesh in surface coordinates. If a cell is smaller than a texel, walls and water are only textured.
Mesh meshOf(const SurfaceModel& surfaceModel, const Patch& patch);

/// The heights of one patch. They are sampled at the corners of square blocks and interpolated between those, so that
/// pieces of any size meet without cracks.
class PatchHeights {
public:
    PatchHeights(const SurfaceModel& surfaceModel, const Patch& patch);

    bool isFlat() const { return isFlat_; }
    /// Returns the width of a block, in the surface's units.
    double step() const { return step_; }
    /// Whether cliffs get vertical faces. In a patch too coarse for that, they become steep slopes.
    bool hasCliffFaces() const { return !isFlat_ && step_ <= surface_.cellSize; }

    /// A point on a cliff has two heights. `inside` chooses one: it is a nearby point on that side, in the same block.
    double heightAt(Vec2 point, Vec2 inside) const;
    Vec3 normalAt(Vec2 point, Vec2 inside) const;

private:
    bool computeIsFlat(const SurfaceModel& surfaceModel, bool isDetailed) const;

    const Surface& surface_;
    HeightField field_;
    Box box_;
    double step_;
    bool isFlat_;
};

} // namespace waywright::editor
