#include "cgal_triangulator.h"
#include "indexed_cdt.h"

namespace waywright::detail::cgal {

Outline overlay(const NodedGround& ground) {
    IndexedCdt plane;
    plane.insertPoints(ground.window, ground.points);
    for (const auto& [a, b] : ground.links)
        plane.cdt.insert_constraint(plane.vertices[a], plane.vertices[b]);
    plane.assignMissingIds();

    // Sample each region once, in its fattest triangle, so that rounding cannot give it two area types.
    ++plane.visit;
    std::vector<Face> stack;
    std::vector<Face> region;
    for (const Face seed : plane.cdt.finite_face_handles()) {
        double fattest = -infinity;
        Vec2 sample;
        region.clear();
        plane.fillRegion(seed, stack, [&](Face face) {
            const Vec2 a = pointOf(face->vertex(0));
            const Vec2 b = pointOf(face->vertex(1));
            const Vec2 c = pointOf(face->vertex(2));
            if (const double fatness = orient(a, b, c) / (distance(a, b) + distance(a, c)); fatness > fattest) {
                fattest = fatness;
                sample = (a + b + c) / 3;
            }
            region.push_back(face);
        });
        const AreaType areaType = region.empty() ? blocked : ground.areaTypeAt(sample);
        for (const Face face : region)
            face->info().areaType = areaType;
    }

    Outline outline;
    std::ranges::transform(plane.vertices, std::back_inserter(outline.points), pointOf);
    for (const Face face : plane.cdt.finite_face_handles())
        for (int side = 0; side < 3; ++side) {
            const Face other = face->neighbor(edgeOfSide(side));
            if (!face->is_constrained(edgeOfSide(side)) || plane.cdt.is_infinite(other))
                continue;
            Border border{face->vertex(side)->info().id, face->vertex((side + 1) % 3)->info().id,
                          other->info().areaType, face->info().areaType};
            const Segment line{outline.points[border.tail], outline.points[border.head]};
            if (!runsForward(line, border.left, border.right))
                continue;
            border.isCliff = border.left != blocked && ground.isCliff(line);
            if (border.isCliff || border.left != border.right)
                outline.borders.push_back(border);
        }
    return outline;
}

} // namespace waywright::detail::cgal
