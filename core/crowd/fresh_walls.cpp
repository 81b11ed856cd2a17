#include "fresh_walls.h"

#include "archive.h"
#include "arrival_cells.h"

#include <waywright/base/sort.h>

namespace waywright::detail {
namespace {

bool isWallBefore(const FreshWalls::Wall& one, const FreshWalls::Wall& other) {
    return isBeforeInRows(one.cell, other.cell);
}

} // namespace

void FreshWalls::addRound(std::span<const Cell> cells, const CostGrid& before, const FreshWalls& earlier,
                          const CostGrid& now) {
    CellGrid<std::uint8_t> isListed(now.width(), now.height());
    for (const Wall& wall : walls_)
        isListed.set(wall.cell, 1);
    const auto reach = [&](Cell cell) {
        if (now.contains(cell) && !now.isOpen(cell) && isListed.at(cell) == 0) {
            isListed.set(cell, 1);
            walls_.push_back({cell});
        }
    };
    std::size_t done = walls_.size();
    for (const Cell cell : cells)
        reach(cell);
    for (; done < walls_.size(); ++done) {
        const Cell cell = walls_[done].cell;
        for (unsigned side = 0; side < sideSteps.size(); ++side) {
            const Cell next = acrossSide(cell, side);
            // An agent that was walled in gains a way out when a later edit clears a cell beside it.
            const bool isExit = before.isOpen(cell)
                                    ? before.allowsMove(cell, next)
                                    : earlier.allowsMove(cell, next) || (!before.isOpen(next) && now.isOpen(next));
            if (isExit && now.contains(next)) {
                walls_[done].exits |= 1U << side;
                reach(next);
            }
        }
    }
    detail::sort(walls_, isWallBefore);
}

const FreshWalls::Wall* FreshWalls::find(Cell cell) const {
    const auto found = std::ranges::lower_bound(walls_, cell, isBeforeInRows, &Wall::cell);
    return found != walls_.end() && found->cell == cell ? &*found : nullptr;
}

bool FreshWalls::allowsMove(Cell from, Cell to) const {
    const Wall* wall = find(from);
    for (unsigned side = 0; wall && side < sideSteps.size(); ++side)
        if (acrossSide(from, side) == to)
            return (wall->exits >> side & 1U) != 0;
    return false;
}

void FreshWalls::transferWith(Archive& archive, const CostGrid& grid) {
    Cell last{-1, 0};
    archive.list(walls_, [&](Wall& wall) {
        archive(wall.cell.x, wall.cell.y, wall.exits);
        bool isValid = grid.contains(wall.cell) && !grid.isOpen(wall.cell) && wall.exits < 1U << sideSteps.size() &&
                       isBeforeInRows(std::exchange(last, wall.cell), wall.cell);
        for (unsigned side = 0; isValid && side < sideSteps.size(); ++side)
            isValid = (wall.exits >> side & 1U) == 0 || grid.contains(acrossSide(wall.cell, side));
        archive.require(isValid, "a way out of a wall does not fit the map");
    });
}

} // namespace waywright::detail
