#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace waywright {

/// A list whose clear() keeps the items and the memory that they own, so that refilling it allocates nothing.
template <class T>
class ReusedList {
public:
    using value_type = T;
    using const_iterator = const T*;

    ReusedList() = default;
    ReusedList(const ReusedList& other) : items_(other.begin(), other.end()), size_(other.size_) {}
    ReusedList(ReusedList&& other) noexcept : items_(std::move(other.items_)), size_(std::exchange(other.size_, 0)) {}
    /// Copies into the items that it already has.
    ReusedList& operator=(const ReusedList& other) {
        if (this != &other) {
            clear();
            for (const T& item : other)
                grow() = item;
        }
        return *this;
    }
    ReusedList& operator=(ReusedList&& other) noexcept {
        items_.swap(other.items_);
        std::swap(size_, other.size_);
        return *this;
    }
    ~ReusedList() = default;

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* begin() { return items_.data(); }
    T* end() { return items_.data() + size_; }
    const T* begin() const { return items_.data(); }
    const T* end() const { return items_.data() + size_; }
    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    const T& front() const { return items_.front(); }
    T& back() { return items_[size_ - 1]; }
    const T& back() const { return items_[size_ - 1]; }

    void clear() { size_ = 0; }

    /// Appends an item. It may still hold old values, so the caller must set every field.
    T& grow() {
        if (size_ == items_.size())
            items_.emplace_back();
        return items_[size_++];
    }

private:
    std::vector<T> items_;
    std::size_t size_ = 0;
};

} // namespace waywright
