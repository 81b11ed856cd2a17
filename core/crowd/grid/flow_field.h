#pragma once

#include "grid/grid_layout.h"

namespace waywright::detail::grid {

/// The cost to go from each cell of a corridor of tiles. It is immutable, so clones share it. It has no local minima:
/// from every reached cell except the corridor's end, some step leads to a lower cost.
class FlowField {
public:
    /// `costs` has each tile's cells row by row, after one tile's worth of `unreached`.
    FlowField(const GridLayout& layout, std::span<const int> tiles, std::vector<float> costs)
        : corner_(layout.cornerOf(tiles.front())), costs_(std::move(costs)) {
        assert(costs_.size() == (tiles.size() + 1) * tileCells);
        Cell last = corner_;
        for (const int tile : tiles) {
            const Cell corner = layout.cornerOf(tile);
            corner_ = {std::min(corner_.x, corner.x), std::min(corner_.y, corner.y)};
            last = {std::max(last.x, corner.x), std::max(last.y, corner.y)};
        }
        across_ = (last.x - corner_.x) / tileSide + 1;
        down_ = (last.y - corner_.y) / tileSide + 1;
        slots_.resize(static_cast<std::size_t>(across_) * down_);
        std::uint16_t slot = 0;
        for (const int tile : tiles) {
            const Cell corner = layout.cornerOf(tile);
            slots_[(corner.y - corner_.y) / tileSide * across_ + (corner.x - corner_.x) / tileSide] = ++slot;
        }
    }

    const float& at(Cell cell) const { return costs_[slotOf(cell) * tileCells + offsetOf(cell)]; }

    /// The cost in each direction from the cell.
    std::array<float, 9> around(Cell cell) const {
        std::array<float, 9> costs{};
        if (((cell.x + 1) & (tileSide - 1)) >= 2 && ((cell.y + 1) & (tileSide - 1)) >= 2) {
            const float* centre = &costs_[slotOf(cell) * tileCells + offsetOf(cell)];
            for (int direction = 0; direction <= stay; ++direction)
                costs[direction] = centre[directions[direction].y * tileSide + directions[direction].x];
        } else {
            for (int direction = 0; direction <= stay; ++direction)
                costs[direction] = at(neighbour(cell, direction));
        }
        return costs;
    }

    bool covers(Cell cell) const { return slotOf(cell) != 0; }
    std::size_t bytes() const {
        return sizeof *this + route.capacity() + slots_.capacity() * sizeof(slots_[0]) +
               costs_.capacity() * sizeof(float);
    }
    int tileCount() const { return static_cast<int>(costs_.size() / tileCells) - 1; }

    static int offsetOf(Cell cell) { return (cell.y & (tileSide - 1)) * tileSide + (cell.x & (tileSide - 1)); }

    /// The cheapest path from the agent's cell at build time, as a start and a list of directions.
    Cell start;
    std::vector<std::uint8_t> route;

private:
    std::size_t slotOf(Cell cell) const {
        const unsigned x = static_cast<unsigned>(cell.x - corner_.x) / tileSide;
        const unsigned y = static_cast<unsigned>(cell.y - corner_.y) / tileSide;
        return x < across_ && y < down_ ? slots_[y * across_ + x] : 0;
    }

    Cell corner_;
    unsigned across_ = 0;
    unsigned down_ = 0;
    std::vector<std::uint16_t> slots_; ///< For each tile of the corridor's bounding box, its block in `costs_`.
    std::vector<float> costs_;
};

} // namespace waywright::detail::grid
