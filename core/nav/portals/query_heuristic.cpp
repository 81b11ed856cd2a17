#include "portals/query_heuristic.h"

namespace waywright::detail {
namespace {

constexpr std::size_t maxGoalsAimedAt = 8;
constexpr std::size_t maxEntrances = 8;
constexpr std::size_t maxShortcuts = 6;
constexpr std::size_t maxEndpointsLookedAt = 400;
/// Interpolation can be wrong by about this share of the cost of crossing a raster cell. An error of up to the second
/// share of the whole cost is accepted.
constexpr double goalErrorCells = 0.3;
constexpr double goalErrorShare = 0.005;
/// On a shorter trip, those errors would be too large a part of its cost.
constexpr double minSpacingsForLandmarks = 20;

} // namespace

Vec2 QueryHeuristic::inWorld(SurfaceIndex surface, Vec2 point) const {
    return surface == context_->layout().world ? point
                                               : context_->world().toWorld(surface, context_->time()).apply(point);
}

Task<> QueryHeuristic::begin(QueryContext& context, SurfaceSearch& surfaceSearch, const MeshLocation& from,
                             std::span<const MeshLocation> goals, bool exact) {
    const MeshLocation& to = goals.front();
    context_ = &context;
    const WorldLayout& layout = context.layout();
    const double rate = context.minRate();
    const Vec2 start = inWorld(from.surface, from.meshPoint.at);
    start_ = start;
    inner_.rate = outer_.rate = rate;
    inner_.subgoals.clear();
    for (const MeshLocation& goal : goals)
        inner_.subgoals.push_back({inWorld(goal.surface, goal.meshPoint.at)});
    if (goals.size() > maxGoalsAimedAt) {
        // One circle stands for them all.
        Box around;
        for (const Heuristic::Subgoal& goal : inner_.subgoals)
            around.add(goal.at);
        inner_.subgoals.assign(1, {around.centre(), -rate * length(around.size()) / 2});
        if (distance(start, around.centre()) < length(around.size()) / 2)
            co_return beginAimless(context);
    }
    isInner_.reset(layout.surfaces.size());

    const bool isWorldSearched = !SurfaceSearch::isSmallOrUniform(context, layout.world);
    bool hasEntrances = false;
    if (isWorldSearched && goals.size() == 1 && to.surface != layout.world)
        hasEntrances = co_await findEntrances(surfaceSearch, to);
    if (!hasEntrances) {
        entrances_.clear();
        isInner_.reset(layout.surfaces.size());
        outer_.subgoals = inner_.subgoals;
    }
    const auto liesOnObject = [&](const MeshLocation& goal) {
        return context.weldedWorld() && isOnObject(context.world().data(), context.locationOf(goal).surface);
    };
    const auto isOnWorld = [&](const MeshLocation& goal) { return goal.surface == layout.world; };
    isAimedAtWorld_ =
        hasEntrances || (isWorldSearched && goals.size() <= maxGoalsAimedAt && std::ranges::all_of(goals, isOnWorld));
    const bool endsOnObject = hasEntrances ? hasEntranceOnObject_ : std::ranges::any_of(goals, liesOnObject);
    aimedAt_ = isAimedAtWorld_ && !exact && !endsOnObject ? outer_.subgoals.size() : 0;
    addShortcuts(outer_, start);
    if (hasEntrances)
        addShortcuts(inner_, start);
}

void QueryHeuristic::beginAimless(QueryContext& context) {
    context_ = &context;
    isInner_.reset(context.layout().surfaces.size());
    outer_.subgoals.clear();
    outer_.ceiling = 0;
    isAimedAtWorld_ = false;
    aimedAt_ = 0;
}

/// Runs Dijkstra's algorithm backward from the goal out to the world surface. Returns false if that is too much work.
Task<bool> QueryHeuristic::findEntrances(SurfaceSearch& surfaceSearch, const MeshLocation& goal) {
    const WorldLayout& layout = context_->layout();
    outer_.subgoals.clear();
    entrances_.clear();
    hasEntranceOnObject_ = false;
    open_.clear();
    rests_.reset(layout.endpoints.size());
    std::size_t lookedAt = 0;
    // The goal itself comes first, as an endpoint of `none`.
    for (open_.push(0, none); !open_.empty();) {
        const MinHeap::Entry next = open_.pop();
        const bool isGoal = next.index == none;
        const SurfaceIndex surface = isGoal ? goal.surface : layout.endpoints[next.index].surface;
        if (!isGoal && next.key > rests_.get(next.index, infinity))
            continue;
        if (surface == layout.world) {
            outer_.subgoals.push_back({context_->standAt(next.index).at, next.key});
            entrances_.push_back({next.index, next.key});
            hasEntranceOnObject_ = hasEntranceOnObject_ ||
                                   isOnObject(context_->world().data(), layout.endpoints[next.index].drawn.surface);
            continue;
        }
        isInner_.add(surface);
        lookedAt += layout.surfaces[surface].endpoints.size();
        if (lookedAt > maxEndpointsLookedAt || !SurfaceSearch::isSmallOrUniform(*context_, surface))
            co_return false;
        // Queue each portal that leads onto the surface.
        for (const EndpointId exit : layout.surfaces[surface].endpoints) {
            const EndpointId entry = farSide(exit);
            if (exit == next.index || !context_->mayEnter(entry) || !context_->standAt(exit) ||
                !context_->standAt(entry))
                continue;
            double rest = 0;
            if (isGoal) {
                const SurfaceSearch::Known* const known =
                    co_await surfaceSearch.routeOnce(surface, context_->standAt(exit), goal.meshPoint);
                rest = known->outcome.cost;
            } else {
                rest = next.key + surfaceSearch.between(exit, next.index);
            }
            rest += context_->portalCost(entry);
            if (rest < rests_.get(entry, infinity)) {
                rests_.set(entry, rest);
                open_.push(rest, entry);
            }
        }
    }
    co_return outer_.subgoals.size() <= maxEntrances;
}

/// Adds as subgoals the shortcuts that lead most cheaply to the existing subgoals. The ceiling bounds all the others.
void QueryHeuristic::addShortcuts(Heuristic& heuristic, Vec2 start) {
    const WorldLayout& layout = context_->layout();
    heuristic.ceiling = infinity;
    shortcuts_.clear();
    for (const EndpointId endpoint : layout.shortcuts) {
        const LinkEndpoint& entry = layout.endpoints[endpoint];
        const LinkEndpoint& exit = layout.endpoints[farSide(endpoint)];
        // The agent may stand up to 1.5 radii from each end.
        const double cost =
            context_->map().portals[entry.portal].cost.value_or(0) - 3 * context_->radius() * heuristic.rate;
        const Vec2 comesOut = inWorld(exit.surface, exit.at);
        shortcuts_.push_back({inWorld(entry.surface, entry.at), comesOut, cost, cost + heuristic.bySubgoals(comesOut)});
    }
    const double costCutoff = 3 * heuristic.bySubgoals(start);
    for (std::size_t added = 0; !shortcuts_.empty();) {
        const auto cheapest = std::ranges::min_element(shortcuts_, {}, &Shortcut::rest);
        const Heuristic::Subgoal subgoal{cheapest->entry, std::max(cheapest->rest, 0.0)};
        if (added == maxShortcuts || subgoal.rest > costCutoff) {
            heuristic.ceiling = subgoal.rest;
            return;
        }
        *cheapest = shortcuts_.back();
        shortcuts_.pop_back();
        if (subgoal.rest >= heuristic.bySubgoals(subgoal.at))
            continue;
        heuristic.subgoals.push_back(subgoal);
        ++added;
        for (Shortcut& other : shortcuts_)
            other.rest =
                std::min(other.rest, other.cost + subgoal.rest + heuristic.rate * distance(other.exit, subgoal.at));
    }
}

void QueryHeuristic::aimLandmarks(Heuristic& heuristic) const {
    const WorldData& world = context_->world().data();
    const Landmarks* const landmarks = aimedAt_ > 0 ? context_->landmarks() : nullptr;
    if (!landmarks || landmarks->empty() ||
        outer_.bySubgoals(start_) < minSpacingsForLandmarks * outer_.rate * landmarks->spacing())
        return;
    // The landmarks hold the agent type's own costs, so they are scaled by the most that the query has lowered one.
    double share = 1;
    for (const TerrainIndex terrain : world.terrainsUsed)
        if (const double own = context_->typeCosts().costs[areaTypeOf(terrain)]; own < infinity)
            share = std::min(share, context_->areaCosts().costs[areaTypeOf(terrain)] / own);
    heuristic.costPerQuantum = share * landmarks->quantum();
    const double accepted = goalErrorShare * outer_.bySubgoals(start_) / heuristic.costPerQuantum;
    heuristic.nearest.fill(std::numeric_limits<float>::infinity());
    heuristic.farthest.fill(-std::numeric_limits<float>::infinity());
    for (const Heuristic::Subgoal& subgoal : std::span(outer_.subgoals).first(aimedAt_)) {
        Landmarks::Costs costs;
        if (!landmarks->at(subgoal.at, costs))
            return;
        const double margin = 1 + std::max(goalErrorCells * landmarks->slopeAt(subgoal.at) - accepted, 0.0);
        const auto rest = static_cast<float>(subgoal.rest / heuristic.costPerQuantum - margin);
        for (std::size_t index = 0; index < costs.size(); ++index) {
            heuristic.nearest[index] = std::min(heuristic.nearest[index], costs[index] + rest);
            heuristic.farthest[index] = std::max(heuristic.farthest[index], costs[index] - rest);
        }
    }
    heuristic.landmarks = landmarks;
}

double QueryHeuristic::at(SurfaceIndex surface, Vec2 point) const {
    return heuristicOn(surface).bySubgoals(inWorld(surface, point));
}

void QueryHeuristic::describe(SurfaceIndex surface, Heuristic& heuristic) const {
    heuristic = heuristicOn(surface);
    if (surface == context_->layout().world)
        return;
    const Transform toWorld = context_->world().toWorld(surface, context_->time());
    for (Heuristic::Subgoal& subgoal : heuristic.subgoals)
        subgoal.at = toWorld.unapply(subgoal.at);
}

} // namespace waywright::detail
