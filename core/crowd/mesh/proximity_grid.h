#pragma once

#include "pooled.h"

#include <waywright/navmesh/world.h>

#include <bit>
#include <cassert>
#include <numeric>

namespace waywright::detail::mesh {

enum class Activity : std::uint8_t {
    Walking,
    Blocked,  ///< It wants to move, but cannot.
    Waiting,  ///< It stands until its turn comes.
    Resting,  ///< It has nowhere more to go.
    Emerging, ///< About to come out of a portal at this position.
    InPortal, ///< Inside a portal, and not yet due out.
};

/// What other agents see of an agent: a copy of its state at the start of the tick.
struct Body {
    Vec2 at;
    Vec2 velocity;
    Vec2 desiredDirection; ///< A unit vector, or zero.
    double radius = 0;
    double rank = 0;         ///< Of two that are in each other's way, the lower gives way.
    double flowedAt = 0;     ///< As ProgressState::flowedAt.
    std::uint64_t queue = 0; ///< The key of the bottleneck at which it has the turn, or 0.
    double queueLeft = 0;    ///< Its distance to that bottleneck's last gate.
    SurfaceIndex surface = 0;
    std::uint32_t agentIndex = 0;
    std::uint32_t avoidanceLayers = 1;
    std::uint32_t blockedBy = none; ///< The agent that holds it up, if it is pressing.
    Activity activity = Activity::Resting;
    std::uint8_t pushDepth = 0; ///< As RightOfWay::depth. It is 0 unless the agent is giving way.
    bool isPressing = false;    ///< It asks those in its way to step aside.
    bool isVehicle = false;
    bool isDriven = false; ///< As SolverAgent::isDriven().
    bool hasArrived = false;
    bool isCutOff = false;

    bool isSolid() const { return activity < Activity::Emerging; }
    bool isUnderWay() const { return activity < Activity::Waiting; }
};

/// A spatial hash of bodies, rebuilt every tick by a counting sort. Its memory does not depend on the size of the map.
/// BoxIndex takes over three times as long for this load. Traces depend on the order in which bodies are visited.
class ProximityGrid {
public:
    /// One for each agent, in order. Call index() after a change. Appended bodies are found without that, but slowly.
    PooledVector<Body> bodies;
    /// Copies of the bodies near a seam, in the coordinates of the surface beyond it.
    PooledVector<Body> ghosts;

    void index(double binSize) {
        binsPerUnit_ = 1 / binSize;
        indexFirst(bodies.size());
    }

    /// The index is built again after reading, from the bodies' present places.
    template <class Archive>
    void transferWith(Archive& archive) {
        archive(bodies, ghosts, indexed_, binsPerUnit_);
        if (archive.isReading() &&
            archive.require(indexed_ <= bodies.size() && binsPerUnit_ > 0 && binsPerUnit_ < 1e100,
                            "the crowd's index is out of range"))
            indexFirst(indexed_);
    }

    std::size_t bytes() const {
        return (bodies.capacity() + ghosts.capacity()) * sizeof(Body) + starts_.capacity() * sizeof(starts_[0]) +
               entries_.capacity() * sizeof(Entry);
    }
    std::size_t unindexed() const { return bodies.size() - indexed_; }

    /// Removes an agent's body and ghosts, and moves the later agents down.
    void remove(std::uint32_t agentIndex) {
        for (PooledVector<Body>* list : {&bodies, &ghosts}) {
            std::erase_if(*list, [&](const Body& body) { return body.agentIndex == agentIndex; });
            for (Body& body : *list)
                body.agentIndex -= body.agentIndex > agentIndex ? 1 : 0;
        }
        index(1 / binsPerUnit_);
    }

