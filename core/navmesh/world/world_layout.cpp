#include <waywright/navmesh/world_layout.h>

#include <atomic>

namespace waywright::detail {
namespace {

std::atomic<std::uint64_t> layoutsMade = 0;

} // namespace

WorldLayout::WorldLayout(const Map& map, const WorldLayout* earlier, std::span<const SurfaceIndex> posed)
    : serial(++layoutsMade), world(map.worldIndex()), surfaceIds(map.surfaces), portalIds(map.portals),
      surfaces(map.surfaces.size()), fixedSurfaces(map.world().gridBounds(), map.surfaces.size()) {
    for (SurfaceIndex index = 0; index < surfaces.size(); ++index) {
        const Surface& surface = map.surfaces[index];
        const auto before = earlier ? earlier->surfaceIds.find(surface.id) : std::nullopt;
        Node& node = surfaces[index];
        node.parent = index == world ? world : surfaceIds.at(surface.parent);
        node.depth = -1;
        node.isMovable = surface.moves() || (before && earlier->surfaces[*before].isMovable);
        if (surface.cutsParent())
            surfaces[node.parent].cutters.push_back(index);
    }
    for (const SurfaceIndex index : posed)
        surfaces[index].isMovable = true;
    for (SurfaceIndex index = 0; index < surfaces.size(); ++index)
        place(map, index);
    for (std::uint32_t index = 0; index < map.portals.size(); ++index)
        addEndpoints(map, index);
    for (EndpointId endpoint = 0; endpoint < endpoints.size(); ++endpoint)
        if (mayBeShortcut(map.portals[endpoints[endpoint].portal], endpoint))
            shortcuts.push_back(endpoint);
    listEndpoints(map, [](std::uint32_t) { return true; });
}

void WorldLayout::listEndpoints(const Map& map, const std::function<bool(std::uint32_t)>& isListed) {
    for (Node& node : surfaces) {
        node.endpoints.clear();
        node.endpointsByPlace.reset();
    }
    for (EndpointId id = 0; id < endpoints.size(); ++id)
        if (LinkEndpoint& endpoint = endpoints[id]; isListed(endpoint.portal)) {
            endpoint.slot = static_cast<std::uint32_t>(surfaces[endpoint.surface].endpoints.size());
            surfaces[endpoint.surface].endpoints.push_back(id);
        }
    constexpr std::size_t maxScanned = 12;
    for (SurfaceIndex index = 0; index < surfaces.size(); ++index)
        if (Node& node = surfaces[index]; node.endpoints.size() > maxScanned) {
            node.endpointsByPlace.emplace(map.surfaces[index].gridBounds(), node.endpoints.size());
            for (const EndpointId endpoint : node.endpoints)
                node.endpointsByPlace->set(endpoints[endpoint].slot, {endpoints[endpoint].at, endpoints[endpoint].at});
        }
}

bool WorldLayout::mayBeShortcut(const Portal& portal, EndpointId endpoint) const {
    const LinkEndpoint& entry = endpoints[endpoint];
    const LinkEndpoint& exit = endpoints[farSide(endpoint)];
    if (!surfaces[entry.surface].isFixed || !surfaces[exit.surface].isFixed)
        return isPriced(portal) || portal.maxGap;
    return isPriced(portal) && portal.cost.value_or(0) < distance(surfaces[entry.surface].toWorld.apply(entry.at),
                                                                  surfaces[exit.surface].toWorld.apply(exit.at));
}

void WorldLayout::addEndpoints(const Map& map, std::uint32_t index) {
    constexpr double maxGaps = 24;
    const Portal& portal = map.portals[index];
    const std::array ends{std::pair(&portal.from, surfaceIds.at(portal.from.surface)),
                          std::pair(&portal.to, surfaceIds.at(portal.to.surface))};
    double gaps = 0;
    for (const auto& [end, surface] : ends)
        gaps = std::max(gaps, 2 * distance(end->span.a, end->span.b) / std::min(map.surfaces[surface].cellSize, 1.0));
    gaps = std::min(2 * std::ceil(gaps / 2), maxGaps);
    firstEndpointOf.push_back(static_cast<EndpointId>(endpoints.size()));
    for (int step = 0; step <= gaps; ++step)
        for (const auto& [end, surface] : ends) {
            const double fraction = step / std::max(gaps, 1.0);
            const Vec2 at = end->span.at(fraction);
            endpoints.push_back({at, fraction, index, surface, 0, {surface, at}});
        }
}

void WorldLayout::place(const Map& map, SurfaceIndex index) {
    Node& node = surfaces[index];
    if (node.depth >= 0)
        return;
    const Surface& surface = map.surfaces[index];
    if (index == world) {
        node.depth = 0;
        node.atGroundLevel = true;
    } else {
        place(map, node.parent);
        const Node& parent = surfaces[node.parent];
        node.depth = parent.depth + 1;
        node.atGroundLevel = parent.atGroundLevel && surface.kind == SurfaceKind::Lot;
        node.isFixed = parent.isFixed && !node.isMovable;
        node.toWorld = parent.toWorld * Transform(surface.pose);
    }
    if (node.isFixed)
        fixedSurfaces.set(index, Box::around(node.toWorld.apply(surface.border())).grown(1e-6));
    else
        movingSurfaces.push_back(index);
}

} // namespace waywright::detail
