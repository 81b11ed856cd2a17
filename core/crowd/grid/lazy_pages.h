#pragma once

#include "pooled_hash_map.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

namespace waywright::detail::grid {

/// Immutable pages that are computed on first use, by any thread. A copy shares those that are made so far.
template <class Page>
class LazyPages {
public:
    explicit LazyPages(std::size_t count) : pages_(count) {}
    LazyPages(const LazyPages& other) : pages_(other.pages_.size()) {
        const std::scoped_lock lock(other.mutex_);
        owners_ = other.owners_;
        for (const auto& [number, page] : owners_)
            pages_[number].store(page.get(), std::memory_order_relaxed);
    }
    LazyPages& operator=(const LazyPages&) = delete;

    /// Returns null if the page is not made yet.
    const Page* find(std::size_t number) const { return pages_[number].load(std::memory_order_acquire); }
    /// Two threads may make the same page at once. Both get the first.
    const Page& add(std::size_t number, std::shared_ptr<const Page> page) const {
        const std::scoped_lock lock(mutex_);
        const Page* kept = owners_.try_emplace(number, std::move(page)).first->second.get();
        pages_[number].store(kept, std::memory_order_release);
        return *kept;
    }
    /// This is not thread-safe.
    void drop(std::size_t number) {
        pages_[number].store(nullptr, std::memory_order_relaxed);
        owners_.erase(number);
    }

    /// Calls `visit(const Page&)` for each page that is made.
    template <class Visit>
    void forEach(Visit visit) const {
        const std::scoped_lock lock(mutex_);
        for (const auto& [number, page] : owners_)
            visit(*page);
    }

private:
    mutable std::vector<std::atomic<const Page*>> pages_;
    mutable std::mutex mutex_;
    mutable PooledHashMap<std::size_t, std::shared_ptr<const Page>> owners_;
};

} // namespace waywright::detail::grid
