#include "export/mesh/half_edge_mesh.h"

namespace waywright::exports {

std::vector<Half> HalfEdgeMesh::faces() const {
    std::vector<Half> found;
    std::vector<bool> isSeen(size());
    for (Half half = 0; half < size(); ++half)
        if (isLive(half) && !isSeen[half]) {
            found.push_back(half);
            forEachSideOf(half, [&](Half side) { isSeen[side] = true; });
        }
    return found;
}

void HalfEdgeMesh::cornersOf(Half face, Polygon& corners) const {
    corners.clear();
    forEachSideOf(face, [&](Half side) { corners.push_back(at(side)); });
}

void HalfEdgeMesh::compact() {
    std::vector<Half> numbers(size());
    Half count = 0;
    for (Half half = 0; half < size(); ++half)
        numbers[half] = isLive(half) ? count++ : none;
    std::vector<VertexId> pointNumbers(points.size(), none);
    const std::vector<Vec2> earlier = std::exchange(points, {});
    for (Half half = 0; half < size(); ++half)
        if (const Side side = sides[half]; side.tail != none) {
            if (pointNumbers[side.tail] == none)
                pointNumbers[side.tail] = addPoint(earlier[side.tail]);
            sides[numbers[half]] = {pointNumbers[side.tail], numbers[side.next], numbers[side.previous],
                                    side.twin == none ? none : numbers[side.twin], side.label};
        }
    sides.resize(count);
    spare_.clear();
}

VertexId HalfEdgeMesh::addPoint(Vec2 point) {
    points.push_back(point);
    return static_cast<VertexId>(points.size() - 1);
}

Half HalfEdgeMesh::addSide(VertexId tail, Label label) {
    if (spare_.empty()) {
        sides.push_back({.tail = tail, .label = label});
        return size() - 1;
    }
    const Half half = spare_.back();
    spare_.pop_back();
    sides[half] = {.tail = tail, .label = label};
    return half;
}

Half HalfEdgeMesh::addFace(std::span<const VertexId> corners, Label label) {
    const Half first = size();
    for (const VertexId corner : corners)
        sides.push_back({.tail = corner, .label = label});
    for (Half half = first; half < size(); ++half)
        chain(half, half + 1 < size() ? half + 1 : first);
    return first;
}

void HalfEdgeMesh::pair(Half one, Half other) {
    if (one != none)
        sides[one].twin = other;
    if (other != none)
        sides[other].twin = one;
}

void HalfEdgeMesh::relabel(Half face, Label label) {
    forEachSideOf(face, [&](Half side) { sides[side].label = label; });
}

void HalfEdgeMesh::removeFace(Half face) {
    forEachSideOf(face, [&](Half side) {
        pair(twin(side), none);
        sides[side].tail = none;
        spare_.push_back(side);
    });
}

Half HalfEdgeMesh::splitEdge(Half half, Vec2 point) {
    const VertexId middle = addPoint(point);
    const auto addRestOf = [&](Half first) {
        const Half rest = addSide(middle, label(first));
        chain(rest, next(first));
        chain(first, rest);
        return rest;
    };
    const Half rest = addRestOf(half);
    if (const Half other = twin(half); other != none) {
        pair(half, addRestOf(other));
        pair(rest, other);
    }
    return rest;
}

void HalfEdgeMesh::splitFace(Half one, Half other) {
    const Half closesOne = addSide(tail(other), label(one));
    const Half closesOther = addSide(tail(one), label(one));
    chain(previous(other), closesOne);
    chain(previous(one), closesOther);
    chain(closesOne, one);
    chain(closesOther, other);
    pair(closesOne, closesOther);
}

HalfEdgeMesh::Parts HalfEdgeMesh::cut(Half face, const HalfPlane& plane, double snap) {
    const auto excess = [&](Half half) { return plane.excess(at(half)); };
    Half outermost = face;
    double most = -infinity;
    double least = infinity;
    forEachSideOf(face, [&](Half side) {
        const double here = excess(side);
        least = std::min(least, here);
        if (here > most) {
            most = here;
            outermost = side;
        }
    });
    if (least >= -snap)
        return {.outside = face};
    if (most <= snap)
        return {.inside = face};

    const auto splitAtBorder = [&](Half half) {
        const double start = excess(half);
        return splitEdge(half, segment(half).at(start / (start - excess(next(half)))));
    };
    Half inside = outermost;
    while (excess(inside) > snap)
        inside = next(inside);
    if (excess(inside) < -snap)
        inside = splitAtBorder(previous(inside));
    Half outside = outermost;
    while (excess(outside) > snap)
        outside = previous(outside);
    if (excess(outside) < -snap)
        outside = splitAtBorder(outside);
    splitFace(inside, outside);
    return {inside, outside};
}

Half HalfEdgeMesh::carve(Half face, std::span<const HalfPlane> planes, double snap, std::vector<Half>& left) {
    for (const HalfPlane& plane : planes) {
        const auto [inside, outside] = cut(face, plane, snap);
        if (outside != none)
            left.push_back(outside);
        if (inside == none)
            return none;
        face = inside;
    }
    return face;
}

void HalfEdgeMesh::dissolve(Half half) {
    const Half other = twin(half);
    chain(previous(half), next(other));
    chain(previous(other), next(half));
    sides[half].tail = sides[other].tail = none;
}

void HalfEdgeMesh::flip(Half half) {
    const Half other = twin(half);
    const std::array rim{next(half), previous(half), next(other), previous(other)};
    const auto close = [&](Half diagonal, Half first, Half second, Half beyond) {
        sides[diagonal].tail = tail(beyond);
        chain(diagonal, first);
        chain(first, second);
        chain(second, diagonal);
    };
    close(half, rim[1], rim[2], rim[3]);
    close(other, rim[3], rim[0], rim[1]);
}

void HalfEdgeMesh::poke(Half triangle, Vec2 point) {
    const VertexId middle = addPoint(point);
    const std::array rim{triangle, next(triangle), previous(triangle)};
    for (std::size_t index = 0; index < rim.size(); ++index) {
        const Half inward = addSide(tail(rim[(index + 1) % 3]), label(triangle));
        const Half outward = addSide(middle, label(triangle));
        chain(rim[index], inward);
        chain(inward, outward);
        chain(outward, rim[index]);
    }
    for (std::size_t index = 0; index < rim.size(); ++index)
        pair(next(rim[index]), previous(rim[(index + 1) % 3]));
}

} // namespace waywright::exports
