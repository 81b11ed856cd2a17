#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <vector>

namespace waywright {

/// Returns true if no other pointer shares the object, so that it is safe to write.
template <class T>
bool isSoleOwner(const std::shared_ptr<T>& pointer) {
    if (pointer.use_count() != 1)
        return false;
    // use_count() is a relaxed read. Changing the count orders our writes after the last owner's reads.
    std::shared_ptr<T>(pointer).reset();
    return true;
}

/// Copy-on-write access: creates the object if it is absent, and copies it first if it is shared.
template <class T>
T& unshare(std::shared_ptr<T>& pointer) {
    if constexpr (std::is_default_constructible_v<T>)
        if (!pointer)
            pointer = std::make_shared<T>();
    if (!isSoleOwner(pointer))
        pointer = std::make_shared<T>(*pointer);
    return *pointer;
}

namespace detail {

/// A stretch of one list, and the stretch that takes its place in another. Either may be empty.
struct ListGap {
    std::size_t first, end;
    std::size_t otherFirst, otherEnd;
};

/// Visits the parts of `whole` that lie between the addresses that both lists have, which must be in the same order.
template <class AddressAt, class OtherAddressAt, class Visit>
void forEachGapIn(ListGap whole, AddressAt at, OtherAddressAt otherAt, Visit visit) {
    auto [first, end, otherFirst, otherEnd] = whole;
    while (first < end && otherFirst < otherEnd && at(first) == otherAt(otherFirst))
        ++first, ++otherFirst;
    while (first < end && otherFirst < otherEnd && at(end - 1) == otherAt(otherEnd - 1))
        --end, --otherEnd;
    if (first < end && otherFirst < otherEnd) {
        std::vector<const void*> others;
        for (std::size_t index = otherFirst; index < otherEnd; ++index)
            others.push_back(otherAt(index));
        std::ranges::sort(others);
        for (std::size_t index = first; index < end; ++index) {
            if (!std::ranges::binary_search(others, at(index)))
                continue;
            std::size_t match = otherFirst;
            while (otherAt(match) != at(index))
                ++match;
            if (first < index || otherFirst < match)
                visit(ListGap{first, index, otherFirst, match});
            first = index + 1;
            otherFirst = match + 1;
        }
    }
    if (first < end || otherFirst < otherEnd)
        visit(ListGap{first, end, otherFirst, otherEnd});
}

} // namespace detail

/// A copy-on-write list with value semantics: copies share the items that neither has changed. Copying takes constant
/// time, and copies may be used on different threads.
template <class T>
class SharedList {
public:
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = const T*;
        using reference = const T&;

        Iterator() = default;
        Iterator(const SharedList* list, std::size_t index) : list_(list), index_(index) {}
        const T& operator*() const { return (*list_)[index_]; }
        const T* operator->() const { return &**this; }
        Iterator& operator++() { return ++index_, *this; }
        Iterator operator++(int) { return {list_, index_++}; }
        bool operator==(const Iterator&) const = default;

    private:
        const SharedList* list_ = nullptr;
        std::size_t index_ = 0;
    };
    using value_type = T;
    using const_iterator = Iterator;

    SharedList() = default;
    SharedList(std::initializer_list<T> items) {
        for (const T& item : items)
            push_back(item);
    }

