#include "tra/string_puller.h"

namespace waywright::detail {
namespace {

// An arc becomes chords of 0.19 radians, which sag by 0.45% of the radius.
constexpr double chordCosine = 0.98200423511727;
constexpr double chordSine = 0.18885889497650;

bool isInCircumcircle(const std::array<Vec2, 3>& corners, Vec2 p) {
    const Vec2 a = corners[0] - p;
    const Vec2 b = corners[1] - p;
    const Vec2 c = corners[2] - p;
    return squaredLength(a) * cross(b, c) + squaredLength(b) * cross(c, a) + squaredLength(c) * cross(a, b) > 0;
}

} // namespace

double StringPuller::pull(const TriMesh& mesh, MeshPoint from, MeshPoint to, std::span<const Edge> channel,
                          double radius) {
    mesh_ = &mesh;
    channel_ = channel;
    radius_ = radius;
    listCorners(from, to);
    const Vec2 firstHeading = pulleys_[ahead_.back()].at - from.at;
    const Vec2 lastHeading = to.at - (ahead_.size() > 1 ? pulleys_[ahead_[1]].at : from.at);
    nearStart_ = surround(from, firstHeading, false);
    nearGoal_ = surround(to, lastHeading, true);
    tighten();

    double total = 0;
    for (std::size_t index = 1; index < contacts_.size(); ++index) {
        const auto [before, arriving] = contacts_[index - 1];
        const auto [pulley, heading] = contacts_[index];
        total += dot(pulleys_[pulley].at - pulleys_[before].at, heading);
        if (index > 1)
            total += radius * std::abs(std::atan2(cross(arriving, heading), dot(arriving, heading)));
    }
    return total;
}

/// Lists the channel's corners as pulleys, and leaves the bends of a point's path in `ahead_`, last first.
void StringPuller::listCorners(MeshPoint from, MeshPoint to) {
    pulleys_.clear();
    Funnel funnel = tree_.begin(from.at, none, mesh_->tolerance);
    std::array<VertexId, 2> tips{none, none};
    std::array<std::uint32_t, 2> tipPulleys{none, none};
    const auto reach = [&](bool onRight, VertexId vertex) {
        if (tips[onRight] == vertex)
            return;
        const auto index = static_cast<std::uint32_t>(pulleys_.size());
        if (tipPulleys[onRight] != none)
            pulleys_[tipPulleys[onRight]].clearUntil = index;
        pulleys_.push_back({mesh_->vertices[vertex], onRight ? -1.0 : 1.0, tipPulleys[!onRight], index + 1, none});
        tree_.advance(funnel, onRight, mesh_->vertices[vertex], index);
        tips[onRight] = vertex;
        tipPulleys[onRight] = index;
    };
    for (const Edge exit : channel_) {
        reach(false, mesh_->tail(exit));
        reach(true, mesh_->head(exit));
    }
    cornerCount_ = static_cast<std::uint32_t>(pulleys_.size());
    pulleys_.push_back({from.at, 0, none, 0, 0});
    pulleys_.push_back({to.at, 0, none, cornerCount_, cornerCount_});

    ahead_.assign(1, cornerCount_ + 1);
    for (std::uint32_t bend = tree_.lastBendToward(funnel, to.at); bend != 0; bend = tree_[bend].parent)
        ahead_.push_back(tree_[bend].tag);
}

/// Adds the corners outside the channel that may touch the path near an end. Those can only be corners of triangles
/// whose circumcircles contain that end.
StringPuller::Surround StringPuller::surround(MeshPoint end, Vec2 heading, bool atGoal) {
    Surround found{.first = static_cast<std::uint32_t>(pulleys_.size())};
    const Edge way = channel_.empty() ? none : atGoal ? mesh_->twin(channel_.back()) : channel_.front();
    for (const Edge exit : edgesOf(end.triangle)) {
        if (way == none || exit == way) {
            const Vec2 corner = mesh_->vertices[mesh_->apex(exit)];
            pulleys_.push_back({corner, cross(heading, corner - end.at) < 0 ? 1.0 : -1.0});
        }
        gather(exit, 0, end, heading, atGoal, found);
    }
    found.last = static_cast<std::uint32_t>(pulleys_.size());
    const std::uint32_t inside = std::min(found.gatesInside + 2, cornerCount_);
    for (Pulley& pulley : std::span(pulleys_).subspan(found.first)) {
        pulley.clearFrom = atGoal ? cornerCount_ - inside : 0;
        pulley.clearUntil = atGoal ? cornerCount_ : inside;
        pulley.facing = atGoal && inside > 0 ? pulleys_[std::min(pulley.clearFrom + 1, cornerCount_ - 1)].facing : none;
    }
    return found;
}

/// `gate` counts the channel's gates from this end, and is `none` once the recursion has left the channel.
void StringPuller::gather(Edge exit, std::uint32_t gate, MeshPoint end, Vec2 heading, bool atGoal, Surround& found) {
    if (!mesh_->isOpen(exit) || !isInCircumcircle(mesh_->cornersOf(mesh_->across(exit)), end.at))
        return;
    const Edge entry = mesh_->twin(exit);
    const bool inChannel =
        gate < channel_.size() && (atGoal ? entry == channel_[channel_.size() - 1 - gate] : exit == channel_[gate]);
    if (inChannel)
        found.gatesInside = gate + 1;
    if (!inChannel || gate + 1 == channel_.size()) {
        const Vec2 corner = mesh_->vertices[mesh_->apex(entry)];
        pulleys_.push_back({corner, cross(heading, corner - end.at) < 0 ? 1.0 : -1.0});
    }
    for (const Edge next : {nextEdge(entry), previousEdge(entry)})
        gather(next, inChannel ? gate + 1 : none, end, heading, atGoal, found);
}

void StringPuller::tighten() {
    contacts_.assign(1, {cornerCount_, {}});
    // Each change lengthens the string, so the loop ends. The cap only guards against rounding.
    for (std::size_t changesLeft = 8 * pulleys_.size(); !ahead_.empty();) {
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

std::uint32_t StringPuller::deepestCut(std::uint32_t from, std::uint32_t to, Vec2 heading) const {
    const Pulley& first = pulleys_[from];
    const Pulley& last = pulleys_[to];
    const Vec2 origin = touchPoint(first, heading);
    const double run = dot(last.at - first.at, heading);
    std::uint32_t deepest = none;
    double least = radius_ - mesh_->tolerance;
    // A corner far over on the wrong side belongs to the other arm of a hairpin.
    const auto test = [&](std::uint32_t begin, std::uint32_t end, double farthestOver) {
        for (std::uint32_t index = begin; index < end; ++index) {
            const Vec2 offset = pulleys_[index].at - origin;
            const double clearance = pulleys_[index].sideSign * cross(offset, heading);
            if (clearance < least && clearance > -farthestOver && dot(offset, heading) > 0 &&
                dot(offset, heading) < run) {
                least = clearance;
                deepest = index;
            }
        }
    };
    const std::uint32_t until = std::min(last.clearUntil, cornerCount_);
    test(first.clearFrom, until, 2 * radius_);
    if (first.facing != none)
        test(first.facing, first.facing + 1, 2 * radius_);
    if (first.clearFrom <= nearStart_.gatesInside + 2)
        test(nearStart_.first, nearStart_.last, 1.001 * radius_);
    if (until + nearGoal_.gatesInside >= cornerCount_)
        test(nearGoal_.first, nearGoal_.last, 1.001 * radius_);
    return deepest;
}

void StringPuller::appendPoints(std::vector<Vec2>& points) const {
    const double least = 100 * mesh_->tolerance;
    const auto add = [&](Vec2 point) {
        if (squaredDistance(points.back(), point) > least * least)
            points.push_back(point);
    };
    for (std::size_t index = 1; index + 1 < contacts_.size(); ++index) {
        const Pulley& pulley = pulleys_[contacts_[index].pulley];
        const Vec2 leaving = contacts_[index + 1].heading;
        Vec2 heading = contacts_[index].heading;
        add(touchPoint(pulley, heading));
        for (int chord = 0; chord < 34 && dot(heading, leaving) < chordCosine; ++chord) {
            heading = heading * chordCosine - perpendicular(heading) * (pulley.sideSign * chordSine);
            points.push_back(touchPoint(pulley, heading));
        }
        add(touchPoint(pulley, leaving));
    }
    const Vec2 goal = pulleys_[cornerCount_ + 1].at;
    if (contacts_.size() > 2 && points.size() > 1 && squaredDistance(points.back(), goal) <= least * least)
        points.pop_back();
    points.push_back(goal);
}

} // namespace waywright::detail
