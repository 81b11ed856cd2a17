#include "splice.h"

namespace waywright::detail {

Splice::Splice(const TriMesh& mesh, const Box& window, const Outline& fresh, ClearanceRefiner* refiner,
               FloodFill& flood)
    : mesh_(mesh), window_(window), refiner_(refiner), flood_(flood), fresh_(fresh),
      inMesh_(fresh.points.size(), none) {
    for (const Vec2 p : fresh.points)
        isTemporary_.push_back(p.x == window.min.x || p.x == window.max.x || p.y == window.min.y ||
                               p.y == window.max.y);
}

bool Splice::applyTo(Triangulation& triangulation) {
    gatherOldBorders(window_, [&](Edge edge) { return clip(mesh_.segment(edge), window_).has_value(); });
    if (!joinAtWindowEdge())
        return false;
    if (refiner_)
        dropOrphanedFeet();
    joinBorders(fresh_.borders, inMesh_.size(),
                [&](VertexId, VertexId point, VertexId) { return isTemporary_[point]; });
    edit(triangulation);
    return true;
}

template <class Wanted>
void Splice::gatherOldBorders(const Box& box, Wanted wanted) {
    mesh_.forEachIn(box, flood_, [&](TriangleId triangle) {
        for (const Edge edge : edgesOf(triangle))
            if (const auto border = borderAlong(mesh_, edge); border && wanted(edge))
                old_.push_back(*border);
    });
}

VertexId Splice::localOf(VertexId vertex) {
    const auto [entry, isNew] = locals_.emplace(vertex, static_cast<VertexId>(inMesh_.size()));
    if (isNew) {
        fresh_.points.push_back(mesh_.vertices[vertex]);
        inMesh_.push_back(vertex);
        isTemporary_.push_back(false);
    }
    return entry->second;
}

bool Splice::joinAtWindowEdge() {
    struct LooseEnd {
        Border border;
        bool isHead;
    };
    std::vector<LooseEnd> loose;
    for (const Border& border : fresh_.borders)
        for (const bool isHead : {false, true})
            if (isTemporary_[isHead ? border.head : border.tail])
                loose.push_back({border, isHead});

    const double reach = 4096 * mesh_.tolerance;
    for (const Border& border : old_) {
        const Segment line{mesh_.vertices[border.tail], mesh_.vertices[border.head]};
        const auto [enter, leave] = clip(line, window_).value_or(std::pair(0.0, 1.0));
        for (const bool isHead : {false, true}) {
            const Vec2 end = isHead ? line.b : line.a;
            if (window_.grown(-reach).contains(end))
                continue;
            if (window_.grown(reach).contains(end))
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
            fresh_.borders.push_back(isHead ? border.withEnds(onEdge, localOf(border.head))
                                            : border.withEnds(localOf(border.tail), onEdge));
            *match = loose.back();
            loose.pop_back();
        }
    }
    return loose.empty();
}

/// Removes the feet of the window's corners, even those outside it. The refiner adds back any that are still needed.
void Splice::dropOrphanedFeet() {
    std::vector<VertexId> inside;
    for (const Border& border : old_)
        for (const VertexId vertex : {border.tail, border.head})
            if (window_.contains(mesh_.vertices[vertex]))
                inside.push_back(vertex);
    for (const VertexId foot : refiner_->release(inside)) {
        const std::size_t known = old_.size();
        gatherOldBorders(Box{mesh_.vertices[foot], mesh_.vertices[foot]}.grown(mesh_.tolerance), [&](Edge edge) {
            return (mesh_.tail(edge) == foot || mesh_.head(edge) == foot) &&
                   std::ranges::find(old_, borderAlong(mesh_, edge)) == old_.end();
        });
        for (const Border& border : std::span(old_).subspan(known))
            fresh_.borders.push_back(border.withEnds(localOf(border.tail), localOf(border.head)));
        const VertexId local = localOf(foot);
        isTemporary_[local] = true;
    }
}

void Splice::edit(Triangulation& triangulation) {
    std::map<std::pair<double, double>, VertexId> oldAt;
    for (const Border& border : old_)
        for (const VertexId vertex : {border.tail, border.head})
            oldAt.emplace(std::pair(mesh_.vertices[vertex].x, mesh_.vertices[vertex].y), vertex);
    std::vector<Border> wanted;
    const auto renumber = [&] {
        wanted.clear();
        for (const Border& border : fresh_.borders)
            wanted.push_back(border.withEnds(inMesh_[border.tail], inMesh_[border.head]));
        std::ranges::sort(wanted);
    };
    for (const Border& border : fresh_.borders)
        for (const VertexId local : {border.tail, border.head})
            if (const auto same = oldAt.find({fresh_.points[local].x, fresh_.points[local].y}); same != oldAt.end()) {
                inMesh_[local] = same->second;
                oldAt.erase(same);
            }
    renumber();
    std::ranges::sort(old_);
    for (const Border& border : old_)
        if (!std::ranges::binary_search(wanted, border))
            triangulation.removeBorder(border);

    VertexId near = mesh_.triangles[mesh_.locate(window_.centre())].corners[0];
    for (const Border& border : fresh_.borders)
        for (const VertexId local : {border.tail, border.head})
            if (inMesh_[local] == none)
                near = inMesh_[local] = triangulation.addVertex(fresh_.points[local], near);
    for (const auto& [place, unused] : oldAt)
        triangulation.removeVertexIfUnused(unused);
    renumber();
    for (const Border& border : wanted)
        if (!std::ranges::binary_search(old_, border))
            triangulation.addBorder(border);
}

} // namespace waywright::detail
