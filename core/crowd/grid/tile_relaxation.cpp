#include "grid/tile_relaxation.h"

namespace waywright::detail::grid {
namespace {

/// Unlike std::min(), this returns a value, which a compiler can vectorise.
float lesserOf(float one, float other) {
    return other < one ? other : one;
}

} // namespace

void TileSteps::read(const NavGrid& navGrid, int tile, const TileCharges& charges) {
    const Cell corner = GridLayout::cornerOf(tile);
    TileWindow halves; // Half of each cell's cost.
    std::array<std::uint32_t, tileCells> exits{};
    Exits anyClimbs = 0;
    for (int y = -1; y <= tileSide; ++y) {
        const CellIndex first = GridLayout::indexOf({corner.x, corner.y + y});
        // A row of a tile lies in one page.
        const NavGrid::CellInfo* row = &navGrid.at(first);
        halves.at(-1, y) = navGrid.cost(first - 1) / 2;
        halves.at(tileSide, y) = navGrid.cost(first + tileSide) / 2;
        for (int x = 0; x < tileSide; ++x)
            halves.at(x, y) = navGrid.costOf(row[x]) / 2;
        for (int x = 0; x < tileSide && y >= 0 && y < tileSide; ++x) {
            exits[y * tileSide + x] = row[x].isCovered ? 0 : row[x].exits;
            anyClimbs |= row[x].climbs;
        }
    }
    for (int direction = 0; direction < stay; ++direction) {
        const float length = lengthOf(direction);
        TileValues plain;
        for (int y = 0; y < tileSide; ++y) {
            const float* own = &halves.at(0, y);
            const float* next = &halves.at(directions[direction].x, y + directions[direction].y);
            for (int x = 0; x < tileSide; ++x)
                plain[y * tileSide + x] = length * (own[x] + next[x]);
        }
        if ((anyClimbs >> direction & 1U) != 0)
            GridLayout::forEachCellOf(tile, [&](Cell cell) {
                plain[offsetInTile(cell)] = navGrid.stepCost(GridLayout::indexOf(cell), direction);
            });
        const TileValues& first = charges.traffic[firstSide(direction)];
        const TileValues& second = charges.traffic[secondSide(direction)];
        const std::uint32_t bit = 1U << direction;
        for (int cell = 0; cell < tileCells; ++cell)
            plain[cell] = blend((exits[cell] & bit) != 0,
                                plain[cell] * (1 + (first[cell] + second[cell])) + charges.tolls[cell], unreached);
        costs[direction] = plain;
    }
}

template <int Straight, int Left, int Right>
void TileWindow::relaxRow(const TileSteps& steps, int y) {
    const float* next = &at(0, y + directions[Straight].y);
    float* own = &at(0, y);
    std::array<float, tileSide> lowest;
    for (int x = 0; x < tileSide; ++x) {
        const int cell = y * tileSide + x;
        lowest[x] = lesserOf(lesserOf(own[x], afterStep(next[x], steps.costs[Straight][cell])),
                             lesserOf(afterStep(next[x - 1], steps.costs[Left][cell]),
                                      afterStep(next[x + 1], steps.costs[Right][cell])));
    }
    std::ranges::copy(lowest, own);
}

template <int Direction>
void TileWindow::relaxColumn(const TileSteps& steps, int x) {
    for (int y = 0; y < tileSide; ++y)
        at(x, y) =
            lesserOf(at(x, y), afterStep(at(x + directions[Direction].x, y), steps.costs[Direction][y * tileSide + x]));
}

void TileWindow::relax(const TileSteps& steps, float tolerance) {
    constexpr int last = tileSide - 1;
    const auto sweepRows = [&] {
        for (int y = 0; y < tileSide; ++y) {
            relaxRow<3, 6, 7>(steps, y);
            relaxRow<1, 5, 4>(steps, last - y);
        }
    };
    const auto sweepColumns = [&] {
        for (int x = 0; x < tileSide; ++x) {
            relaxColumn<2>(steps, x);
            relaxColumn<0>(steps, last - x);
        }
    };
    const auto isLoweredBy = [&](const auto& sweep) {
        TileValues before;
        for (int y = 0; y < tileSide; ++y)
            std::copy_n(&at(0, y), tileSide, &before[y * tileSide]);
        sweep();
        std::array<int, tileSide> fallen{};
        for (int y = 0; y < tileSide; ++y) {
            const float* row = &at(0, y);
            for (int x = 0; x < tileSide; ++x)
                fallen[x] |= hasFallen(before[y * tileSide + x], row[x], tolerance) ? 1 : 0;
        }
        return fallen != std::array<int, tileSide>{};
    };
    sweepColumns();
    // A sweep of the columns leaves no step along a row to gain by, but the rows may take more than one.
    while (isLoweredBy(sweepRows))
        sweepColumns();
}

} // namespace waywright::detail::grid
