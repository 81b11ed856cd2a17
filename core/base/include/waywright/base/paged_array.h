#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <utility>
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

    void reserve(std::size_t count) { items_.reserve(count); }
    void shrinkToFit() { items_.shrink_to_fit(); }

    /// Copies the changed pages of `newer` and becomes its next version. This array must be empty or its ancestor.
    void catchUpWith(const PagedArray& newer) {
        assert(version_ <= newer.version_);
        // With room to spare, the repairs that follow need not move the whole array again.
        if (items_.capacity() < newer.items_.size())
            items_.reserve(newer.items_.size() + newer.items_.size() / 8 + pageSize);
        if (items_.empty()) {
            items_.assign(newer.items_.begin(), newer.items_.end());
            versions_ = newer.versions_;
        }
        items_.resize(newer.items_.size());
        versions_.resize(newer.versions_.size(), 0);
        // Few pages differ, and comparing many versions at once is several times as fast.
        constexpr std::size_t pagesPerBlock = 64;
        for (std::size_t block = 0; block < versions_.size(); block += pagesPerBlock) {
            const std::size_t end = std::min(block + pagesPerBlock, versions_.size());
            if (std::equal(versions_.data() + block, versions_.data() + end, newer.versions_.data() + block))
                continue;
            for (std::size_t page = block; page < end; ++page)
                if (std::exchange(versions_[page], newer.versions_[page]) != newer.versions_[page]) {
                    const std::size_t first = page * pageSize;
                    std::copy_n(newer.data() + first, std::min(pageSize, items_.size() - first), items_.data() + first);
                }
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