    /// Calls `visit(body)` for each body or ghost whose centre is within `range`.
    template <class Visit>
    void forEachNear(const Location& centre, double range, Visit visit) const {
        const auto offer = [&](const Body& body) {
            if (body.surface == centre.surface && squaredDistance(body.at, centre.at) <= range * range)
                visit(body);
        };
        const std::int64_t left = binOf(centre.at.x - range);
        const auto columns = static_cast<std::size_t>(binOf(centre.at.x + range) - left + 1);
        const bool scansAll = std::uint64_t{columns} * columns > entries_.size();
        for (const Body& body : std::span(bodies).subspan(scansAll ? 0 : indexed_))
            offer(body);
        if (scansAll) {
            std::ranges::for_each(ghosts, offer);
            return;
        }
        for (std::int64_t row = binOf(centre.at.y - range), last = binOf(centre.at.y + range); row <= last; ++row) {
            const std::uint32_t key = rowKeyOf(centre.surface, row);
            const auto scan = [&](std::size_t from, std::size_t to) {
                // Hits are too irregular for a branch, so they are gathered in a mask.
                for (std::size_t start = starts_[from]; start < starts_[to]; start += 32) {
                    const Entry* const entries = &entries_[start];
                    const std::size_t count = std::min<std::size_t>(starts_[to] - start, 32);
                    std::uint32_t hits = 0;
                    for (std::size_t index = 0; index < count; ++index)
                        hits |= (static_cast<std::uint32_t>(squaredDistance(entries[index].at, centre.at) <=
                                                            range * range) &
                                 static_cast<std::uint32_t>(entries[index].row == key))
                                << index;
                    for (; hits != 0; hits &= hits - 1)
                        if (const Body& body = bodyAt(entries[std::countr_zero(hits)].body);
                            body.surface == centre.surface)
                            visit(body);
                }
            };
            const std::size_t first = slotOf(centre.surface, left, row);
            scan(first, std::min(first + columns, slots()));
            if (first + columns > slots())
                scan(0, first + columns - slots());
        }
    }

private:
    struct Entry {
        Vec2 at;
        std::uint32_t row = 0; ///< From rowKeyOf().
        std::uint32_t body = 0;
    };

    void indexFirst(std::size_t count) {
        starts_.assign(std::bit_ceil(4 * count + 1) + 1, 0);
        const auto slotUnder = [&](const Body& body) {
            return slotOf(body.surface, binOf(body.at.x), binOf(body.at.y));
        };
        indexed_ = count;
        entries_.resize(count + ghosts.size());
        for (std::uint32_t index = 0; index < entries_.size(); ++index)
            ++starts_[slotUnder(bodyAt(index))];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t index = 0; index < entries_.size(); ++index) {
            const Body& body = bodyAt(index);
            entries_[--starts_[slotUnder(body)]] = {body.at, rowKeyOf(body.surface, binOf(body.at.y)), index};
        }
    }

    /// The ghosts are numbered after the bodies that were indexed.
    const Body& bodyAt(std::size_t index) const { return index < indexed_ ? bodies[index] : ghosts[index - indexed_]; }

    /// Tells apart the rows that share a slot.
    static std::uint32_t rowKeyOf(SurfaceIndex surface, std::int64_t row) {
        return static_cast<std::uint32_t>(row) + surface * 0x9e3779b1U;
    }
    std::size_t slots() const { return starts_.size() - 1; }
    std::int64_t binOf(double coordinate) const {
        // The offset makes truncation round down.
        constexpr double offset = 0x1p29;
        return static_cast<std::int64_t>(std::clamp(coordinate * binsPerUnit_ + offset, 0.0, 2 * offset));
    }
    /// Only the row is hashed. Its bins get consecutive slots, so one scan covers several.
    std::size_t slotOf(SurfaceIndex surface, std::int64_t column, std::int64_t row) const {
        const std::uint64_t rowStart = (static_cast<std::uint64_t>(row) + surface * 7919ULL) * 0x9e3779b97f4a7c15U;
        return ((rowStart >> 40U) + static_cast<std::uint64_t>(column)) & (slots() - 1);
    }

    std::size_t indexed_ = 0;
    double binsPerUnit_ = 1;
    PooledVector<std::uint32_t> starts_;
    PooledVector<Entry> entries_;
};

} // namespace waywright::detail::mesh
