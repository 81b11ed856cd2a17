#include "legs/corridor_measurer.h"

#include <waywright/base/sort.h>
#include <waywright/navmesh/mesh_ray.h>

namespace waywright::detail {
namespace {

/// The most triangles that are added beyond each end of the path.
constexpr std::size_t maxOverhang = 6;

/// Returns the side by which a line leaves the triangle.
Edge onwardSide(const TriMesh& mesh, Edge entry, Vec2 from, Vec2 heading) {
    return cross(heading, mesh.vertices[mesh.apex(entry)] - from) > 0 ? nextEdge(entry) : previousEdge(entry);
}

/// Returns the side by which a line leaves the triangle in which it starts.
Edge firstSide(const TriMesh& mesh, TriangleId triangle, Vec2 from, Vec2 heading) {
    const auto [a, b, c] = mesh.cornersOf(triangle);
    const Edge exit =
        exitOfLine(triangle, {cross(heading, a - from), cross(heading, b - from), cross(heading, c - from)});
    return exit == none ? edgeAt(triangle, 0) : exit;
}

} // namespace

void CorridorMeasurer::measure(const TriMesh& mesh, std::span<const Vec2> points, TriangleId first, TriangleId last,
                               Size size, std::vector<Vec2>& left, std::vector<Vec2>& right) {
    left.clear();
    right.clear();
    if (!lineWalker_.followPath(mesh, first, points, last))
        return;
    mesh_ = &mesh;
    points_ = points;
    margin_ = size.margin;
    left_ = &left;
    right_ = &right;
    if (size.width == infinity && followChannel())
        return;
    left.clear();
    right.clear();
    band_.build(mesh, points, lineWalker_.stretches(), size.width == infinity ? 4 * margin_ : size.width, left, right);
}

/// Returns false if the path strays too far from the channel, as it may to reach a road.
bool CorridorMeasurer::followChannel() {
    const TriMesh& mesh = *mesh_;
    strays_.clear();
    if (!listLinks())
        listStrays();
    const Vec2 start = points_.front();
    const Vec2 goal = points_.back();
    const Vec2 backward = start - points_[std::min<std::size_t>(1, points_.size() - 1)];
    const Vec2 forward = goal - points_[std::max<std::size_t>(2, points_.size()) - 2];
    const auto lastLink = static_cast<std::uint32_t>(links_.size() - 1);
    if (lastLink == 0)
        links_[0].exit = firstSide(mesh, triangleOf(links_[0].entry), start, goal - start);
    else
        links_.back().exit = onwardSide(mesh, links_.back().entry, goal, forward);
    links_[0].entry = onwardSide(mesh, links_[0].exit, start, backward);

    // The channel overhangs each end of the path, until there is room around that end.
    std::array<Link, maxOverhang> behind;
    std::size_t count = 0;
    Edge entry = links_[0].entry;
    for (; count < maxOverhang && mesh.isOpen(entry) && isNear(entry, start); ++count) {
        const Edge exit = mesh.twin(entry);
        behind[count] = {entry = onwardSide(mesh, exit, start, backward), exit};
    }
    const Segment firstGate = mesh.segment(entry);
    left_->push_back(firstGate.b);
    right_->push_back(firstGate.a);
    for (; count > 0; --count)
        passEnd(behind[count - 1], start);

    auto stray = strays_.begin();
    for (std::uint32_t index = 0; index <= lastLink; ++index) {
        const Link link = links_[index];
        const Edge side = link.side();
        if (stray != strays_.end() && stray->link == index) [[unlikely]] {
            const auto first = std::exchange(
                stray, std::find_if(stray, strays_.end(), [&](const Stray& other) { return other.link != index; }));
            if (!widen(link, middleOf(index), {first, stray}))
                return false;
        } else if (isWideOpen(side)) {
            if (index == 0 && isNear(side, start))
                widen(link, start, {});
            else if (index == lastLink && isNear(side, goal))
                widen(link, goal, {});
            else if (const Vec2 middle = middleOf(index); isNear(side, middle))
                widen(link, middle, {});
        }
        addGate(link.exit);
    }

    for (Edge exit = links_.back().exit; count < maxOverhang && mesh.isOpen(exit) && isNear(exit, goal); ++count) {
        entry = mesh.twin(exit);
        exit = onwardSide(mesh, entry, goal, forward);
        passEnd({entry, exit}, goal);
    }
    return true;
}

void CorridorMeasurer::passEnd(const Link& link, Vec2 end) {
    if (isWideOpen(link.side()) && isNear(link.side(), end))
        widen(link, end, {});
    addGate(link.exit);
}

/// Lists the triangles that the path crosses, less those that it leaves the way it came. Returns false if there are any
/// of those.
bool CorridorMeasurer::listLinks() {
    const std::span stretches = lineWalker_.stretches();
    bool isDirect = true;
    links_.assign(1, {edgeAt(stretches.front().triangle, 0), none, 0});
    for (std::uint32_t index = 1; index < stretches.size(); ++index) {
        const Edge entry = stretches[index].entry;
        if (entry == none)
            continue;
        const Edge exit = mesh_->twin(entry);
        if (exit == links_.back().entry && links_.size() > 1) {
            links_.pop_back();
            isDirect = false;
        } else {
            links_.back().exit = exit;
            links_.push_back({entry, none, index});
        }
    }
    return isDirect;
}

void CorridorMeasurer::listStrays() {
    outside_.clear();
    std::uint32_t link = 0;
    for (const LineWalker::Stretch& stretch : lineWalker_.stretches()) {
        if (stretch.entry == none) {
            if (!outside_.empty())
                strays_.push_back({link, points_[stretch.segment]});
        } else if (!outside_.empty() && stretch.entry == mesh_->twin(outside_.back())) {
            outside_.pop_back();
        } else if (outside_.empty() && link + 1 < links_.size() && stretch.entry == links_[link + 1].entry) {
            ++link;
        } else if (outside_.empty() && link > 0 && stretch.entry == mesh_->twin(links_[link].entry)) {
            --link;
        } else {
            outside_.push_back(stretch.entry);
        }
    }
    sortBy(strays_, &Stray::link);
}

/// A short side has walls at both ends, and leads to no room worth steering in.
inline bool CorridorMeasurer::isWideOpen(Edge side) const {
    return mesh_->isOpen(side) && mesh_->squaredWidth(side) > 4 * margin_ * margin_;
}

inline bool CorridorMeasurer::isNear(Edge side, Vec2 point) const {
    const Segment line = mesh_->segment(side);
    const double height = orient(line.a, line.b, point);
    return height * height < margin_ * margin_ * squaredDistance(line.a, line.b) &&
           squaredDistance(line, point) < margin_ * margin_;
}

/// Returns a point about halfway along the path's part in this triangle.
Vec2 CorridorMeasurer::middleOf(std::uint32_t link) const {
    const std::span stretches = lineWalker_.stretches();
    const std::size_t end = link + 1 < links_.size() ? links_[link + 1].stretch : stretches.size();
    const LineWalker::Stretch& stretch = stretches[(links_[link].stretch + end) / 2];
    const Vec2 from = points_[stretch.segment];
    if (stretch.end == 0)
        return from;
    const Vec2 step = points_[stretch.segment + 1] - from;
    return from + step * ((stretch.start + stretch.end) / (2 * length(step)));
}

/// Adds the sections that fan out from the opposite corner through the triangle's side. Returns false if they miss a
/// stray.
bool CorridorMeasurer::widen(const Link& link, Vec2 near, std::span<const Stray> strays) {
    const Edge side = link.side();
    const bool onRight = link.exit == nextEdge(link.entry);
    const Segment line = mesh_->segment(side);
    const Vec2 pivot = mesh_->vertices[mesh_->apex(side)];
    const double width = distance(line.a, line.b);
    const double height = orient(line.a, line.b, pivot);
    if (height <= 1000 * mesh_->tolerance * width)
        return strays.empty();
    std::vector<Vec2>& rim = onRight ? *right_ : *left_;
    // Usually the next triangle is in full sight, and is room enough.
    if (strays.empty()) {
        const Edge entry = mesh_->twin(side);
        const Vec2 apex = mesh_->vertices[mesh_->apex(entry)];
        const auto isNarrow = [&](Edge edge) { return mesh_->isOpen(edge) && isNear(edge, near); };
        if (orient(pivot, line.a, apex) > 0 && orient(pivot, line.b, apex) < 0 && !isNarrow(nextEdge(entry)) &&
            !isNarrow(previousEdge(entry))) {
            rim.push_back(apex);
            (onRight ? left_ : right_)->push_back(pivot);
            return true;
        }
    }
    double least = orient(line.a, line.b, near);
    for (const Stray& stray : strays)
        least = std::min(least, orient(line.a, line.b, stray.at));
    const Vec2 first = onRight ? line.b : line.a;
    const Vec2 last = onRight ? line.a : line.b;
    beam_.begin(*mesh_, {pivot, first - pivot}, {pivot, last - pivot}, onRight,
                1 + std::max(2 * margin_ * width - least, 0.0) / height);
    beam_.castThrough(side, 0, 1);

    const std::size_t before = rim.size();
    const double squaredSlack = 64 * mesh_->tolerance * mesh_->tolerance;
    for (const Beam::Piece& piece : beam_.finish())
        for (const Vec2 end : {beam_.endOf(piece, piece.first), beam_.endOf(piece, piece.last)})
            if (squaredDistance(end, rim.back()) > squaredSlack)
                rim.push_back(end);
    if (rim.size() > before && squaredDistance(last, rim.back()) <= squaredSlack)
        rim.pop_back();
    (onRight ? left_ : right_)->resize(rim.size(), pivot);

    // A segment between two points that the pivot sees is in its sight all along.
    const double sign = onRight ? -1 : 1;
    return std::ranges::all_of(strays, [&](const Stray& stray) {
        for (std::size_t index = before; index <= rim.size(); ++index) {
            const Vec2 a = rim[index - 1];
            const Vec2 b = index < rim.size() ? rim[index] : last;
            if (sign * orient(pivot, a, stray.at) >= 0 && sign * orient(b, pivot, stray.at) >= 0 &&
                sign * orient(a, b, stray.at) > 0)
                return true;
        }
        return false;
    });
}

inline void CorridorMeasurer::addGate(Edge exit) {
    left_->push_back(mesh_->vertices[mesh_->tail(exit)]);
    right_->push_back(mesh_->vertices[mesh_->head(exit)]);
}

} // namespace waywright::detail
