#include "cgal_triangulator.h"
#include "indexed_cdt.h"

#include <unordered_set>

namespace waywright::detail::cgal {
namespace {

std::uint64_t keyOfEnds(VertexId tail, VertexId head) {
    return static_cast<std::uint64_t>(tail) << 32U | head;
}

/// A constrained Delaunay triangulation of an outline, whose points keep their indices as vertex ids.
class Triangulation : IndexedCdt {
public:
    Triangulation(const Box& frame, const Outline& outline) {
        insertPoints(frame, outline.points);
        borders_.reserve(outline.borders.size());
        for (const Border& border : outline.borders)
            addBorder(border);
    }

    /// Inserts a vertex into a border. The point must lie on the border, to within rounding.
    VertexId splitBorder(const Border& border, Vec2 point) {
        const Point exact{point.x, point.y};
        const auto edge = edgeBetween(border.tail, border.head);
        const bool isOnIt =
            edge && CGAL::collinear(vertices[border.tail]->point(), exact, vertices[border.head]->point());
        if (edge && !isOnIt)
            cdt.remove_constrained_edge(edge->first, edge->second);
        cliffs_.erase(keyOfEnds(border.tail, border.head));
        const Vertex vertex = isOnIt ? cdt.insert(exact, Cdt::EDGE, edge->first, edge->second)
                                     : cdt.insert(exact, vertices[border.tail]->face());
        VertexId& middle = vertex->info().id;
        if (middle == none) {
            middle = static_cast<VertexId>(vertices.size());
            vertices.push_back(vertex);
        }
        for (const Border& half : {border.withEnds(border.tail, middle), border.withEnds(middle, border.head)})
            isOnIt ? noteBorder(half) : addBorder(half);
        return middle;
    }

    void writeTo(TriMesh& mesh) {
        assignMissingIds();
        ++visit;
        std::vector<Face> faces;
        std::vector<Face> stack;
        faces.reserve(cdt.number_of_faces());
        const auto fill = [&](Face seed, AreaType areaType) {
            fillRegion(seed, stack, [&](Face face) {
                face->info().id = static_cast<TriangleId>(faces.size());
                face->info().areaType = areaType;
                faces.push_back(face);
            });
        };
        for (const Border& border : borders_)
            if (const auto edge = edgeBetween(border.tail, border.head)) {
                fill(edge->first, border.right);
                if (border.left != blocked)
                    fill(edge->first->neighbor(edge->second), border.left);
            }
        for (const Face face : cdt.finite_face_handles())
            fill(face, blocked);

        std::vector<Triangle> triangles;
        triangles.reserve(faces.size());
        for (const Face face : faces)
            triangles.push_back(flatten(face));
        mesh.triangles.assign(std::move(triangles));
        std::vector<Vec2> points(vertices.size());
        std::ranges::transform(vertices, points.begin(), pointOf);
        mesh.vertices.assign(std::move(points));
    }

private:
    void addBorder(const Border& border) {
        cdt.insert_constraint(vertices[border.tail], vertices[border.head]);
        noteBorder(border);
    }

    void noteBorder(const Border& border) {
        borders_.push_back(border);
        if (border.isCliff)
            cliffs_.insert(keyOfEnds(border.tail, border.head));
    }

    bool isCliff(Face face, unsigned side) const {
        if (cliffs_.empty() || !face->is_constrained(edgeOfSide(side)))
            return false;
        const VertexId a = cornersOf(face)[side];
        const VertexId b = cornersOf(face)[(side + 1) % 3];
        return cliffs_.contains(keyOfEnds(a, b)) || cliffs_.contains(keyOfEnds(b, a));
    }

    /// The face on the right of the edge from `tail` to `head`, and CGAL's number for that edge.
    std::optional<Cdt::Edge> edgeBetween(VertexId tail, VertexId head) const {
        Face face;
        int edge = 0;
        if (!cdt.is_edge(vertices[tail], vertices[head], face, edge))
            return std::nullopt;
        const Cdt::Edge found{face, edge};
        return face->vertex(Cdt::ccw(edge)) == vertices[tail] ? found : cdt.mirror_edge(found);
    }

    static std::array<VertexId, 3> cornersOf(Face face) {
        return {face->vertex(0)->info().id, face->vertex(1)->info().id, face->vertex(2)->info().id};
    }

    Triangle flatten(Face face) const {
        Triangle triangle{.corners = cornersOf(face), .areaType = face->info().areaType};
        for (unsigned side = 0; side < 3; ++side) {
            const Face other = face->neighbor(edgeOfSide(side));
            if (cdt.is_infinite(other))
                continue;
            triangle.twins[side] = edgeAt(other->info().id, sideOfEdge(other->index(face)));
            if (triangle.areaType != blocked && other->info().areaType != blocked && !isCliff(face, side))
                triangle.open |= 1U << side;
        }
        return triangle;
    }

    std::vector<Border> borders_;              ///< Some may have been split since they were added.
    std::unordered_set<std::uint64_t> cliffs_; ///< Keyed by keyOfEnds(), in the border's direction.
};

} // namespace

void triangulate(const Box& frame, const Outline& outline, bool withFeet, TriMesh& mesh) {
    Triangulation triangulation(frame, outline);
    triangulation.writeTo(mesh);
    if (const std::vector<WallSplit> feet = withFeet ? planFeet(mesh) : std::vector<WallSplit>(); !feet.empty()) {
        addFeet(feet, triangulation);
        triangulation.writeTo(mesh);
    }
}

} // namespace waywright::detail::cgal
