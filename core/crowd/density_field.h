#pragma once

#include <waywright/map/cell_grid.h>

namespace waywright::detail {

/// For each cell, the sum over sources of max(0, (r - d) / r), with d measured from the cell's centre. Lengths are in
/// cells. The sums are exact: they do not depend on the order of the calls, and removing leaves no residue.
class DensityField {
public:
    DensityField() = default;
    DensityField(int width, int height, double reach);

    void add(Vec2 obstacle) { stamp(obstacle, 1); }
    void remove(Vec2 obstacle) { stamp(obstacle, -1); }

    double reach() const { return reach_; }
    /// Returns 0 outside the grid.
    double at(Cell cell) const;
    /// All cells, row by row.
    std::span<const double> values() const { return values_; }

private:
    void stamp(Vec2 obstacle, double sign);

    int width_ = 0;
    int height_ = 0;
    double reach_ = 0;
    std::vector<double> values_;
};

} // namespace waywright::detail
