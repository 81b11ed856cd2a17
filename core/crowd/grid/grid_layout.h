#pragma once
#include <waywright/map/cell_grid.h>

#include <bit>
#include <cassert>
#include <cstdint>
#include <limits>

namespace waywright::detail::grid {

/// A cell's index in the flat arrays.
using CellIndex = std::int32_t;
/// An index into the list of agents.
using AgentIndex = std::int32_t;
/// A bit for each direction that an agent may step in.
using Exits = unsigned;

inline constexpr AgentIndex noAgent = -1;
inline constexpr float unreached = std::numeric_limits<float>::infinity();

/// The four straight directions, then the diagonal that follows each, then staying put.
inline constexpr std::array<Cell, 9> directions{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {0, 0}}};
inline constexpr int stay = 8;
inline constexpr Exits straightExits = 0x0f;

constexpr bool isDiagonal(int direction) {
    return direction >= 4 && direction != stay;
}
constexpr int opposite(int direction) {
    return direction ^ 2;
}
/// The two straight directions that a diagonal lies between. For a straight direction, both return that direction.
constexpr int firstSide(int direction) {
    return direction & 3;
}
constexpr int secondSide(int direction) {
    return (direction + (direction >> 2)) & 3;
}
constexpr float lengthOf(int direction) {
    return direction < 4 ? 1.0F : 1.41421356F;
}
constexpr Cell neighbour(Cell cell, int direction) {
    return {cell.x + directions[direction].x, cell.y + directions[direction].y};
}
/// Returns `stay` unless the cells are neighbours.
constexpr int directionBetween(Cell from, Cell to) {
    int direction = 0;
    while (direction < stay && neighbour(from, direction) != to)
        ++direction;
    return direction;
}
inline int stepsApart(Cell one, Cell other) {
    return std::max(std::abs(one.x - other.x), std::abs(one.y - other.y));
}

template <class Visit>
void forEachExit(Exits exits, Visit visit) {
    for (; exits != 0; exits &= exits - 1)
        visit(std::countr_zero(exits));
}

inline void sortUnique(std::vector<int>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

inline constexpr int tileSide = 8;
inline constexpr int tileCells = tileSide * tileSide;

/// Maps cells to array indices and tiles. It pads the grid to whole tiles plus a border, so steps need no bounds check.
class GridLayout {
public:
    /// A cell of the border, which stands for every cell that is off the grid.
    static constexpr CellIndex outside = 0;

    GridLayout() = default;
    GridLayout(int width, int height)
        : width_(width), height_(height), tilesAcross_((width + tileSide - 1) / tileSide),
          tilesDown_((height + tileSide - 1) / tileSide), stride_(tilesAcross_ * tileSide + 2) {
        for (int direction = 0; direction <= stay; ++direction)
            offsets_[direction] = directions[direction].y * stride_ + directions[direction].x;
    }

    int width() const { return width_; }
    int height() const { return height_; }
    std::size_t size() const { return static_cast<std::size_t>(stride_) * (tilesDown_ * tileSide + 2); }
    bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_; }

    /// The cell must lie in a tile or in the border.
    CellIndex indexOf(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }
    CellIndex indexOrOutside(Cell cell) const { return contains(cell) ? indexOf(cell) : outside; }
    Cell cellOf(CellIndex index) const { return {index % stride_ - 1, index / stride_ - 1}; }
    CellIndex step(CellIndex index, int direction) const { return index + offsets_[direction]; }

    int tileCount() const { return tilesAcross_ * tilesDown_; }
    int tileOf(Cell cell) const { return cell.y / tileSide * tilesAcross_ + cell.x / tileSide; }
    Cell cornerOf(int tile) const { return {tile % tilesAcross_ * tileSide, tile / tilesAcross_ * tileSide}; }
    /// Returns -1 if there is no such tile.
    int neighbourTile(int tile, int direction) const {
        const Cell place = neighbour({tile % tilesAcross_, tile / tilesAcross_}, direction);
        const bool exists = place.x >= 0 && place.y >= 0 && place.x < tilesAcross_ && place.y < tilesDown_;
        return exists ? place.y * tilesAcross_ + place.x : -1;
    }

    /// Calls `visit(Cell)` row by row.
    template <class Visit>
    void forEachCellOf(int tile, Visit visit) const {
        const Cell corner = cornerOf(tile);
        for (int y = corner.y; y < corner.y + tileSide; ++y)
            for (int x = corner.x; x < corner.x + tileSide; ++x)
                visit(Cell{x, y});
    }

    bool operator==(const GridLayout&) const = default;

private:
    int width_ = 0;
    int height_ = 0;
    int tilesAcross_ = 0;
    int tilesDown_ = 0;
    int stride_ = 2;
    std::array<CellIndex, 9> offsets_{};
};

} // namespace waywright::detail::grid
