#include "route/party.h"

#include "trace/tracer.h"

#include "query/clearance.h"

#include <waywright/base/text.h>

namespace waywright::detail {

Result<> Party::begin(const World& world, const Traveller& who) {
    world_ = &world;
    data_ = &world.data();
    const auto type = world.findAgentType(who.agent);
    if (!type)
        return Error{{}, "agent", "there is no agent type or agent " + inQuotes(who.agent)};
    typeIndex_ = *type;
    agent_ = who.agent;
    ownRadius_ = who.radius.value_or(this->type().radius);
    if (!(ownRadius_ >= 0 && ownRadius_ < 1e100))
        return Error{{}, "radius", "must be a finite number, 0 or more"};
    time_ = 0;
    meter.steps = 0;
    waits_ = false;
    tolls_ = {};
    lockedPortals_.clear();
    lockedSurfaces_.clear();
    lift(Limit::None);
    return {};
}

Result<> Party::begin(const World& world, const PathQuery& query) {
    if (Result<> begun = begin(world, query.who); !begun)
        return begun;
    time_ = query.time;
    if (!std::isfinite(time_))
        return Error{{}, "time", "must be a finite number"};
    waits_ = query.waitForPortals;
    drapes_ = query.drape;
    if (waits_)
        openings_.reset(map().portals.size());
    tolls_ = query.tolls;
    for (const Toll& toll : tolls_) {
        if (!toll.surface.empty() && !world.findSurface(toll.surface))
            return Error{{}, "tolls", "there is no surface " + inQuotes(toll.surface)};
        if (!(toll.radius >= 0 && toll.cost >= 0 && std::isfinite(toll.cost + toll.at.x + toll.at.y)))
            return Error{{}, "tolls", "need a finite place, and a radius and a finite cost of 0 or more"};
    }
    for (const std::string& id : query.lock) {
        const auto surface = layout().surfaceIds.find(id);
        if (const auto portal = layout().portalIds.find(id))
            lockedPortals_.push_back(*portal);
        else if (surface && *surface != layout().world)
            lockedSurfaces_.push_back(*surface);
        else
            return Error{{}, "lock", "there is no portal, lot, floor or object " + inQuotes(id)};
    }
    std::ranges::sort(lockedPortals_);
    return {};
}

void Party::lift(Limit limit) {
    lifted_ = limit;
    radius_ = limit >= Limit::Width ? 0 : ownRadius_;
    tariff_ = limit >= Limit::Terrain ? &data_->tariffs->ofEveryMode() : &data_->tariffs->byType[typeIndex_];
    isCaching_ = true;
    tableBySurface_.reset(layout().surfaces.size());
}

void Party::tryRadius(double radius) {
    radius_ = radius;
    isCaching_ = false;
}

Spot Party::fitNear(SurfaceIndex surface, Vec2 point, double reach, std::span<const TriangleId> regions) {
    const NavMesh& ground = mesh(surface);
    if (regions.empty())
        if (const Spot spot = ground.spotAt(point, flood_); fits(ground, spot, radius_))
            return spot;
    return reach > 0 ? nearestFit_.find(ground, point, radius_, reach, regions) : Spot{};
}

Spot Party::standAt(StationId station) {
    const Station& where = layout().stations[station];
    const auto find = [&] { return standAt(where.surface, where.at); };
    return isCaching_ ? tableOf(where.surface).stand(where.slot, find) : find();
}

StationTable& Party::tableOf(SurfaceIndex surface) {
    StationTable*& table = tableBySurface_.at(surface, nullptr);
    if (!table) {
        const std::size_t count = layout().surfaces[surface].stations.size();
        tables_.push_back(data_->surfaces[surface]->stations.tableFor({layout().serial, tariff_, radius_}, count));
        table = tables_.back().get();
    }
    return *table;
}

Limit Party::barrierAt(StationId station) const {
    const std::uint32_t index = layout().stations[station].portal;
    const Portal& portal = map().portals[index];
    if (portal.oneWay && station % 2 == 1)
        return Limit::OneWay;
    if (portal.width && *portal.width < 2 * radius_ - 1e-9)
        return Limit::Width;
    if (portal.maxGap && timeToPass(index) == infinity)
        return Limit::Gaps;
    const auto isUs = [&](const std::string& id) { return id == agent_ || id == type().id; };
    if (std::ranges::binary_search(lockedPortals_, index) || std::ranges::any_of(portal.lockedFor, isUs) ||
        lockedSurfaceAt(station))
        return Limit::Locks;
    return Limit::None;
}

std::optional<SurfaceIndex> Party::lockedSurfaceAt(StationId station) const {
    for (const SurfaceIndex locked : lockedSurfaces_)
        if (isWithin(layout().stations[station].surface, locked) !=
            isWithin(layout().stations[station ^ 1U].surface, locked))
            return locked;
    return std::nullopt;
}

bool Party::isWithin(SurfaceIndex surface, SurfaceIndex holder) const {
    while (surface != holder && surface != layout().world)
        surface = layout().surfaces[surface].parent;
    return surface == holder;
}

double Party::portalCost(std::uint32_t portal, const Location& from, const Location& to) const {
    const Portal& link = map().portals[portal];
    if (isPriced(link))
        return link.cost.value_or(0);
    const double when = waits_ && link.maxGap && timeToPass(portal) < infinity ? timeToPass(portal) : time_;
    return distance(world_->toWorld(from, when), world_->toWorld(to, when));
}

double Party::portalCost(StationId entry) {
    const Station& station = layout().stations[entry];
    return portalCost(station.portal, {station.surface, standAt(entry).at},
                      {layout().stations[entry ^ 1U].surface, standAt(entry ^ 1U).at});
}

double Party::timeToPass(std::uint32_t portal) const {
    if (!waits_)
        return world_->isOpen(portal, time_) ? time_ : infinity;
    if (!openings_.has(portal))
        openings_.set(portal, world_->nextOpening(portal, time_).value_or(infinity));
    return openings_.get(portal, infinity);
}

bool Party::hasTolls(SurfaceIndex surface) const {
    return std::ranges::any_of(tolls_, [&](const Toll& toll) { return isOn(toll, surface); });
}

double Party::tollAt(SurfaceIndex surface, Vec2 point) const {
    double total = 0;
    for (const Toll& toll : tolls_)
        if (distance(toll.at, point) <= toll.radius && isOn(toll, surface))
            total += toll.cost;
    return total;
}

const NavMesh& Party::meshToSearch(SurfaceIndex surface) const {
    if (Tracer* const tracer = meter.activeTracer())
        tracer->enter(surface, mesh(surface), radius());
    return mesh(surface);
}

} // namespace waywright::detail
