#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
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

    std::size_t size() const { return empty() ? 0 : (chunks_->size() - 1) * chunkSize + chunks_->back()->size(); }
    bool empty() const { return !chunks_ || chunks_->empty(); }
    const T& operator[](std::size_t index) const { return *item(index); }
    const T& back() const { return (*this)[size() - 1]; }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, size()}; }

    /// Returns the item for writing. Copying the list invalidates the reference.
    T& edit(std::size_t index) { return unshare(slot(index)); }

    void push_back(T value) {
        auto& chunks = unshare(chunks_);
        if (chunks.empty() || chunks.back()->size() == chunkSize)
            chunks.emplace_back();
        unshare(chunks.back()).push_back(std::make_shared<T>(std::move(value)));
    }

    void insert(std::size_t index, T value) {
        assert(index <= size());
        push_back(std::move(value));
        for (std::size_t at = size() - 1; at > index; --at)
            slot(at).swap(slot(at - 1));
    }

    void erase(std::size_t index) {
        assert(index < size());
        for (std::size_t at = index + 1, count = size(); at < count; ++at)
            slot(at - 1).swap(slot(at));
        auto& chunks = unshare(chunks_);
        unshare(chunks.back()).pop_back();
        if (chunks.back()->empty())
            chunks.pop_back();
    }

    void clear() { chunks_.reset(); }

    /// Calls `visit(index)` for each index at which the lists do not share an item. Shared chunks are skipped.
    template <class Visit>
    void forEachUnshared(const SharedList& other, Visit visit) const {
        if (chunks_ == other.chunks_)
            return;
        const std::size_t common = std::min(size(), other.size());
        const std::size_t longest = std::max(size(), other.size());
        for (std::size_t first = 0; first < longest; first += chunkSize) {
            if (first < common && (*chunks_)[first / chunkSize] == (*other.chunks_)[first / chunkSize])
                continue;
            for (std::size_t index = first; index < std::min(longest, first + chunkSize); ++index)
                if (index >= common || item(index) != other.item(index))
                    visit(index);
        }
    }

    bool operator==(const SharedList& other) const {
        bool equal = size() == other.size();
        if (equal)
            forEachUnshared(other, [&](std::size_t index) { equal = equal && (*this)[index] == other[index]; });
        return equal;
    }

private:
    static constexpr std::size_t chunkSize = 64;
    using Chunk = std::vector<std::shared_ptr<T>>;

    const std::shared_ptr<T>& item(std::size_t index) const {
        assert(index < size());
        return (*(*chunks_)[index / chunkSize])[index % chunkSize];
    }
    std::shared_ptr<T>& slot(std::size_t index) {
        assert(index < size());
        return unshare(unshare(chunks_)[index / chunkSize])[index % chunkSize];
    }

    std::shared_ptr<std::vector<std::shared_ptr<Chunk>>> chunks_;
};

} // namespace waywright
