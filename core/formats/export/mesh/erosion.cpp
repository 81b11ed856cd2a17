#include "export/mesh/erosion.h"

#include <numeric>

namespace waywright::exports {
namespace {

using detail::Edge;
using detail::TriangleId;
using detail::TriMesh;

/// For each triangle, the margins that reach into it.
class MarginLists {
public:
    MarginLists(const TriMesh& ground, std::span<const MarginSet::Overlap> overlaps)
        : starts_(ground.triangles.size() + 1) {
        for (const auto& [triangle, index] : overlaps)
            ++starts_[triangle];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        margins_.resize(overlaps.size());
        for (const auto& [triangle, index] : overlaps)
            margins_[--starts_[triangle]] = index;
    }

    std::span<const std::uint32_t> of(TriangleId triangle) const {
        return std::span(margins_).subspan(starts_[triangle], starts_[triangle + 1] - starts_[triangle]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> margins_;
};

/// Copies the walkable triangles into `mesh`, and returns the face of each, or `none`.
std::vector<HalfEdge> copyOpenTriangles(const TriMesh& ground, const std::function<Label(TriangleId)>& labelOf,
                                        HalfEdgeMesh& mesh) {
    std::vector<HalfEdge> faces(ground.triangles.size(), none);
    std::vector<VertexId> copies(ground.vertices.size(), none);
    for (TriangleId triangle = 0; triangle < faces.size(); ++triangle) {
        if (!ground.isGround(triangle))
            continue;
        std::array<VertexId, 3> corners = ground.triangles[triangle].corners;
        for (VertexId& corner : corners) {
            if (copies[corner] == none)
                copies[corner] = mesh.addPoint(ground.vertices[corner]);
            corner = copies[corner];
        }
        faces[triangle] = mesh.addFace(corners, labelOf(triangle));
        for (const Edge edge : detail::edgesOf(triangle))
            if (ground.isOpen(edge) && ground.across(edge) < triangle)
                mesh.pair(faces[triangle] + detail::sideOf(edge),
                          faces[ground.across(edge)] + detail::sideOf(ground.twin(edge)));
    }
    return faces;
}

/// Returns the part of a face that is in the margin, or `none`, and lists the other parts.
HalfEdge carveOut(const Margin& margin, HalfEdge face, double snap, HalfEdgeMesh& mesh, std::vector<HalfEdge>& left) {
    Box extent;
    mesh.forEachSideOf(face, [&](HalfEdge side) { extent.add(margin.local(mesh.at(side))); });
    Box box = margin.box;
    box.min.y -= 4 * snap;
    if (!extent.overlaps(box.grown(-snap))) {
        left.push_back(face);
        return none;
    }
    const auto bound = [&](Vec2 normal, double limit) { return HalfPlane{normal, dot(normal, margin.origin) + limit}; };
    const std::array planes{bound(margin.normal, box.max.y), bound(margin.along(), box.max.x),
                            bound(-margin.along(), -box.min.x), bound(-margin.normal, -box.min.y)};
    return mesh.carve(face, planes, snap, left);
}

} // namespace

void addEroded(const TriMesh& ground, const MarginSet& marginSet, const AlternativeMargins& alternative,
               const Transform& toWorld, const std::function<Label(TriangleId)>& labelOf, double snap,
               HalfEdgeMesh& mesh, const ProgressRange& progress) {
    const MarginLists lists(ground, marginSet.overlaps);
    const MarginLists otherLists(ground, alternative.overlaps);
    const std::size_t firstPoint = mesh.points.size();
    const std::vector<HalfEdge> faces = copyOpenTriangles(ground, labelOf, mesh);

    std::vector<HalfEdge> pieces;
    std::vector<HalfEdge> left;
    std::vector<HalfEdge> carved;
    const auto carveAll = [&](std::span<const std::uint32_t> margins) {
        carved.clear();
        for (const std::uint32_t margin : margins) {
            left.clear();
            for (const HalfEdge piece : pieces)
                if (const HalfEdge inside = carveOut(marginSet.margins[margin], piece, snap, mesh, left);
                    inside != none)
                    carved.push_back(inside);
            pieces.swap(left);
        }
    };
    for (TriangleId triangle = 0; triangle < faces.size(); ++triangle) {
        progress.step(triangle, faces.size());
        pieces.assign(1, faces[triangle]);
        carveAll(lists.of(triangle));
        if (!alternative.appliesTo.empty() && alternative.appliesTo[triangle]) {
            pieces = carved;
            carveAll(otherLists.of(triangle));
        }
        for (const HalfEdge piece : carved)
            mesh.removeFace(piece);
    }
    for (Vec2& point : std::span(mesh.points).subspan(firstPoint))
        point = toWorld.apply(point);
}

} // namespace waywright::exports
