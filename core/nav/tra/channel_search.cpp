#include "tra/channel_search.h"

#include "query/tracer.h"

#include <cassert>

namespace waywright::detail {
namespace {

/// A corridor that contains an end is walked this many triangles at a time, so that a short query never walks all of a
/// long corridor.
constexpr int trianglesPerStep = 12;
constexpr std::uint32_t maxLabelsPerCorridor = 24;

} // namespace

void ChannelSearch::begin(const NavMesh& mesh, MeshPoint from, MeshPoint to, const Rules& rules) {
    mesh_ = &mesh;
    rules_ = rules;
    squaredWidth_ = mesh.squaredWidthFor(rules.radius);
    goal_ = to.at;
    startRoot_ = from.triangle;
    goalRoot_ = to.triangle;
    cappedBound_ = infinity;
    labels_.clear();
    open_.clear();

    Funnel funnel = tree_.begin(from.at, none, mesh.tolerance, rules.insetsGates ? 0 : rules.radius);
    const bool mayConnect = climb();
    if (rules.tracer) [[unlikely]]
        traceClimb();
    if (!mayConnect ||
        std::ranges::any_of(descent_, [&](Edge edge) { return mesh.squaredWidth(edge) < squaredWidth_; }))
        return;
    for (const Edge exit : ascent_) {
        if (!isWideEnough(exit))
            return;
        crossGate(funnel, exit);
    }
    if (startRoot_ == goalRoot_)
        return finish(none, funnel);

    const Triangle& goalRoot = mesh.triangles[goalRoot_];
    goalCorridor_ = goalRoot.level == 2 ? goalRoot.node : none;
    labelsByCorridor_.reset(2 * static_cast<std::size_t>(mesh.corridors.size()));
    for (const Edge exit : edgesOf(startRoot_))
        if (mesh.triangles[startRoot_].links & bitOf(exit))
            leave(none, funnel, exit);
}

/// Moves both ends up their dead-end trees in turn, and stops early if they meet. Returns false if they cannot be
/// connected.
bool ChannelSearch::climb() {
    ascent_.clear();
    descent_.clear();
    const NavMesh& mesh = *mesh_;
    const auto canRise = [&](TriangleId triangle) {
        return mesh.triangles[triangle].level == 1 && mesh.triangles[triangle].links != 0;
    };
    if (startRoot_ != goalRoot_ && (canRise(startRoot_) || canRise(goalRoot_))) {
        climbed_.reset(mesh.triangles.size());
        climbed_.add(startRoot_);
        climbed_.add(goalRoot_);
        // Returns false once it reaches a triangle that the other end has passed.
        const auto rise = [&](TriangleId& top, std::vector<Edge>& gates) {
            if (!canRise(top))
                return true;
            const Edge exit = edgeAt(top, std::countr_zero(mesh.triangles[top].links));
            gates.push_back(exit);
            top = mesh.across(exit);
            return climbed_.add(top);
        };
        const auto sinkTo = [](TriangleId meeting, TriangleId& top, std::vector<Edge>& gates) {
            for (; top != meeting; gates.pop_back())
                top = triangleOf(gates.back());
        };
        TriangleId start = startRoot_;
        TriangleId goal = goalRoot_;
        while (start != goal && (canRise(start) || canRise(goal))) {
            if (!rise(start, ascent_))
                sinkTo(start, goal, descent_);
            else if (!rise(goal, descent_))
                sinkTo(goal, start, ascent_);
        }
        startRoot_ = start;
        goalRoot_ = goal;
    }
    return startRoot_ == goalRoot_ || (mesh_->triangles[startRoot_].level > 1 && mesh_->triangles[goalRoot_].level > 1);
}

bool ChannelSearch::isWideEnough(Edge exit) const {
    if (mesh_->squaredWidth(exit) >= squaredWidth_)
        return true;
    if (rules_.tracer) [[unlikely]]
        rules_.tracer->tooNarrow(exit, "this gap");
    return false;
}

/// Leaves the funnel unmeasured.
inline void ChannelSearch::crossGate(Funnel& funnel, Edge exit) {
    if (rules_.insetsGates && rules_.radius > 0) [[unlikely]]
        return crossInsetGate(funnel, exit);
    const VertexId left = mesh_->tail(exit);
    const VertexId right = mesh_->head(exit);
    if (tree_[funnel.left].tag != left)
        tree_.advanceUnmeasured<false>(funnel, mesh_->vertices[left], left);
    if (tree_[funnel.right].tag != right)
        tree_.advanceUnmeasured<true>(funnel, mesh_->vertices[right], right);
}

void ChannelSearch::crossInsetGate(Funnel& funnel, Edge exit) {
    const Segment gate = mesh_->segment(exit);
    const double inset = std::min(rules_.radius / distance(gate.a, gate.b), 0.5);
    tree_.advanceUnmeasured<false>(funnel, gate.at(inset), none);
    tree_.advanceUnmeasured<true>(funnel, gate.at(1 - inset), none);
}

bool ChannelSearch::next(double limit, int& steps) {
    while (!open_.empty() && open_.top().key < limit) {
        const std::uint32_t label = open_.top().index;
        if (labels_[label].entry != none && steps-- <= 0)
            return false;
        open_.pop();
        if (!std::exchange(labels_[label].isWaiting, false))
            continue;
        if (labels_[label].entry == none) {
            found_ = label;
            if (rules_.tracer) [[unlikely]]
                traceFunnel();
            return true;
        }
        expand(label);
    }
    return false;
}

void ChannelSearch::dropWeight(double limit) {
    rules_.extraHeuristicWeight = 0;
    open_.clear();
    for (std::uint32_t label = 0; label < labels_.size(); ++label)
        if (labels_[label].bound < limit && labels_[label].isWaiting)
            open_.push(labels_[label].bound, label);
}

double ChannelSearch::lowerBound() const {
    assert(rules_.extraHeuristicWeight == 0);
    return open_.empty() ? cappedBound_ : std::min(cappedBound_, open_.top().key);
}

void ChannelSearch::expand(std::uint32_t label) {
    const Funnel funnel = labels_[label].funnel;
    const Edge entry = labels_[label].entry;
    const Triangle& triangle = mesh_->triangles[triangleOf(entry)];
    if (rules_.tracer) [[unlikely]]
        rules_.tracer->expanded(entry, tree_, funnel, labels_[label].bound);
    if (triangleOf(entry) == goalRoot_)
        return finish(label, funnel);
    if (triangle.level == 2)
        return walk(label, funnel, mesh_->onward(entry));
    if (!rules_.dropDominated &&
        ++labelsByCorridor_.at(mesh_->junctions[triangle.node][sideOf(entry)], 0) > maxLabelsPerCorridor) {
        cappedBound_ = std::min(cappedBound_, labels_[label].bound);
        return;
    }
    leave(label, funnel, nextEdge(entry));
    leave(label, funnel, previousEdge(entry));
}

void ChannelSearch::leave(std::uint32_t label, Funnel funnel, Edge exit) {
    const Triangle& triangle = mesh_->triangles[triangleOf(exit)];
    if (triangle.level == 2)
        return walk(label, funnel, exit);
    const DirectedCorridor directed = mesh_->junctions[triangle.node][sideOf(exit)];
    if (directed / 2 == goalCorridor_)
        return walk(label, funnel, exit);
    const Corridor& corridor = mesh_->corridors[directed / 2];
    if (corridor.squaredChoke < squaredWidth_) {
        if (rules_.tracer) [[unlikely]]
            rules_.tracer->tooNarrow(corridor.chokeEdge, "the choke of this corridor");
        return;
    }
    const std::uint32_t bendsBefore = tree_.size();
    crossGate(funnel, exit);
    tree_.measure(funnel);
    const Distances entered = distancesOf(funnel);
    if (!rules_.dropDominated || !isDominatedOnEntry(directed, entered)) {
        if (!rules_.insetsGates)
            passWallCorners(funnel, corridor.runs[directed % 2]);
        for (Edge gate = exit; rules_.insetsGates && mesh_->triangles[mesh_->across(gate)].level == 2;)
            crossGate(funnel, gate = mesh_->onward(mesh_->twin(gate)));
        tree_.measure(funnel);
        if (std::uint32_t rival = none; !rules_.dropDominated || admit(directed, funnel, rival))
            return arrive(label, funnel, exit, corridor.ends[1 - directed % 2], rival, entered);
    }
    tree_.truncate(bendsBefore);
    if (rules_.tracer) [[unlikely]]
        rules_.tracer->outrun(corridor.ends[1 - directed % 2]);
}

void ChannelSearch::walk(std::uint32_t label, Funnel funnel, Edge exit) {
    Edge gate = exit;
    for (int count = 1; isWideEnough(gate); ++count) {
        crossGate(funnel, gate);
        const Edge entry = mesh_->twin(gate);
        if (triangleOf(entry) == startRoot_)
            return;
        if (count == trianglesPerStep || triangleOf(entry) == goalRoot_ ||
            mesh_->triangles[triangleOf(entry)].level == 3) {
            tree_.measure(funnel);
            return arrive(label, funnel, exit, entry, none, {});
        }
        gate = mesh_->onward(entry);
    }
}

void ChannelSearch::passWallCorners(Funnel& funnel, const CornerRun& run) {
    // After the first shared corner the path no longer depends on where it came from, so bends need no test.
    const std::uint32_t tested = run.shared == 0 ? run.count : run.leading + 1;
    for (std::uint32_t index = 0; index < run.count; ++index) {
        const WallCorner wallCorner = mesh_->wallCorners[run.first + index];
        std::uint32_t& tip = wallCorner.onRight() ? funnel.right : funnel.left;
        if (index >= tested)
            tip = tree_.extend(tip, mesh_->vertices[wallCorner.vertex()], wallCorner.vertex());
        else if (tree_[tip].tag != wallCorner.vertex())
            tree_.advanceUnmeasured(funnel, wallCorner.onRight(), mesh_->vertices[wallCorner.vertex()],
                                    wallCorner.vertex());
        if (index - run.leading < run.shared)
            tree_.measure(funnel = {tip, tip, tip});
    }
}

/// Whether another label reached both ends of the corridor's first gate sooner, going either way.
bool ChannelSearch::isDominatedOnEntry(DirectedCorridor directed, Distances own) const {
    const double slack = mesh_->tolerance;
    for (auto other = labelsByCorridor_.get(directed, none); other != none; other = labels_[other].rival)
        if (std::max(labels_[other].entered.left - own.left, labels_[other].entered.right - own.right) <= slack)
            return true;
    for (auto other = labelsByCorridor_.get(directed ^ 1U, none); other != none; other = labels_[other].rival)
        if (const Distances oncoming = distancesOf(labels_[other].funnel);
            std::max(oncoming.right - own.left, oncoming.left - own.right) < -slack)
            return true;
    return false;
}

/// Adds the next label to its corridor's list and drops the labels that it dominates. Returns false if it is itself
/// dominated.
bool ChannelSearch::admit(DirectedCorridor directed, const Funnel& funnel, std::uint32_t& rival) {
    const double left = tree_[funnel.left].distance;
    const double right = tree_[funnel.right].distance;
    const double slack = mesh_->tolerance;
    std::uint32_t& first = labelsByCorridor_.at(directed, none);
    for (std::uint32_t* link = &first; *link != none;) {
        Label& other = labels_[*link];
        const double leftGain = tree_[other.funnel.left].distance - left;
        const double rightGain = tree_[other.funnel.right].distance - right;
        if (leftGain <= slack && rightGain <= slack)
            return false;
        if (leftGain >= 0 && rightGain >= 0) {
            other.isWaiting = false;
            *link = other.rival;
        } else {
            link = &other.rival;
        }
    }
    rival = first;
    first = static_cast<std::uint32_t>(labels_.size());
    return true;
}

void ChannelSearch::arrive(std::uint32_t parent, Funnel funnel, Edge exit, Edge entry, std::uint32_t rival,
                           Distances entered) {
    const double bound = boundVia(funnel);
    const double remaining = bound - std::max(tree_[funnel.left].distance, tree_[funnel.right].distance);
    open_.push(bound + rules_.extraHeuristicWeight * std::max(remaining, 0.0),
               static_cast<std::uint32_t>(labels_.size()));
    labels_.push_back({funnel, exit, entry, parent, rival, true, bound, entered});
    if (rules_.tracer) [[unlikely]]
        rules_.tracer->queued(entry, bound);
}

void ChannelSearch::finish(std::uint32_t parent, Funnel funnel) {
    for (auto edge = descent_.rbegin(); edge != descent_.rend(); ++edge)
        crossGate(funnel, mesh_->twin(*edge));
    tree_.measure(funnel);
    const std::uint32_t end = tree_.extend(tree_.lastBendToward(funnel, goal_), goal_, none);
    open_.push(tree_[end].distance, static_cast<std::uint32_t>(labels_.size()));
    labels_.push_back({{end, end, end}, none, none, parent, none, true, tree_[end].distance});
}

void ChannelSearch::traceClimb() {
    Tracer& tracer = *rules_.tracer;
    tracer.began(tree_[0].at, goal_);
    tracer.climbed(ascent_, descent_);
    tracer.classify(*mesh_, startRoot_, goalRoot_, !ascent_.empty() || !descent_.empty());
    for (const Edge edge : descent_)
        if (mesh_->squaredWidth(edge) < squaredWidth_)
            tracer.tooNarrow(edge, "the way into the goal's dead end");
}

/// The search skips through whole corridors, so for the trace the funnel is run again one edge at a time.
void ChannelSearch::traceFunnel() {
    rules_.tracer->reached(tree_[labels_[found_].funnel.apex].distance);
    std::vector<Edge> channel;
    unroll(channel);
    const std::uint32_t bendsBefore = tree_.size();
    Funnel funnel;
    for (const Edge exit : channel) {
        crossGate(funnel, exit);
        tree_.measure(funnel);
        rules_.tracer->funnel(exit, tree_, funnel);
    }
    tree_.truncate(bendsBefore);
}

void ChannelSearch::listBends(std::vector<VertexId>& bends) const {
    bends.clear();
    for (std::uint32_t bend = tree_[labels_[found_].funnel.apex].parent; bend != 0; bend = tree_[bend].parent)
        if (tree_[bend].stepLength > 0)
            bends.push_back(tree_[bend].tag);
}

void ChannelSearch::appendPoints(std::vector<Vec2>& points) const {
    const auto first = static_cast<std::ptrdiff_t>(points.size());
    for (std::uint32_t bend = labels_[found_].funnel.apex; bend != 0; bend = tree_[bend].parent)
        if (tree_[bend].stepLength > 0)
            points.push_back(tree_[bend].at);
    std::reverse(points.begin() + first, points.end());
}

void ChannelSearch::unroll(std::vector<Edge>& channel) {
    labelChain_.clear();
    for (std::uint32_t label = labels_[found_].parent; label != none; label = labels_[label].parent)
        labelChain_.push_back(label);
    channel.assign(ascent_.begin(), ascent_.end());
    for (auto label = labelChain_.rbegin(); label != labelChain_.rend(); ++label) {
        channel.push_back(labels_[*label].exit);
        while (mesh_->twin(channel.back()) != labels_[*label].entry)
            channel.push_back(mesh_->onward(mesh_->twin(channel.back())));
    }
    for (auto edge = descent_.rbegin(); edge != descent_.rend(); ++edge)
        channel.push_back(mesh_->twin(*edge));
}

} // namespace waywright::detail
