#include <waywright/base/sort.h>
#include <waywright/map/limits.h>
#include <waywright/navmesh/world_layout.h>

#include <atomic>
#include <map>
#include <set>

namespace waywright::detail {
namespace {

static_assert(limits::surfaces <= 1U << 16U, "an endpoint stores its surface in 16 bits");

std::atomic<std::uint64_t> layoutsMade = 0;

bool hasSamePlacement(const Surface& a, const Surface& b, bool isMovable) {
    return a.kind == b.kind && a.parent == b.parent && a.solid == b.solid && a.cellSize == b.cellSize &&
           a.gridBounds() == b.gridBounds() && a.outline == b.outline &&
           (isMovable || (a.pose == b.pose && !b.moves()));
}

bool hasSameEndpoints(const Portal& a, const Portal& b) {
    return a.from == b.from && a.to == b.to && isPriced(a) == isPriced(b) && a.cost == b.cost &&
           a.maxGap.has_value() == b.maxGap.has_value() && mayBeSeam(a) == mayBeSeam(b);
}

/// Counts these items, by their old indices, as removed and new, unless they are removed already.
Renumbering replacing(Renumbering change, const std::set<std::uint32_t>& stale) {
    std::vector removed(change.removed().begin(), change.removed().end());
    std::vector added(change.added().begin(), change.added().end());
    for (const std::uint32_t index : stale)
        if (change(index) != Renumbering::gone) {
            removed.push_back(index);
            added.push_back(change(index));
        }
    if (removed.size() == change.removed().size())
        return change;
    detail::sort(removed);
    detail::sort(added);
    const std::size_t countBefore = change.countAfter() + removed.size() - added.size();
    return {countBefore, std::move(removed), std::move(added)};
}

} // namespace

/// Derives a layout from an earlier one, by removing surfaces and portals and adding others. A surface may be removed
/// only with its children and its portals.
class LayoutBuilder {
public:
    LayoutBuilder(const WorldLayout& earlier, const Map& map, std::span<const SurfaceIndex> posed,
                  const Renumbering& surfaces, const Renumbering& portals, WorldLayout& layout)
        : earlier_(earlier), map_(map), posed_(posed), surfaces_(surfaces), portals_(portals), layout_(layout) {}

    void build() {
        layout_.serial = ++layoutsMade;
        layout_.surfaceIds = earlier_.surfaceIds.updated(surfaces_, map_.surfaces);
        layout_.portalIds = earlier_.portalIds.updated(portals_, map_.portals);
        layout_.possibleSeams = portals_.updateSet(
            earlier_.possibleSeams, [&](std::uint32_t portal) { return mayBeSeam(map_.portals[portal]); });
        linkSurfaces();
        placeSurfaces();
        const Renumbering endpoints = numberEndpoints();
        listEndpoints(endpoints);
        layout_.shortcuts = endpoints.updateSet(earlier_.shortcuts, [&](EndpointId id) { return mayBeShortcut(id); });
    }

private:
    using Entry = WorldLayout::Endpoints::Entry;

    void linkSurfaces() {
        const bool keepsWorld = earlier_.surfaces.size() > 0 && surfaces_(earlier_.world) != Renumbering::gone;
        layout_.world = keepsWorld ? surfaces_(earlier_.world) : map_.worldIndex();
        std::vector<SurfaceIndex>& parents = layout_.surfaces.parents_ = surfaces_.carry(earlier_.surfaces.parents_);
        if (const std::span table = surfaces_.table(); !table.empty())
            for (SurfaceIndex& parent : parents)
                parent = table[parent];
        std::vector<IndexLists::Entry> children;
        std::vector<IndexLists::Entry> cutters;
        for (const SurfaceIndex index : surfaces_.added()) {
            const Surface& surface = map_.surfaces[index];
            parents[index] = index == layout_.world ? index : layout_.surfaceIds.at(surface.parent);
            if (index != layout_.world)
                children.push_back({parents[index], index});
            if (surface.cutsParent())
                cutters.push_back({parents[index], index});
        }
        layout_.surfaces.children_ = earlier_.surfaces.children_.updated(surfaces_, std::move(children), &surfaces_);
        layout_.surfaces.cutters_ = earlier_.surfaces.cutters_.updated(surfaces_, std::move(cutters), &surfaces_);
    }

