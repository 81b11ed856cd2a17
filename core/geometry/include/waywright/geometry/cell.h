#pragma once

#include <waywright/geometry/vec2.h>

#include <algorithm>
#include <cmath>

namespace waywright {

/// A column and a row of a grid.
struct Cell {
    int x = 0;
    int y = 0;

    bool operator==(const Cell&) const = default;
};

/// The cells from (left, top) up to but not including (right, bottom).
struct CellRange {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    bool empty() const { return left >= right || top >= bottom; }
    bool contains(Cell cell) const { return cell.x >= left && cell.y >= top && cell.x < right && cell.y < bottom; }
    bool operator==(const CellRange&) const = default;
};

inline Vec2 centreOf(Cell cell, double cellSize) {
    return {(cell.x + 0.5) * cellSize, (cell.y + 0.5) * cellSize};
}

/// Returns the cell that contains a point. The result is not clamped to any grid.
inline Cell cellAt(Vec2 point, double cellSize) {
    const auto index = [&](double value) {
        return static_cast<int>(std::clamp(std::floor(value / cellSize), -1e9, 1e9));
    };
    return {index(point.x), index(point.y)};
}

} // namespace waywright
