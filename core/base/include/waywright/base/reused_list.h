#pragma once

#include <cstddef>
#include <vector>

namespace waywright {

/// A list that keeps cleared items, and the memory they own, for the next time it is filled.
template <class T>
class ReusedList {
public:
    using value_type = T;
    using const_iterator = const T*;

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

    /// One more item. It may hold what it held before, so the caller sets every field.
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
