#include "export/portals.h"

#include <waywright/base/minimise.h>
#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/seams.h>

namespace waywright::exports {

PortalRole roleOf(const Job& job, std::size_t portal) {
    const Portal& link = job.map().portals[portal];
    if (link.width.value_or(infinity) < 2 * job.type().radius - 1e-9 || !job.world.nextOpening(portal, 0))
        return PortalRole::LeftOut;
    const bool isLocked = std::ranges::count(link.lockedFor, job.type().id) > 0;
    return isLocked || !job.world.isOpen(portal, 0) ? PortalRole::SwitchedOff : PortalRole::Open;
}

std::vector<std::uint32_t> openSeams(const Job& job) {
    std::vector<std::uint32_t> portals;
    job.world.data().seams().listAt(job.world.data(), 0, portals);
    std::erase_if(portals, [&](std::uint32_t portal) {
        return job.map().portals[portal].oneWay || roleOf(job, portal) != PortalRole::Open;
    });
    return portals;
}

std::vector<PortalCrossings::Ends> PortalCrossings::through(std::uint32_t portal) {
    if (const detail::WeldedWorld* const weldedWorld = weldedWorldFor(portal))
        return across(*weldedWorld->jointOf(portal),
                      *weldedWorld->weldedMeshOf(weldedWorld->jointOf(portal)->surfaces[0]));
    const detail::WorldLayout& layout = *job_.world.data().layout;
    std::vector<Ends> row;
    for (auto endpoint = layout.firstEndpointOf[portal];
         endpoint < layout.endpoints.size() && layout.endpoints[endpoint].portal == portal; endpoint += 2)
        if (const auto from = nearestFit(layout.endpoints[endpoint]), to = nearestFit(layout.endpoints[endpoint + 1]);
            from && to)
            row.push_back({*from, *to});
    return row;
}

std::optional<Vec2> PortalCrossings::nearestFit(const detail::LinkEndpoint& endpoint) {
    const double range = std::max(1.5 * job_.type().radius, 1e-6);
    const auto fit = navigator_.nearestPoint(job_.world, {job_.type().id}, {endpoint.surface, endpoint.at}, range);
    const std::optional<Vec2> at = fit ? *fit : std::nullopt;
    return at ? std::optional(job_.world.toWorld(endpoint.surface).apply(*at)) : std::nullopt;
}

const detail::WeldedWorld* PortalCrossings::weldedWorldFor(std::uint32_t portal) {
    if (!detail::mayBeSeam(job_.map().portals[portal]))
        return nullptr;
    const detail::WorldData& world = job_.world.data();
    const auto [found, isNew] = weldedWorlds_.try_emplace(job_.world.nextOpening(portal, 0).value_or(0));
    if (isNew) {
        std::vector<std::uint32_t> seams;
        world.seams().listAt(world, found->first, seams);
        found->second = world.seams().weld(world, job_.areaCosts(), seams, found->first);
    }
    return found->second && found->second->jointOf(portal) ? found->second.get() : nullptr;
}

std::vector<PortalCrossings::Ends> PortalCrossings::across(const detail::SeamJoint& joint,
                                                           const detail::WeldedMesh& weldedMesh) {
    constexpr double maxSteps = 256;
    const double radius = job_.type().radius;
    const auto placeAt = [&](std::size_t side, double fraction) {
        return Location{joint.surfaces[side],
                        weldedMesh.memberOf(joint.surfaces[side]).toWelded.unapply(joint.cuts[side].at(fraction))};
    };
    const auto missingClearance = [&](double fraction) {
        const detail::MeshPoint meshPoint = weldedMesh.meshPointAt(placeAt(0, fraction), flood_, lineWalker_);
        return meshPoint ? radius - detail::nearestWall(*weldedMesh.baked().mesh, meshPoint, radius).distance
                         : infinity;
    };
    const double size = distance(joint.cuts[0].a, joint.cuts[0].b);
    std::vector<Ends> row;
    for (const auto& [start, end] : joint.openings) {
        const int steps =
            static_cast<int>(std::clamp((end - start) / std::max(radius, job_.unit() / 4), 1.0, maxSteps));
        const double step = (end - start) / steps / size;
        for (int index = 0; index < steps; ++index) {
            double fraction = start / size + (index + 0.5) * step;
            // An exact fit exists at only one point, so search for the greatest clearance.
            if (missingClearance(fraction) > 0)
                fraction = detail::minimise(fraction - step / 2, fraction + step / 2, 45, missingClearance);
            if (missingClearance(fraction) <= 1e-7 * job_.unit())
                row.push_back(
                    {job_.world.toWorld(placeAt(0, fraction)).xy(), job_.world.toWorld(placeAt(1, fraction)).xy()});
        }
    }
    return row;
}

} // namespace waywright::exports
