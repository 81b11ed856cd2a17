#include "legs/corridor_measurer.h"

namespace waywright::detail {
namespace {

/// The most triangles that are added beyond each end of the path.
constexpr std::size_t maxOverhang = 6;

/// Returns the side of a channel's triangle that is neither of its gates.
Edge sideBetween(Edge entry, Edge exit) {
    return edgeAt(triangleOf(entry), 3 - sideOf(entry) - sideOf(exit));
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

    // Passes a triangle. `near` gives the point of the path that decides whether it is narrow.
    const auto pass = [&](Edge entry, Edge exit, auto near, std::span<const Stray> strays) {
        const Edge side = sideBetween(entry, exit);
        // A short side has walls at both ends, and leads to no room worth steering in.
        if (mesh.isOpen(side) && (!strays.empty() || mesh.squaredWidth(side) > 4 * margin_ * margin_))
            if (const Vec2 point = near(side); !strays.empty() || isNarrow(side, point))
                if (!widen(side, side == previousEdge(entry), point, strays))
                    return false;
        const Segment gate = mesh.segment(exit);
        addSection(gate.a, gate.b);
        return mesh.isOpen(side) || strays.empty();
    };

    // The channel overhangs each end of the path, until there is room around that end.
    Edge firstExit = edgeAt(triangleOf(links_[0].entry), 0);
    if (links_.size() > 1)
        firstExit = mesh.twin(links_[1].entry);
    else
        for (const Edge edge : edgesOf(triangleOf(firstExit)))
            if (const Segment side = mesh.segment(edge);
                cross(goal - start, side.a - start) <= 0 && cross(goal - start, side.b - start) > 0)
                firstExit = edge;
    std::array<Edge, maxOverhang + 1> behind{links_[0].entry = onward(firstExit, start, backward)};
    std::size_t count = 0;
    for (; count < maxOverhang && mesh.isOpen(behind[count]) && isNarrow(behind[count], start); ++count)
        behind[count + 1] = onward(mesh.twin(behind[count]), start, backward);
    const Segment firstGate = mesh.segment(behind[count]);
    addSection(firstGate.b, firstGate.a);
    for (; count > 0; --count)
        pass(behind[count], mesh.twin(behind[count - 1]), [&](Edge) { return start; }, {});

    const auto lastLink = static_cast<std::uint32_t>(links_.size() - 1);
    Edge exit = lastLink == 0 ? firstExit : onward(links_.back().entry, goal, forward);
    auto stray = strays_.begin();
    for (std::uint32_t link = 0; link <= lastLink; ++link) {
        const auto firstStray = stray;
        while (stray != strays_.end() && stray->link == link)
            ++stray;
        const auto near = [&](Edge side) {
            return link == 0 && isNarrow(side, start)         ? start
                   : link == lastLink && isNarrow(side, goal) ? goal
                                                              : middleOf(link);
        };
        if (!pass(links_[link].entry, link == lastLink ? exit : mesh.twin(links_[link + 1].entry), near,
                  {firstStray, stray}))
            return false;
    }

    for (; count < maxOverhang && mesh.isOpen(exit) && isNarrow(exit, goal); ++count) {
        const Edge entry = mesh.twin(exit);
        exit = onward(entry, goal, forward);
        pass(entry, exit, [&](Edge) { return goal; }, {});
    }
    return true;
}

/// Lists the triangles that the path crosses, less those that it leaves the way it came. Returns false if there are any
/// of those.
bool CorridorMeasurer::listLinks() {
    const std::span stretches = lineWalker_.stretches();
    bool isDirect = true;
    links_.assign(1, {edgeAt(stretches.front().triangle, 0), 0});
    for (std::uint32_t index = 1; index < stretches.size(); ++index) {
        const Edge entry = stretches[index].entry;
        if (entry == none)
            continue;
        if (links_.size() > 1 && entry == mesh_->twin(links_.back().entry)) {
            links_.pop_back();
            isDirect = false;
        } else {
            links_.push_back({entry, index});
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
    std::ranges::sort(strays_, {}, &Stray::link);
}

/// Returns the side by which a line leaves the triangle.
Edge CorridorMeasurer::onward(Edge entry, Vec2 from, Vec2 heading) const {
    return cross(heading, mesh_->vertices[mesh_->apex(entry)] - from) > 0 ? nextEdge(entry) : previousEdge(entry);
}

bool CorridorMeasurer::isNarrow(Edge side, Vec2 point) const {
    return squaredDistance(mesh_->segment(side), point) < margin_ * margin_;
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

/// Adds the sections that fan out from the opposite corner through this side. Returns false if they miss a stray.
bool CorridorMeasurer::widen(Edge side, bool onRight, Vec2 near, std::span<const Stray> strays) {
    const Segment line = mesh_->segment(side);
    const Vec2 pivot = mesh_->vertices[mesh_->apex(side)];
    const double width = distance(line.a, line.b);
    const double height = orient(line.a, line.b, pivot);
    if (height <= 1000 * mesh_->tolerance * width)
        return strays.empty();
    double least = orient(line.a, line.b, near);
    for (const Stray& stray : strays)
        least = std::min(least, orient(line.a, line.b, stray.at));
    const Vec2 first = onRight ? line.b : line.a;
    const Vec2 last = onRight ? line.a : line.b;
    beam_.begin(*mesh_, {pivot, first - pivot}, {pivot, last - pivot}, onRight,
                1 + std::max(2 * margin_ * width - least, 0.0) / height);
    beam_.castThrough(side, 0, 1);

    std::vector<Vec2>& rim = onRight ? *right_ : *left_;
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

void CorridorMeasurer::addSection(Vec2 left, Vec2 right) {
    left_->push_back(left);
    right_->push_back(right);
}

} // namespace waywright::detail
