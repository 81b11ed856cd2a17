#pragma once

#include "export/navmesh.h"

namespace waywright::exports {

/// The triangles that give one of Detour's polygons its heights.
struct DetailMesh {
    struct Triangle {
        std::array<std::uint8_t, 3> corners;
        std::array<bool, 3> isOuter; ///< Of the edge from each corner to the next.
    };

    /// The poly's corners, then any further points.
    std::vector<Vec3> points;
    std::vector<Triangle> triangles;

    /// Uses its memory again.
    void build(const Navmesh& navmesh, PolyId poly);
    double heightAt(Vec2 point) const;
};

} // namespace waywright::exports
