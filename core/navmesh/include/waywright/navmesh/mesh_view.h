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

struct TriangleInfo {
    std::uint32_t id = 0; ///< Holds within one snapshot.
    std::array<Vec2, 3> corners;
    std::array<bool, 3> isWall{}; ///< Edge i joins corner i to the next.
    int level = 0;                ///< TRA*: 0 alone, 1 dead end, 2 corridor, 3 junction.
    std::uint32_t group = 0;      ///< Its connection group at radius 0, counted from 0.
    /// At level 2, the narrowest place of its corridor.
    std::optional<Segment> choke;
    /// The widest disc that passes between edge i and the edge before it, or 0 if either is a wall.
    std::array<double, 3> widths{};
};

/// An edge of the junction graph, or a ring with no junction.
struct CorridorInfo {
    std::vector<Vec2> line; ///< From the centre of one junction, through the middle of each edge, to the other.
    bool isRing = false;
    double length = 0; ///< No path through it is shorter.
    Segment choke;     ///< Its narrowest place.
};

struct MeshStats {
    std::size_t triangles = 0; ///< Of open ground.
    std::array<std::size_t, 4> levels{};
    std::size_t corridors = 0;
    std::size_t groups = 0;
    std::size_t bytes = 0; ///< Kept in memory, every index included.
};

/// Shows the open ground of one surface for one agent type. Valid while the World that gave it lives.
class MeshView {
public:
    explicit MeshView(const detail::NavMesh& mesh) : mesh_(&mesh) {}

    MeshStats stats() const;
    std::optional<TriangleInfo> triangleAt(Vec2 point) const;
    /// Visits the triangles that reach into the box, in time that goes with their number.
    void forEachTriangle(const Box& box, const std::function<void(const TriangleInfo&)>& visit) const;
    void forEachCorridor(const Box& box, const std::function<void(const CorridorInfo&)>& visit) const;

private:
    const detail::NavMesh* mesh_;
};

} // namespace waywright
