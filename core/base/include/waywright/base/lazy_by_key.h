#pragma once

#include <waywright/base/lazy.h>

#include <algorithm>
#include <list>

namespace waywright::detail {

/// A thread-safe set of Lazy values, one for each key. A value stays valid while its key is alive and is dropped some
/// time after, so whoever bounds the keys bounds the values.
template <class Key, class T>
class LazyByKey {
public:
    template <class Build>
    const T& get(const std::shared_ptr<const Key>& key, Build build) const {
        std::unique_lock lock(mutex_);
        auto entry = std::ranges::find_if(
            entries_, [&](const Entry& each) { return !each.key.owner_before(key) && !key.owner_before(each.key); });
        if (entry == entries_.end()) {
            entries_.remove_if([](const Entry& each) { return each.key.expired(); });
            entry = entries_.emplace(entries_.begin());
            entry->key = key;
        }
        const Lazy<T>& value = entry->value;
        lock.unlock();
        return value.get(build);
    }

private:
    struct Entry {
        std::weak_ptr<const Key> key;
        Lazy<T> value;
    };

    mutable std::mutex mutex_;
    mutable std::list<Entry> entries_;
};

} // namespace waywright::detail
