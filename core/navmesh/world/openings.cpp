#include <waywright/base/minimise.h>
#include <waywright/navmesh/world_data.h>

namespace waywright {
namespace {

/// Returns by how much the distance between the portal's ends exceeds its `maxGap`.
double excessGap(const World& world, std::size_t portal, double time) {
    const Portal& link = world.map().portals[portal];
    const std::array ends = world.data().layout->surfacesOf(static_cast<std::uint32_t>(portal));
    const auto gapAt = [&](double fraction) {
        return distance(world.toWorld({ends[0], link.from.span.at(fraction)}, time),
                        world.toWorld({ends[1], link.to.span.at(fraction)}, time));
    };
    const double gap = link.from.isPoint() && link.to.isPoint() ? gapAt(0) : std::max(gapAt(0), gapAt(1));
    return gap - link.maxGap.value_or(infinity) - 1e-7;
}

/// Visits the motion of each surface that carries an end of the portal.
template <class Visit>
void forEachMotionOf(const World& world, std::size_t portal, Visit visit) {
    const detail::WorldLayout& layout = *world.data().layout;
    for (const SurfaceIndex end : layout.surfacesOf(static_cast<std::uint32_t>(portal)))
        for (SurfaceIndex surface = end; surface != layout.world; surface = layout.surfaces[surface].parent)
            if (world.map().surfaces[surface].moves())
                visit(world.map().surfaces[surface].motion);
}

/// Returns the time of the first key after `time`, or infinity.
double nextKeyTime(const Motion& motion, double time) {
    const double period = motion.loop ? motion.keys.back().time : 0;
    const double lap = period > 0 ? std::floor(time / period) * period : 0;
    for (const double start : {lap, lap + period})
        for (const MotionKey& key : motion.keys)
            if (start + key.time > time)
                return start + key.time;
    return infinity;
}

} // namespace

bool World::isOpen(std::size_t portal, double time) const {
    return !map().portals[portal].maxGap || excessGap(*this, portal, time) <= 0;
}

std::optional<double> World::nextOpening(std::size_t portal, double time) const {
    if (isOpen(portal, time))
        return time;
    // Two looping objects may take many laps to meet.
    std::size_t keys = 0;
    std::size_t motions = 0;
    forEachMotionOf(*this, portal, [&](const Motion& motion) { keys += motion.keys.size() + 1, ++motions; });
    const auto excess = [&](double at) { return excessGap(*this, portal, at); };
    for (std::size_t left = keys * (motions > 1 ? 16 : 1); left > 0; --left) {
        double until = infinity;
        forEachMotionOf(*this, portal,
                        [&](const Motion& motion) { until = std::min(until, nextKeyTime(motion, time)); });
        if (until == infinity)
            break;
        if (double open = excess(until) <= 0 ? until : detail::minimise(time, until, 16, excess); excess(open) <= 0) {
            for (int round = 0; round < 16; ++round)
                (excess((time + open) / 2) <= 0 ? open : time) = (time + open) / 2;
            return open;
        }
        time = until;
    }
    return std::nullopt;
}

} // namespace waywright
