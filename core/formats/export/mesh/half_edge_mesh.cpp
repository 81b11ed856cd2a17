#include "export/mesh/half_edge_mesh.h"

namespace waywright::exports {

std::vector<HalfEdge> HalfEdgeMesh::faces() const {
    std::vector<HalfEdge> found;
    std::vector<bool> isSeen(size());
    for (HalfEdge half = 0; half < size(); ++half)
        if (isLive(half) && !isSeen[half]) {
            found.push_back(half);
            forEachSideOf(half, [&](HalfEdge side) { isSeen[side] = true; });
        }
    return found;
}

void HalfEdgeMesh::cornersOf(HalfEdge face, Polygon& corners) const {
    corners.clear();
    forEachSideOf(face, [&](HalfEdge side) { corners.push_back(at(side)); });
}

void HalfEdgeMesh::compact() {
    std::vector<HalfEdge> numbers(size());
    HalfEdge count = 0;
    for (HalfEdge half = 0; half < size(); ++half)
        numbers[half] = isLive(half) ? count++ : none;
    std::vector<VertexId> pointNumbers(points.size(), none);
    const std::vector<Vec2> earlier = std::exchange(points, {});
    for (HalfEdge half = 0; half < size(); ++half)
        if (const Side side = sides[half]; side.tail != none) {
            if (pointNumbers[side.tail] == none)
                pointNumbers[side.tail] = addPoint(earlier[side.tail]);
            sides[numbers[half]] = {pointNumbers[side.tail], numbers[side.next], numbers[side.previous],
                                    side.twin == none ? none : numbers[side.twin], side.label};
        }
    sides.resize(count);
    freeSides_.clear();
}

VertexId HalfEdgeMesh::addPoint(Vec2 point) {
    points.push_back(point);
    return static_cast<VertexId>(points.size() - 1);
}

HalfEdge HalfEdgeMesh::addSide(VertexId tail, Label label) {
    if (freeSides_.empty()) {
        sides.push_back({.tail = tail, .label = label});
        return size() - 1;
    }
    const HalfEdge half = freeSides_.back();
    freeSides_.pop_back();
    sides[half] = {.tail = tail, .label = label};
    return half;
}

HalfEdge HalfEdgeMesh::addFace(std::span<const VertexId> corners, Label label) {
    assert(corners.size() >= 3);
    const HalfEdge first = size();
    for (const VertexId corner : corners)
        sides.push_back({.tail = corner, .label = label});
    for (HalfEdge half = first; half < size(); ++half)
        chain(half, half + 1 < size() ? half + 1 : first);
    return first;
}

void HalfEdgeMesh::pair(HalfEdge one, HalfEdge other) {
    if (one != none)
        sides[one].twin = other;
    if (other != none)
        sides[other].twin = one;
}

void HalfEdgeMesh::relabel(HalfEdge face, Label label) {
    forEachSideOf(face, [&](HalfEdge side) { sides[side].label = label; });
}

void HalfEdgeMesh::removeFace(HalfEdge face) {
    forEachSideOf(face, [&](HalfEdge side) {
        pair(twin(side), none);
        sides[side].tail = none;
        freeSides_.push_back(side);
    });
}

HalfEdge HalfEdgeMesh::splitEdge(HalfEdge half, Vec2 point) {
    const VertexId middle = addPoint(point);
    const auto addRestOf = [&](HalfEdge first) {
        const HalfEdge rest = addSide(middle, label(first));
        chain(rest, next(first));
        chain(first, rest);
        return rest;
    };
    const HalfEdge rest = addRestOf(half);
    if (const HalfEdge other = twin(half); other != none) {
        pair(half, addRestOf(other));
        pair(rest, other);
    }
    return rest;
}

void HalfEdgeMesh::splitFace(HalfEdge one, HalfEdge other) {
    assert(one != other && label(one) == label(other));
    const HalfEdge closesOne = addSide(tail(other), label(one));
    const HalfEdge closesOther = addSide(tail(one), label(one));
    chain(previous(other), closesOne);
    chain(previous(one), closesOther);
    chain(closesOne, one);
    chain(closesOther, other);
    pair(closesOne, closesOther);
}

HalfEdgeMesh::Parts HalfEdgeMesh::cut(HalfEdge face, const HalfPlane& plane, double snap) {
    const auto signedDistance = [&](HalfEdge half) { return plane.signedDistance(at(half)); };
    HalfEdge outermost = face;
    double largest = -infinity;
    double smallest = infinity;
    forEachSideOf(face, [&](HalfEdge side) {
        const double here = signedDistance(side);
        smallest = std::min(smallest, here);
        if (here > largest) {
            largest = here;
            outermost = side;
        }
    });
    if (smallest >= -snap)
        return {.outside = face};
    if (largest <= snap)
        return {.inside = face};

    const auto splitAtBorder = [&](HalfEdge half) {
        const double start = signedDistance(half);
        return splitEdge(half, segment(half).at(start / (start - signedDistance(next(half)))));
    };
    HalfEdge inside = outermost;
    while (signedDistance(inside) > snap)
        inside = next(inside);
    if (signedDistance(inside) < -snap)
        inside = splitAtBorder(previous(inside));
    HalfEdge outside = outermost;
    while (signedDistance(outside) > snap)
        outside = previous(outside);
    if (signedDistance(outside) < -snap)
        outside = splitAtBorder(outside);
    splitFace(inside, outside);
    return {inside, outside};
}

HalfEdge HalfEdgeMesh::carve(HalfEdge face, std::span<const HalfPlane> planes, double snap,
                             std::vector<HalfEdge>& left) {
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

void HalfEdgeMesh::removeEdge(HalfEdge half) {
    assert(!isBorder(half));
    const HalfEdge other = twin(half);
    chain(previous(half), next(other));
    chain(previous(other), next(half));
    sides[half].tail = sides[other].tail = none;
}

void HalfEdgeMesh::flip(HalfEdge half) {
    assert(!isBorder(half) && next(next(half)) == previous(half));
    const HalfEdge other = twin(half);
    const std::array rim{next(half), previous(half), next(other), previous(other)};
    const auto close = [&](HalfEdge diagonal, HalfEdge first, HalfEdge second, HalfEdge beyond) {
        sides[diagonal].tail = tail(beyond);
        chain(diagonal, first);
        chain(first, second);
        chain(second, diagonal);
    };
    close(half, rim[1], rim[2], rim[3]);
    close(other, rim[3], rim[0], rim[1]);
}

void HalfEdgeMesh::splitTriangle(HalfEdge triangle, Vec2 point) {
    assert(next(next(triangle)) == previous(triangle));
    const VertexId middle = addPoint(point);
    const std::array rim{triangle, next(triangle), previous(triangle)};
    for (std::size_t index = 0; index < rim.size(); ++index) {
        const HalfEdge inward = addSide(tail(rim[(index + 1) % 3]), label(triangle));
        const HalfEdge outward = addSide(middle, label(triangle));
        chain(rim[index], inward);
        chain(inward, outward);
        chain(outward, rim[index]);
    }
    for (std::size_t index = 0; index < rim.size(); ++index)
        pair(next(rim[index]), previous(rim[(index + 1) % 3]));
}

} // namespace waywright::exports
