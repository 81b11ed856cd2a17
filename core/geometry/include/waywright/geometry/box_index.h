#pragma once

#include <waywright/base/sort.h>
#include <waywright/geometry/bins.h>

#include <vector>

namespace waywright::detail {

/// A spatial index of numbered boxes. Each box is listed in every bin of a uniform grid that it overlaps.
class BoxIndex {
public:
    BoxIndex() : BoxIndex({{0, 0}, {1, 1}}, 1) {}
    /// Boxes may lie outside `bounds` and outnumber `expected`; they are then only slower to find.
    BoxIndex(const Box& bounds, std::size_t expected) : bins_(bounds, expected), lists_(bins_.count()) {}

    /// Inserts or moves an item. An empty box removes it.
    void set(std::uint32_t item, const Box& box) {
        if (item >= boxes_.size())
            boxes_.resize(item + 1);
        forEachListOf(boxes_[item], [&](List& list) { std::erase(list, item); });
        boxes_[item] = box;
        forEachListOf(box, [&](List& list) { list.push_back(item); });
    }

    template <class Visit>
    void forEachAt(Vec2 point, Visit visit) const {
        for (const List* list : {&large_, &lists_[bins_.indexOf(bins_.binAt(point))]})
            for (const std::uint32_t item : *list)
                if (boxes_[item].contains(point))
                    visit(item);
    }

    /// Visits the items that overlap `box`. An item that spans several bins may be visited more than once.
    template <class Visit>
    void forEachIn(const Box& box, Visit visit) const {
        const auto visitMatches = [&](const List& list) {
            for (const std::uint32_t item : list)
                if (boxes_[item].overlaps(box))
                    visit(item);
        };
        visitMatches(large_);
        bins_.forEachUnder(box, [&](Cell bin) { visitMatches(lists_[bins_.indexOf(bin)]); });
    }

    /// Returns the items that overlap `box`, once each, in ascending order.
    std::vector<std::uint32_t> overlapping(const Box& box) const {
        List found;
        forEachIn(box, [&](std::uint32_t item) { found.push_back(item); });
        detail::sort(found);
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
    }

private:
    using List = std::vector<std::uint32_t>;
    static constexpr int maxBinsPerBox = 1024;

    template <class Visit>
    void forEachListOf(const Box& box, Visit visit) {
        if (box.empty())
            return;
        const CellRange range = bins_.under(box);
        if ((range.right - range.left) * (range.bottom - range.top) > maxBinsPerBox)
            visit(large_);
        else
            bins_.forEachUnder(box, [&](Cell bin) { visit(lists_[bins_.indexOf(bin)]); });
    }

    Bins bins_;
    std::vector<List> lists_;
    List large_;
    std::vector<Box> boxes_;
};

} // namespace waywright::detail
