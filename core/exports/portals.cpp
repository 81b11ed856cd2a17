#include "portals.h"

#include "seam/seams.h"
#include "world/world_data.h"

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

} // namespace waywright::exports
