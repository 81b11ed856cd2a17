#include "portals.h"

#include "query/clearance.h"
#include "seam/seams.h"
#include "support/minimise.h"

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

std::vector<Passages::Ends> Passages::through(std::uint32_t portal) {
    if (const detail::Welding* const welding = weldingFor(portal))
        return across(*welding->jointOf(portal), *welding->sheetOf(welding->jointOf(portal)->surfaces[0]));
    const detail::Layout& layout = *job_.world.data().layout;
    std::vector<Ends> row;
    for (auto station = layout.firstStationOf[portal];
         station < layout.stations.size() && layout.stations[station].portal == portal; station += 2)
        if (const auto from = standAt(layout.stations[station]), to = standAt(layout.stations[station + 1]); from && to)
            row.push_back({*from, *to});
    return row;
}

std::optional<Vec2> Passages::standAt(const detail::Station& station) {
    const double range = std::max(1.5 * job_.type().radius, 1e-6);
    const auto fit = navigator_.nearestPoint(job_.world, {job_.type().id}, {station.surface, station.at}, range);
    const std::optional<Vec2> stand = fit ? *fit : std::nullopt;
    return stand ? std::optional(job_.world.toWorld(station.surface).apply(*stand)) : std::nullopt;
}

const detail::Welding* Passages::weldingFor(std::uint32_t portal) {
    if (!detail::mayBeSeam(job_.map().portals[portal]))
        return nullptr;
    const detail::WorldData& world = job_.world.data();
    const auto [found, isNew] = weldings_.try_emplace(job_.world.nextOpening(portal, 0).value_or(0));
    if (isNew) {
        std::vector<std::uint32_t> seams;
        world.seams().listAt(world, found->first, seams);
        found->second = world.seams().weld(world, job_.tariff(), seams, found->first);
    }
    return found->second && found->second->jointOf(portal) ? found->second.get() : nullptr;
}

std::vector<Passages::Ends> Passages::across(const detail::Joint& joint, const detail::Sheet& sheet) {
    constexpr double mostSteps = 256;
    const double radius = job_.type().radius;
    const auto placeAt = [&](std::size_t side, double fraction) {
        return Location{joint.surfaces[side],
                        sheet.patchOf(joint.surfaces[side]).toSheet.unapply(joint.cuts[side].at(fraction))};
    };
    const auto lackOfRoom = [&](double fraction) {
        const detail::Spot spot = sheet.spotAt(placeAt(0, fraction), flood_, trail_);
        return spot ? radius - detail::nearestWall(*sheet.ground().mesh, spot, radius).distance : infinity;
    };
    const double size = distance(joint.cuts[0].a, joint.cuts[0].b);
    std::vector<Ends> row;
    for (const auto& [start, end] : joint.openings) {
        const int steps =
            static_cast<int>(std::clamp((end - start) / std::max(radius, job_.unit() / 4), 1.0, mostSteps));
        const double step = (end - start) / steps / size;
        for (int index = 0; index < steps; ++index) {
            double fraction = start / size + (index + 0.5) * step;
            // An exact fit lies at one point.
            if (lackOfRoom(fraction) > 0)
                fraction = detail::minimise(fraction - step / 2, fraction + step / 2, 45, lackOfRoom);
            if (lackOfRoom(fraction) <= 1e-7 * job_.unit())
                row.push_back(
                    {job_.world.toWorld(placeAt(0, fraction)).xy(), job_.world.toWorld(placeAt(1, fraction)).xy()});
        }
    }
    return row;
}

} // namespace waywright::exports
