#pragma once

#include <memory>

namespace waywright::detail {

/// An optional value on the heap, for something large that is seldom set. A copy is deep.
template <class T>
class HeapOptional {
public:
    HeapOptional() = default;
    HeapOptional(const HeapOptional& other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
    HeapOptional(HeapOptional&&) noexcept = default;
    HeapOptional& operator=(HeapOptional other) noexcept {
        value_.swap(other.value_);
        return *this;
    }
    HeapOptional& operator=(T value) {
        value_ = std::make_unique<T>(std::move(value));
        return *this;
    }
    ~HeapOptional() = default;

    explicit operator bool() const { return value_ != nullptr; }
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return value_.get(); }
    const T* operator->() const { return value_.get(); }
    void reset() { value_.reset(); }

private:
    std::unique_ptr<T> value_;
};

} // namespace waywright::detail
