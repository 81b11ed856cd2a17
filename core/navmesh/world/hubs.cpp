#include "world/hubs.h"

#include <waywright/base/disjoint_sets.h>
#include <waywright/navmesh/cost_field.h>

#include <map>

namespace waywright::detail {

std::vector<Hub> listHubs(const WorldData& world, const WorldLayout& layout, const AreaCosts& areaCosts) {
    DisjointSets buildings(layout.surfaces.size());
    for (const EndpointId first : layout.firstEndpointOf)
        if (layout.endpoints[first].surface != layout.world && layout.endpoints[first + 1].surface != layout.world)
            buildings.join(layout.endpoints[first].drawn.surface, layout.endpoints[first + 1].drawn.surface);

    // An ordinary portal costs 1 per unit of length.
    std::vector<double> rates(layout.surfaces.size(), 1);
    for (SurfaceIndex surface = 0; surface < rates.size(); ++surface)
        if (surface != layout.world && !world.layout->surfaces[surface].endpoints.empty()) {
            double& rate = rates[buildings.find(surface)];
            rate = std::min(rate, CostField(world.baked(surface, areaCosts), areaCosts).cheapest());
        }
    std::map<std::size_t, Hub> hubs;
    const auto hubOf = [&](EndpointId endpoint) -> Hub& {
        const LinkEndpoint& end =
            layout.endpoints[layout.endpoints[endpoint].surface == layout.world ? farSide(endpoint) : endpoint];
        const std::size_t key =
            end.surface == layout.world ? layout.surfaces.size() + end.portal : buildings.find(end.surface);
        return hubs.try_emplace(key, Hub{{}, end.surface == layout.world ? 1 : rates[key]}).first->second;
    };
    for (const EndpointId endpoint : layout.surfaces[layout.world].endpoints)
        hubOf(endpoint).endpoints.push_back(endpoint);
    const auto allowForShortcut = [&](EndpointId endpoint) {
        const Portal& portal = world.map.portals[layout.endpoints[endpoint].portal];
        Hub& hub = hubOf(endpoint);
        hub.isRide = hub.isRide || portal.maxGap;
        if (isPriced(portal))
            hub.rate = 0;
        if (layout.endpoints[endpoint].surface == layout.world &&
            layout.endpoints[farSide(endpoint)].surface == layout.world)
            hub.price = portal.cost.value_or(0);
    };
    std::ranges::for_each(layout.shortcuts, allowForShortcut);
    // These become shortcuts if the game moves their object.
    for (std::uint32_t portal = 0; portal < world.map.portals.size(); ++portal)
        if (const auto [from, to] = layout.surfacesOf(portal); isOnObject(world, from) || isOnObject(world, to))
            allowForShortcut(layout.firstEndpointOf[portal]);
    std::vector<Hub> listed;
    for (auto& [key, hub] : hubs)
        if (hub.endpoints.size() > 1)
            listed.push_back(std::move(hub));
    return listed;
}

float costCapOf(std::span<const float> costs) {
    constexpr std::size_t stride = 7;
    std::vector<float> samples;
    for (std::size_t node = 0; node < costs.size(); node += stride)
        if (costs[node] < infinity)
            samples.push_back(costs[node]);
    if (samples.empty())
        return 0;
    const auto high = samples.begin() + static_cast<std::ptrdiff_t>(samples.size() * 4 / 5);
    std::nth_element(samples.begin(), high, samples.end());
    return 3 * *high;
}

} // namespace waywright::detail
