#include "grid/nav_grid.h"

namespace waywright::detail::grid {

NavGrid::NavGrid(const GridLayout& layout, GridMoves moves)
    : layout_(layout), moves_(moves), cells_(layout.size()), regions_(layout.tileCount()) {}

std::vector<int> NavGrid::setTerrain(const CostGrid& grid) {
    // Within these bounds, sums of costs stay well inside the range of a float.
    const auto bounded = [](double cost) { return static_cast<float>(std::clamp(cost, 1e-9, 1e12)); };
    const auto oldCosts = costs_;
    const float oldClimbCost =
        std::exchange(climbCost_, grid.climbTerrain() == noTerrain ? unreached : bounded(grid.climbCost()));
    if (grid.hasCliffs())
        cliffs_.resize(cells_.size());
    std::vector<int> changed;
    for (int tile = 0; tile < layout_.tileCount(); ++tile) {
        bool hasChanged = false;
        layout_.forEachCellOf(tile, [&](Cell cell) {
            const TerrainIndex terrain = grid.terrain(cell);
            if (terrain != noTerrain)
                costs_[terrain] = bounded(grid.cost(cell));
            TerrainIndex& known = cells_[layout_.indexOf(cell)].terrain;
            hasChanged = hasChanged || known != terrain || oldCosts[terrain] != costs_[terrain];
            known = terrain;
            if (cliffs_.empty())
                return;
            const auto cliffs = static_cast<std::uint8_t>(grid.cliffsOf(cell));
            hasChanged = std::exchange(cliffs_[layout_.indexOf(cell)], cliffs) != cliffs || hasChanged ||
                         (cliffs != 0 && oldClimbCost != climbCost_);
        });
        if (hasChanged)
            changed.push_back(tile);
    }
    cheapest_ = bounded(grid.cheapest());
    repair(changed);
    return changed;
}

std::vector<int> NavGrid::setCovered(const std::vector<CellIndex>& covered) {
    assert(std::ranges::is_sorted(covered));
    std::vector<CellIndex> flipped;
    std::ranges::set_symmetric_difference(covered_, covered, std::back_inserter(flipped));
    covered_ = covered;
    std::vector<int> changed;
    for (const CellIndex index : flipped) {
        cells_[index].isCovered = !cells_[index].isCovered;
        changed.push_back(layout_.tileOf(layout_.cellOf(index)));
    }
    repair(changed);
    return changed;
}

float NavGrid::stepsToOpen(CellIndex index) const {
    if (isOpen(index))
        return 0;
    const auto found = stepsToOpen_.find(index);
    return found == stepsToOpen_.end() ? unreached : found->second;
}

void NavGrid::repair(std::vector<int>& tiles) {
    sortUnique(tiles);
    std::vector<int> around;
    for (const int tile : tiles)
        for (int direction = 0; direction <= stay; ++direction)
            if (const int other = layout_.neighbourTile(tile, direction); other >= 0)
                around.push_back(other);
    sortUnique(around);

    for (const int tile : around)
        layout_.forEachCellOf(tile, [&](Cell cell) {
            cells_[layout_.indexOf(cell)].exits = static_cast<std::uint8_t>(findExits(layout_.indexOf(cell)));
        });
    for (const int tile : tiles)
        findRegions(tile);
    for (const int tile : around) {
        layout_.forEachCellOf(
            tile, [&](Cell cell) { cells_[layout_.indexOf(cell)].isNarrow = findIsNarrow(layout_.indexOf(cell)); });
        findLinks(tile);
    }
    findStepsToOpen();
}

Exits NavGrid::findExits(CellIndex index) const {
    if (cells_[index].terrain == noTerrain)
        return 0;
    Exits exits = 0;
    for (int direction = 0; direction < 4; ++direction) {
        const CellIndex next = layout_.step(index, direction);
        if (isCovered(index) ? cells_[next].terrain != noTerrain : isOpen(next))
            exits |= 1U << direction;
    }
    const Exits level = exits & ~cliffsAt(index);
    if (climbCost_ == unreached)
        exits = level;
    if (moves_ == GridMoves::Eight && !isCovered(index))
        for (int direction = 4; direction < stay; ++direction) {
            const Exits sides = 1U << firstSide(direction) | 1U << secondSide(direction);
            const Exits sidesBack = 1U << opposite(firstSide(direction)) | 1U << opposite(secondSide(direction));
            const CellIndex next = layout_.step(index, direction);
            if ((level & sides) == sides && isOpen(next) && (cliffsAt(next) & sidesBack) == 0)
                exits |= 1U << direction;
        }
    return exits;
}

bool NavGrid::findIsNarrow(CellIndex index) const {
    int exitCount = 0;
    forEachExit(exits(index),
                [&](int exit) { exitCount += std::has_single_bit(exits(layout_.step(index, exit))) ? 0 : 1; });
    return exitCount <= 2;
}

void NavGrid::findRegions(int tile) {
    constexpr std::uint8_t unnumbered = 0xff;
    std::vector<Region>& regions = regions_[tile];
    regions.clear();
    const auto numberOf = [&](Cell cell) -> std::uint8_t& { return cells_[layout_.indexOf(cell)].region; };
    layout_.forEachCellOf(tile, [&](Cell cell) { numberOf(cell) = unnumbered; });
    layout_.forEachCellOf(tile, [&](Cell seed) {
        if (!isOpen(layout_.indexOf(seed)) || numberOf(seed) != unnumbered)
            return;
        std::array<Cell, tileCells> cells{seed};
        int count = 1;
        numberOf(seed) = static_cast<std::uint8_t>(regions.size());
        Vec2 sum;
        float inverseCostSum = 0;
        for (int done = 0; done < count; ++done) {
            const CellIndex index = layout_.indexOf(cells[done]);
            sum = sum + centreOf(cells[done], 1);
            inverseCostSum += 1 / cost(index);
            forEachExit(exits(index) & straightExits, [&](int direction) {
                const Cell next = neighbour(cells[done], direction);
                if (layout_.tileOf(next) == tile && numberOf(next) == unnumbered) {
                    numberOf(next) = numberOf(seed);
                    cells[count++] = next;
                }
            });
        }
        const auto offCentre = [&](Cell cell) { return distance(centreOf(cell, 1), sum / count); };
        // The harmonic mean favours the cheap cells, as a route through the region would.
        regions.push_back({*std::ranges::min_element(cells.begin(), cells.begin() + count, {}, offCentre),
                           static_cast<float>(count) / inverseCostSum});
    });
}

void NavGrid::findLinks(int tile) {
    for (Region& region : regions_[tile])
        region.links.clear();
    layout_.forEachCellOf(tile, [&](Cell cell) {
        const CellIndex index = layout_.indexOf(cell);
        const bool isOnBorder = (cell.x + 1) % tileSide < 2 || (cell.y + 1) % tileSide < 2;
        if (!isOnBorder || !isOpen(index))
            return;
        std::vector<RegionId>& links = regions_[tile][cells_[index].region].links;
        forEachExit(exits(index), [&](int direction) {
            const RegionId other = regionOf(neighbour(cell, direction));
            if (tileOf(other) != tile && std::ranges::find(links, other) == links.end())
                links.push_back(other);
        });
    });
}

void NavGrid::findStepsToOpen() {
    stepsToOpen_.clear();
    std::vector<CellIndex> reached;
    for (const CellIndex index : covered_)
        forEachExit(exits(index), [&](int direction) {
            if (isOpen(layout_.step(index, direction)) && stepsToOpen_.emplace(index, 1).second)
                reached.push_back(index);
        });
    for (std::size_t done = 0; done < reached.size(); ++done) {
        const CellIndex index = reached[done];
        forEachExit(exits(index), [&](int direction) {
            const CellIndex next = layout_.step(index, direction);
            if (isCovered(next) && stepsToOpen_.emplace(next, stepsToOpen(index) + 1).second)
                reached.push_back(next);
        });
    }
}

} // namespace waywright::detail::grid