    void placeSurfaces() {
        layout_.records_ = surfaces_.carry(earlier_.records_, [](SurfaceIndex) { return WorldLayout::Record{}; });
        layout_.surfaces.records_ = surfaces_.carry(earlier_.surfaces.records_);
        layout_.endpoints.places_ = surfaces_.carry(earlier_.endpoints.places_);
        std::vector<const Box*>& bounds = layout_.fixedSurfaces.bounds_ =
            surfaces_.carry(earlier_.fixedSurfaces.bounds_);
        layout_.cells = earlier_.cells;
        for (const SurfaceIndex index : surfaces_.removed())
            layout_.cells -= earlier_.records_[index].placement.cells;
        for (const SurfaceIndex index : surfaces_.added())
            layout_.cells += place(index).cells;
        layout_.fixedSurfaces.bins_ = earlier_.fixedSurfaces.bins_.updated(
            surfaces_, map_.surfaces[layout_.world].gridBounds(), [&](SurfaceIndex index) { return *bounds[index]; });
        layout_.movingSurfaces =
            surfaces_.updateSet(earlier_.movingSurfaces, [&](SurfaceIndex index) { return !place(index).isFixed; });
    }

    const WorldLayout::Placement& place(SurfaceIndex index) {
        if (const WorldLayout::Record* known = layout_.surfaces.records_[index])
            return known->placement;
        const Surface& surface = map_.surfaces[index];
        const auto before = earlier_.surfaceIds.find(surface.id);
        WorldLayout::Placement own{.isMovable = surface.moves() || (before && earlier_.surfaces[*before].isMovable) ||
                                                std::ranges::count(posed_, index) > 0,
                                   .cells = std::int64_t{surface.cells.width()} * surface.cells.height()};
        if (index != layout_.world) {
            const WorldLayout::Placement& parent = place(layout_.surfaces.parents_[index]);
            own.depth = parent.depth + 1;
            own.atGroundLevel = parent.atGroundLevel && surface.kind == SurfaceKind::Lot;
            own.isFixed = parent.isFixed && !own.isMovable;
            own.toWorld = parent.toWorld * Transform(surface.pose);
        }
        if (own.isFixed)
            own.bounds = Box::around(own.toWorld.apply(surface.border())).grown(1e-6);
        layout_.setRecord(index, {own, layout_.serial});
        return layout_.records_[index].placement;
    }

    /// Appends a portal's endpoints, whose slots are still to be set.
    void sample(std::uint32_t index, std::vector<Entry>& entries) const {
        constexpr double maxGaps = 24;
        const Portal& portal = map_.portals[index];
        const std::array ends{std::pair(&portal.from, layout_.surfaceIds.at(portal.from.surface)),
                              std::pair(&portal.to, layout_.surfaceIds.at(portal.to.surface))};
        double gaps = 0;
        for (const auto& [end, surface] : ends)
            gaps =
                std::max(gaps, 2 * distance(end->span.a, end->span.b) / std::min(map_.surfaces[surface].cellSize, 1.0));
        gaps = std::min(2 * std::ceil(gaps / 2), maxGaps);
        for (int step = 0; step <= gaps; ++step)
            for (const auto& [end, surface] : ends)
                entries.push_back({index, 0, static_cast<std::uint16_t>(surface), static_cast<std::uint8_t>(step),
                                   static_cast<std::uint8_t>(std::max(gaps, 1.0))});
    }

    EndpointId earlierEndOf(std::uint32_t portal) const {
        return portal + 1 < earlier_.firstEndpointOf.size() ? earlier_.firstEndpointOf[portal + 1]
                                                            : static_cast<EndpointId>(earlier_.endpoints.size());
    }