    std::size_t size() const { return empty() ? 0 : chunks_->back().end; }
    bool empty() const { return !chunks_ || chunks_->empty(); }
    const T& operator[](std::size_t index) const { return *item(index); }
    const T& back() const { return (*this)[size() - 1]; }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, size()}; }

    /// Returns the item for writing. Copying the list invalidates the reference.
    T& edit(std::size_t index) { return unshare(slot(index)); }

    /// Like assigning to edit(), but does not first copy an item that is shared.
    void replace(std::size_t index, T value) { slot(index) = std::make_shared<T>(std::move(value)); }

    void push_back(T value) {
        const auto index = static_cast<std::uint32_t>(size());
        auto& chunks = unshare(chunks_);
        if (chunks.empty() || chunks.back().items->size() == chunkSize)
            chunks.push_back({nullptr, index, index});
        unshare(chunks.back().items).push_back(std::make_shared<T>(std::move(value)));
        ++chunks.back().end;
        if (index % chunkSize == 0)
            chunks[index / chunkSize].hint = static_cast<std::uint32_t>(chunks.size() - 1);
    }

    void insert(std::size_t index, T value) {
        assert(index <= size());
        if (index == size())
            return push_back(std::move(value));
        auto& chunks = unshare(chunks_);
        const auto chunk = chunks.begin() + chunkOf(index);
        Items& items = unshare(chunk->items);
        items.insert(items.begin() + (index - chunk->first), std::make_shared<T>(std::move(value)));
        if (items.size() > chunkSize) {
            chunks.insert(chunk + 1, {std::make_shared<Items>(items.begin() + chunkSize / 2, items.end())});
            items.resize(chunkSize / 2);
        }
        countItems();
    }

    void erase(std::size_t index) {
        assert(index < size());
        auto& chunks = unshare(chunks_);
        const auto chunk = chunks.begin() + chunkOf(index);
        Items& items = unshare(chunk->items);
        items.erase(items.begin() + (index - chunk->first));
        if (items.empty()) {
            chunks.erase(chunk);
        } else if (const auto next = chunk + 1;
                   next != chunks.end() && items.size() + next->items->size() <= chunkSize / 2) {
            items.insert(items.end(), next->items->begin(), next->items->end());
            chunks.erase(next);
        }
        countItems();
    }

    void clear() { chunks_.reset(); }

    /// Calls `visit(index)` for each index at which the lists do not share an item. Shared chunks are skipped.
    template <class Visit>
    void forEachUnshared(const SharedList& other, Visit visit) const {
        if (chunks_ == other.chunks_)
            return;
        const std::size_t common = std::min(size(), other.size());
        const std::size_t longest = std::max(size(), other.size());
        for (std::size_t index = 0; index < common;) {
            const Chunk& ours = (*chunks_)[chunkOf(index)];
            const Chunk& theirs = (*other.chunks_)[other.chunkOf(index)];
            if (ours.items == theirs.items && ours.first == theirs.first)
                index = ours.end;
            for (const std::size_t end = std::min(ours.end, theirs.end); index < end; ++index)
                if (item(index) != other.item(index))
                    visit(index);
        }
        for (std::size_t index = common; index < longest; ++index)
            visit(index);
    }

    /// Like forEachUnshared(), but also skips the shared items that an insertion or an erasure has shifted. Calls
    /// `visit(detail::ListGap)` for each stretch that remains, in order.
    template <class Visit>
    void forEachGap(const SharedList& other, Visit visit) const {
        if (chunks_ == other.chunks_)
            return;
        const auto chunksOf = [](const SharedList& list) {
            return [&list](std::size_t chunk) -> const void* { return (*list.chunks_)[chunk].items.get(); };
        };
        const auto itemsOf = [](const SharedList& list) {
            return [&list](std::size_t index) -> const void* { return list.item(index).get(); };
        };
        detail::forEachGapIn({0, chunkCount(), 0, other.chunkCount()}, chunksOf(*this), chunksOf(other),
                             [&](detail::ListGap gap) {
                                 detail::forEachGapIn({startOf(gap.first), startOf(gap.end),
                                                       other.startOf(gap.otherFirst), other.startOf(gap.otherEnd)},
                                                      itemsOf(*this), itemsOf(other), visit);
                             });
    }

    bool operator==(const SharedList& other) const {
        bool equal = size() == other.size();
        if (equal)
            forEachUnshared(other, [&](std::size_t index) { equal = equal && (*this)[index] == other[index]; });
        return equal;
    }

private:
    static constexpr std::size_t chunkSize = 64;
    using Items = std::vector<std::shared_ptr<T>>;
    /// Holds 1 to `chunkSize` items. It need not be full, so that inserting or erasing leaves other chunks shared.
    struct Chunk {
        std::shared_ptr<Items> items;
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        std::uint32_t hint = 0; ///< In chunk n, the chunk that holds item n * chunkSize.
    };

    std::size_t chunkCount() const { return chunks_ ? chunks_->size() : 0; }
    std::size_t startOf(std::size_t chunk) const { return chunk == 0 ? 0 : (*chunks_)[chunk - 1].end; }
    std::size_t chunkOf(std::size_t index) const {
        assert(index < size());
        const std::vector<Chunk>& chunks = *chunks_;
        std::size_t chunk = index / chunkSize;
        if (index >= chunks[chunk].end) [[unlikely]]
            for (chunk = chunks[chunk].hint; index >= chunks[chunk].end;)
                ++chunk;
        return chunk;
    }

    const std::shared_ptr<T>& item(std::size_t index) const {
        const Chunk& chunk = (*chunks_)[chunkOf(index)];
        return (*chunk.items)[index - chunk.first];
    }
    std::shared_ptr<T>& slot(std::size_t index) {
        const std::size_t position = chunkOf(index);
        Chunk& chunk = unshare(chunks_)[position];
        return unshare(chunk.items)[index - chunk.first];
    }

    /// Sets each chunk's range and hint from the numbers of items.
    void countItems() {
        std::vector<Chunk>& chunks = *chunks_;
        std::uint32_t count = 0;
        for (std::uint32_t position = 0; position < chunks.size(); ++position) {
            Chunk& chunk = chunks[position];
            chunk.first = count;
            chunk.end = count += static_cast<std::uint32_t>(chunk.items->size());
            if (const std::size_t page = (count - 1) / chunkSize; page * chunkSize >= chunk.first)
                chunks[page].hint = position;
        }
    }

    std::shared_ptr<std::vector<Chunk>> chunks_;
};

} // namespace waywright
