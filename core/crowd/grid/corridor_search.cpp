#include "grid/corridor_search.h"

namespace waywright::detail::grid {
namespace {

/// Each time that a search has closed this many regions it gets greedier, so that it stays far smaller than a vast map.
constexpr std::size_t regionsPerStage = 16384;
/// A piece of ground with up to this many regions is quick to explore in full.
constexpr std::size_t maxPocketRegions = 1024;

float straightLength(int across, int down) {
    const auto x = static_cast<float>(across);
    const auto y = static_cast<float>(down);
    return std::sqrt(x * x + y * y);
}

/// The length of the shortest way over open ground.
float walkedLength(GridMoves moves, int across, int down) {
    const float saving = moves == GridMoves::Eight ? 2 - lengthOf(4) : 0;
    return static_cast<float>(across + down) - saving * static_cast<float>(std::min(across, down));
}

/// Uses 64 bits to stay exact for a goal far off the map.
std::int64_t squaredCellsBetween(Cell one, Cell other) {
    const std::int64_t across = std::int64_t{one.x} - other.x;
    const std::int64_t down = std::int64_t{one.y} - other.y;
    return across * across + down * down;
}

} // namespace

const TileCorridor& CorridorSearch::find(const CrowdState& crowd, const SolverAgent& agent, const Targets& targets,
                                         Cell goal, int maxTiles) {
    const NavGrid& navGrid = crowd.navGridOf(agent);
    assert(navGrid.isOpen(agent.index));
    begin(navGrid, crowd.occupancy().standing, crowd.densityWeight);
    addSource(navGrid.regionOf(agent.cell));
    const Cell onGrid{std::clamp(goal.x, 0, crowd.layout.width() - 1),
                      std::clamp(goal.y, 0, crowd.layout.height() - 1)};
    aimAt(targets.cells().empty() ? Targets::rangeOf(onGrid) : targets.bounds());
    const RegionId last = explore(targets);
    corridor_.reachesTargets = last >= 0;
    corridor_.end.reset();
    if (last < 0)
        corridor_.end = corridor_.nearest = nearestCell(agent.cell, goal);

    route_.assign(1, last < 0 ? navGrid.regionOf(corridor_.nearest) : last);
    while (visitOf(route_.back()).parent != route_.back())
        route_.push_back(visitOf(route_.back()).parent);
    std::ranges::reverse(route_);
    // The other tiles go to the sides of the route, so that the agent has room to choose and to give way.
    if (const std::size_t longest = maxTiles / 3; crowd.layout.tileCount() > maxTiles && route_.size() > longest) {
        route_.resize(longest);
        corridor_.end = navGrid.region(route_.back()).centre;
    }
    // A longer journey is worth a wider detour.
    widen({}, 2 + route_.size() / 2, maxTiles);
    return corridor_;
}

std::span<const int> CorridorSearch::findForAll(const CrowdState& crowd, const NavGrid& navGrid, const Targets& targets,
                                                std::span<const Cell> starts, std::span<const int> kept,
                                                Breadth breadth) {
    // One search runs back from the targets, and turns to each start that it has yet to reach.
    begin(navGrid, crowd.occupancy().soft, crowd.densityWeight);
    for (const CellIndex target : targets.cells())
        if (navGrid.isOpen(target))
            addSource(navGrid.regionOf(GridLayout::cellOf(target)));
    route_.clear();
    const auto addRouteFrom = [&](RegionId region) {
        for (; !std::exchange(visitOf(region).isOnRoute, true); region = visitOf(region).parent)
            route_.push_back(region);
    };
    for (const Cell start : starts) {
        if (!navGrid.isOpen(crowd.layout.indexOrOutside(start)) || route_.size() >= FlowField::maxTiles)
            continue;
        const RegionId region = navGrid.regionOf(start);
        if (!isClosed(region))
            aimAt(Targets::rangeOf(navGrid.region(region).centre));
        // One member that is walled in must not lead to a search of the whole map.
        for (std::size_t closed = 0; !isClosed(region) && !open_.empty(); ++closed) {
            if (closed == maxPocketRegions && areWalledIn(Targets(std::array{start})))
                break;
            closeNext();
        }
        if (isClosed(region))
            addRouteFrom(region);
    }
    if (!route_.empty() && breadth.minTiles > 0) {
        aimAt({});
        while (regions_.size() < std::min(breadth.minTiles, FlowField::maxTiles) && !open_.empty())
            closeNext();
        std::ranges::for_each(regions_, addRouteFrom);
    }
    widen(kept, breadth.rings, FlowField::maxTiles);
    return corridor_.tiles;
}

CorridorSearch::Visit& CorridorSearch::visitOf(RegionId region) {
    const std::size_t layer = region % NavGrid::maxRegionsPerTile;
    while (layer >= visits_.size())
        visits_.emplace_back(tileLimit_, Visit{});
    return visits_[layer].edit(NavGrid::tileOf(region));
}

void CorridorSearch::begin(const NavGrid& navGrid, const StampedDensity& density, float densityWeight) {
    navGrid_ = &navGrid;
    density_ = &density;
    densityWeight_ = densityWeight;
    ++search_;
    regions_.clear();
    open_.clear();
}

void CorridorSearch::addSource(RegionId region) {
    if (visitOf(region).search == search_)
        return;
    visitOf(region) = {.search = search_, .parent = region};
    open_.emplace_back(0, region);
}

void CorridorSearch::aimAt(const CellRange& aim) {
    aim_ = aim;
    costPerCell_ = aim.empty() ? 0 : navGrid_->cheapest();
    closedForAim_ = 0;
    sortOpenList();
}

void CorridorSearch::sortOpenList() {
    std::erase_if(open_, [&](const auto& entry) { return isClosed(entry.second); });
    for (auto& [rank, region] : open_)
        rank = visitOf(region).cost + estimateFrom(navGrid_->region(region).centre);
    std::ranges::make_heap(open_, std::greater());
}

float CorridorSearch::estimateFrom(Cell cell) const {
    const int across = std::max({aim_.left - cell.x, cell.x - aim_.right + 1, 0});
    const int down = std::max({aim_.top - cell.y, cell.y - aim_.bottom + 1, 0});
    // Open ground has a great many ways of equal length. The second term picks one, and spares the search the others.
    return costPerCell_ * (walkedLength(navGrid_->moves(), across, down) + straightLength(across, down) / 256);
}

RegionId CorridorSearch::closeNext() {
    RegionId id = -1;
    while (id < 0 || std::exchange(visitOf(id).isClosed, true)) {
        if (open_.empty())
            return -1;
        std::ranges::pop_heap(open_, std::greater());
        id = open_.back().second;
        open_.pop_back();
    }
    regions_.push_back(id);
    const Region& region = navGrid_->region(id);
    const float soFar = visitOf(id).cost;
    for (const RegionId link : region.links) {
        Visit& visit = visitOf(link);
        if (visit.search == search_ && visit.isClosed)
            continue;
        const Region& next = navGrid_->region(link);
        const float density = densityWeight_ * density_->at(GridLayout::indexOf(next.centre));
        const float length = walkedLength(navGrid_->moves(), std::abs(next.centre.x - region.centre.x),
                                          std::abs(next.centre.y - region.centre.y));
        const float cost = soFar + (region.cost + next.cost + density) / 2 * length;
        if (visit.search == search_ && visit.cost <= cost)
            continue;
        visit = {.search = search_, .cost = cost, .parent = id};
        open_.emplace_back(cost + estimateFrom(next.centre), link);
        std::ranges::push_heap(open_, std::greater());
    }
    if (++closedForAim_ % regionsPerStage == 0) {
        costPerCell_ = std::min(costPerCell_ * 1.5F, 1e20F);
        sortOpenList();
    }
    return id;
}

RegionId CorridorSearch::explore(const Targets& targets) {
    for (;;) {
        const RegionId region = closeNext();
        if (region < 0 || hasTarget(region, targets))
            return region;
        if (regions_.size() == regionsPerStage && areWalledIn(targets))
            break;
    }
    // All that is left to find is a cell near the goal, and that does not take a search of the whole map.
    costPerCell_ *= 64;
    sortOpenList();
    while (regions_.size() < 2 * regionsPerStage && !open_.empty())
        closeNext();
    return -1;
}

bool CorridorSearch::hasTarget(RegionId region, const Targets& targets) const {
    bool isFound = false;
    targets.forEachInTile(NavGrid::tileOf(region), [&](Cell cell) {
        isFound = isFound || (navGrid_->isOpen(GridLayout::indexOf(cell)) && navGrid_->regionOf(cell) == region);
    });
    return isFound;
}

bool CorridorSearch::areWalledIn(const Targets& targets) {
    PooledHashSet<RegionId> seen;
    PooledVector<RegionId> reached;
    const auto reach = [&](RegionId region) {
        if (seen.insert(region).second)
            reached.push_back(region);
    };
    for (const CellIndex target : targets.cells())
        if (navGrid_->isOpen(target))
            reach(navGrid_->regionOf(GridLayout::cellOf(target)));
    for (std::size_t done = 0; done < reached.size(); ++done) {
        if (done == maxPocketRegions || visitOf(reached[done]).search == search_)
            return false;
        std::ranges::for_each(navGrid_->region(reached[done]).links, reach);
    }
    return true;
}

Cell CorridorSearch::nearestCell(Cell start, Cell goal) const {
    const auto rank = [&](Cell cell) {
        return std::pair{squaredCellsBetween(cell, goal), squaredCellsBetween(cell, start)};
    };
    Cell nearest = start;
    for (const RegionId region : regions_)
        if (rank(navGrid_->region(region).centre) < rank(nearest))
            nearest = navGrid_->region(region).centre;
    for (const RegionId region : regions_) {
        const Cell corner = GridLayout::cornerOf(NavGrid::tileOf(region));
        const Cell closest{std::clamp(goal.x, corner.x, corner.x + tileSide - 1),
                           std::clamp(goal.y, corner.y, corner.y + tileSide - 1)};
        if (rank(closest).first <= rank(nearest).first)
            GridLayout::forEachCellOf(NavGrid::tileOf(region), [&](Cell cell) {
                if (navGrid_->isOpen(GridLayout::indexOf(cell)) && navGrid_->regionOf(cell) == region &&
                    rank(cell) < rank(nearest))
                    nearest = cell;
            });
    }
    return nearest;
}

void CorridorSearch::widen(std::span<const int> kept, std::size_t rings, std::size_t maxTiles) {
    ++search_;
    regions_.clear();
    corridor_.tiles.assign(kept.begin(), kept.end());
    for (const int tile : kept)
        tileSearches_.edit(tile) = search_;
    for (const RegionId region : route_)
        if (corridor_.tiles.size() < FlowField::maxTiles)
            include(region);
    for (std::size_t done = 0; rings > 0; --rings)
        for (const std::size_t ringEnd = regions_.size(); done < ringEnd; ++done)
            for (const RegionId link : navGrid_->region(regions_[done]).links) {
                if (corridor_.tiles.size() >= maxTiles)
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
