#include "route/estimate.h"

namespace waywright::detail {
namespace {

constexpr std::size_t mostEntrances = 8;
constexpr std::size_t mostShortcuts = 6;
constexpr std::size_t mostStationsLookedAt = 400;
/// Landmarks pay for themselves only on large ground, and are too coarse for routes of fewer raster cells.
constexpr std::uint32_t leastTrianglesForLandmarks = 3000;
constexpr double leastSpacingsForLandmarks = 48;

} // namespace

Vec2 Estimate::inWorld(SurfaceIndex surface, Vec2 point) const {
    return surface == party_->layout().world ? point : party_->world().toWorld(surface, party_->time()).apply(point);
}

void Estimate::begin(Party& party, Crossings& crossings, const Position& from, const Position& to, bool exact) {
    party_ = &party;
    const Layout& layout = party.layout();
    const double rate = party.leastRate();
    const Vec2 start = inWorld(from.surface, from.spot.at);
    inner_.rate = outer_.rate = rate;
    inner_.beacons.assign(1, {inWorld(to.surface, to.spot.at)});
    isInner_.reset(layout.surfaces.size());

    const bool isWorldSearched = !Crossings::isTabulated(party, layout.world);
    const bool hasEntrances = isWorldSearched && to.surface != layout.world && findEntrances(crossings, to);
    if (!hasEntrances) {
        isInner_.reset(layout.surfaces.size());
        outer_.beacons = inner_.beacons;
    }
    landmarks_ = nullptr;
    if (isWorldSearched && !exact && (hasEntrances || to.surface == layout.world))
        aimLandmarks(start);
    addShortcuts(outer_, start);
    if (hasEntrances)
        addShortcuts(inner_, start);
}

/// Searches back from the goal to the world surface. False if there is too much to search.
bool Estimate::findEntrances(Crossings& crossings, const Position& goal) {
    const Layout& layout = party_->layout();
    outer_.beacons.clear();
    open_.clear();
    rests_.reset(layout.stations.size());
    std::size_t lookedAt = 0;
    // Offers each portal that leads onto a surface, given the cost from its station there.
    const auto backUp = [&](SurfaceIndex surface, StationId except, auto restFrom) {
        isInner_.add(surface);
        lookedAt += layout.surfaces[surface].stations.size();
        if (lookedAt > mostStationsLookedAt || !Crossings::isTabulated(*party_, surface))
            return false;
        for (const StationId exit : layout.surfaces[surface].stations) {
            const StationId entry = exit ^ 1U;
            if (exit == except || !party_->mayEnter(entry) || !party_->standAt(exit) || !party_->standAt(entry))
                continue;
            const double rest = restFrom(exit) + party_->portalCost(entry);
            if (rest < rests_.get(entry, infinity)) {
                rests_.set(entry, rest);
                open_.push(rest, entry);
            }
        }
        return true;
    };
    if (!backUp(goal.surface, none, [&](StationId exit) { return crossings.toGoal(exit).cost; }))
        return false;
    while (!open_.empty()) {
        const MinHeap::Entry next = open_.pop();
        const SurfaceIndex surface = layout.stations[next.index].surface;
        if (next.key > rests_.get(next.index, infinity))
            continue;
        if (surface == layout.world)
            outer_.beacons.push_back({party_->standAt(next.index).at, next.key});
        else if (!backUp(surface, next.index,
                         [&](StationId exit) { return next.key + crossings.between(exit, next.index); }))
            return false;
    }
    return outer_.beacons.size() <= mostEntrances;
}

/// Makes beacons of the shortcuts that lead most cheaply to the beacons so far. The ceiling stands for the rest.
void Estimate::addShortcuts(Outlook& outlook, Vec2 start) {
    const Layout& layout = party_->layout();
    outlook.ceiling = infinity;
    shortcuts_.clear();
    for (const StationId station : layout.shortcuts) {
        const Station& entry = layout.stations[station];
        const Station& exit = layout.stations[station ^ 1U];
        // The agent may stand this far from either end.
        const double cost = party_->map().portals[entry.portal].cost.value_or(0) - 3 * party_->radius() * outlook.rate;
        const Vec2 comesOut = inWorld(exit.surface, exit.at);
        shortcuts_.push_back({inWorld(entry.surface, entry.at), comesOut, cost, cost + outlook.byBeacons(comesOut)});
    }
    const double farTooDear = 3 * outlook.byBeacons(start);
    for (std::size_t added = 0; !shortcuts_.empty();) {
        const auto cheapest = std::ranges::min_element(shortcuts_, {}, &Shortcut::rest);
        const Outlook::Beacon beacon{cheapest->entry, std::max(cheapest->rest, 0.0)};
        if (added == mostShortcuts || beacon.rest > farTooDear) {
            outlook.ceiling = beacon.rest;
            return;
        }
        *cheapest = shortcuts_.back();
        shortcuts_.pop_back();
        if (beacon.rest >= outlook.byBeacons(beacon.at))
            continue;
        outlook.beacons.push_back(beacon);
        ++added;
        for (Shortcut& other : shortcuts_)
            other.rest =
                std::min(other.rest, other.cost + beacon.rest + outlook.rate * distance(other.exit, beacon.at));
    }
}

void Estimate::aimLandmarks(Vec2 start) {
    const WorldData& world = party_->world().data();
    const TriMesh& mesh = CostField(world.ground(world.layout->world, party_->tariff()), party_->tariff()).mesh();
    if (!world.landmarks || mesh.triangles.size() < leastTrianglesForLandmarks || outer_.beacons.empty())
        return;
    const double span = distance(start, inner_.beacons.front().at) / leastSpacingsForLandmarks;
    if (span < Landmarks::spacingFor(mesh.bounds, mesh.triangles.size()))
        return;
    const Landmarks& landmarks = (*world.landmarks)[party_->typeIndex()].get(
        [&] { return std::make_shared<Landmarks>(world, party_->tariff()); });
    outer_.nearest.fill(std::numeric_limits<float>::infinity());
    outer_.farthest.fill(-std::numeric_limits<float>::infinity());
    for (const Outlook::Beacon& beacon : outer_.beacons) {
        const Landmarks::Costs costs = landmarks.at(beacon.at);
        if (std::isnan(costs[0]))
            return;
        for (std::size_t index = 0; index < costs.size(); ++index) {
            outer_.nearest[index] = std::min(outer_.nearest[index], costs[index] + static_cast<float>(beacon.rest));
            outer_.farthest[index] = std::max(outer_.farthest[index], costs[index] - static_cast<float>(beacon.rest));
        }
    }
    landmarks_ = &landmarks;
}

double Estimate::at(SurfaceIndex surface, Vec2 point) const {
    return outlookOn(surface).byBeacons(inWorld(surface, point));
}

void Estimate::describe(SurfaceIndex surface, Outlook& outlook) const {
    outlook = outlookOn(surface);
    if (surface == party_->layout().world) {
        outlook.landmarks = landmarks_;
        return;
    }
    const Transform toWorld = party_->world().toWorld(surface, party_->time());
    for (Outlook::Beacon& beacon : outlook.beacons)
        beacon.at = toWorld.unapply(beacon.at);
}

} // namespace waywright::detail
