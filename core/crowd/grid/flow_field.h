#pragma once

#include "grid/grid_layout.h"

namespace waywright::detail::grid {

/// How urgently a flow field needs rebuilding, the most urgent last.
enum class Staleness : std::uint8_t {
    Fresh,
    Delayed, ///< The agent has been held up.
    Distant, ///< A distant change might affect the field.
    Touched, ///< Tiles that the field covers have changed.
    Near,    ///< Something has changed near the agent.
    Lost,    ///< The field is unusable.
};

/// The cost to go from each cell of a corridor of tiles. It is immutable, so clones share it. It has no local minima:
/// from every reached cell except its ends, some step leads to a lower cost.
class FlowField {
public:
    static constexpr std::size_t maxTiles = std::numeric_limits<std::uint16_t>::max();

    /// `costs` has each tile's cells row by row. Call this before the field is shared.
    void assign(std::span<const int> tiles, std::span<const float> costs) {
        assert(tiles.size() <= maxTiles && costs.size() == tiles.size() * tileCells);
        costs_.assign(costs.begin(), costs.end());
        corner_ = GridLayout::cornerOf(tiles.front());
        Cell last = corner_;
        for (const int tile : tiles) {
            const Cell corner = GridLayout::cornerOf(tile);
            corner_ = {std::min(corner_.x, corner.x), std::min(corner_.y, corner.y)};
            last = {std::max(last.x, corner.x), std::max(last.y, corner.y)};
        }
        across_ = (last.x - corner_.x) / tileSide + 1;
        down_ = (last.y - corner_.y) / tileSide + 1;
        slots_.assign(static_cast<std::size_t>(across_) * down_, 0);
        std::uint16_t slot = 0;
        for (const int tile : tiles) {
            const Cell corner = GridLayout::cornerOf(tile);
            slots_[(corner.y - corner_.y) / tileSide * across_ + (corner.x - corner_.x) / tileSide] = ++slot;
        }
    }

    void reserve(std::size_t tiles) { costs_.reserve(tiles * tileCells); }
    /// How many tiles assign() has room for.
    std::size_t capacity() const { return costs_.capacity() / tileCells; }

    const float& at(Cell cell) const {
        const std::size_t slot = slotOf(cell);
        return (slot == 0 ? blankTile.data() : &costs_[(slot - 1) * tileCells])[offsetInTile(cell)];
    }
    /// The place of a cell that it covers, among the costs that it was given.
    std::size_t placeOf(Cell cell) const { return (slotOf(cell) - 1) * tileCells + offsetInTile(cell); }

    /// The cost in each direction from the cell.
    std::array<float, 9> around(Cell cell) const {
        if (isWellInTile(cell))
            return valuesAround<tileSide>(&at(cell));
        std::array<float, 9> costs{};
        for (int direction = 0; direction <= stay; ++direction)
            costs[direction] = at(neighbour(cell, direction));
        return costs;
    }

    /// Prefetches what around() will read.
    void prefetchAround(Cell cell) const {
        if (isWellInTile(cell)) {
            const float* centre = &at(cell);
            prefetch(centre - tileSide - 1);
            prefetch(centre + tileSide + 1);
            return;
        }
        for (int diagonal = 4; diagonal < stay; ++diagonal)
            prefetch(&at(neighbour(cell, diagonal)));
    }

    bool covers(Cell cell) const { return slotOf(cell) != 0; }
    std::size_t bytes() const {
        return sizeof *this + route.capacity() + slots_.capacity() * sizeof(slots_[0]) +
               costs_.capacity() * sizeof(float);
    }
    int tileCount() const { return static_cast<int>(costs_.size() / tileCells); }
    PooledVector<int> tiles() const {
        PooledVector<int> covered;
        for (unsigned place = 0; place < slots_.size(); ++place)
            if (slots_[place] != 0)
                covered.push_back(GridLayout::tileOf({corner_.x + static_cast<int>(place % across_) * tileSide,
                                                      corner_.y + static_cast<int>(place / across_) * tileSide}));
        return covered;
    }

    /// The cheapest path from the agent's cell at build time, as a start and a list of directions. A shared field has
    /// none.
    Cell start;
    PooledVector<std::uint8_t> route;

private:
    static constexpr std::array<float, tileCells> blankTile = [] {
        std::array<float, tileCells> costs{};
        costs.fill(unreached);
        return costs;
    }();

    /// Whether the cell's neighbours are all in its own tile.
    static bool isWellInTile(Cell cell) {
        return ((cell.x + 1) & (tileSide - 1)) >= 2 && ((cell.y + 1) & (tileSide - 1)) >= 2;
    }
    std::size_t slotOf(Cell cell) const {
        const unsigned x = static_cast<unsigned>(cell.x - corner_.x) / tileSide;
        const unsigned y = static_cast<unsigned>(cell.y - corner_.y) / tileSide;
        return x < across_ && y < down_ ? slots_[y * across_ + x] : 0;
    }

    Cell corner_;
    unsigned across_ = 0;
    unsigned down_ = 0;
    PooledVector<std::uint16_t> slots_; ///< For each tile of the corridor's bounding box, its block from 1, or else 0.
    PooledVector<float> costs_;
};

} // namespace waywright::detail::grid
