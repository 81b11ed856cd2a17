#pragma once

#include <waywright/navmesh/tri_mesh.h>

#include <atomic>
#include <memory>
#include <mutex>

namespace waywright::detail {

struct AreaCosts;

/// For one kind of agent on one surface: where it stands at each station, and what it pays to cross between two.
/// Entries are filled by whichever query first needs them. They depend on no lock, so all queries share them.
class EndpointTable {
public:
    /// A surface with more stations is searched, not tabulated.
    static constexpr std::size_t mostTabulated = 64;

    struct Key {
        std::uint64_t layout = 0;
        const AreaCosts* areaCosts = nullptr;
        double radius = 0;

        bool operator==(const Key&) const = default;
    };

    EndpointTable(const Key& key, std::size_t count)
        : key_(key), stands_(count), costs_(count <= mostTabulated ? count * count : 0) {}

    const Key& key() const { return key_; }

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

    template <class Measure>
    double crossing(std::uint32_t from, std::uint32_t to, Measure measure) {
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

/// The tables of the kinds of agent that last used a surface.
class EndpointCache {
public:
    std::shared_ptr<EndpointTable> tableFor(const EndpointTable::Key& key, std::size_t count) const {
        constexpr std::size_t mostKept = 16;
        const std::lock_guard lock(mutex_);
        const auto found = std::ranges::find(tables_, key, &EndpointTable::key);
        if (found != tables_.end()) {
            std::rotate(found, found + 1, tables_.end());
            return tables_.back();
        }
        if (tables_.size() == mostKept)
            tables_.erase(tables_.begin());
        return tables_.emplace_back(std::make_shared<EndpointTable>(key, count));
    }

private:
    mutable std::mutex mutex_;
    mutable std::vector<std::shared_ptr<EndpointTable>> tables_;
};

} // namespace waywright::detail
