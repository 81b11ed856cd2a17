#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <vector>

namespace waywright::detail {

/// A flat array that records the version in which each page was last written, so that an old copy can catch up with a
/// newer one by copying only the changed pages. Reading costs the same as with a vector.
template <class T>
class PagedArray {
public:
    std::uint32_t size() const { return static_cast<std::uint32_t>(items_.size()); }
    const T& operator[](std::uint32_t index) const {
        assert(index < size());
        return items_[index];
    }
    const T* data() const { return items_.data(); }
    std::size_t bytes() const { return items_.capacity() * sizeof(T) + versions_.capacity() * sizeof(version_); }

    T& edit(std::uint32_t index) {
        assert(index < size());
        versions_[index / pageSize] = version_;
        return items_[index];
    }

    /// Adds `count` items, and returns the position of the first.
    std::uint32_t grow(std::uint32_t count = 1) {
        const std::uint32_t first = size();
        items_.resize(first + count);
        if (first % pageSize != 0)
            versions_.back() = version_;
        versions_.resize((items_.size() + pageSize - 1) / pageSize, version_);
        return first;
    }

    void assign(std::vector<T> items) {
        items_ = std::move(items);
        versions_.assign((items_.size() + pageSize - 1) / pageSize, version_);
    }

    void shrinkToFit() { items_.shrink_to_fit(); }

    /// Copies the changed pages of `newer` and becomes its next version. This array must be empty or its ancestor.
    void catchUpWith(const PagedArray& newer) {
        assert(version_ <= newer.version_);
        items_.resize(newer.items_.size());
        versions_.resize(newer.versions_.size(), 0);
        for (auto page = std::ranges::mismatch(versions_, newer.versions_); page.in1 != versions_.end();
             page = std::ranges::mismatch(page.in1, versions_.end(), page.in2, newer.versions_.end())) {
            const std::size_t first = (page.in1 - versions_.begin()) * pageSize;
            std::copy_n(newer.data() + first, std::min(pageSize, items_.size() - first), items_.data() + first);
            *page.in1 = *page.in2;
        }
        version_ = newer.version_ + 1;
    }

private:
    static constexpr std::size_t pageSize = 128;

    std::vector<T> items_;
    std::vector<std::uint32_t> versions_;
    std::uint32_t version_ = 1;
};

} // namespace waywright::detail
