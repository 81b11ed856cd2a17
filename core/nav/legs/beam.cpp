#include "legs/beam.h"

#include <waywright/base/sort.h>

namespace waywright::detail {

void Beam::begin(const TriMesh& mesh, const Ray& first, const Ray& last, bool onRight, double reach) {
    mesh_ = &mesh;
    first_ = first;
    last_ = last;
    sign_ = onRight ? -1 : 1;
    reach_ = reach;
    pieces_.clear();
}

void Beam::castThrough(Edge exit, double first, double last) {
    for (expand({first, last, exit}); !waiting_.empty();) {
        const Piece range = waiting_.back();
        waiting_.pop_back();
        range.wall == none ? add(range) : expand(range);
    }
}

void Beam::castFrom(TriangleId triangle, double first, double last) {
    std::array<Piece, 3> ranges;
    for (const Edge edge : edgesOf(triangle)) {
        // A ray leaves by the side that has its tail on the ray's left and its head on the right.
        Piece range{first, last, edge};
        const Segment side = mesh_->segment(edge);
        for (const auto& [corner, sign] : {std::pair(side.a, -sign_), std::pair(side.b, sign_)}) {
            const double atFirst = sign * aheadOf(first_, corner);
            const double atLast = sign * aheadOf(last_, corner);
            if (atFirst < 0)
                range.first = std::max(range.first, atLast <= 0 ? 1 : atFirst / (atFirst - atLast));
            else if (atLast < 0)
                range.last = std::min(range.last, atFirst / (atFirst - atLast));
        }
        ranges[sideOf(edge)] = range;
    }
    sortBy(ranges, &Piece::first);
    for (const Piece& range : ranges)
        if (range.last - range.first > leastShare)
            castThrough(range.wall, range.first, range.last);
}

/// Takes the range over its edge, and on through each triangle that it does not split in.
void Beam::expand(Piece range) {
    const TriMesh& mesh = *mesh_;
    const Segment rim{first_.at(reach_), last_.at(reach_)};
    for (;;) {
        const Segment side = mesh.segment(range.wall);
        const double shortAtFirst = orient(side.a, side.b, rim.at(range.first));
        const double shortAtLast = orient(side.a, side.b, rim.at(range.last));
        if (shortAtFirst >= 0 && shortAtLast >= 0)
            return add({range.first, range.last, none, reach_});
        if (mesh.mayHaveThinWalls())
            stopAtCorner(range.first, sign_ > 0 ? side.a : side.b);
        if (shortAtFirst > 0 || shortAtLast > 0) {
            const double cut = range.first + (range.last - range.first) * shortAtFirst / (shortAtFirst - shortAtLast);
            if (shortAtFirst > 0)
                add({std::exchange(range.first, cut), cut, none, reach_});
            else
                waiting_.push_back({cut, std::exchange(range.last, cut), none, reach_});
        }
        if (!mesh.isOpen(range.wall))
            return add(range);

        const Edge entry = mesh.twin(range.wall);
        const Edge earlier = sign_ > 0 ? nextEdge(entry) : previousEdge(entry);
        const Edge later = sign_ > 0 ? previousEdge(entry) : nextEdge(entry);
        const Vec2 apex = mesh.vertices[mesh.apex(entry)];
        const double pastFirst = aheadOf(rayAt(range.first), apex);
        const double pastLast = aheadOf(rayAt(range.last), apex);
        if (pastFirst < 0 || pastLast > 0 || pastFirst == pastLast) {
            range.wall = pastFirst < 0 ? later : earlier;
            continue;
        }
        const double split = range.first + (range.last - range.first) * pastFirst / (pastFirst - pastLast);
        if (range.last - split > leastShare)
            waiting_.push_back({split, range.last, later});
        if (split - range.first <= leastShare)
            return;
        range = {range.first, split, earlier};
    }
}

/// Ends one ray at a corner if it passes through it, since a wall of no thickness may run on along that ray.
void Beam::stopAtCorner(double share, Vec2 corner) {
    const Ray ray = rayAt(share);
    const double depth = dot(corner - ray.from, ray.along) / squaredLength(ray.along);
    if (depth < reach_ && distance(ray.at(depth), corner) <= 1000 * mesh_->tolerance)
        add({share, share, none, std::max(depth, 0.0)});
}

void Beam::add(const Piece& piece) {
    const double done = pieces_.empty() ? 0 : pieces_.back().last;
    if (piece.first - done > 16 * leastShare)
        pieces_.push_back({done, piece.first});
    if (!pieces_.empty() && pieces_.back().wall == piece.wall && pieces_.back().depth == piece.depth)
        pieces_.back().last = piece.last;
    else
        pieces_.push_back(piece);
}

std::span<const Beam::Piece> Beam::finish() {
    if (const double done = pieces_.empty() ? 0 : pieces_.back().last; 1 - done > 16 * leastShare)
        pieces_.push_back({done, 1});
    pieces_.back().last = 1;
    return pieces_;
}

Vec2 Beam::endOf(const Piece& piece, double share) const {
    const Ray ray = rayAt(share);
    if (piece.wall == none)
        return ray.at(piece.depth);
    const Segment wall = mesh_->segment(piece.wall);
    const double tail = cross(wall.a - ray.from, ray.along);
    const double head = cross(ray.along, wall.b - ray.from);
    return tail <= 0 ? wall.a : head <= 0 ? wall.b : wall.at(tail / (tail + head));
}

} // namespace waywright::detail
