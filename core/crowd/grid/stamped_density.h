#pragma once

#include "grid/paged_array.h"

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

    float at(CellIndex index) const { return valueOf(sums_[index]); }
    /// The values of a run of cells, which must lie in one page.
    template <int Count>
    std::array<float, Count> row(CellIndex first) const {
        const Sum* sums = &sums_[first];
        std::array<float, Count> values;
        for (int x = 0; x < Count; ++x)
            values[x] = valueOf(sums[x]);
        return values;
    }
    /// The density in each direction from a source, without its own share.
    std::array<float, 8> fromOthersAround(CellIndex source) const {
        const std::array<Sum, 9> sums = sums_.around(source);
        std::array<float, 8> values;
        for (int direction = 0; direction < stay; ++direction)
            values[direction] = valueOf(sums[direction]) - ownShares_[direction];
        return values;
    }
    /// How many rows from its source a stamp reaches.
    int rowsReached() const { return radius_ + 1; }
    const void* addressOf(CellIndex index) const { return &sums_[index]; }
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

    static float valueOf(Sum sum) { return static_cast<float>(sum) * unit; }
    Sum termAt(Vec2 offset) const;
    template <class Term>
    Stamp stampOf(Cell shift, Term term) const;
    void applyStamp(const Stamp& stamp, Cell source);
    /// Applies the part of a stamp that lies on the grid, a page at a time.
    void applyAcrossPages(const Stamp& stamp, Cell corner);

    GridLayout layout_;
    double reach_;
    int radius_; ///< The furthest row or column that a source on a cell's centre adds to.
    int blocks_; ///< The blocks in one row of a stamp.
    CellArray<Sum> sums_;
    Stamp arrival_;
    Stamp departure_;
    std::array<Stamp, 8> moves_;
    std::array<float, 9> ownShares_{};
};

} // namespace waywright::detail::grid
