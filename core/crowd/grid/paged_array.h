#pragma once

#include "grid/grid_layout.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

namespace waywright::detail::grid {

/// An array whose pages take memory only once they are written. The others all read as one blank page. Threads
/// may write different items at the same time.
template <class T, std::size_t PageSize>
class PagedArray {
public:
    PagedArray(std::size_t size, const T& blank)
        : store_(std::make_unique<Store>()), pages_((size + PageSize - 1) / PageSize) {
        store_->blank.values.fill(blank);
        for (std::atomic<Page*>& page : pages_)
            page.store(&store_->blank, std::memory_order_relaxed);
    }

    const T& operator[](std::size_t place) const {
        return pages_[place / PageSize].load(std::memory_order_acquire)->values[place % PageSize];
    }
    T& edit(std::size_t place) {
        Page* page = pages_[place / PageSize].load(std::memory_order_acquire);
        if (page == &store_->blank) [[unlikely]]
            page = addPage(pages_[place / PageSize]);
        return page->values[place % PageSize];
    }

private:
    struct alignas(64) Page {
        std::array<T, PageSize> values;
    };
    struct Store {
        Page blank;
        std::mutex mutex;
        std::vector<std::unique_ptr<Page>> written;
    };

    Page* addPage(std::atomic<Page*>& entry) {
        const std::scoped_lock lock(store_->mutex);
        if (entry == &store_->blank)
            entry = store_->written.emplace_back(std::make_unique<Page>(store_->blank)).get();
        return entry;
    }

    std::unique_ptr<Store> store_;
    std::vector<std::atomic<Page*>> pages_;
};

/// A value for each tile of a layout.
template <class T>
using TileArray = PagedArray<T, 64>;

/// A value for each cell of a layout and its border, in square pages.
template <class T>
class CellArray {
public:
    explicit CellArray(const GridLayout& layout, const T& blank = {})
        : pagesAcross_(layout.pagesAcross()), values_(layout.pageCount() * pageCells, blank) {}

    const T& operator[](CellIndex index) const { return values_[placeOf(index)]; }
    T& edit(CellIndex index) { return values_.edit(placeOf(index)); }
    /// The value in each direction from the cell.
    std::array<T, 9> around(CellIndex index) const {
        return gatherAround<T>(index, [&](CellIndex cell) -> const T& { return (*this)[cell]; });
    }

private:
    std::size_t placeOf(CellIndex index) const {
        return GridLayout::pageOf(index, pagesAcross_) * pageCells + GridLayout::offsetInPage(index);
    }

    std::size_t pagesAcross_;
    PagedArray<T, pageCells> values_;
};

} // namespace waywright::detail::grid
