#pragma once

#include <waywright/base/shared_list.h>
#include <waywright/geometry/cell.h>

#include <array>
#include <cassert>
#include <span>

namespace waywright {

/// A 2D array in copy-on-write tiles. Copies share the tiles that neither has changed, so an undo step or a snapshot
/// costs memory only for what was painted.
template <class T>
class CellGrid {
public:
    static constexpr int tileSize = 64;

    CellGrid() = default;
    CellGrid(int width, int height, T fill = {}) : width_(width), height_(height) {
        auto tile = std::make_shared<Tile>();
        tile->fill(fill);
        unshare(tiles_).assign(static_cast<std::size_t>(tilesFor(width)) * tilesFor(height), tile);
    }

    int width() const { return width_; }
    int height() const { return height_; }
    bool empty() const { return width_ == 0 || height_ == 0; }
    bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_; }
    T at(Cell cell) const { return (*(*tiles_)[tileOf(cell)])[offsetOf(cell)]; }

    void set(Cell cell, T value) {
        if (at(cell) != value)
            unshare(unshare(tiles_)[tileOf(cell)])[offsetOf(cell)] = value;
    }

    /// Reads a run of cells, starting at `first` and going right. All of them must be in the grid.
    void readRow(Cell first, std::span<T> values) const {
        for (std::size_t done = 0; done < values.size();) {
            const Cell cell{first.x + static_cast<int>(done), first.y};
            const std::size_t count = std::min<std::size_t>(values.size() - done, tileSize - cell.x % tileSize);
            std::copy_n((*tiles_)[tileOf(cell)]->data() + offsetOf(cell), count, values.data() + done);
            done += count;
        }
    }

    /// Writes a run of cells, starting at `first` and going right. All of them must be in the grid.
    void writeRow(Cell first, std::span<const T> values) {
        for (std::size_t done = 0; done < values.size();) {
            const Cell cell{first.x + static_cast<int>(done), first.y};
            const auto piece =
                values.subspan(done, std::min<std::size_t>(values.size() - done, tileSize - cell.x % tileSize));
            if (!std::equal(piece.begin(), piece.end(), (*tiles_)[tileOf(cell)]->data() + offsetOf(cell)))
                std::ranges::copy(piece, unshare(unshare(tiles_)[tileOf(cell)]).data() + offsetOf(cell));
            done += piece.size();
        }
    }

    /// Calls `visit(CellRange)` with the bounds of the differences in each tile. The grids must have the same size.
    template <class Visit>
    void forEachDifference(const CellGrid& other, Visit visit) const {
        if (tiles_ == other.tiles_ || empty())
            return;
        assert(width_ == other.width_ && height_ == other.height_);
        for (int top = 0; top < height_; top += tileSize)
            for (int left = 0; left < width_; left += tileSize)
                if ((*tiles_)[tileOf({left, top})] != (*other.tiles_)[tileOf({left, top})])
                    if (const CellRange range = differenceInTile(other, {left, top}); !range.empty())
                        visit(range);
    }

    /// Calls `visit(T)` at least once with each value that a cell has. A run of tiles that are shared is read once.
    template <class Visit>
    void forEachValue(Visit visit) const {
        const Tile* lastWhole = nullptr;
        for (int top = 0; top < height_; top += tileSize)
            for (int left = 0; left < width_; left += tileSize) {
                const Tile* tile = (*tiles_)[tileOf({left, top})].get();
                const Cell size{std::min(tileSize, width_ - left), std::min(tileSize, height_ - top)};
                for (int y = 0; y < size.y && tile != lastWhole; ++y)
                    for (int x = 0; x < size.x; ++x)
                        visit((*tile)[offsetOf({x, y})]);
                if (size == Cell{tileSize, tileSize})
                    lastWhole = tile;
            }
    }

    bool operator==(const CellGrid& other) const {
        bool equal = width_ == other.width_ && height_ == other.height_;
        if (equal)
            forEachDifference(other, [&](const CellRange&) { equal = false; });
        return equal;
    }

private:
    using Tile = std::array<T, static_cast<std::size_t>(tileSize) * tileSize>;

    static int tilesFor(int cells) { return (cells + tileSize - 1) / tileSize; }
    static std::size_t offsetOf(Cell cell) {
        return static_cast<unsigned>(cell.y) % tileSize * tileSize + static_cast<unsigned>(cell.x) % tileSize;
    }
    std::size_t tileOf(Cell cell) const {
        assert(contains(cell));
        return static_cast<unsigned>(cell.y) / tileSize * tilesFor(width_) + static_cast<unsigned>(cell.x) / tileSize;
    }

    CellRange differenceInTile(const CellGrid& other, Cell corner) const {
        const Tile& ours = *(*tiles_)[tileOf(corner)];
        const Tile& theirs = *(*other.tiles_)[tileOf(corner)];
        CellRange range{width_, height_, 0, 0};
        for (int y = corner.y; y < std::min(height_, corner.y + tileSize); ++y)
            for (int x = corner.x; x < std::min(width_, corner.x + tileSize); ++x)
                if (ours[offsetOf({x, y})] != theirs[offsetOf({x, y})])
                    range = {std::min(range.left, x), std::min(range.top, y), std::max(range.right, x + 1), y + 1};
        return range;
    }

    int width_ = 0;
    int height_ = 0;
    std::shared_ptr<std::vector<std::shared_ptr<Tile>>> tiles_;
};

} // namespace waywright
