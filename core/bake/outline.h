#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// A straight border between two materials. The greater is on its right, so a wall has the open ground there.
/// A cliff has ground on both hands and is a wall to each. If they are of one material, it runs toward greater x or y.
struct Border {
    VertexId tail = none;
    VertexId head = none;
    AreaType left = blocked;
    AreaType right = blocked;
    bool isCliff = false;

    Border withEnds(VertexId from, VertexId to) const { return {from, to, left, right, isCliff}; }
    static Border between(VertexId a, VertexId b, AreaType left, AreaType right) {
        return left < right ? Border{a, b, left, right} : Border{b, a, right, left};
    }
    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 in it for a pointer.
    auto operator<=>(const Border&) const = default;
};

/// Whether a border between these materials is listed in this direction, rather than the other.
inline bool runsForward(const Segment& line, AreaType left, AreaType right) {
    return left != right ? left < right : line.b.x - line.a.x + line.b.y - line.a.y > 0;
}

/// The border along an edge of a mesh, if there is one and it runs that way.
std::optional<Border> borderAlong(const TriMesh& mesh, Edge edge);

/// Borders that meet only at their ends.
struct Outline {
    std::vector<Vec2> points;
    std::vector<Border> borders;
};

/// Joins borders through each point at which just two meet and `mayGo(before, point, after)` holds.
template <class MayGo>
void joinBorders(std::vector<Border>& borders, std::size_t pointCount, MayGo mayGo) {
    struct Meeting {
        std::uint32_t count = 0;
        std::uint32_t arriving = none;
        std::uint32_t leaving = none;
    };
    std::vector<Meeting> meetings(pointCount);
    for (std::uint32_t index = 0; index < borders.size(); ++index) {
        meetings[borders[index].tail].leaving = meetings[borders[index].head].arriving = index;
        ++meetings[borders[index].tail].count;
        ++meetings[borders[index].head].count;
    }
    for (VertexId point = 0; point < pointCount; ++point) {
        const auto [count, arriving, leaving] = meetings[point];
        if (count != 2 || arriving == none || leaving == none)
            continue;
        Border& first = borders[arriving];
        Border& second = borders[leaving];
        if (first.tail == second.head || first.isCliff != second.isCliff || !mayGo(first.tail, point, second.head))
            continue;
        first.head = second.head;
        meetings[second.head].arriving = arriving;
        second.tail = none;
    }
    std::erase_if(borders, [](const Border& border) { return border.tail == none; });
}

/// Drops the points that borders run straight through, and those that no border uses.
void straighten(Outline& outline, double tolerance);

/// The cliffs, and the borders between blocked ground and the rest, which all becomes material 1.
Outline wallsOf(const Outline& outline, double tolerance);

} // namespace waywright::detail
