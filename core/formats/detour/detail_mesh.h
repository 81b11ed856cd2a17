#pragma once

#include "export/navmesh.h"

namespace waywright::exports {

/// A detail mesh: the triangles that give one Detour polygon its heights.
struct DetailMesh {
    struct Triangle {
        std::array<std::uint8_t, 3> corners;
        std::array<bool, 3> isOuter; ///< Whether the edge that starts at each corner is on the polygon's border.
    };

    /// The poly's corners, then any further points.
    std::vector<Vec3> points;
    std::vector<Triangle> triangles;

    /// Replaces the contents with the poly's detail mesh, reusing the memory.
    void build(const Navmesh& navmesh, PolyId poly);
    double heightAt(Vec2 point) const;
};

} // namespace waywright::exports
