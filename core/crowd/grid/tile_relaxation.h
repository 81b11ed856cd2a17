#pragma once

#include "grid/nav_grid.h"
#include "grid/traffic.h"

namespace waywright::detail::grid {

// A flow field is solved a tile at a time. The loops here run along whole rows without branches, so they vectorise.

/// Keeps a step from being lost in rounding, which would leave a cell with no lower neighbour.
inline float afterStep(float onward, float step) {
    return onward * (1 + 0x1p-23F) + step;
}

/// A value for each cell of a tile, row by row.
using TileValues = std::array<float, tileCells>;

/// What the cells of a tile cost beyond their terrain.
struct TileCharges {
    TileValues tolls{}; ///< For being in the cell. `unreached` closes it.
    /// For each straight direction, what traffic adds to a step out of the cell, as in Traffic::Penalty.
    std::array<TileValues, 4> traffic{};
};

/// For each direction, the cost of the step out of each cell of a tile, or `unreached`.
struct TileSteps {
    void read(const NavGrid& navGrid, int tile, const TileCharges& charges);

    std::array<TileValues, 8> costs;
};

/// The values of a tile, with the ring of cells round it.
class TileWindow {
public:
    /// `x` and `y` run from -1 to `tileSide`.
    float& at(int x, int y) { return values_[(y + 1) * stride + x + margin]; }
    /// Lowers each of the tile's values to the cheapest step plus the value that it leads to, until none falls by
    /// more than `tolerance`.
    void relax(const TileSteps& steps, float tolerance);

    /// Whether a value has fallen by more than the tolerance, and more than rounding could account for.
    static bool hasFallen(float before, float now, float tolerance) {
        return now * (1 + 0x1p-20F) + tolerance < before;
    }

private:
    /// The tile's rows are aligned for vector loads.
    static constexpr int margin = 4;
    static constexpr int stride = tileSide + 2 * margin;

    template <int Straight, int Left, int Right>
    void relaxRow(const TileSteps& steps, int y);
    template <int Direction>
    void relaxColumn(const TileSteps& steps, int x);

    alignas(64) std::array<float, std::size_t{stride} * (tileSide + 2)> values_;
};

} // namespace waywright::detail::grid
