#pragma once

#include "pooled_hash_map.h"
#include "prefetch.h"

#include <waywright/base/sort.h>
#include <waywright/map/cell_grid.h>
#include <waywright/map/limits.h>

#include <bit>
#include <cassert>
#include <cstdint>
#include <limits>
#include <utility>

namespace waywright::detail {
class Archive;
}

namespace waywright::detail::grid {

/// A cell's row and column, packed so that a step is an addition.
using CellIndex = std::int32_t;
/// An index into the list of agents.
using AgentIndex = std::int32_t;
/// A bit for each direction that an agent may step in.
using Exits = unsigned;

inline constexpr AgentIndex noAgent = -1;
inline constexpr float unreached = std::numeric_limits<float>::infinity();

/// Does what `?:` does, without a branch that would keep a loop from vectorising.
inline float blend(bool condition, float ifTrue, float ifFalse) {
    const std::uint32_t mask = -static_cast<std::uint32_t>(condition);
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(ifTrue) & mask) |
                                (std::bit_cast<std::uint32_t>(ifFalse) & ~mask));
}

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

inline void sortUnique(PooledVector<int>& values) {
    detail::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

inline constexpr int tileSide = 8;
inline constexpr int tileCells = tileSide * tileSide;

inline int offsetInTile(Cell cell) {
    return (cell.y & (tileSide - 1)) * tileSide + (cell.x & (tileSide - 1));
}

/// Whatever is kept for each cell is kept in square pages, so that only the ground in use takes memory.
inline constexpr int pageSide = 32;
inline constexpr int pageCells = pageSide * pageSide;

/// Maps cells to indices, tiles and pages. A border of one page lies round the grid, so steps need no bounds check.
class GridLayout {
    static constexpr int stride = 1 << 15;
    static constexpr int tileStride = limits::gridSide / tileSide;
    static_assert(limits::gridSide + 2 * pageSide <= stride);

public:
    /// A cell of the border, which stands for every cell that is off the grid.
    static constexpr CellIndex outside = stride + 1;

    GridLayout() = default;
    GridLayout(int width, int height) : width_(width), height_(height), pagesAcross_(countOf(width, pageSide) + 2) {}

    int width() const { return width_; }
    int height() const { return height_; }
    bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_; }

    /// The cell must lie in a page.
    static CellIndex indexOf(Cell cell) { return (cell.y + pageSide) * stride + cell.x + pageSide; }
    CellIndex indexOrOutside(Cell cell) const { return contains(cell) ? indexOf(cell) : outside; }
    static Cell cellOf(CellIndex index) {
        return {static_cast<int>(columnOf(index)) - pageSide, static_cast<int>(rowOf(index)) - pageSide};
    }
    static CellIndex step(CellIndex index, int direction) { return index + offsets[direction]; }

    int tileCount() const { return countOf(width_, tileSide) * countOf(height_, tileSide); }
    /// Tiles are numbered with gaps, and all are under this.
    std::size_t tileLimit() const { return static_cast<std::size_t>(countOf(height_, tileSide)) * tileStride; }
    static int tileOf(Cell cell) { return cell.y / tileSide * tileStride + cell.x / tileSide; }
    static Cell cornerOf(int tile) { return {tile % tileStride * tileSide, tile / tileStride * tileSide}; }
    /// Returns -1 if there is no such tile.
    int neighbourTile(int tile, int direction) const {
        const Cell corner{cornerOf(tile).x + directions[direction].x * tileSide,
                          cornerOf(tile).y + directions[direction].y * tileSide};
        return contains(corner) ? tileOf(corner) : -1;
    }

    /// Calls `visit(Cell)` row by row.
    template <class Visit>
    static void forEachCellOf(int tile, Visit visit) {
        const Cell corner = cornerOf(tile);
        for (int y = corner.y; y < corner.y + tileSide; ++y)
            for (int x = corner.x; x < corner.x + tileSide; ++x)
                visit(Cell{x, y});
    }

    std::size_t pagesAcross() const { return pagesAcross_; }
    std::size_t pageCount() const { return pagesAcross_ * (countOf(height_, pageSide) + 2); }
    static std::size_t pageOf(CellIndex index, std::size_t pagesAcross) {
        return rowOf(index) / pageSide * pagesAcross + columnOf(index) / pageSide;
    }
    std::size_t pageOf(CellIndex index) const { return pageOf(index, pagesAcross_); }
    static std::size_t offsetInPage(CellIndex index) {
        return rowOf(index) % pageSide * pageSide + columnOf(index) % pageSide;
    }
    static Cell cornerOfPage(CellIndex index) { return cellOf(index & ~((pageSide - 1) * (stride + 1))); }
    /// Whether the cell's neighbours are all in its own page.
    static bool isWellInPage(CellIndex index) {
        return (rowOf(index) + 1) % pageSide >= 2 && (columnOf(index) + 1) % pageSide >= 2;
    }

    bool operator==(const GridLayout&) const = default;

private:
    static constexpr std::array<CellIndex, 9> offsets{1,          stride,      -1,         -stride, stride + 1,
                                                      stride - 1, -stride - 1, 1 - stride, 0};

    static int countOf(int cells, int side) { return (cells + side - 1) / side; }
    static unsigned rowOf(CellIndex index) { return static_cast<unsigned>(index) / stride; }
    static unsigned columnOf(CellIndex index) { return static_cast<unsigned>(index) % stride; }

    int width_ = 0;
    int height_ = 0;
    std::size_t pagesAcross_ = 2;
};

/// The values in each direction from one that lies in an array of rows this long.
template <int RowLength, class T>
std::array<T, 9> valuesAround(const T* centre) {
    return {centre[1],
            centre[RowLength],
            centre[-1],
            centre[-RowLength],
            centre[RowLength + 1],
            centre[RowLength - 1],
            centre[-RowLength - 1],
            centre[1 - RowLength],
            centre[0]};
}

/// The values in each direction from a cell. `at(CellIndex)` returns a reference into a page.
template <class T, class At>
std::array<T, 9> gatherAround(CellIndex index, At at) {
    if (GridLayout::isWellInPage(index))
        return valuesAround<pageSide>(&at(index));
    std::array<T, 9> values;
    for (int direction = 0; direction <= stay; ++direction)
        values[direction] = at(GridLayout::step(index, direction));
    return values;
}

} // namespace waywright::detail::grid
