#pragma once

#include "grid/grid_layout.h"

namespace waywright::detail::grid {

/// The cells that a journey may end on.
class Targets {
public:
    Targets() = default;
    /// The cells must be in the grid, and listed row by row.
    explicit Targets(std::span<const Cell> cells) {
        cells_.reserve(cells.size());
        for (const Cell cell : cells) {
            bounds_ = cells_.empty() ? rangeOf(cell)
                                     : CellRange{std::min(bounds_.left, cell.x), bounds_.top,
                                                 std::max(bounds_.right, cell.x + 1), cell.y + 1};
            cells_.push_back(GridLayout::indexOf(cell));
        }
    }

    static CellRange rangeOf(Cell cell) { return {cell.x, cell.y, cell.x + 1, cell.y + 1}; }

    std::span<const CellIndex> cells() const { return cells_; }
    const CellRange& bounds() const { return bounds_; }
    bool contains(CellIndex index) const {
        return bounds_.contains(GridLayout::cellOf(index)) && std::ranges::binary_search(cells_, index);
    }

    /// Calls `visit(Cell)` for those in a tile.
    template <class Visit>
    void forEachInTile(int tile, Visit visit) const {
        const Cell corner = GridLayout::cornerOf(tile);
        if (corner.x >= bounds_.right || corner.x + tileSide <= bounds_.left)
            return;
        for (int y = std::max(corner.y, bounds_.top); y < std::min(corner.y + tileSide, bounds_.bottom); ++y) {
            const CellIndex first = GridLayout::indexOf({corner.x, y});
            for (auto cell = std::ranges::lower_bound(cells_, first); cell != cells_.end() && *cell < first + tileSide;
                 ++cell)
                visit(GridLayout::cellOf(*cell));
        }
    }

    bool operator==(const Targets&) const = default;

private:
    PooledVector<CellIndex> cells_;
    CellRange bounds_;
};

} // namespace waywright::detail::grid
