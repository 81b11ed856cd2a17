#pragma once

#include "grid/nav_grid.h"
#include "grid/targets.h"

namespace waywright::detail::grid {

/// The cells at and round a goal in the order in which a group fills them: its open targets, then the others by the
/// cost of the way to one. It is immutable, so clones share it.
class Seats {
public:
    struct Seat {
        CellIndex cell;
        int piece; ///< Seats are in the same piece if an agent can walk between them on seats.
    };

    /// Takes the first `count` seats, or as many as there are.
    Seats(const NavGrid& navGrid, const Targets& targets, std::size_t count);
    /// Takes the cells of seats that were saved.
    Seats(const NavGrid& navGrid, std::span<const CellIndex> cells, std::size_t targetCount, bool isComplete);

    std::span<const Seat> all() const { return seats_; }
    std::size_t targetCount() const { return targetCount_; }
    std::size_t pieceCount() const { return pieceCount_; }
    /// Whether there are no more seats to be had.
    bool isComplete() const { return isComplete_; }
    /// The tiles that have seats, sorted.
    std::span<const int> tiles() const { return tiles_; }
    /// For each cell of the tile that has this place in tiles(), its rank or -1.
    const std::array<int, tileCells>& ranksIn(std::size_t place) const { return ranks_[place]; }
    /// The cell's place in all(), or -1.
    int rankOf(CellIndex cell) const;
    std::size_t bytes() const;

private:
    void indexByTile();
    void numberPieces(const NavGrid& navGrid);

    PooledVector<Seat> seats_;
    std::size_t targetCount_ = 0;
    std::size_t pieceCount_ = 0;
    bool isComplete_ = false;
    PooledVector<int> tiles_;
    PooledVector<std::array<int, tileCells>> ranks_; ///< For each of `tiles_`.
};

} // namespace waywright::detail::grid
