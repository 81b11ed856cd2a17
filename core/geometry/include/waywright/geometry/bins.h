#pragma once

#include <waywright/geometry/box.h>
#include <waywright/geometry/cell.h>

#include <cstdint>

namespace waywright::detail {

/// A uniform grid of about `count` square bins over a box. Points outside the box fall in the nearest bin.
class Bins {
public:
    Bins() = default;
    Bins(const Box& bounds, std::size_t count) : origin_(bounds.min) {
        const Vec2 size = bounds.size();
        const double wanted = static_cast<double>(std::max<std::size_t>(count, 1));
        side_ = std::max({std::sqrt(size.x * size.y / wanted), size.x / wanted, size.y / wanted, 1e-12});
        perUnit_ = 1 / side_;
        columns_ = std::max(1, static_cast<int>(std::ceil(size.x * perUnit_)));
        rows_ = std::max(1, static_cast<int>(std::ceil(size.y * perUnit_)));
    }

    std::uint32_t count() const { return static_cast<std::uint32_t>(columns_) * rows_; }
    std::uint32_t indexOf(Cell bin) const { return static_cast<std::uint32_t>(bin.y) * columns_ + bin.x; }

    Cell binAt(Vec2 p) const {
        const Vec2 scaled = (p - origin_) * perUnit_;
        return {static_cast<int>(std::clamp(scaled.x, 0.0, columns_ - 1.0)),
                static_cast<int>(std::clamp(scaled.y, 0.0, rows_ - 1.0))};
    }

    Box boxOf(Cell bin) const {
        const Vec2 corner = origin_ + Vec2{bin.x * side_, bin.y * side_};
        return {corner, corner + Vec2{side_, side_}};
    }

    CellRange under(const Box& box) const {
        const Cell first = binAt(box.min);
        const Cell last = binAt(box.max);
        return {first.x, first.y, last.x + 1, last.y + 1};
    }

    template <class Visit>
    void forEachUnder(const Box& box, Visit visit) const {
        const CellRange range = under(box);
        for (int y = range.top; y < range.bottom; ++y)
            for (int x = range.left; x < range.right; ++x)
                visit(Cell{x, y});
    }

private:
    Vec2 origin_;
    double side_ = 1;
    double perUnit_ = 1;
    int columns_ = 1;
    int rows_ = 1;
};

} // namespace waywright::detail
