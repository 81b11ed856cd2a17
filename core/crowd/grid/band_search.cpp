#include "band_search.h"

namespace waywright::detail::grid {
namespace {

float cellsBetween(Cell one, Cell other) {
    const auto across = static_cast<float>(one.x - other.x);
    const auto down = static_cast<float>(one.y - other.y);
    return std::sqrt(across * across + down * down);
}

/// Exact, even for a goal far off the map.
std::int64_t squaredCellsBetween(Cell one, Cell other) {
    const std::int64_t across = std::int64_t{one.x} - other.x;
    const std::int64_t down = std::int64_t{one.y} - other.y;
    return across * across + down * down;
}

} // namespace

const Band& BandSearch::find(const Throng& throng, const Walker& walker, Cell goal, int mostTiles) {
    const Ground& ground = throng.groundOf(walker);
    tileSearches_.resize(throng.lattice.tileCount());
    band_.destination = explore(throng, walker, goal) ? goal : nearestCell(throng.lattice, ground, walker.cell, goal);
    band_.end = band_.destination;

    way_.assign(1, ground.partOf(band_.destination));
    while (visitOf(way_.back()).parent != way_.back())
        way_.push_back(visitOf(way_.back()).parent);
    std::ranges::reverse(way_);
    // The rest of the tiles go to the sides, so that the agent has room to choose and to give way.
    if (const std::size_t longest = mostTiles / 3; throng.lattice.tileCount() > mostTiles && way_.size() > longest) {
        way_.resize(longest);
        band_.end = ground.part(way_.back()).centre;
    }
    widen(ground, mostTiles);
    return band_;
}

BandSearch::Visit& BandSearch::visitOf(PartId part) {
    // Most tiles have one part, so the first parts of all lie together.
    const std::size_t layer = part % Ground::mostPartsInTile;
    const std::size_t place = layer * tileSearches_.size() + Ground::tileOf(part);
    if (place >= visits_.size())
        visits_.resize((layer + 1) * tileSearches_.size());
    return visits_[place];
}

bool BandSearch::explore(const Throng& throng, const Walker& walker, Cell goal) {
    const Ground& ground = throng.groundOf(walker);
    const StampField& standing = throng.presence().standing;
    const PartId first = ground.partOf(walker.cell);
    const PartId last = ground.isOpen(throng.lattice.indexOrOutside(goal)) ? ground.partOf(goal) : -1;
    const float leastCost = last < 0 ? 0 : ground.cheapest();
    ++search_;
    parts_.clear();
    open_.assign(1, {0, first});
    visitOf(first) = {search_, false, 0, first};
    while (!open_.empty()) {
        std::ranges::pop_heap(open_, std::greater());
        const PartId id = open_.back().second;
        open_.pop_back();
        if (id == last)
            return true;
        if (std::exchange(visitOf(id).isClosed, true))
            continue;
        parts_.push_back(id);
        const Part& part = ground.part(id);
        const float soFar = visitOf(id).cost;
        for (const PartId link : part.links) {
            Visit& visit = visitOf(link);
            if (visit.search == search_ && visit.isClosed)
                continue;
            const Part& next = ground.part(link);
            const float perCell = (part.cost + next.cost + throng.densityWeight * standing.at(next.centre)) / 2;
            const float cost = soFar + perCell * cellsBetween(part.centre, next.centre);
            if (visit.search == search_ && visit.cost <= cost)
                continue;
            visit = {search_, false, cost, id};
            open_.emplace_back(cost + leastCost * cellsBetween(next.centre, goal), link);
            std::ranges::push_heap(open_, std::greater());
        }
    }
    return false;
}

Cell BandSearch::nearestCell(const Lattice& lattice, const Ground& ground, Cell start, Cell goal) const {
    const auto rank = [&](Cell cell) {
        return std::pair{squaredCellsBetween(cell, goal), squaredCellsBetween(cell, start)};
    };
    Cell nearest = start;
    for (const PartId part : parts_)
        if (rank(ground.part(part).centre) < rank(nearest))
            nearest = ground.part(part).centre;
    for (const PartId part : parts_) {
        const Cell corner = lattice.cornerOf(Ground::tileOf(part));
        const Cell closest{std::clamp(goal.x, corner.x, corner.x + tileSide - 1),
                           std::clamp(goal.y, corner.y, corner.y + tileSide - 1)};
        if (rank(closest).first <= rank(nearest).first)
            lattice.forEachCellOf(Ground::tileOf(part), [&](Cell cell) {
                if (ground.isOpen(lattice.indexOf(cell)) && ground.partOf(cell) == part && rank(cell) < rank(nearest))
                    nearest = cell;
            });
    }
    return nearest;
}

void BandSearch::widen(const Ground& ground, int mostTiles) {
    ++search_;
    parts_.clear();
    band_.tiles.clear();
    for (const PartId part : way_)
        include(part);
    // A longer journey is worth a wider detour.
    std::size_t done = 0;
    for (std::size_t rings = 2 + way_.size() / 2; rings > 0; --rings)
        for (const std::size_t ringEnd = parts_.size(); done < ringEnd; ++done)
            for (const PartId link : ground.part(parts_[done]).links) {
                if (std::ssize(band_.tiles) >= mostTiles)
                    return;
                include(link);
            }
}

void BandSearch::include(PartId part) {
    if (std::exchange(visitOf(part).search, search_) == search_)
        return;
    parts_.push_back(part);
    if (std::exchange(tileSearches_[Ground::tileOf(part)], search_) != search_)
        band_.tiles.push_back(Ground::tileOf(part));
}

} // namespace waywright::detail::grid
