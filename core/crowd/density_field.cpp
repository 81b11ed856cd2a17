#include "density_field.h"

namespace waywright::detail {

DensityField::DensityField(int width, int height, double reach)
    : width_(width), height_(height), reach_(reach), values_(static_cast<std::size_t>(width) * height) {}

double DensityField::at(Cell cell) const {
    const bool isInside = cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
    return isInside ? values_[static_cast<std::size_t>(cell.y) * width_ + cell.x] : 0;
}

void DensityField::stamp(Vec2 obstacle, double sign) {
    if (reach_ == 0)
        return;
    // Adding this rounds a term to a multiple of 2^-32, and a double sums two million of those exactly.
    constexpr double rounder = 0x1p20;
    const Cell first = cellAt(obstacle - Vec2{reach_, reach_}, 1);
    const Cell last = cellAt(obstacle + Vec2{reach_, reach_}, 1);
    for (int y = std::max(first.y, 0); y <= std::min(last.y, height_ - 1); ++y) {
        double* row = values_.data() + static_cast<std::size_t>(y) * width_;
        for (int x = std::max(first.x, 0); x <= std::min(last.x, width_ - 1); ++x) {
            const double term = std::max(0.0, (reach_ - distance(centreOf({x, y}, 1), obstacle)) / reach_);
            row[x] += sign * (term + rounder - rounder);
        }
    }
}

} // namespace waywright::detail
