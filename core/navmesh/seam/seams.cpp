#include <waywright/map/height_field.h>
#include <waywright/navmesh/seams.h>
#include <waywright/navmesh/world_data.h>

#include <cassert>

namespace waywright::detail {
namespace {

/// Visits both surfaces and their ancestors, up to but not including their lowest common ancestor.
template <class Visit>
void forEachUpToCommon(const WorldLayout& layout, std::array<SurfaceIndex, 2> ends, Visit visit) {
    while (ends[0] != ends[1]) {
        const std::size_t deeper = layout.surfaces[ends[0]].depth >= layout.surfaces[ends[1]].depth ? 0 : 1;
        visit(deeper, ends[deeper]);
        ends[deeper] = layout.surfaces[ends[deeper]].parent;
    }
}

Transform acrossPortal(const WorldData& world, std::uint32_t portal, double time) {
    const auto [from, to] = world.layout->surfacesOf(portal);
    return transformBetween(world, to, from, time);
}

/// The two spans may be drawn in opposite directions.
bool spansCoincide(const WorldData& world, std::uint32_t index, double time) {
    const Portal& portal = world.map.portals[index];
    const std::array ends = world.layout->surfacesOf(index);
    const Transform across = acrossPortal(world, index, time);
    const Segment& near = portal.from.span;
    Segment far = portal.to.span;
    if (dot(near.b - near.a, across.rotate(far.b - far.a)) < 0)
        std::swap(far.a, far.b);
    const double step = world.map.stepHeight + weldSnap;
    if (distance(near.a, across.apply(far.a)) > step || distance(near.b, across.apply(far.b)) > step)
        return false;
    // A span may run along a cliff, so each surface's height is sampled just to its own side. The ends are skipped,
    // since a wall may begin there.
    const HeightField nearGround(world.map.surfaces[ends[0]], world.map.maxSlope);
    const HeightField farGround(world.map.surfaces[ends[1]], world.map.maxSlope);
    return std::ranges::any_of(std::array{weldSnap, -weldSnap}, [&](double shift) {
        const auto beside = [](const Segment& span, double fraction, double right) {
            return span.at(fraction) + perpendicular(normalized(span.b - span.a)) * right;
        };
        return std::ranges::all_of(std::array{0.1, 0.3, 0.5, 0.7, 0.9}, [&](double fraction) {
            const double farHeight = farGround.heightAt(beside(far, fraction, -shift)) + across.elevation();
            return std::abs(nearGround.heightAt(beside(near, fraction, shift)) - farHeight) <= step;
        });
    });
}

} // namespace

Transform transformBetween(const WorldData& world, SurfaceIndex from, SurfaceIndex to, double time) {
    std::array<Transform, 2> toCommon;
    forEachUpToCommon(*world.layout, {from, to}, [&](std::size_t end, SurfaceIndex surface) {
        toCommon[end] = Transform(world.map.surfaces[surface].poseAt(time)) * toCommon[end];
    });
    return toCommon[1].inverse() * toCommon[0];
}

Seams::Seams(const WorldData& world) {
    if (world.layout->possibleSeams.empty())
        return;
    isTouched_.resize(world.map.surfaces.size());
    edges_.resize(world.map.surfaces.size());
    for (const std::uint32_t portal : world.layout->possibleSeams) {
        const std::array ends = world.layout->surfacesOf(portal);
        isTouched_[ends[0]] = isTouched_[ends[1]] = true;
        bool moves = false;
        forEachUpToCommon(*world.layout, ends, [&](std::size_t, SurfaceIndex surface) {
            moves = moves || world.layout->surfaces[surface].isMovable;
        });
        if (!moves && !spansCoincide(world, portal, 0))
            continue;
        candidates_.push_back({portal, moves});
        joined_.insert(std::minmax(ends[0], ends[1]));
        if (const Transform across = acrossPortal(world, portal, 0); !moves) {
            edges_[ends[0]].push_back({world.map.portals[portal].from.span, ends[1], across.inverse()});
            edges_[ends[1]].push_back({world.map.portals[portal].to.span, ends[0], across});
        }
    }
}

void Seams::listAt(const WorldData& world, double time, std::vector<std::uint32_t>& portals) const {
    portals.clear();
    for (const auto [portal, moves] : candidates_)
        if (!moves || spansCoincide(world, portal, time))
            portals.push_back(portal);
}

std::shared_ptr<const WeldedWorld> Seams::weld(const WorldData& world, const AreaCosts& areaCosts,
                                               std::span<const std::uint32_t> portals, double time) const {
    assert(std::ranges::is_sorted(portals));
    constexpr std::size_t minKept = 8;
    constexpr std::size_t maxKept = 128;
    constexpr std::size_t maxBytesKept = 64 << 20;
    if (portals.empty())
        return nullptr;
    const auto serves = [&](const std::shared_ptr<CacheEntry>& kept) {
        return kept->terrainSet == areaCosts.terrainSet && kept->exclusion == areaCosts.exclusion &&
               std::ranges::equal(kept->portals, portals) && std::ranges::all_of(kept->docked, [&](const auto& docked) {
                   return acrossPortal(world, docked.first, time) == docked.second;
               });
    };
    std::unique_lock lock(mutex_);
    if (const auto found = std::find_if(cache_.rbegin(), cache_.rend(), serves); found != cache_.rend()) {
        std::rotate(cache_.rbegin(), found, found + 1);
    } else {
        // The cached worlds are all about the same size, so the oldest stands for each.
        if (const WeldedWorld* oldest = cache_.size() < minKept ? nullptr : cache_.front()->weldedWorld.ifBuilt();
            oldest && (cache_.size() >= maxKept || cache_.size() * oldest->bytes() > maxBytesKept))
            cache_.erase(cache_.begin());
        CacheEntry& added = *cache_.emplace_back(std::make_shared<CacheEntry>());
        added.terrainSet = areaCosts.terrainSet;
        added.exclusion = areaCosts.exclusion;
        added.portals.assign(portals.begin(), portals.end());
        for (const auto [portal, moves] : candidates_)
            if (moves && std::ranges::binary_search(portals, portal))
                added.docked.emplace_back(portal, acrossPortal(world, portal, time));
    }
    const std::shared_ptr<CacheEntry> kept = cache_.back();
    lock.unlock();
    return {kept,
            &kept->weldedWorld.get([&] { return std::make_shared<WeldedWorld>(world, areaCosts, portals, time); })};
}

} // namespace waywright::detail
