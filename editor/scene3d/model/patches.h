#pragma once

#include "scene3d/model/landscape.h"
#include "scene3d/model/mesh.h"
#include "scene3d/model/orbit_camera.h"

namespace waywright::editor {

/// A square of a surface, 2^level cells wide, with one mesh and one texture. Nearer ground is made of smaller ones.
struct Patch {
    /// Across a whole patch, in logical pixels.
    static constexpr int texels = 256;

    int level = 0;
    int x = 0;
    int y = 0;

    double width(const Surface& surface) const { return std::ldexp(surface.cellSize, level); }
    double texel(const Surface& surface) const { return width(surface) / texels; }
    /// The part of it that the surface's grid covers.
    Box box(const Surface& surface) const;
    Patch parent() const { return {level + 1, x / 2, y / 2}; }
    bool isWithin(const Patch& other) const;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 in it for a pointer.
    auto operator<=>(const Patch&) const = default;
};

/// The patches that cover what the camera sees of a surface, with about a texel to a pixel.
std::vector<Patch> patchesInView(const Landscape& landscape, SurfaceIndex surface, const OrbitCamera& camera);

/// In the surface's own coordinates. Where a cell is smaller than a texel, walls and water are left to the texture.
Mesh meshOf(const Relief& relief, const Patch& patch);

} // namespace waywright::editor
