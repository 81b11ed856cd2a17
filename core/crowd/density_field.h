#pragma once

#include <waywright/map/cell_grid.h>

namespace waywright::detail {

/// For each cell, the sum over soft obstacles of max(0, (r - d) / r), with d from the cell's centre. All lengths are in
/// cells. The sums are exact: they do not depend on the order of the calls, and removing leaves no residue.
class DensityField {
public:
    DensityField() = default;
    DensityField(int width, int height, double reach);

    void add(Vec2 obstacle) { stamp(obstacle, 1); }
    void remove(Vec2 obstacle) { stamp(obstacle, -1); }

    double reach() const { return reach_; }
    /// 0 outside.
    double at(Cell cell) const;
    /// Row by row.
    std::span<const double> values() const { return values_; }

private:
    void stamp(Vec2 obstacle, double sign);

    int width_ = 0;
    int height_ = 0;
    double reach_ = 0;
    std::vector<double> values_;
};

} // namespace waywright::detail
