// The geometry of a MeshEditor. Each edit first makes any valid triangulation, which flips then make Delaunay.

#include "mesh_editor.h"

#include <waywright/repair/predicates.h>

namespace waywright::detail {

bool MeshEditor::breaksDelaunay(Edge edge) const {
    if (mesh_->twin(edge) == none || isBorder(edge))
        return false;
    const auto [a, b] = mesh_->segment(edge);
    const Vec2 c = pointOf(mesh_->apex(edge));
    const Vec2 d = pointOf(mesh_->apex(mesh_->twin(edge)));
    if (const int side = inCircle(a, b, c, d); side != 0)
        return side > 0;
    // Of four points on one circle, the diagonal avoids the last by x and then y. That is a symbolic perturbation
    // (Devillers and Teillaud), so the triangles depend only on the borders, and not on the order of the edits.
    const auto key = [](Vec2 point) { return std::pair(point.x, point.y); };
    return std::max(key(a), key(b)) > std::max(key(c), key(d));
}

/// Lawson's flips. After an insertion, the suspects are the edges that face the new vertex, and only such edges can
/// fail.
void MeshEditor::restoreDelaunay(bool afterInsertion) {
    while (!suspects_.empty()) {
        const Edge edge = suspects_.back();
        suspects_.pop_back();
        if (!breaksDelaunay(edge))
            continue;
        const Edge twin = mesh_->twin(edge);
        const TriangleId one = triangleOf(edge);
        const TriangleId other = triangleOf(twin);
        draft(other);
        const std::array corners{mesh_->apex(edge), mesh_->tail(edge), mesh_->apex(twin), mesh_->head(edge)};
        const std::array sides{sideAt(previousEdge(edge)), sideAt(nextEdge(twin)), sideAt(previousEdge(twin)),
                               sideAt(nextEdge(edge))};
        write(one, {corners[0], corners[1], corners[2]}, {sides[0], sides[1], {edgeAt(other, 0)}});
        write(other, {corners[0], corners[2], corners[3]}, {{{edgeAt(one, 2)}, sides[2], sides[3]}});
        suspects_.push_back(edgeAt(one, 1));
        suspects_.push_back(edgeAt(other, 1));
        if (!afterInsertion) {
            suspects_.push_back(edgeAt(one, 0));
            suspects_.push_back(edgeAt(other, 2));
        }
    }
}

/// A visibility walk. It tries the sides in a varying order, since a fixed one can loop in a constrained triangulation.
TriangleId MeshEditor::walkTo(Vec2 point, TriangleId from) const {
    Edge entry = none;
    for (std::uint32_t noise = 0;;) {
        noise = noise * 1664525U + 1013904223U;
        Edge exit = edgeAt(from, (noise >> 16U) % 3);
        int tried = 0;
        for (; tried < 3; ++tried, exit = nextEdge(exit))
            if (exit != entry && mesh_->twin(exit) != none &&
                orientation(pointOf(mesh_->tail(exit)), pointOf(mesh_->head(exit)), point) < 0)
                break;
        if (tried == 3)
            return from;
        entry = mesh_->twin(exit);
        from = triangleOf(entry);
    }
}

/// Replaces one or two drafts with a triangle from the vertex to each edge of their rim. A rim of two edges is open.
void MeshEditor::fanOut(VertexId vertex, std::span<const Edge> rim) {
    const std::size_t count = rim.size();
    std::array<std::array<VertexId, 3>, 4> corners{};
    std::array<Side, 4> sides;
    std::array<TriangleId, 4> ids{};
    for (std::size_t index = 0; index < count; ++index) {
        corners[index] = {mesh_->tail(rim[index]), mesh_->head(rim[index]), vertex};
        sides[index] = sideAt(rim[index]);
        const bool isTaken = index > 0 && triangleOf(rim[index]) == triangleOf(rim[index - 1]);
        ids[index] = isTaken ? newTriangle() : triangleOf(rim[index]);
    }
    for (std::size_t index = 0; index < count; ++index) {
        const Edge after = count == 2 && index == 1 ? none : edgeAt(ids[index + 1 == count ? 0 : index + 1], 2);
        const Edge before = count == 2 && index == 0 ? none : edgeAt(ids[index == 0 ? count - 1 : index - 1], 1);
        write(ids[index], corners[index], {sides[index], {after}, {before}});
        suspects_.push_back(edgeAt(ids[index], 0));
    }
}

/// If the edge is a border, so are both halves.
VertexId MeshEditor::splitEdge(Edge edge, Vec2 point) {
    const VertexId vertex = newVertex(point);
    const Edge twin = mesh_->twin(edge);
    draft(triangleOf(edge));
    if (twin == none) {
        fanOut(vertex, std::array{nextEdge(edge), previousEdge(edge)});
        return vertex;
    }
    draft(triangleOf(twin));
    const bool wasBorder = isBorder(edge);
    const Border border = borderAt(edge);
    fanOut(vertex, std::array{nextEdge(edge), previousEdge(edge), nextEdge(twin), previousEdge(twin)});
    if (wasBorder) {
        markBorder(edgeBetween(vertex, border.head), border);
        markBorder(mesh_->twin(edgeBetween(vertex, border.tail)), border);
    }
    return vertex;
}

VertexId MeshEditor::addVertex(Vec2 point, VertexId near) {
    point = flushed(point);
    const TriangleId triangle = walkTo(point, triangleAt_[near]);
    Edge under = none;
    for (const Edge edge : edgesOf(triangle)) {
        const auto [a, b] = mesh_->segment(edge);
        if (a == point) {
            introduce(edge);
            return mesh_->tail(edge);
        }
        if (orientation(a, b, point) == 0)
            under = edge;
    }
    VertexId vertex = none;
    if (under != none) {
        vertex = splitEdge(under, point);
    } else {
        draft(triangle);
        vertex = newVertex(point);
        fanOut(vertex, edgesOf(triangle));
    }
    restoreDelaunay(/*afterInsertion=*/true);
    return vertex;
}

/// Fills the corner between two sides of a hole with a triangle. `first` then stands for the triangle's third side.
TriangleId MeshEditor::cutEar(const Rim& first, const Rim& second, VertexId head) {
    const TriangleId ear = newTriangle();
    write(ear, {first.tail, second.tail, head}, {sideAt(first.holder), sideAt(second.holder), {}});
    setSide(first.holder, {edgeAt(ear, 2)});
    for (const Edge edge : edgesOf(ear))
        suspects_.push_back(edge);
    return ear;
}

void MeshEditor::removeVertexIfUnused(VertexId vertex) {
    rim_.clear();
    const Edge inUse = findSpoke(vertex, [&](Edge spoke) {
        draft(triangleOf(spoke));
        rim_.push_back({mesh_->head(spoke), nextEdge(spoke)});
        return isBorder(spoke) || mesh_->twin(spoke) == none;
    });
    if (inUse != none || rim_.empty())
        return;
    // The hole is star-shaped round the vertex, and stays so when an ear that does not contain the vertex is cut off.
    for (std::size_t index = 0; rim_.size() > 3;) {
        index %= rim_.size();
        const std::size_t tip = (index + 1) % rim_.size();
        const VertexId head = rim_[(index + 2) % rim_.size()].tail;
        const Vec2 start = pointOf(rim_[index].tail);
        if (orientation(start, pointOf(rim_[tip].tail), pointOf(head)) > 0 &&
            orientation(start, pointOf(head), pointOf(vertex)) >= 0) {
            cutEar(rim_[index], rim_[tip], head);
            discard(triangleOf(rim_[tip].holder));
            rim_.erase(rim_.begin() + static_cast<std::ptrdiff_t>(tip));
        }
        ++index;
    }
    const Side last = sideAt(rim_[2].holder);
    setSide(edgeAt(cutEar(rim_[0], rim_[1], rim_[2].tail), 2), last);
    for (const Rim& side : rim_)
        discard(triangleOf(side.holder));
    triangleAt_[vertex] = none;
    removedVertices_.push_back(vertex);
    restoreDelaunay();
}

/// Fills the hole between a chain of edges and the line from its start to `end`, and returns the new edge along that
/// line. Each corner of the chain sees the line, so every convex one is an ear (Toussaint and Avis).
Edge MeshEditor::fillBeside(std::span<const Edge> chain, VertexId end) {
    rim_.clear();
    for (std::size_t index = 0; index < chain.size(); ++index) {
        rim_.push_back({mesh_->tail(chain[index]), chain[index]});
        const VertexId head = index + 1 < chain.size() ? mesh_->tail(chain[index + 1]) : end;
        while (rim_.size() >= 2 &&
               orientation(pointOf(rim_.end()[-2].tail), pointOf(rim_.back().tail), pointOf(head)) > 0) {
            cutEar(rim_.end()[-2], rim_.back(), head);
            rim_.pop_back();
        }
    }
    assert(rim_.size() == 1);
    return mesh_->twin(rim_.front().holder);
}

/// Adds the border from vertex to vertex along it, and moves its tail on. Returns another border that is in the way, or
/// `none` once it is complete.
Edge MeshEditor::addBorderUpToCrossing(Border& border) {
    const Vec2 goal = pointOf(border.head);
    while (border.tail != border.head) {
        draftAround(border.tail);
        const Vec2 start = pointOf(border.tail);
        int side = 0;
        const Edge first = findSpoke(border.tail, [&](Edge spoke) {
            side = orientation(start, pointOf(mesh_->head(spoke)), goal);
            return side >= 0 && orientation(start, pointOf(mesh_->apex(spoke)), goal) < 0;
        });
        // Only a border along the mesh's outer edge has no such triangle, and that edge needs no mark.
        if (first == none)
            return none;
        if (side == 0) {
            markBorder(first, border);
            border.tail = mesh_->head(first);
            continue;
        }
        auto& [left, right] = chains_;
        left.assign(1, first);
        right.assign(1, previousEdge(first));
        hole_.assign(1, triangleOf(first));
        VertexId reached = none;
        for (Edge exit = nextEdge(first); side != 0;) {
            const Edge entry = mesh_->twin(exit);
            draft(triangleOf(entry));
            if (isBorder(exit))
                return exit;
            hole_.push_back(triangleOf(entry));
            reached = mesh_->apex(entry);
            side = orientation(start, goal, pointOf(reached));
            if (side <= 0)
                left.push_back(nextEdge(entry));
            if (side >= 0)
                right.push_back(previousEdge(entry));
            exit = side < 0 ? previousEdge(entry) : nextEdge(entry);
        }
        std::ranges::reverse(right);
        const Edge backward = fillBeside(left, reached);
        const Edge forward = fillBeside(right, border.tail);
        setSide(forward, {backward});
        markBorder(forward, border);
        for (const TriangleId triangle : hole_)
            discard(triangle);
        restoreDelaunay();
        border.tail = reached;
    }
    draftAround(border.head);
    return none;
}

void MeshEditor::addBorder(const Border& border) {
    // Noding leaves a crossing only where rounding bends one border over another. The point at which they cross is
    // rounded too, so the pieces could go on crossing others.
    constexpr int maxCrossings = 64;
    std::vector<Border> waiting;
    int crossings = 0;
    for (Border rest = border;; waiting.pop_back()) {
        if (const Edge inTheWay = addBorderUpToCrossing(rest); inTheWay != none && ++crossings <= maxCrossings) {
            const Border other = borderAt(inTheWay);
            const Segment line = mesh_->segment(inTheWay);
            const Segment own{pointOf(rest.tail), pointOf(rest.head)};
            const double before = std::abs(orient(own.a, own.b, line.a));
            const double after = std::abs(orient(own.a, own.b, line.b));
            const Vec2 point = line.at(before > 0 ? before / (before + after) : 0);
            removeBorder(other);
            const VertexId middle = addVertex(Box::around(line.a, line.b).clamp(point), other.tail);
            for (const Border& whole : {rest, other}) {
                waiting.push_back(whole.withEnds(whole.tail, middle));
                waiting.push_back(whole.withEnds(middle, whole.head));
            }
        }
        if (waiting.empty())
            return;
        rest = waiting.back();
    }
}

void MeshEditor::removeBorder(const Border& border) {
    draftAround(border.tail);
    draftAround(border.head);
    const Edge edge = edgeBetween(border.tail, border.head);
    if (edge == none || !isBorder(edge))
        return;
    unmarkBorder(edge);
    suspects_.push_back(edge);
    restoreDelaunay();
}

VertexId MeshEditor::splitBorder(const Border& border, Vec2 point) {
    point = flushed(point);
    const Edge edge = edgeBetween(border.tail, border.head);
    const auto facesPoint = [&](Edge side) {
        return orientation(pointOf(mesh_->tail(side)), pointOf(mesh_->head(side)), point) > 0;
    };
    const auto canSplit = [&](Edge half) {
        return half != none && facesPoint(nextEdge(half)) && facesPoint(previousEdge(half));
    };
    if (canSplit(edge) && canSplit(mesh_->twin(edge))) {
        const VertexId middle = splitEdge(edge, point);
        // The point may be a little off the line, so even the new edges may need flips.
        for (std::size_t index = 0, count = suspects_.size(); index < count; ++index)
            suspects_.push_back(nextEdge(suspects_[index]));
        restoreDelaunay();
        return middle;
    }
    removeBorder(border);
    const VertexId middle = addVertex(point, border.tail);
    addBorder(border.withEnds(border.tail, middle));
    addBorder(border.withEnds(middle, border.head));
    return middle;
}

void MeshEditor::joinBordersAt(VertexId vertex) {
    draftAround(vertex);
    std::array<Border, 2> leaving;
    std::size_t count = 0;
    findSpoke(vertex, [&](Edge spoke) {
        if (isBorder(spoke) && count++ < leaving.size())
            leaving[count - 1] = borderAt(spoke);
        return false;
    });
    if (count != leaving.size())
        return;
    for (const Border& border : leaving)
        removeBorder(border);
    removeVertexIfUnused(vertex);
    addBorder(leaving[1].withEnds(leaving[0].head, leaving[1].head));
}

} // namespace waywright::detail
