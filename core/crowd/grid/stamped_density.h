#pragma once

#include "grid/grid_layout.h"

namespace waywright::detail::grid {

/// For each cell, the sum over sources of max(0, (r - d) / r), updated by adding precomputed kernels (stamps). The sums
/// are in fixed point, so they do not depend on the order of the calls and removing leaves no residue.
class StampedDensity {
public:
    StampedDensity(const GridLayout& layout, double reach);

    /// `sign` is 1 to add and -1 to remove. A cell off the grid adds nothing.
    void add(Cell source, int sign);
    /// Adds a source at any position, measured in cells.
    void add(Vec2 source, int sign);
    /// Moves a source to the next cell with one stamp.
    void move(Cell from, int direction) { applyStamp(moves_[direction], from); }

    /// The cell must lie in a tile.
    float at(Cell cell) const { return static_cast<float>(sums_[offsetOf(cell)]) * unit; }
    const void* addressOf(Cell cell) const { return &sums_[offsetOf(cell)]; }
    /// The density that a source adds to its neighbour in a direction.
    float ownShare(int direction) const { return ownShares_[direction]; }

private:
    /// The type is unsigned so that adding a negative term wraps round correctly.
    using Sum = std::uint32_t;
    static constexpr float unit = 0x1p-18F;
    /// Rows of a stamp are whole blocks of this many cells: a loop of fixed length vectorises at -O2.
    static constexpr int block = 8;

    struct Stamp {
        Cell corner; ///< Relative to the source.
        int rows = 0;
        std::vector<Sum> terms;
    };

    Sum termAt(Vec2 offset) const;
    template <class Term>
    Stamp stampOf(Cell shift, Term term) const;
    void applyStamp(const Stamp& stamp, Cell source);
    std::size_t offsetOf(Cell cell) const {
        return static_cast<std::size_t>(cell.y + margin_) * stride_ + cell.x + margin_;
    }

    GridLayout layout_;
    double reach_;
    int radius_; ///< The furthest row or column that a source on a cell's centre adds to.
    int blocks_; ///< The blocks in one row of a stamp.
    int margin_;
    int stride_;
    std::vector<Sum> sums_;
    Stamp arrival_;
    Stamp departure_;
    std::array<Stamp, 8> moves_;
    std::array<float, 9> ownShares_{};
};

} // namespace waywright::detail::grid
