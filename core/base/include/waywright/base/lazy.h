#pragma once

#include <waywright/base/function_ref.h>

#include <atomic>
#include <memory>
#include <mutex>

namespace waywright::detail {

/// In a build with the editor, this frees the mutex even if the function runs out of memory.
void callLocked(std::mutex& mutex, FunctionRef<void()> function);

/// A thread-safe value that is built on first use, for caches inside otherwise constant data.
template <class T>
class Lazy {
public:
    /// `build` returns a shared or unique pointer to the value.
    template <class Build>
    const T& get(Build build) const {
        if (const T* value = ifBuilt())
            return *value;
        callLocked(mutex_, [&] {
            if (!owner_) {
                owner_ = build();
                value_.store(owner_.get(), std::memory_order_release);
            }
        });
        return *owner_;
    }

    const T* ifBuilt() const { return value_.load(std::memory_order_acquire); }

    /// Replaces the value. No other thread may have access yet.
    void reset(std::shared_ptr<const T> value = nullptr) {
        owner_ = std::move(value);
        value_.store(owner_.get(), std::memory_order_release);
    }

private:
    mutable std::atomic<const T*> value_ = nullptr;
    mutable std::shared_ptr<const T> owner_;
    mutable std::mutex mutex_;
};

} // namespace waywright::detail
