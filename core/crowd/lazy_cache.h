#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace waywright::detail {

/// A value that is computed on first use from the rest of its owner. A copy starts empty, which keeps clones small.
template <class T>
class LazyCache {
public:
    LazyCache() = default;
    LazyCache(const LazyCache& /*other*/) {}
    LazyCache& operator=(const LazyCache&) = delete;

    /// Calls `make` if there is no value yet. This is thread-safe, but reset() is not.
    template <class Make>
    T& get(Make make) const {
        if (!isMade_.load(std::memory_order_acquire)) {
            const std::scoped_lock lock(mutex_);
            if (!value_)
                value_.emplace(make());
            isMade_.store(true, std::memory_order_release);
        }
        return *value_;
    }

    /// Returns null if there is no value. Like reset(), it is not thread-safe.
    T* ifMade() { return value_ ? &*value_ : nullptr; }

    void reset() {
        isMade_ = false;
        value_.reset();
    }

private:
    mutable std::atomic<bool> isMade_ = false;
    mutable std::mutex mutex_;
    mutable std::optional<T> value_;
};

} // namespace waywright::detail
