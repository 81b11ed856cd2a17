#include <waywright/base/sort.h>
#include <waywright/navmesh/world_layout.h>

namespace waywright::detail {

bool mayBeSeam(const Portal& portal) {
    return (portal.kind == PortalKind::Walk || portal.kind == PortalKind::Door) && !portal.from.isPoint() &&
           !portal.to.isPoint() && portal.from.surface != portal.to.surface && portal.cost.value_or(0) == 0 &&
           portal.duration.value_or(0) == 0;
}

WorldLayout WorldLayout::welded(const Map& map, const std::function<Location(const Location&)>& move,
                                const std::function<bool(std::uint32_t)>& isListed) const {
    WorldLayout copy = *this;
    std::vector<std::vector<Vec2>> places(surfaces.size());
    std::vector<std::uint64_t> serials;
    for (const Node& node : surfaces)
        serials.push_back(node.serial);
    std::vector<IndexLists::Entry> listed;
    // The endpoints that are left out get the slots after a surface's last.
    for (const bool wanted : {true, false})
        for (EndpointId id = 0; id < endpoints.size(); ++id) {
            Endpoints::Entry& entry = copy.endpoints.entries_[id];
            if (isListed(entry.portal) != wanted)
                continue;
            const Location moved = move(endpoints[id].drawn);
            serials[moved.surface] = std::max(serials[moved.surface], surfaces[entry.surface].serial);
            entry.surface = static_cast<std::uint16_t>(moved.surface);
            entry.slot = static_cast<std::uint32_t>(places[moved.surface].size());
            places[moved.surface].push_back(moved.at);
            if (wanted)
                listed.push_back({moved.surface, id});
        }
    for (const LinkEndpoint& endpoint : endpoints)
        copy.endpoints.drawn_.push_back(endpoint.drawn);
    copy.surfaces.endpoints_ = IndexLists(surfaces.size(), std::move(listed));

    for (SurfaceIndex index = 0; index < surfaces.size(); ++index) {
        const std::size_t count = copy.surfaces[index].endpoints.size();
        if (count == places[index].size() && places[index] == records_[index].places &&
            serials[index] == records_[index].serial)
            continue;
        Record record{records_[index].placement, serials[index], std::move(places[index])};
        if (count > maxEndpointsScanned)
            record.byPlace = PackedBins::of(count, map.surfaces[index].gridBounds(), [&](std::uint32_t slot) {
                return Box{record.places[slot], record.places[slot]};
            });
        copy.setRecord(index, std::move(record));
    }
    return copy;
}

std::vector<std::uint32_t> WorldLayout::portalsOn(SurfaceIndex surface) const {
    std::vector<std::uint32_t> portals;
    for (const EndpointId id : surfaces.endpoints_[surface])
        if (const Endpoints::Entry& entry = endpoints.entries_[id]; entry.step == 0)
            portals.push_back(entry.portal);
    return portals;
}

std::vector<SurfaceIndex> WorldLayout::cuttersNear(SurfaceIndex surface, const Box& box) const {
    constexpr std::size_t maxCuttersScanned = 4;
    const Node node = surfaces[surface];
    if (!node.isFixed || node.cutters.size() <= maxCuttersScanned)
        return {node.cutters.begin(), node.cutters.end()};
    std::vector<SurfaceIndex> near;
    const auto offer = [&](SurfaceIndex index) {
        if (std::ranges::binary_search(node.cutters, index))
            near.push_back(index);
    };
    fixedSurfaces.forEachIn(Box::around(node.toWorld.apply(cornersOf(box))), offer);
    std::ranges::for_each(movingSurfaces, offer);
    detail::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    return near;
}

void WorldLayout::setRecord(SurfaceIndex index, Record record) {
    records_.replace(index, std::move(record));
    const Record& stored = records_[index];
    surfaces.records_[index] = &stored;
    endpoints.places_[index] = stored.places.data();
    fixedSurfaces.bounds_[index] = &stored.placement.bounds;
}

} // namespace waywright::detail
