#include "outline.h"

namespace waywright::detail {

void straighten(Outline& outline, double tolerance) {
    const std::vector<Vec2>& points = outline.points;
    joinBorders(outline.borders, points.size(), [&](VertexId before, VertexId point, VertexId after) {
        return squaredDistance(Segment{points[before], points[after]}, points[point]) <= tolerance * tolerance / 16;
    });
    std::vector<VertexId> renamed(points.size(), none);
    std::vector<Vec2> used;
    for (Border& border : outline.borders)
        for (VertexId* end : {&border.tail, &border.head}) {
            if (renamed[*end] == none) {
                renamed[*end] = static_cast<VertexId>(used.size());
                used.push_back(points[*end]);
            }
            *end = renamed[*end];
        }
    outline.points = std::move(used);
}

Outline wallsOf(const Outline& outline, double tolerance) {
    Outline walls{outline.points, {}};
    for (const Border& border : outline.borders)
        if (border.left == blocked)
            walls.borders.push_back({border.tail, border.head, blocked, 1});
    straighten(walls, tolerance);
    return walls;
}

} // namespace waywright::detail
