#include <waywright/repair/outline.h>

namespace waywright::detail {

std::optional<Border> borderAlong(const TriMesh& mesh, Edge edge) {
    const AreaType right = mesh.triangles[triangleOf(edge)].areaType;
    if (right == blocked)
        return std::nullopt;
    const AreaType left = mesh.triangles[mesh.across(edge)].areaType;
    const bool isCliff = mesh.isCliff(edge);
    if ((left == right && !isCliff) || !runsForward(mesh.segment(edge), left, right))
        return std::nullopt;
    return Border{mesh.tail(edge), mesh.head(edge), left, right, isCliff};
}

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
        else if (border.isCliff && runsForward({outline.points[border.tail], outline.points[border.head]}, 1, 1))
            walls.borders.push_back({border.tail, border.head, 1, 1, true});
        else if (border.isCliff)
            walls.borders.push_back({border.head, border.tail, 1, 1, true});
    straighten(walls, tolerance);
    return walls;
}

} // namespace waywright::detail
