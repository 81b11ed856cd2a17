#pragma once

#include "lattice.h"

namespace waywright::detail::grid {

/// The cost of the way on from each cell in a band of tiles, as things stood when it was made. It never changes, so
/// clones share it. From every cell that it reaches but its end, some step leads to a lower cost.
class Guide {
public:
    /// `costs` has each tile's cells row by row, after one tile's worth of `unreached`.
    Guide(const Lattice& lattice, std::span<const int> tiles, std::vector<float> costs);

    const float& at(Cell cell) const { return costs_[slotOf(cell) * tileCells + offsetOf(cell)]; }
    /// For each direction from the cell.
    std::array<float, 9> around(Cell cell) const;
    bool covers(Cell cell) const { return slotOf(cell) != 0; }
    std::size_t bytes() const {
        return sizeof *this + route.capacity() + slots_.capacity() * sizeof(slots_[0]) +
               costs_.capacity() * sizeof(float);
    }
    int tileCount() const { return static_cast<int>(costs_.size() / tileCells) - 1; }

    static int offsetOf(Cell cell) { return (cell.y & (tileSide - 1)) * tileSide + (cell.x & (tileSide - 1)); }

    /// The cheapest way from where the agent stood, as directions.
    Cell start;
    std::vector<std::uint8_t> route;
    /// It ends short of the destination, at a point on the way there.
    bool isPartial = false;

private:
    std::size_t slotOf(Cell cell) const {
        const unsigned x = static_cast<unsigned>(cell.x - corner_.x) / tileSide;
        const unsigned y = static_cast<unsigned>(cell.y - corner_.y) / tileSide;
        return x < across_ && y < down_ ? slots_[y * across_ + x] : 0;
    }

    Cell corner_;
    unsigned across_ = 0;
    unsigned down_ = 0;
    std::vector<std::uint16_t> slots_; ///< For each tile of the band's bounding box.
    std::vector<float> costs_;
};

inline std::array<float, 9> Guide::around(Cell cell) const {
    std::array<float, 9> costs{};
    if (((cell.x + 1) & (tileSide - 1)) >= 2 && ((cell.y + 1) & (tileSide - 1)) >= 2) {
        const float* centre = &costs_[slotOf(cell) * tileCells + offsetOf(cell)];
        for (int direction = 0; direction <= stay; ++direction)
            costs[direction] = centre[directions[direction].y * tileSide + directions[direction].x];
    } else {
        for (int direction = 0; direction <= stay; ++direction)
            costs[direction] = at(beside(cell, direction));
    }
    return costs;
}

} // namespace waywright::detail::grid
