#include "splice.h"

#include <waywright/base/sort.h>
#include <waywright/repair/predicates.h>

namespace waywright::detail {

bool Splice::plan(const TriMesh& mesh, const Box& window, const Outline& fresh, FloodFill& flood) {
    old_.clear();
    oldEdges_.assign(1, edgeAt(mesh.locate(window.centre()), 0));
    near_ = mesh.tail(oldEdges_.front());
    mesh.forEachIn(window, flood, [&](TriangleId triangle) {
        for (const Edge edge : edgesOf(triangle))
            if (const auto border = borderAlong(mesh, edge); border && clip(mesh.segment(edge), window)) {
                old_.push_back(*border);
                oldEdges_.push_back(edge);
            }
    });
    sort(old_);
    fresh_ = fresh;
    isTemporary_.clear();
    for (const Vec2 p : fresh.points)
        isTemporary_.push_back(p.x == window.min.x || p.x == window.max.x || p.y == window.min.y ||
                               p.y == window.max.y);
    if (!joinAtWindowEdge(mesh, window))
        return false;
    joinBorders(fresh_.borders, fresh_.points.size(),
                [&](VertexId, VertexId point, VertexId) { return isTemporary_[point]; });
    matchVertices(mesh);
    listWanted();
    return true;
}

/// A vertex may get two local ids, which matchVertices() resolves to the same.
VertexId Splice::localOf(const TriMesh& mesh, VertexId vertex) {
    fresh_.points.push_back(mesh.vertices[vertex]);
    isTemporary_.push_back(false);
    return static_cast<VertexId>(fresh_.points.size() - 1);
}

bool Splice::joinAtWindowEdge(const TriMesh& mesh, const Box& window) {
    struct LooseEnd {
        Border border;
        bool isHead;
    };
    std::vector<LooseEnd> loose;
    for (const Border& border : fresh_.borders)
        for (const bool isHead : {false, true})
            if (isTemporary_[isHead ? border.head : border.tail])
                loose.push_back({border, isHead});

    const double reach = 4096 * mesh.tolerance;
    for (const Border& border : old_) {
        const Segment line{mesh.vertices[border.tail], mesh.vertices[border.head]};
        const auto [enter, leave] = clip(line, window).value_or(std::pair(0.0, 1.0));
        for (const bool isHead : {false, true}) {
            const Vec2 end = isHead ? line.b : line.a;
            if (window.grown(-reach).contains(end))
                continue;
            if (window.grown(reach).contains(end))
                return false;
            const Vec2 cut = line.at(isHead ? leave : enter);
            const auto match = std::ranges::find_if(loose, [&](const LooseEnd& other) {
                return other.isHead == isHead && other.border.left == border.left &&
                       other.border.right == border.right && other.border.isCliff == border.isCliff &&
                       distance(fresh_.points[isHead ? other.border.head : other.border.tail], cut) <= reach;
            });
            if (match == loose.end())
                return false;
            const VertexId onEdge = isHead ? match->border.head : match->border.tail;
            fresh_.borders.push_back(isHead ? border.withEnds(onEdge, localOf(mesh, border.head))
                                            : border.withEnds(localOf(mesh, border.tail), onEdge));
            *match = loose.back();
            loose.pop_back();
        }
    }
    return loose.empty();
}

/// Keeps each old vertex at which a new border ends.
void Splice::matchVertices(const TriMesh& mesh) {
    const auto keyOf = [](Vec2 point) { return std::pair(point.x, point.y); };
    oldVertices_.clear();
    for (const Border& border : old_)
        for (const VertexId vertex : {border.tail, border.head})
            oldVertices_.push_back({keyOf(mesh.vertices[vertex]), vertex});
    sortBy(oldVertices_, &OldVertex::at);
    const auto isSame = [](const OldVertex& one, const OldVertex& other) { return one.id == other.id; };
    oldVertices_.erase(std::unique(oldVertices_.begin(), oldVertices_.end(), isSame), oldVertices_.end());
    inMesh_.assign(fresh_.points.size(), none);
    for (const Border& border : fresh_.borders)
        for (const VertexId local : {border.tail, border.head}) {
            const auto at = keyOf(flushed(fresh_.points[local]));
            const auto same = std::ranges::lower_bound(oldVertices_, at, {}, &OldVertex::at);
            if (same != oldVertices_.end() && same->at == at) {
                inMesh_[local] = same->id;
                same->isKept = true;
            }
        }
}

void Splice::listWanted() {
    wanted_.clear();
    for (const Border& border : fresh_.borders)
        wanted_.push_back(border.withEnds(inMesh_[border.tail], inMesh_[border.head]));
    sort(wanted_);
}

void Splice::applyTo(MeshEditor& editor) {
    for (const Edge edge : oldEdges_)
        editor.introduce(edge);
    for (const Border& border : old_)
        if (!std::ranges::binary_search(wanted_, border))
            editor.removeBorder(border);
    // New vertices go in before the old ones go, which keeps the holes small.
    for (const Border& border : fresh_.borders)
        for (const VertexId local : {border.tail, border.head})
            if (inMesh_[local] == none)
                near_ = inMesh_[local] = editor.addVertex(fresh_.points[local], near_);
    for (const OldVertex& vertex : oldVertices_)
        if (!vertex.isKept)
            editor.removeVertexIfUnused(vertex.id);
    listWanted();
    for (const Border& border : wanted_)
        if (!std::ranges::binary_search(old_, border))
            editor.addBorder(border);
}

} // namespace waywright::detail
