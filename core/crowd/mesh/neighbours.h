#pragma once

#include <waywright/navmesh/world.h>

namespace waywright::detail::walking {

enum class Stance : std::uint8_t {
    Walking,
    Held,     ///< It means to walk, and is kept from it.
    Standing, ///< Parked, or waiting out of the way.
    Emerging, ///< About to come out of a portal here.
    Away,     ///< Deep in a portal.
};

/// What others see of an agent, as it was when the tick began.
struct Body {
    Vec2 at;
    Vec2 velocity;
    Vec2 bearing; ///< The unit vector that it wants to go along, or zero.
    double radius = 0;
    double speed = 0;
    std::uint64_t queue = 0; ///< The key of the narrow that it is let through, or 0.
    double queueLeft = 0;    ///< How far it has to go in that.
    SurfaceIndex surface = 0;
    std::uint32_t agent = 0;
    Stance stance = Stance::Standing;

    bool isSolid() const { return stance < Stance::Emerging; }
};

/// Finds the bodies near a point. Its memory goes with their number, whatever the size of the map.
class Neighbours {
public:
    /// One for each agent, in order. Call index() after a change, but for additions, which may wait.
    std::vector<Body> bodies;
    /// Those of agents near a seam again, as they are seen from the surface beyond it.
    std::vector<Body> images;

    void index(double binSize);
    std::size_t bytes() const {
        return (bodies.capacity() + images.capacity()) * sizeof(Body) + starts_.capacity() * sizeof(starts_[0]) +
               entries_.capacity() * sizeof(Entry);
    }
    std::size_t unindexed() const { return bodies.size() - indexed_; }

    /// An agent's image on a surface, or else its body.
    const Body& seenFrom(SurfaceIndex surface, std::uint32_t agent) const {
        for (auto image = std::ranges::lower_bound(images, agent, {}, &Body::agent);
             image != images.end() && image->agent == agent; ++image)
            if (image->surface == surface)
                return *image;
        return bodies[agent];
    }

    /// Calls `visit(body)` for each whose centre is within `range`.
    template <class Visit>
    void forEachNear(const Location& centre, double range, Visit visit) const {
        const auto offer = [&](const Body& body) {
            if (body.surface == centre.surface && squaredDistance(body.at, centre.at) <= range * range)
                visit(body);
        };
        const std::int64_t left = binOf(centre.at.x - range);
        const auto columns = static_cast<std::size_t>(binOf(centre.at.x + range) - left + 1);
        const bool isVast = columns * columns > entries_.size();
        for (const Body& body : std::span(bodies).subspan(isVast ? 0 : indexed_))
            offer(body);
        if (isVast) {
            std::ranges::for_each(images, offer);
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

    /// The images are numbered after the bodies that were indexed.
    const Body& bodyAt(std::size_t index) const { return index < indexed_ ? bodies[index] : images[index - indexed_]; }

    std::size_t slots() const { return starts_.size() - 1; }
    std::int64_t binOf(double coordinate) const {
        // The offset makes truncation round down.
        constexpr double offset = 0x1p29;
        return static_cast<std::int64_t>(std::clamp(coordinate * binsPerUnit_ + offset, 0.0, 2 * offset));
    }
    /// The bins of a row lie side by side, so one scan covers several.
    std::size_t slotOf(SurfaceIndex surface, std::int64_t column, std::int64_t row) const {
        const std::uint64_t rowStart = (static_cast<std::uint64_t>(row) + surface * 7919ULL) * 0x9e3779b97f4a7c15U;
        return ((rowStart >> 40U) + static_cast<std::uint64_t>(column)) & (slots() - 1);
    }

    std::size_t indexed_ = 0;
    double binsPerUnit_ = 1;
    std::vector<std::uint32_t> starts_;
    std::vector<Entry> entries_;
};

} // namespace waywright::detail::walking
