#pragma once

#include "scene3d/model/mesh.h"
#include "scene3d/model/orbit_camera.h"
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

} // namespace waywright::editor
