#pragma once

#include <waywright/geometry/segment.h>

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

namespace waywright {

namespace detail {
class NavMesh;
}

/// One walkable triangle of a navmesh.
struct TriangleInfo {
    std::uint32_t id = 0; ///< Valid within one snapshot only.
    std::array<Vec2, 3> corners;
    std::array<bool, 3> isWall{}; ///< Edge i joins corner i to the next.
    int level = 0;                ///< Its TRA* level: 0 island, 1 dead end, 2 corridor, 3 junction.
    std::uint32_t group = 0;      ///< Its connected component at radius 0, counted from 0.
    /// At level 2, the narrowest edge of its corridor.
    std::optional<Segment> choke;
    /// The diameter of the widest agent that passes between edge i and the edge before it, or 0 if either is a wall.
    std::array<double, 3> widths{};
};

/// A TRA* corridor: a chain of triangles between two junctions, or a ring with no junction.
struct CorridorInfo {
    std::vector<Vec2> line; ///< From the centre of one junction, through the middle of each edge, to the other.
    bool isRing = false;
    double length = 0; ///< A lower bound on the length of a path through it.
    Segment choke;     ///< Its narrowest edge.
};

struct MeshStats {
    std::size_t triangles = 0; ///< Counts walkable triangles only.
    std::array<std::size_t, 4> levels{};
    std::size_t corridors = 0;
    std::size_t groups = 0;
    std::size_t bytes = 0; ///< Memory in use, including every index.
};

/// Read-only access to the navmesh of one surface for one agent type. It is valid while its World lives.
class MeshView {
public:
    explicit MeshView(const detail::NavMesh& mesh) : mesh_(&mesh) {}

    MeshStats stats() const;
    std::optional<TriangleInfo> triangleAt(Vec2 point) const;
    /// Visits the triangles that overlap the box. The time taken is proportional to their number.
    void forEachTriangle(const Box& box, const std::function<void(const TriangleInfo&)>& visit) const;
    void forEachCorridor(const Box& box, const std::function<void(const CorridorInfo&)>& visit) const;

private:
    const detail::NavMesh* mesh_;
};

} // namespace waywright
