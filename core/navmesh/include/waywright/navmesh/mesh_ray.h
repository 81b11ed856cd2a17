#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// Returns the side by which a line leaves a triangle, given how far each corner is to its right, or `none` if it
/// misses. A corner on the line counts as lying to one side of it.
inline Edge exitOfLine(TriangleId triangle, const std::array<double, 3>& aside) {
    const auto maskOf = [](bool a, bool b, bool c) { return (a ? 1U : 0U) | (b ? 2U : 0U) | (c ? 4U : 0U); };
    unsigned onRight = maskOf(aside[0] > 0, aside[1] > 0, aside[2] > 0);
    if (onRight == 0)
        onRight = maskOf(aside[0] == 0, aside[1] == 0, aside[2] == 0);
    // That side runs from a corner on the left to one on the right.
    static constexpr std::array<std::uint8_t, 7> sides{0, 2, 0, 2, 1, 1, 0};
    return onRight == 0 || onRight == 7 ? none : edgeAt(triangle, sides[onRight]);
}

/// Intersects a straight line with triangles. A corner within `slack` of the line counts as lying on it.
class MeshRay {
public:
    MeshRay(const TriMesh& mesh, Vec2 from, Vec2 to, double slack)
        : mesh_(mesh), slack_(slack), from_(from), run_(distance(from, to)),
          heading_(run_ > 0 ? (to - from) / run_ : Vec2{1, 0}) {}

    double run() const { return run_; }
    Vec2 heading() const { return heading_; }

    /// Calls `visit(edge, first, last)` for each side that the infinite line touches, with the distances along the line
    /// between which it does so.
    template <class Visit>
    void forEachSideMet(TriangleId triangle, Visit visit) const {
        std::array<Vec2, 3> local = mesh_.cornersOf(triangle);
        for (Vec2& corner : local) {
            const double aside = cross(heading_, corner - from_);
            corner = {dot(heading_, corner - from_), std::abs(aside) <= slack_ ? 0 : aside};
        }
        for (unsigned side = 0; side < 3; ++side) {
            const Vec2 a = local[side];
            const Vec2 b = local[side == 2 ? 0 : side + 1];
            if (a.y * b.y > 0)
                continue;
            if (a.y == b.y) {
                visit(edgeAt(triangle, side), std::min(a.x, b.x), std::max(a.x, b.x));
            } else {
                const double met = b.y == 0 ? b.x : a.x + (b.x - a.x) * (a.y / (a.y - b.y));
                visit(edgeAt(triangle, side), met, met);
            }
        }
    }

private:
    const TriMesh& mesh_;
    double slack_;
    Vec2 from_;
    double run_;
    Vec2 heading_;
};

} // namespace waywright::detail
