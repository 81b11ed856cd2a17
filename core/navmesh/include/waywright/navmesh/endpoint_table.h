#pragma once

#include <waywright/navmesh/tri_mesh.h>

#include <atomic>
#include <cassert>
#include <memory>
#include <mutex>

namespace waywright::detail {

/// Caches, for one set of costs and radius on one surface, where the agent stands at each link endpoint and what it
/// costs to walk between two endpoints. The first query that needs an entry fills it in. Entries do not depend on
/// locks, so all queries and threads share them.
class EndpointTable {
public:
    /// A surface with more endpoints than this gets no table of costs, and is searched each time.
    static constexpr std::size_t maxEndpoints = 64;

    struct Key {
        std::uint64_t endpoints = 0; ///< The surface's WorldLayout::Node::serial.
        std::uint64_t areaCosts = 0; ///< AreaCosts::id.
        double radius = 0;

        bool operator==(const Key&) const = default;
    };

    EndpointTable(const Key& key, std::size_t count)
        : key_(key), stands_(count), costs_(count <= maxEndpoints ? count * count : 0) {}

    const Key& key() const { return key_; }

    /// Returns where the agent stands at an endpoint, and calls `find()` if that is not cached yet.
    template <class Find>
    MeshPoint stand(std::uint32_t slot, Find find) {
        Stand& entry = stands_[slot];
        if (entry.state.load(std::memory_order_acquire) == State::Known)
            return entry.meshPoint;
        const MeshPoint meshPoint = find();
        if (State unknown = State::Unknown; entry.state.compare_exchange_strong(unknown, State::BeingWritten)) {
            entry.meshPoint = meshPoint;
            entry.state.store(State::Known, std::memory_order_release);
        }
        return meshPoint;
    }

    /// Returns the cost of walking between two endpoints, and calls `measure()` if that is not cached yet.
    template <class Measure>
    double crossing(std::uint32_t from, std::uint32_t to, Measure measure) {
        assert(from < stands_.size() && to < stands_.size() && !costs_.empty());
        // Stored negated, so that zero can mean unknown.
        std::atomic<double>& entry = costs_[from * stands_.size() + to];
        if (!std::signbit(entry.load(std::memory_order_relaxed)))
            entry.store(-measure(), std::memory_order_relaxed);
        return -entry.load(std::memory_order_relaxed);
    }

private:
    enum class State : std::uint8_t { Unknown, BeingWritten, Known };
    struct Stand {
        MeshPoint meshPoint;
        std::atomic<State> state = State::Unknown;
    };

    Key key_;
    std::vector<Stand> stands_;
    std::vector<std::atomic<double>> costs_;
};

/// A least-recently-used cache of one surface's EndpointTables.
class EndpointCache {
public:
    std::shared_ptr<EndpointTable> tableFor(const EndpointTable::Key& key, std::size_t count) const {
        constexpr std::size_t maxKept = 16;
        const std::lock_guard lock(mutex_);
        const auto found = std::ranges::find(tables_, key, &EndpointTable::key);
        if (found != tables_.end()) {
            std::rotate(found, found + 1, tables_.end());
            return tables_.back();
        }
        if (tables_.size() == maxKept)
            tables_.erase(tables_.begin());
        return tables_.emplace_back(std::make_shared<EndpointTable>(key, count));
    }

private:
    mutable std::mutex mutex_;
    mutable std::vector<std::shared_ptr<EndpointTable>> tables_;
};

} // namespace waywright::detail
