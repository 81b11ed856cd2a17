#include "roadmap/roadmap_search.h"

#include "query/tracer.h"

namespace waywright::detail {
namespace {

/// A crossing beside an end is placed exactly if it could lose this share of the route's cost.
constexpr double crossingError = 0.006;
/// The heap holds the keys that are up to this share above the lowest.
constexpr double heapDepth = 0.03;
/// A node takes a new path only if that saves this share of the cost between two nodes of a border.
constexpr double minNodeGain = 1e-4;
constexpr std::int16_t mostQuanta = std::numeric_limits<std::int16_t>::max();

} // namespace

const Roadmap* RoadmapSearch::roadmapFor(const QueryContext& context) {
    const WorldLayout& layout = context.layout();
    const Roadmap* const roadmap = context.landmarks() ? context.landmarks()->roadmap() : nullptr;
    if (!roadmap || context.radius() < context.type().radius ||
        !roadmap->matches(context.baked(layout.world).weldedMesh))
        return nullptr;
    const auto isLowered = [&](TerrainIndex terrain) {
        return context.areaCosts().costs[areaTypeOf(terrain)] < roadmap->costs[areaTypeOf(terrain)];
    };
    // Its landmarks do not allow for a ride on a ferry.
    const auto isRide = [&](EndpointId endpoint) {
        return context.map().portals[layout.endpoints[endpoint].portal].maxGap.has_value();
    };
    // A game may have moved a bridge, and put it down not quite where it was.
    const auto hasMoved = [&](std::uint32_t seam) { return context.world().data().seams().moves(seam); };
    const bool isTooHigh = std::ranges::any_of(context.world().data().terrainsUsed, isLowered) ||
                           std::ranges::any_of(roadmap->seams, hasMoved) ||
                           (context.waits() && std::ranges::any_of(layout.shortcuts, isRide));
    return isTooHigh ? nullptr : roadmap;
}

bool RoadmapSearch::begin(QueryContext& context, const Roadmap& roadmap, const MeshLocation& from,
                          std::span<const MeshLocation> goals, std::span<const Entrance> entrances, double range) {
    context_ = &context;
    roadmap_ = &roadmap;
    const SurfaceIndex world = context.layout().world;
    const auto inWorld = [&](const MeshLocation& end) {
        return end.surface == world ? end.meshPoint.at
                                    : context.world().toWorld(end.surface, context.time()).apply(end.meshPoint.at);
    };
    double apart = infinity;
    for (const MeshLocation& goal : goals)
        apart = std::min(apart, distance(inWorld(from), inWorld(goal)));
    const double tolerance = crossingError * context.minRate() * apart;
    start_ = from.meshPoint;
    const MeshPoint start = from.surface == world ? onSightMesh(from) : MeshPoint{};
    fromStart_.list.clear();
    if (from.surface == world && !(start && fromStart_.find(roadmap, start, {}, range, tolerance, sight_)))
        return false;

    nearest_.fill(mostQuanta);
    farthest_.fill(0);
    goals_.clear();
    detours_.clear();
    for (std::uint32_t index = 0; index < goals.size(); ++index) {
        if (goals[index].surface != world)
            continue;
        Goal& goal = goals_.grow();
        goal.index = index;
        goal.inWalls = goals[index].meshPoint;
        const MeshPoint place = onSightMesh(goals[index]);
        if (!place || !goal.approaches.find(roadmap, place, start, range, tolerance, sight_))
            return false;
        for (const Approaches::Approach& approach : goal.approaches.list)
            aimAt(approach.node, approach.cost);
    }
    for (const auto& [endpoint, rest] : entrances) {
        if (roadmap.nodeOfEndpoint[endpoint] == none)
            return false;
        aimAt(roadmap.nodeOfEndpoint[endpoint], rest - offsetOf(endpoint));
    }
    return true;
}

void RoadmapSearch::restart(double limit) {
    bound_ = limit;
    sources_.clear();
    open_.clear();
    later_.clear();
    horizon_ = -infinity;
    arrivals_.clear();
    states_.reset(roadmap_->nodes.size());
    exits_.clear();
    for (std::uint32_t goal = 0; goal < goals_.size(); ++goal)
        for (std::uint32_t index = 0; const Approaches::Approach& approach : goals_[goal].approaches.list) {
            std::uint32_t& first = states_.at(approach.node, {}).firstExit;
            exits_.push_back({goal, index++, std::exchange(first, static_cast<std::uint32_t>(exits_.size()))});
        }
}

/// Moves the point off any side of its triangle, so that one look covers every direction.
MeshPoint RoadmapSearch::onSightMesh(const MeshLocation& position) {
    const SightMesh& sight = roadmap_->sight;
    const Vec2 inside =
        lerp(position.meshPoint.at, context_->mesh(position.surface).centroidOf(position.meshPoint.triangle), 1e-7);
    const TriangleId triangle = sight.locate(inside, context_->locationOf(position).surface);
    return triangle == none ? MeshPoint{} : MeshPoint{lerp(inside, sight.mesh.centroidOf(triangle), 1e-7), triangle};
}

void RoadmapSearch::aimAt(NodeId node, double rest) {
    const auto quanta = static_cast<std::int16_t>(std::clamp(rest / roadmap_->quantum, 0.0, 1.0 * mostQuanta));
    const Roadmap::LandmarkCosts costs = roadmap_->landmarkCosts[node];
    // This form cannot overflow, and compilers turn it into vector instructions.
    for (std::size_t index = 0; index < costs.size(); ++index) {
        const auto room = static_cast<std::int16_t>(nearest_[index] - quanta);
        nearest_[index] = static_cast<std::int16_t>(std::min(costs[index], room) + quanta);
        farthest_[index] = std::max(farthest_[index], static_cast<std::int16_t>(costs[index] - quanta));
    }
}

double RoadmapSearch::restAt(NodeId node) const {
    const Roadmap::LandmarkCosts& costs = roadmap_->landmarkCosts[node];
    std::int16_t most = 1;
    for (std::size_t index = 0; index < costs.size(); ++index)
        most = std::max(most, std::max(static_cast<std::int16_t>(nearest_[index] - costs[index]),
                                       static_cast<std::int16_t>(costs[index] - farthest_[index])));
    // One quantum allows for rounding.
    return (most - 1) * roadmap_->quantum;
}

/// Returns what it costs to go from an endpoint's node to where the agent really stands.
double RoadmapSearch::offsetOf(EndpointId endpoint) {
    const Vec2 node = roadmap_->nodes[roadmap_->nodeOfEndpoint[endpoint]].at;
    return roadmap_->highestCost * distance(node, context_->standAt(endpoint).at);
}

void RoadmapSearch::addSource(EndpointId endpoint, double cost, double tolls, std::uint32_t origin) {
    const NodeId node = endpoint == none ? startAsNode : roadmap_->nodeOfEndpoint[endpoint];
    sources_.push_back({node, tolls, origin});
    if (endpoint == none)
        return leaveStart(cost);
    if (node == none)
        return;
    leave(node, cost - offsetOf(endpoint), static_cast<std::uint32_t>(firstSource + sources_.size() - 1));
    refill();
}

void RoadmapSearch::leaveStart(double cost) {
    for (std::uint32_t goal = 0; goal < goals_.size(); ++goal)
        if (const Approaches& other = goals_[goal].approaches; other.seesOther)
            arrive(firstGoal + goals_[goal].index,
                   cost + other.weight * distance(fromStart_.at, other.at) +
                       detourOf(startAsNode, firstGoalAsNode + goal),
                   firstSource, none);
    for (std::uint32_t index = 0; index < fromStart_.list.size(); ++index) {
        const Approaches::Approach& first = fromStart_.list[index];
        const State state = states_.get(first.node, {});
        if (cost + first.cost < state.cost)
            offer(first.node, cost + first.cost, firstApproach + index);
        // The two ends' approaches each place a crossing as if the other end were far away.
        for (std::uint32_t exit = state.firstExit; exit != none; exit = exits_[exit].next) {
            const Goal& goal = goals_[exits_[exit].goal];
            const Approaches::Approach& last = goal.approaches.list[exits_[exit].approach];
            if (last.via != none || first.slack + last.slack == 0)
                continue;
            const double both = first.via != none
                                    ? first.cost + last.cost - std::min(first.slack, last.slack)
                                    : first.detour + last.detour +
                                          crossingNear(roadmap_->nodes[first.node], fromStart_.at, fromStart_.weight,
                                                       goal.approaches.at, goal.approaches.weight)
                                              .cost;
            arrive(firstGoal + goal.index, cost + both, firstApproach + index, exit);
        }
    }
    refill();
}

void RoadmapSearch::offer(NodeId node, double cost, std::uint32_t parent) {
    const double key = cost + (1 + extraWeight) * restAt(node);
    State& state = states_.at(node, {});
    state.cost = cost;
    state.parent = parent;
    if (key < horizon_)
        open_.push(key, node);
    else if (key < bound_)
        later_.push_back({key, node});
}

void RoadmapSearch::refill() {
    if (!open_.empty() || later_.empty())
        return;
    horizon_ = std::ranges::min(later_, {}, &MinHeap::Entry::key).key * (1 + heapDepth) + roadmap_->quantum;
    std::erase_if(later_, [&](const MinHeap::Entry& entry) {
        if (entry.key < horizon_)
            open_.push(entry.key, entry.index);
        return entry.key < horizon_ || entry.key >= bound_;
    });
}

/// `last` is the path's last node, or what it begins with.
void RoadmapSearch::arrive(std::uint32_t target, double cost, std::uint32_t last, std::uint32_t exit) {
    if (cost >= bound_)
        return;
    if (target >= firstGoal) {
        bound_ = cost;
        std::erase_if(arrivals_, [](const Arrival& earlier) { return earlier.target >= firstGoal; });
    }
    std::uint32_t first = last;
    while (first < firstSource)
        first = states_.get(first, {}).parent;
    const std::uint32_t source = first < firstApproach ? first - firstSource : 0;
    arrivals_.push_back({target, cost, sources_[source].tolls, last, source, exit});
}

bool RoadmapSearch::spreadUpTo(double limit) {
    while (arrivals_.empty() && !open_.empty() && open_.top().key <= limit) {
        if (context_->meter.isSpent())
            return false;
        expand(open_.pop().index);
        refill();
    }
    return true;
}

void RoadmapSearch::expand(NodeId node) {
    const double cost = std::exchange(states_.at(node, {}).cost, -infinity);
    if (cost == -infinity)
        return;
    ++context_->meter.steps;
    if (Tracer* tracer = context_->meter.tracer) [[unlikely]] {
        listStops({0, cost, 0, node});
        points_.clear();
        std::ranges::transform(stops_, std::back_inserter(points_), &Stop::at);
        tracer->enter(context_->layout().world, roadmap_->sight.mesh, context_->radius());
        tracer->hopped(points_, cost, restAt(node));
    }
    if (const EndpointId endpoint = roadmap_->nodes[node].endpoint; endpoint != none) {
        if (context_->layout().endpoints[endpoint].surface == context_->layout().world && context_->standAt(endpoint))
            arrive(endpoint, cost - offsetOf(endpoint), node, none);
        return;
    }
    leave(node, cost, node);
}

/// Goes on from a node, to the goals that it has approaches to and along its arcs.
void RoadmapSearch::leave(NodeId node, double cost, std::uint32_t parent) {
    for (std::uint32_t exit = states_.get(node, {}).firstExit; exit != none; exit = exits_[exit].next) {
        const Goal& goal = goals_[exits_[exit].goal];
        arrive(firstGoal + goal.index, cost + goal.approaches.list[exits_[exit].approach].cost, parent, exit);
    }
    const std::span arcs = roadmap_->arcsOf(node);
    if (better_.size() < arcs.size())
        better_.resize(2 * arcs.size());
    // Which arcs are better is hard to predict, so this loop does not branch on it.
    const double least = cost + minNodeGain * roadmap_->highestCost * roadmap_->spacing;
    Roadmap::Arc* end = better_.data();
    for (const Roadmap::Arc arc : arcs) {
        *end = arc;
        end += least + arc.cost < states_.get(arc.to, {}).cost ? 1 : 0;
    }
    const bool hasDetours = std::ranges::find(detours_, node, &Detour::from) != detours_.end();
    for (const Roadmap::Arc arc : std::span(better_.data(), end))
        if (const double onward = cost + arc.cost + (hasDetours ? detourOf(node, arc.to) : 0);
            onward < states_.get(arc.to, {}).cost)
            offer(arc.to, onward, parent);
}

double RoadmapSearch::detourOf(NodeId from, NodeId to) const {
    for (const Detour& detour : detours_)
        if (detour.from == from && detour.to == to)
            return detour.cost;
    return 0;
}

} // namespace waywright::detail
