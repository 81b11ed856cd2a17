#include "tra/string_puller.h"

#include <cassert>

namespace waywright::detail {
namespace {

// An arc becomes chords of 0.265 radians, which sag by 0.88% of the radius. A right angle takes six.
constexpr double chordCosine = 0.9650925008813303;
constexpr double chordSine = 0.2619092681495244;
constexpr double chordLength = 0.264225279330611;

bool isInCircumcircle(const std::array<Vec2, 3>& corners, Vec2 p) {
    const Vec2 a = corners[0] - p;
    const Vec2 b = corners[1] - p;
    const Vec2 c = corners[2] - p;
    return squaredLength(a) * cross(b, c) + squaredLength(b) * cross(c, a) + squaredLength(c) * cross(a, b) > 0;
}

} // namespace

double StringPuller::pull(const TriMesh& mesh, MeshPoint from, MeshPoint to, std::span<const Edge> channel,
                          double radius) {
    listCorners(mesh, from, to, channel, {});
    Funnel funnel = tree_.begin(from.at, none, mesh.tolerance);
    for (std::uint32_t corner = 0; corner < cornerCount_; ++corner)
        tree_.advanceUnmeasured(funnel, pulleys_[corner].sideSign < 0, pulleys_[corner].at, corner);
    for (std::uint32_t bend = tree_.lastBendToward(funnel, to.at); bend != 0; bend = tree_[bend].parent)
        ahead_.push_back(tree_[bend].tag);
    return pullTaut(from, to, radius);
}

double StringPuller::pull(const TriMesh& mesh, MeshPoint from, MeshPoint to, std::span<const Edge> channel,
                          double radius, std::span<const VertexId> bends) {
    listCorners(mesh, from, to, channel, bends);
    return pullTaut(from, to, radius);
}

/// Lists the channel's corners and the two ends as pulleys. Puts the goal and these bends in `ahead_`.
void StringPuller::listCorners(const TriMesh& mesh, MeshPoint from, MeshPoint to, std::span<const Edge> channel,
                               std::span<const VertexId> bends) {
    mesh_ = &mesh;
    channel_ = channel;
    cornerCount_ = channel.empty() ? 0 : static_cast<std::uint32_t>(channel.size()) + 1;
    pulleyCount_ = cornerCount_ + 2;
    if (pulleys_.size() < pulleyCount_)
        pulleys_.resize(2 * std::size_t{pulleyCount_});
    Pulley* const pulleys = pulleys_.data();
    pulleys[cornerCount_] = {from.at, 0, none, 0, 0};
    pulleys[cornerCount_ + 1] = {to.at, 0, none, cornerCount_, cornerCount_};
    ahead_.assign(bends.size() + 1, cornerCount_ + 1);
    if (channel.empty())
        return;

    VertexId left = mesh.tail(channel.front());
    std::array<std::uint32_t, 2> tips{0, 1};
    pulleys[0] = {mesh.vertices[left], 1, none, 1, none};
    std::size_t unmatched = bends.size();
    for (std::uint32_t index = 1; index < cornerCount_; ++index) {
        // Each gate brings one new corner. Its side is unpredictable, so nothing here branches on it.
        const std::array ends{mesh.tail(channel[index - 1]), mesh.head(channel[index - 1])};
        const std::size_t side = ends[0] == std::exchange(left, ends[0]) ? 1 : 0;
        pulleys[tips[side]].clearUntil = index;
        pulleys[index] = {mesh.vertices[ends[side]], std::array{1.0, -1.0}[side], tips[1 - side], index + 1, none};
        tips[side] = index;
        for (; unmatched > 0 && (bends[unmatched - 1] == ends[0] || bends[unmatched - 1] == ends[1]); --unmatched)
            ahead_[unmatched] = tips[bends[unmatched - 1] == ends[0] ? 0 : 1];
    }
    assert(unmatched == 0);
}

double StringPuller::pullTaut(MeshPoint from, MeshPoint to, double radius) {
    radius_ = radius;
    survey(nearStart_, from, pulleys_[ahead_.back()].at - from.at, false);
    survey(nearGoal_, to, to.at - (ahead_.size() > 1 ? pulleys_[ahead_[1]].at : from.at), true);
    tighten();
    return drawPath();
}

void StringPuller::survey(Surround& surround, MeshPoint end, Vec2 heading, bool atGoal) const {
    const TriMesh& mesh = *mesh_;
    surround.end = end.at;
    surround.heading = heading;
    surround.corners.clear();
    surround.sides.clear();
    std::uint32_t gate = 0;
    for (Edge entry = none;; ++gate) {
        const Edge exit = gate == channel_.size() ? none
                          : atGoal                ? mesh.twin(channel_[channel_.size() - 1 - gate])
                                                  : channel_[gate];
        for (const Edge edge : edgesOf(entry == none ? end.triangle : triangleOf(entry))) {
            if (edge != entry && edge != exit && mesh.isOpen(edge))
                surround.sides.push_back(edge);
            if ((entry == none || edge == entry) && (exit == none || edge == exit))
                surround.corners.push_back(mesh.vertices[mesh.apex(edge)]);
        }
        if (exit == none || !isInCircumcircle(mesh.cornersOf(mesh.across(exit)), end.at))
            break;
        entry = mesh.twin(exit);
    }
    surround.gatesInside = gate;
    const std::uint32_t inside = std::min(gate + 2, cornerCount_);
    Pulley& pattern = surround.pattern;
    pattern.clearFrom = atGoal ? cornerCount_ - inside : 0;
    pattern.clearUntil = atGoal ? cornerCount_ : inside;
    pattern.facing = atGoal && inside > 0 ? pulleys_[std::min(pattern.clearFrom + 1, cornerCount_ - 1)].facing : none;
}

void StringPuller::tighten() {
    contacts_.assign(1, {cornerCount_, {}});
    // Each change lengthens the string, so the loop ends. The cap only guards against rounding.
    for (std::size_t changesLeft = 8 * std::size_t{pulleyCount_} + 128; !ahead_.empty();) {
        const Contact last = contacts_.back();
        const Pulley& from = pulleys_[last.pulley];
        const Pulley& to = pulleys_[ahead_.back()];
        const Vec2 span = to.at - from.at;
        const double shift = (to.sideSign - from.sideSign) * radius_;
        const double squaredRun = squaredLength(span) - shift * shift;
        const Vec2 heading = squaredRun > 0
                                 ? (span * std::sqrt(squaredRun) + perpendicular(span) * shift) / squaredLength(span)
                                 : normalized(perpendicular(span) * shift);
        if (changesLeft > 0) {
            const bool isSlack = from.sideSign * cross(last.heading, heading) > 0 && dot(last.heading, heading) > -0.2;
            if (isSlack) {
                --changesLeft;
                contacts_.pop_back();
                continue;
            }
            if (const std::uint32_t cut = deepestCut(last.pulley, ahead_.back(), heading); cut != none) {
                --changesLeft;
                ahead_.push_back(cut);
                continue;
            }
        }
        contacts_.push_back({ahead_.back(), heading});
        ahead_.pop_back();
    }
}

std::uint32_t StringPuller::deepestCut(std::uint32_t from, std::uint32_t to, Vec2 heading) {
    const Pulley& first = pulleys_[from];
    const Pulley& last = pulleys_[to];
    const Swath swath{touchPoint(first, heading), heading, dot(last.at - first.at, heading), 1.001 * radius_};
    std::uint32_t deepest = none;
    double least = radius_ - mesh_->tolerance;
    const auto test = [&](std::uint32_t index) {
        const Vec2 offset = pulleys_[index].at - swath.origin;
        const double clearance = pulleys_[index].sideSign * cross(offset, heading);
        // A corner far over on the wrong side belongs to the other arm of a hairpin.
        if (clearance < least && clearance > -2 * radius_ && dot(offset, heading) > 0 &&
            dot(offset, heading) < swath.run) {
            least = clearance;
            deepest = index;
        }
    };
    const std::uint32_t until = std::min(last.clearUntil, cornerCount_);
    for (std::uint32_t index = first.clearFrom; index < until; ++index)
        test(index);
    if (first.facing != none)
        test(first.facing);

    const bool isNearStart = first.clearFrom <= nearStart_.gatesInside + 2;
    const bool isNearGoal = until + nearGoal_.gatesInside >= cornerCount_;
    if (!isNearStart && !isNearGoal)
        return deepest;
    Cut cut{swath, least, deepest};
    for (const Surround* surround : {isNearStart ? &nearStart_ : nullptr, isNearGoal ? &nearGoal_ : nullptr})
        if (surround) {
            for (const Vec2 corner : surround->corners)
                offerOutside(*surround, corner, cut);
            for (const Edge side : surround->sides)
                searchOutside(*surround, side, std::max(from, to) > cornerCount_ + 1, cut);
        }
    return cut.pulley;
}

void StringPuller::offerOutside(const Surround& surround, Vec2 corner, Cut& cut) {
    const Vec2 local = cut.swath.local(corner);
    const double sideSign = cross(surround.heading, corner - surround.end) < 0 ? 1 : -1;
    if (!cut.swath.holds(local) || -sideSign * local.y >= cut.clearance)
        return;
    cut.clearance = -sideSign * local.y;
    cut.pulley = pulleyCount_++;
    pulleys_.resize(std::max<std::size_t>(pulleys_.size(), pulleyCount_));
    pulleys_[cut.pulley] = surround.pattern;
    pulleys_[cut.pulley].at = corner;
    pulleys_[cut.pulley].sideSign = sideSign;
}

/// A segment that starts or ends outside the channel may come near a corner without passing the sides before it.
void StringPuller::searchOutside(const Surround& surround, Edge side, bool isOutside, Cut& cut) {
    const Segment line = mesh_->segment(side);
    if (!isOutside && !cut.swath.passes(cut.swath.local(line.a), cut.swath.local(line.b)))
        return;
    const Edge entry = mesh_->twin(side);
    const Vec2 apex = mesh_->vertices[mesh_->apex(entry)];
    if (!isInCircumcircle({line.b, line.a, apex}, surround.end))
        return;
    offerOutside(surround, apex, cut);
    for (const Edge next : {nextEdge(entry), previousEdge(entry)})
        if (mesh_->isOpen(next))
            searchOutside(surround, next, isOutside, cut);
}

/// Turns the contacts into a polyline, and returns its length.
double StringPuller::drawPath() {
    const double least = 100 * mesh_->tolerance;
    double total = 0;
    const auto add = [&](Vec2 point) {
        if (const double step = squaredDistance(path_.back(), point); step > least * least) {
            total += std::sqrt(step);
            path_.push_back(point);
        }
    };
    path_.assign(1, pulleys_[cornerCount_].at);
    for (std::size_t index = 1; index + 1 < contacts_.size(); ++index) {
        const Pulley pulley = pulleys_[contacts_[index].pulley];
        const Vec2 leaving = contacts_[index + 1].heading;
        Vec2 heading = contacts_[index].heading;
        add(touchPoint(pulley, heading));
        for (int chord = 0; radius_ > 0 && chord < 24 && dot(heading, leaving) < chordCosine; ++chord) {
            heading = heading * chordCosine - perpendicular(heading) * (pulley.sideSign * chordSine);
            const Vec2 point = touchPoint(pulley, heading);
            path_.push_back(point);
            total += radius_ * chordLength;
        }
        add(touchPoint(pulley, leaving));
    }
    const Vec2 goal = pulleys_[cornerCount_ + 1].at;
    total += distance(path_.back(), goal);
    if (path_.size() > 1 && squaredDistance(path_.back(), goal) <= least * least)
        path_.pop_back();
    path_.push_back(goal);
    return total;
}

} // namespace waywright::detail
