#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace waywright::detail {

/// Something that can be worked out again from the rest of its owner. A copy starts empty, which keeps clones small.
template <class T>
class Derived {
public:
    Derived() = default;
    Derived(const Derived& /*other*/) {}
    Derived& operator=(const Derived&) = delete;

    /// Any number of threads may ask at once.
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

    void forget() {
        isMade_ = false;
        value_.reset();
    }

private:
    mutable std::atomic<bool> isMade_ = false;
    mutable std::mutex mutex_;
    mutable std::optional<T> value_;
};

} // namespace waywright::detail