    /// Fills in `endpoints` and `firstEndpointOf`, apart from the slots, and returns how the endpoints' ids change.
    Renumbering numberEndpoints() {
        std::vector<EndpointId> removed;
        for (const std::uint32_t portal : portals_.removed())
            for (EndpointId id = earlier_.firstEndpointOf[portal]; id < earlierEndOf(portal); ++id)
                removed.push_back(id);
        std::vector<Entry> sampled;
        for (const std::uint32_t portal : portals_.added())
            sample(portal, sampled);

        std::vector<Entry>& entries = layout_.endpoints.entries_;
        std::vector<EndpointId>& firsts = layout_.firstEndpointOf = portals_.carry(earlier_.firstEndpointOf);
        entries.reserve(earlier_.endpoints.size() - removed.size() + sampled.size());
        std::vector<EndpointId> added;
        const auto addUpTo = [&](std::size_t portal) {
            while (added.size() < sampled.size() && sampled[added.size()].portal < portal) {
                const Entry& entry = sampled[added.size()];
                if (entries.empty() || entries.back().portal != entry.portal)
                    firsts[entry.portal] = static_cast<EndpointId>(entries.size());
                added.push_back(static_cast<EndpointId>(entries.size()));
                entries.push_back(entry);
            }
        };
        for (const Renumbering::Run& run : portals_.runs()) {
            addUpTo(run.after);
            const auto start = static_cast<EndpointId>(entries.size());
            const auto old = earlier_.endpoints.entries_.begin();
            entries.insert(entries.end(), old + earlier_.firstEndpointOf[run.before],
                           old + earlierEndOf(run.before + run.count - 1));
            // Unsigned sums wrap, so these may shift either way.
            if (const EndpointId shift = start - earlier_.firstEndpointOf[run.before]; shift != 0)
                for (EndpointId& first : std::span(firsts).subspan(run.after, run.count))
                    first += shift;
            if (const std::uint32_t shift = run.after - run.before; shift != 0)
                for (Entry& entry : std::span(entries).subspan(start))
                    entry.portal += shift;
            if (const std::span table = surfaces_.table(); surfaces_.shifts())
                for (Entry& entry : std::span(entries).subspan(start))
                    entry.surface = static_cast<std::uint16_t>(table[entry.surface]);
        }
        addUpTo(firsts.size());
        return {earlier_.endpoints.size(), std::move(removed), std::move(added)};
    }

    void listEndpoints(const Renumbering& endpoints) {
        struct Slots {
            std::vector<std::uint32_t> removed;
            std::vector<std::uint32_t> added;
        };
        std::vector<IndexLists::Entry> added;
        for (const EndpointId id : endpoints.added())
            added.push_back({layout_.endpoints.entries_[id].surface, id});
        const IndexLists& lists = layout_.surfaces.endpoints_ =
            earlier_.surfaces.endpoints_.updated(endpoints, added, &surfaces_);

        std::map<SurfaceIndex, Slots> changed;
        for (const EndpointId id : endpoints.removed())
            if (const Entry& entry = earlier_.endpoints.entries_[id]; surfaces_(entry.surface) != Renumbering::gone)
                changed[surfaces_(entry.surface)].removed.push_back(entry.slot);
        for (const auto& [surface, id] : added)
            changed[surface].added.push_back(
                static_cast<std::uint32_t>(std::ranges::lower_bound(lists[surface], id) - lists[surface].begin()));
        for (auto& [surface, slots] : changed)
            assignSlots(surface,
                        {layout_.records_[surface].places.size(), std::move(slots.removed), std::move(slots.added)});
    }

