#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// A directed edge between two area types. The greater type is on its right, so a wall has the open ground there. A
/// cliff has ground on both sides and blocks both. If both have one type, it runs toward greater x or y.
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

/// Whether this is the direction in which a Border between these area types is stored.
inline bool runsForward(const Segment& line, AreaType left, AreaType right) {
    return left != right ? left < right : line.b.x - line.a.x + line.b.y - line.a.y > 0;
}

/// Returns the border along a half-edge, if there is one and it runs in that direction.
std::optional<Border> borderAlong(const TriMesh& mesh, Edge edge);

/// A planar straight-line graph, whose borders meet only at their ends. It is the input of the triangulation.
struct Outline {
    std::vector<Vec2> points;
    std::vector<Border> borders;
};

/// Merges two borders into one at each point where only they meet and `canRemove(before, point, after)` is true.
template <class CanRemove>
void joinBorders(std::vector<Border>& borders, std::size_t pointCount, CanRemove canRemove) {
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
        if (first.tail == second.head || first.isCliff != second.isCliff || !canRemove(first.tail, point, second.head))
            continue;
        first.head = second.head;
        meetings[second.head].arriving = arriving;
        second.tail = none;
    }
    std::erase_if(borders, [](const Border& border) { return border.tail == none; });
}

/// Removes collinear points and unused points.
void straighten(Outline& outline, double tolerance);

/// Keeps only the cliffs and the borders of blocked ground. All walkable ground becomes area type 1.
Outline wallsOf(const Outline& outline, double tolerance);

} // namespace waywright::detail
