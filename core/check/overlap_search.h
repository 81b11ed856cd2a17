#pragma once

#include <waywright/geometry/box_index.h>

#include <optional>

namespace waywright::detail {

/// Searches a fixed list of boxes with a BoxIndex. A uniform grid is slow on clustered or long, thin boxes, so the
/// index holds the ranks of the coordinates, which spreads the boxes evenly, scaled to make the mean box square.
class OverlapSearch {
public:
    /// The boxes must outlive the search.
    explicit OverlapSearch(std::span<const Box> boxes) : boxes_(boxes) {
        for (const Box& box : boxes) {
            lefts_.push_back(box.min.x);
            tops_.push_back(box.min.y);
        }
        std::ranges::sort(lefts_);
        std::ranges::sort(tops_);
        const auto count = static_cast<double>(boxes.size());
        Vec2 meanSize{1, 1};
        for (const Box& box : boxes)
            meanSize += ranked(box).size() / count;
        unit_ = meanSize;
        const Vec2 extent{count / unit_.x, count / unit_.y};
        index_ = BoxIndex({{}, extent}, static_cast<std::size_t>(std::min(count, extent.x * extent.y)));
        for (std::uint32_t item = 0; item < boxes.size(); ++item)
            index_.set(item, ranked(boxes[item]));
    }

    /// Returns the lowest index whose box overlaps `box` and for which `accept(index)` is true.
    template <class Accept>
    std::optional<std::size_t> findFirst(const Box& box, Accept accept) const {
        std::optional<std::size_t> first;
        index_.forEachIn(ranked(box), [&](std::size_t item) {
            if ((!first || item < *first) && boxes_[item].overlaps(box) && accept(item))
                first = item;
        });
        return first;
    }

private:
    /// Ranking keeps the order of coordinates, so boxes that overlap still do.
    Box ranked(const Box& box) const {
        const auto rank = [](const std::vector<double>& sorted, double value) {
            return static_cast<double>(std::ranges::upper_bound(sorted, value) - sorted.begin());
        };
        return {{rank(lefts_, box.min.x) / unit_.x, rank(tops_, box.min.y) / unit_.y},
                {rank(lefts_, box.max.x) / unit_.x, rank(tops_, box.max.y) / unit_.y}};
    }

    std::span<const Box> boxes_;
    std::vector<double> lefts_;
    std::vector<double> tops_;
    Vec2 unit_{1, 1};
    BoxIndex index_;
};

} // namespace waywright::detail
