#include "grid/corridor_search.h"

namespace waywright::detail::grid {
namespace {

float cellsBetween(Cell one, Cell other) {
    const auto across = static_cast<float>(one.x - other.x);
    const auto down = static_cast<float>(one.y - other.y);
    return std::sqrt(across * across + down * down);
}

/// Uses 64 bits to stay exact for a goal far off the map.
std::int64_t squaredCellsBetween(Cell one, Cell other) {
    const std::int64_t across = std::int64_t{one.x} - other.x;
    const std::int64_t down = std::int64_t{one.y} - other.y;
    return across * across + down * down;
}

} // namespace

const TileCorridor& CorridorSearch::find(const CrowdState& crowd, const SolverAgent& agent, Cell goal, int maxTiles) {
    assert(crowd.navGridOf(agent).isOpen(agent.index));
    const NavGrid& navGrid = crowd.navGridOf(agent);
    corridor_.destination = explore(crowd, agent, goal) ? goal : nearestCell(navGrid, agent.cell, goal);
    corridor_.end = corridor_.destination;

    route_.assign(1, navGrid.regionOf(corridor_.destination));
    while (visitOf(route_.back()).parent != route_.back())
        route_.push_back(visitOf(route_.back()).parent);
    std::ranges::reverse(route_);
    // The other tiles go to the sides of the route, so that the agent has room to choose and to give way.
    if (const std::size_t longest = maxTiles / 3; crowd.layout.tileCount() > maxTiles && route_.size() > longest) {
        route_.resize(longest);
        corridor_.end = navGrid.region(route_.back()).centre;
    }
    widen(navGrid, maxTiles);
    return corridor_;
}

CorridorSearch::Visit& CorridorSearch::visitOf(RegionId region) {
    const std::size_t layer = region % NavGrid::maxRegionsPerTile;
    while (layer >= visits_.size())
        visits_.emplace_back(tileLimit_, Visit{});
    return visits_[layer].edit(NavGrid::tileOf(region));
}

bool CorridorSearch::explore(const CrowdState& crowd, const SolverAgent& agent, Cell goal) {
    const NavGrid& navGrid = crowd.navGridOf(agent);
    const StampedDensity& standing = crowd.occupancy().standing;
    const RegionId first = navGrid.regionOf(agent.cell);
    const RegionId last = navGrid.isOpen(crowd.layout.indexOrOutside(goal)) ? navGrid.regionOf(goal) : -1;
    const float minCost = last < 0 ? 0 : navGrid.cheapest();
    ++search_;
    regions_.clear();
    open_.assign(1, {0, first});
    visitOf(first) = {search_, false, 0, first};
    while (!open_.empty()) {
        std::ranges::pop_heap(open_, std::greater());
        const RegionId id = open_.back().second;
        open_.pop_back();
        if (id == last)
            return true;
        if (std::exchange(visitOf(id).isClosed, true))
            continue;
        regions_.push_back(id);
        const Region& region = navGrid.region(id);
        const float soFar = visitOf(id).cost;
        for (const RegionId link : region.links) {
            Visit& visit = visitOf(link);
            if (visit.search == search_ && visit.isClosed)
                continue;
            const Region& next = navGrid.region(link);
            const float perCell =
                (region.cost + next.cost + crowd.densityWeight * standing.at(GridLayout::indexOf(next.centre))) / 2;
            const float cost = soFar + perCell * cellsBetween(region.centre, next.centre);
            if (visit.search == search_ && visit.cost <= cost)
                continue;
            visit = {search_, false, cost, id};
            open_.emplace_back(cost + minCost * cellsBetween(next.centre, goal), link);
            std::ranges::push_heap(open_, std::greater());
        }
    }
    return false;
}

Cell CorridorSearch::nearestCell(const NavGrid& navGrid, Cell start, Cell goal) const {
    const auto rank = [&](Cell cell) {
        return std::pair{squaredCellsBetween(cell, goal), squaredCellsBetween(cell, start)};
    };
    Cell nearest = start;
    for (const RegionId region : regions_)
        if (rank(navGrid.region(region).centre) < rank(nearest))
            nearest = navGrid.region(region).centre;
    for (const RegionId region : regions_) {
        const Cell corner = GridLayout::cornerOf(NavGrid::tileOf(region));
        const Cell closest{std::clamp(goal.x, corner.x, corner.x + tileSide - 1),
                           std::clamp(goal.y, corner.y, corner.y + tileSide - 1)};
        if (rank(closest).first <= rank(nearest).first)
            GridLayout::forEachCellOf(NavGrid::tileOf(region), [&](Cell cell) {
                if (navGrid.isOpen(GridLayout::indexOf(cell)) && navGrid.regionOf(cell) == region &&
                    rank(cell) < rank(nearest))
                    nearest = cell;
            });
    }
    return nearest;
}

void CorridorSearch::widen(const NavGrid& navGrid, int maxTiles) {
    ++search_;
    regions_.clear();
    corridor_.tiles.clear();
    for (const RegionId region : route_)
        include(region);
    // A longer journey is worth a wider detour.
    std::size_t done = 0;
    for (std::size_t rings = 2 + route_.size() / 2; rings > 0; --rings)
        for (const std::size_t ringEnd = regions_.size(); done < ringEnd; ++done)
            for (const RegionId link : navGrid.region(regions_[done]).links) {
                if (std::ssize(corridor_.tiles) >= maxTiles)
                    return;
                include(link);
            }
}

void CorridorSearch::include(RegionId region) {
    if (std::exchange(visitOf(region).search, search_) == search_)
        return;
    regions_.push_back(region);
    if (std::exchange(tileSearches_.edit(NavGrid::tileOf(region)), search_) != search_)
        corridor_.tiles.push_back(NavGrid::tileOf(region));
}

} // namespace waywright::detail::grid
