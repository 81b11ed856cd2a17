#pragma once

#include <waywright/navmesh/world.h>

#include <bit>
#include <cassert>
#include <numeric>

namespace waywright::detail::mesh {

enum class Activity : std::uint8_t {
    Walking,
    Blocked,  ///< It wants to move, but cannot.
    Standing, ///< Parked, or waiting out of the way.
    Emerging, ///< About to come out of a portal at this position.
    InPortal, ///< Inside a portal, and not yet due out.
};

/// What other agents see of an agent: a copy of its state at the start of the tick.
struct Body {
    Vec2 at;
    Vec2 velocity;
    Vec2 desiredDirection; ///< A unit vector, or zero.
    double radius = 0;
    double speed = 0;
    std::uint64_t queue = 0; ///< The key of the bottleneck at which it has the turn, or 0.
    double queueLeft = 0;    ///< Its distance to that bottleneck's last gate.
    SurfaceIndex surface = 0;
    std::uint32_t agentIndex = 0;
    Activity activity = Activity::Standing;

    bool isSolid() const { return activity < Activity::Emerging; }
};

/// A spatial hash of bodies, rebuilt every tick by a counting sort. Its memory does not depend on the size of the map.
/// BoxIndex takes over three times as long for this load. Traces depend on the order in which bodies are visited.
class ProximityGrid {
public:
    /// One for each agent, in order. Call index() after a change. Appended bodies are found without that, but slowly.
    std::vector<Body> bodies;
    /// Copies of the bodies near a seam, in the coordinates of the surface beyond it. They are sorted by agent.
    std::vector<Body> ghosts;

    void index(double binSize) {
        assert(std::ranges::is_sorted(ghosts, {}, &Body::agentIndex));
        binsPerUnit_ = 1 / binSize;
        starts_.assign(std::bit_ceil(4 * bodies.size() + 1) + 1, 0);
        const auto slotUnder = [&](const Body& body) {
            return slotOf(body.surface, binOf(body.at.x), binOf(body.at.y));
        };
        indexed_ = bodies.size();
        entries_.resize(bodies.size() + ghosts.size());
        for (std::uint32_t index = 0; index < entries_.size(); ++index)
            ++starts_[slotUnder(bodyAt(index))];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t index = 0; index < entries_.size(); ++index) {
            const Body& body = bodyAt(index);
            entries_[--starts_[slotUnder(body)]] = {body.at, static_cast<int>(binOf(body.at.y)), index};
        }
    }

    std::size_t bytes() const {
        return (bodies.capacity() + ghosts.capacity()) * sizeof(Body) + starts_.capacity() * sizeof(starts_[0]) +
               entries_.capacity() * sizeof(Entry);
    }
    std::size_t unindexed() const { return bodies.size() - indexed_; }

    /// Returns the agent's ghost on a surface, or else its body.
    const Body& seenFrom(SurfaceIndex surface, std::uint32_t agentIndex) const {
        for (auto ghost = std::ranges::lower_bound(ghosts, agentIndex, {}, &Body::agentIndex);
             ghost != ghosts.end() && ghost->agentIndex == agentIndex; ++ghost)
            if (ghost->surface == surface)
                return *ghost;
        return bodies[agentIndex];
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
        const bool scansAll = columns * columns > entries_.size();
        for (const Body& body : std::span(bodies).subspan(scansAll ? 0 : indexed_))
            offer(body);
        if (scansAll) {
            std::ranges::for_each(ghosts, offer);
            return;
        }
        for (std::int64_t row = binOf(centre.at.y - range), last = binOf(centre.at.y + range); row <= last; ++row) {
            const auto scan = [&](std::size_t from, std::size_t to) {
                for (const Entry& entry : std::span(entries_).subspan(starts_[from], starts_[to] - starts_[from]))
                    if (squaredDistance(entry.at, centre.at) <= range * range && entry.row == static_cast<int>(row) &&
                        bodyAt(entry.body).surface == centre.surface)
                        visit(bodyAt(entry.body));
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
        int row = 0;
        std::uint32_t body = 0;
    };

    /// The ghosts are numbered after the bodies that were indexed.
    const Body& bodyAt(std::size_t index) const { return index < indexed_ ? bodies[index] : ghosts[index - indexed_]; }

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
    std::vector<std::uint32_t> starts_;
    std::vector<Entry> entries_;
};

} // namespace waywright::detail::mesh
