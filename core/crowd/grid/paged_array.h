#pragma once

#include "grid/grid_layout.h"

#include <memory>
#include <vector>

namespace waywright::detail::grid {

/// An array whose pages take memory only once they are written. The others all read as one blank page.
template <class T, std::size_t PageSize>
class PagedArray {
public:
    PagedArray(std::size_t size, const T& blank) : blank_(std::make_unique<Page>()) {
        blank_->values.fill(blank);
        pages_.assign((size + PageSize - 1) / PageSize, blank_.get());
    }

    const T& operator[](std::size_t place) const { return pages_[place / PageSize]->values[place % PageSize]; }
    T& edit(std::size_t place) {
        Page*& page = pages_[place / PageSize];
        if (page == blank_.get()) [[unlikely]]
            page = addPage();
        return page->values[place % PageSize];
    }

private:
    struct alignas(64) Page {
        std::array<T, PageSize> values;
    };

    Page* addPage() { return written_.emplace_back(std::make_unique<Page>(*blank_)).get(); }

    std::unique_ptr<Page> blank_;
    std::vector<Page*> pages_;
    std::vector<std::unique_ptr<Page>> written_;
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
