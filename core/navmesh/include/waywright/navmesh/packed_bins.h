#pragma once

#include <waywright/base/index_lists.h>
#include <waywright/geometry/bins.h>

#include <bit>

namespace waywright::detail {

/// A uniform grid over the boxes of a list's items, for immutable data: where a BoxIndex is edited in place, this is
/// quick to derive from its previous version. It keeps no boxes, so it offers candidates, some more than once.
class PackedBins {
public:
    /// The grid that this makes is empty, and may only be updated.
    PackedBins() = default;

    /// Returns the grid for a later version of the list. `boxOf(index)` is empty for an item that is left out.
    template <class BoxOf>
    PackedBins updated(const Renumbering& change, const Box& bounds, BoxOf boxOf) const {
        if (bounds != bounds_ || sizeFor(change.countAfter()) != sizedFor_)
            return of(change.countAfter(), bounds, boxOf);
        PackedBins next(bounds, sizedFor_);
        std::vector<IndexLists::Entry> entries;
        for (const std::uint32_t item : change.added())
            next.addEntries(item, boxOf(item), entries);
        next.lists_ = lists_.updated(change, std::move(entries));
        return next;
    }

    template <class BoxOf>
    static PackedBins of(std::size_t count, const Box& bounds, BoxOf boxOf) {
        PackedBins packed(bounds, sizeFor(count));
        std::vector<IndexLists::Entry> entries;
        for (std::uint32_t item = 0; item < count; ++item)
            packed.addEntries(item, boxOf(item), entries);
        packed.lists_ = IndexLists(packed.largeRow() + 1, std::move(entries));
        return packed;
    }

    template <class Visit>
    void forEachNear(const Box& box, Visit visit) const {
        for (const std::uint32_t item : lists_[largeRow()])
            visit(item);
        bins_.forEachUnder(box, [&](Cell bin) {
            for (const std::uint32_t item : lists_[bins_.indexOf(bin)])
                visit(item);
        });
    }

    template <class Visit>
    void forEachNear(Vec2 point, Visit visit) const {
        for (const std::uint32_t row : {largeRow(), bins_.indexOf(bins_.binAt(point))})
            for (const std::uint32_t item : lists_[row])
                visit(item);
    }

private:
    PackedBins(const Box& bounds, std::size_t count) : bounds_(bounds), sizedFor_(count), bins_(bounds, count) {}

    /// The bins decide the order of visits. They depend on the count alone, so that an updated grid equals a fresh one.
    static std::size_t sizeFor(std::size_t count) { return std::bit_floor(count + count / 2); }

    /// The row of the items that would fill too many bins.
    std::uint32_t largeRow() const { return bins_.count(); }

    void addEntries(std::uint32_t item, const Box& box, std::vector<IndexLists::Entry>& entries) const {
        constexpr int maxBinsPerBox = 1024;
        if (box.empty())
            return;
        if (const CellRange range = bins_.under(box);
            (range.right - range.left) * (range.bottom - range.top) > maxBinsPerBox)
            entries.push_back({largeRow(), item});
        else
            bins_.forEachUnder(box, [&](Cell bin) { entries.push_back({bins_.indexOf(bin), item}); });
    }

    Box bounds_;
    std::size_t sizedFor_ = 0;
    Bins bins_;
    IndexLists lists_;
};

} // namespace waywright::detail
