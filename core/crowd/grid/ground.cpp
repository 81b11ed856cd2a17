#include "ground.h"

namespace waywright::detail::grid {

Ground::Ground(const Lattice& lattice, GridMoves moves)
    : lattice_(lattice), moves_(moves), spots_(lattice.size()), parts_(lattice.tileCount()) {}

std::vector<int> Ground::setTerrain(const CostGrid& grid) {
    // Within these bounds, sums of costs stay well inside the range of a float.
    const auto bounded = [](double cost) { return static_cast<float>(std::clamp(cost, 1e-9, 1e12)); };
    const auto oldCosts = costs_;
    const float oldClimbCost =
        std::exchange(climbCost_, grid.climbTerrain() == noTerrain ? unreached : bounded(grid.climbCost()));
    if (grid.hasCliffs())
        cliffs_.resize(spots_.size());
    std::vector<int> changed;
    for (int tile = 0; tile < lattice_.tileCount(); ++tile) {
        bool hasChanged = false;
        lattice_.forEachCellOf(tile, [&](Cell cell) {
            const TerrainIndex terrain = grid.terrain(cell);
            if (terrain != noTerrain)
                costs_[terrain] = bounded(grid.cost(cell));
            TerrainIndex& known = spots_[lattice_.indexOf(cell)].terrain;
            hasChanged = hasChanged || known != terrain || oldCosts[terrain] != costs_[terrain];
            known = terrain;
            if (cliffs_.empty())
                return;
            const auto cliffs = static_cast<std::uint8_t>(grid.cliffsOf(cell));
            hasChanged = std::exchange(cliffs_[lattice_.indexOf(cell)], cliffs) != cliffs || hasChanged ||
                         (cliffs != 0 && oldClimbCost != climbCost_);
        });
        if (hasChanged)
            changed.push_back(tile);
    }
    cheapest_ = bounded(grid.cheapest());
    repair(changed);
    return changed;
}

std::vector<int> Ground::setCovered(const std::vector<Index>& covered) {
    std::vector<Index> flipped;
    std::ranges::set_symmetric_difference(covered_, covered, std::back_inserter(flipped));
    covered_ = covered;
    std::vector<int> changed;
    for (const Index index : flipped) {
        spots_[index].isCovered = !spots_[index].isCovered;
        changed.push_back(lattice_.tileOf(lattice_.cellOf(index)));
    }
    repair(changed);
    return changed;
}

float Ground::stepsToOpen(Index index) const {
    if (isOpen(index))
        return 0;
    const auto found = stepsToOpen_.find(index);
    return found == stepsToOpen_.end() ? unreached : found->second;
}

void Ground::repair(std::vector<int>& tiles) {
    keepEachOnce(tiles);
    std::vector<int> around;
    for (const int tile : tiles)
        for (int direction = 0; direction <= stay; ++direction)
            if (const int other = lattice_.tileBeside(tile, direction); other >= 0)
                around.push_back(other);
    keepEachOnce(around);

    for (const int tile : around)
        lattice_.forEachCellOf(tile, [&](Cell cell) {
            spots_[lattice_.indexOf(cell)].exits = static_cast<std::uint8_t>(findExits(lattice_.indexOf(cell)));
        });
    for (const int tile : tiles)
        findParts(tile);
    for (const int tile : around) {
        lattice_.forEachCellOf(
            tile, [&](Cell cell) { spots_[lattice_.indexOf(cell)].isNarrow = findIsNarrow(lattice_.indexOf(cell)); });
        findLinks(tile);
    }
    findWaysOut();
}

Exits Ground::findExits(Index index) const {
    if (spots_[index].terrain == noTerrain)
        return 0;
    Exits exits = 0;
    for (int direction = 0; direction < 4; ++direction) {
        const Index next = lattice_.step(index, direction);
        if (isCovered(index) ? spots_[next].terrain != noTerrain : isOpen(next))
            exits |= 1U << direction;
    }
    const Exits level = exits & ~cliffsAt(index);
    if (climbCost_ == unreached)
        exits = level;
    if (moves_ == GridMoves::Eight && !isCovered(index))
        for (int direction = 4; direction < stay; ++direction) {
            const Exits sides = 1U << firstSide(direction) | 1U << secondSide(direction);
            const Exits sidesBack = 1U << opposite(firstSide(direction)) | 1U << opposite(secondSide(direction));
            const Index next = lattice_.step(index, direction);
            if ((level & sides) == sides && isOpen(next) && (cliffsAt(next) & sidesBack) == 0)
                exits |= 1U << direction;
        }
    return exits;
}

bool Ground::findIsNarrow(Index index) const {
    int ways = 0;
    forEachExit(exits(index), [&](int way) { ways += std::has_single_bit(exits(lattice_.step(index, way))) ? 0 : 1; });
    return ways <= 2;
}

void Ground::findParts(int tile) {
    constexpr std::uint8_t unnumbered = 0xff;
    std::vector<Part>& parts = parts_[tile];
    parts.clear();
    const auto numberOf = [&](Cell cell) -> std::uint8_t& { return spots_[lattice_.indexOf(cell)].part; };
    lattice_.forEachCellOf(tile, [&](Cell cell) { numberOf(cell) = unnumbered; });
    lattice_.forEachCellOf(tile, [&](Cell seed) {
        if (!isOpen(lattice_.indexOf(seed)) || numberOf(seed) != unnumbered)
            return;
        std::array<Cell, tileCells> cells{seed};
        int count = 1;
        numberOf(seed) = static_cast<std::uint8_t>(parts.size());
        Vec2 sum;
        float ease = 0;
        for (int done = 0; done < count; ++done) {
            const Index index = lattice_.indexOf(cells[done]);
            sum = sum + centreOf(cells[done], 1);
            ease += 1 / cost(index);
            forEachExit(exits(index) & straightExits, [&](int direction) {
                const Cell next = beside(cells[done], direction);
                if (lattice_.tileOf(next) == tile && numberOf(next) == unnumbered) {
                    numberOf(next) = numberOf(seed);
                    cells[count++] = next;
                }
            });
        }
        const auto offCentre = [&](Cell cell) { return distance(centreOf(cell, 1), sum / count); };
        // The harmonic mean leans to the cheap cells, as a route through the part would.
        parts.push_back({*std::ranges::min_element(cells.begin(), cells.begin() + count, {}, offCentre),
                         static_cast<float>(count) / ease});
    });
}

void Ground::findLinks(int tile) {
    for (Part& part : parts_[tile])
        part.links.clear();
    lattice_.forEachCellOf(tile, [&](Cell cell) {
        const Index index = lattice_.indexOf(cell);
        const bool isOnRim = (cell.x + 1) % tileSide < 2 || (cell.y + 1) % tileSide < 2;
        if (!isOnRim || !isOpen(index))
            return;
        std::vector<PartId>& links = parts_[tile][spots_[index].part].links;
        forEachExit(exits(index), [&](int direction) {
            const PartId other = partOf(beside(cell, direction));
            if (tileOf(other) != tile && std::ranges::find(links, other) == links.end())
                links.push_back(other);
        });
    });
}

void Ground::findWaysOut() {
    stepsToOpen_.clear();
    std::vector<Index> reached;
    for (const Index index : covered_)
        forEachExit(exits(index), [&](int direction) {
            if (isOpen(lattice_.step(index, direction)) && stepsToOpen_.emplace(index, 1).second)
                reached.push_back(index);
        });
    for (std::size_t done = 0; done < reached.size(); ++done) {
        const Index index = reached[done];
        forEachExit(exits(index), [&](int direction) {
            const Index next = lattice_.step(index, direction);
            if (isCovered(next) && stepsToOpen_.emplace(next, stepsToOpen(index) + 1).second)
                reached.push_back(next);
        });
    }
}

} // namespace waywright::detail::grid