    void assignSlots(SurfaceIndex surface, const Renumbering& slots) {
        const std::span listed = layout_.surfaces.endpoints_[surface];
        std::vector<Entry>& entries = layout_.endpoints.entries_;
        const WorldLayout::Record& old = layout_.records_[surface];
        WorldLayout::Record record{old.placement, layout_.serial, slots.carry(old.places)};
        for (const Renumbering::Run& run : slots.runs())
            if (run.after != run.before)
                for (std::uint32_t slot = run.after; slot < run.after + run.count; ++slot)
                    entries[listed[slot]].slot = slot;
        for (const std::uint32_t slot : slots.added()) {
            Entry& entry = entries[listed[slot]];
            const Portal& portal = map_.portals[entry.portal];
            entry.slot = slot;
            record.places[slot] =
                (listed[slot] % 2 == 0 ? portal.from : portal.to).span.at(entry.step / static_cast<double>(entry.gaps));
        }
        if (listed.size() > WorldLayout::maxEndpointsScanned) {
            const Box bounds = map_.surfaces[surface].gridBounds();
            const auto boxOf = [&](std::uint32_t slot) { return Box{record.places[slot], record.places[slot]}; };
            record.byPlace =
                old.byPlace ? old.byPlace->updated(slots, bounds, boxOf) : PackedBins::of(listed.size(), bounds, boxOf);
        }
        layout_.setRecord(surface, std::move(record));
    }

    bool mayBeShortcut(EndpointId endpoint) const {
        const LinkEndpoint entry = layout_.endpoints[endpoint];
        const LinkEndpoint exit = layout_.endpoints[farSide(endpoint)];
        const Portal& portal = map_.portals[entry.portal];
        const WorldLayout::Node entered = layout_.surfaces[entry.surface];
        const WorldLayout::Node exited = layout_.surfaces[exit.surface];
        if (!entered.isFixed || !exited.isFixed)
            return isPriced(portal) || portal.maxGap;
        return isPriced(portal) &&
               portal.cost.value_or(0) < distance(entered.toWorld.apply(entry.at), exited.toWorld.apply(exit.at));
    }

    const WorldLayout& earlier_;
    const Map& map_;
    std::span<const SurfaceIndex> posed_;
    const Renumbering& surfaces_;
    const Renumbering& portals_;
    WorldLayout& layout_;
};

std::shared_ptr<const WorldLayout> WorldLayout::of(const Map& map) {
    return updated(std::make_shared<WorldLayout>(), Map{}, map);
}

std::shared_ptr<const WorldLayout> WorldLayout::updated(const std::shared_ptr<const WorldLayout>& layout,
                                                        const Map& before, const Map& after,
                                                        std::span<const SurfaceIndex> posed) {
    ListChange surfaces(before.surfaces, after.surfaces);
    surfaces.replaceUnless([&](SurfaceIndex old, SurfaceIndex now) {
        return hasSamePlacement(before.surfaces[old], after.surfaces[now], layout->surfaces[old].isMovable);
    });
    ListChange portals(before.portals, after.portals);
    portals.replaceUnless([&](std::uint32_t old, std::uint32_t now) {
        return hasSameEndpoints(before.portals[old], after.portals[now]);
    });

    // A surface that is placed anew takes its descendants and their portals with it.
    std::vector<SurfaceIndex> waiting = surfaces.removed;
    for (const SurfaceIndex index : posed)
        if (const auto old = layout->surfaceIds.find(after.surfaces[index].id);
            old && !layout->surfaces[*old].isMovable)
            waiting.push_back(*old);
    std::set<SurfaceIndex> staleSurfaces;
    std::set<std::uint32_t> stalePortals;
    while (!waiting.empty()) {
        const SurfaceIndex index = waiting.back();
        waiting.pop_back();
        if (!staleSurfaces.insert(index).second)
            continue;
        std::ranges::copy(layout->surfaces[index].children, std::back_inserter(waiting));
        std::ranges::copy(layout->portalsOn(index), std::inserter(stalePortals, stalePortals.end()));
    }

    const Renumbering newSurfaces = replacing(Renumbering(surfaces), staleSurfaces);
    const Renumbering newPortals = replacing(Renumbering(portals), stalePortals);
    if (newSurfaces.empty() && newPortals.empty())
        return layout;
    auto next = std::make_shared<WorldLayout>();
    LayoutBuilder(*layout, after, posed, newSurfaces, newPortals, *next).build();
    return next;
}

} // namespace waywright::detail
