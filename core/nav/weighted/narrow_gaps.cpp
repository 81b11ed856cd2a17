#include "weighted/narrow_gaps.h"

#include <waywright/geometry/polygon.h>

#include <cassert>

namespace waywright::detail {
namespace {

double offsetFrom(const Segment& line, Vec2 point) {
    return orient(line.a, line.b, point) / distance(line.a, line.b);
}

/// Returns the length of the segment that lies within `margin` of the triangle, or a negative number if none does.
double lengthInside(const Segment& segment, const std::array<Vec2, 3>& corners, double margin) {
    double first = 0;
    double last = 1;
    for (std::size_t side = 0; side < 3; ++side) {
        const double a = offsetFrom(edgeOf(corners, side), segment.a) + margin;
        const double b = offsetFrom(edgeOf(corners, side), segment.b) + margin;
        if (a < 0 && b < 0)
            return -1;
        if (a < 0)
            first = std::max(first, a / (a - b));
        else if (b < 0)
            last = std::min(last, a / (a - b));
    }
    return (last - first) * distance(segment.a, segment.b);
}

} // namespace

void NarrowGaps::begin(const BakedSurface& baked, double radius) {
    assert(baked.terrainMesh);
    baked_ = &baked;
    walls_ = baked.mesh.get();
    terrain_ = baked.terrainMesh.get();
    squaredWidth_ = walls_->squaredWidthFor(radius);
    barriers_.clear();
    found_.reset(terrain_->triangles.size());
}

std::span<const Segment> NarrowGaps::barriersIn(TriangleId triangle) {
    if (!found_.has(triangle)) {
        const auto first = static_cast<std::uint32_t>(barriers_.size());
        const std::array<Vec2, 3> corners = terrain_->cornersOf(triangle);
        flood_.begin(walls_->triangles.size());
        if (const MeshPoint centroid = inWallMesh(*baked_, {terrain_->centroidOf(triangle), triangle}, lineWalker_))
            flood_.add(centroid.triangle);
        while (!flood_.done())
            for (const Edge edge : edgesOf(flood_.take())) {
                if (!walls_->isOpen(edge) ||
                    lengthInside(walls_->segment(edge), corners, walls_->tolerance) < 1e4 * walls_->tolerance)
                    continue;
                flood_.add(walls_->across(edge));
                if (edge < walls_->twin(edge) && walls_->squaredWidth(edge) < squaredWidth_)
                    barriers_.push_back(walls_->segment(edge));
            }
        found_.set(triangle, {first, static_cast<std::uint32_t>(barriers_.size()) - first});
    }
    const auto [first, count] = found_.get(triangle, {});
    return std::span(barriers_).subspan(first, count);
}

std::optional<Segment> NarrowGaps::inReach(TriangleId triangle, Vec2 from, Segment segment) {
    const double margin = 16 * walls_->tolerance;
    for (const Segment& barrier : barriersIn(triangle)) {
        const double sideSign = offsetFrom(barrier, from) > 0 ? 1 : -1;
        const double a = sideSign * offsetFrom(barrier, segment.a);
        const double b = sideSign * offsetFrom(barrier, segment.b);
        if (std::max(a, b) <= margin)
            return std::nullopt;
        if (std::min(a, b) < -margin)
            (a < b ? segment.a : segment.b) = segment.at(a / (a - b));
    }
    return segment;
}

bool startsAtWall(const TriMesh& mesh, Edge edge) {
    for (Edge spoke = edge; mesh.isOpen(spoke);)
        if (spoke = nextEdge(mesh.twin(spoke)); spoke == edge)
            return false;
    return true;
}

} // namespace waywright::detail
