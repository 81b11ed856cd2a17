#include "route/party.h"

#include "trace/tracer.h"

#include "query/clearance.h"

#include <waywright/base/text.h>

namespace waywright::detail {

Result<> Party::begin(const World& world, const Traveller& who, double time) {
    world_ = &world;
    data_ = &world.data();
    end();
    const auto type = world.findAgentType(who.agent);
    if (!type)
        return Error{{}, "agent", "there is no agent type or agent " + inQuotes(who.agent)};
    typeIndex_ = *type;
    agent_ = who.agent;
    ownRadius_ = who.radius.value_or(this->type().radius);
    if (!(ownRadius_ >= 0 && ownRadius_ < 1e100))
        return Error{{}, "radius", "must be a finite number, 0 or more"};
    if (!std::isfinite(time))
        return Error{{}, "time", "must be a finite number"};
    time_ = time;
    meter.steps = 0;
    waits_ = stopsAtLooseSeams_ = false;
    tolls_ = {};
    lockedPortals_.clear();
    lockedSurfaces_.clear();
    tariff_ = &data_->tariffs->byType[typeIndex_];
    placedTolls_.clear();
    lift(Limit::None);
    return {};
}

Result<> Party::begin(const World& world, const PathQuery& query) {
    if (Result<> begun = begin(world, query.who, query.time); !begun)
        return begun;
    waits_ = query.waitForPortals;
    stopsAtLooseSeams_ = query.stopsAtLooseSeams;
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

void Party::end() {
    tables_.clear();
    seams_.clear();
    welded_.clear();
    welding_ = open_ = whole_ = nullptr;
}

void Party::lift(Limit limit) {
    lifted_ = limit;
    radius_ = limit >= Limit::Width ? 0 : ownRadius_;
    isCaching_ = true;
    tableBySurface_.reset(layout().surfaces.size());
    const Tariff* tariff =
        limit >= Limit::Terrain ? &data_->tariffs->ofEveryMode() : &data_->tariffs->byType[typeIndex_];
    if (std::exchange(tariff_, tariff) != tariff) {
        whole_ = nullptr;
        reweld();
    }
}

void Party::weldOpenSeams() {
    data_->seams().listAt(*data_, time_, seams_);
    welded_.clear();
    for (const std::uint32_t portal : seams_)
        if (barrierAt(layout().firstStationOf[portal]) == Limit::None && world_->isOpen(portal, time_) &&
            !(stopsAtLooseSeams_ && data_->seams().moves(portal)))
            welded_.push_back(portal);
    reweld();
    open_ = welding_;
}

void Party::unweld(std::span<const std::uint32_t> portals) {
    if (std::erase_if(welded_, [&](std::uint32_t portal) { return std::ranges::count(portals, portal) > 0; }) > 0)
        reweld();
}

void Party::unweldForks() {
    const auto forks = [&](std::uint32_t portal) { return open_->jointOf(portal) && open_->jointOf(portal)->forks(); };
    if (std::erase_if(welded_, forks) > 0)
        reweld();
}

void Party::unweldOneWays() {
    if (std::erase_if(welded_, [&](std::uint32_t portal) { return map().portals[portal].oneWay; }) > 0)
        reweld();
}

bool Party::hasWeldedOneWay() const {
    return std::ranges::any_of(welded_, [&](std::uint32_t portal) { return map().portals[portal].oneWay; });
}

void Party::reweld() {
    welding_ = data_->seams().weld(*data_, *tariff_, welded_, time_);
    tableBySurface_.reset(layout().surfaces.size());
    placedTolls_.clear();
    for (const Toll& toll : tolls_) {
        const SurfaceIndex surface = toll.surface.empty() ? layout().world : layout().surfaceIds.at(toll.surface);
        placedTolls_.push_back({rootOf(surface), toGround(surface).apply(toll.at), toll.radius, toll.cost});
    }
}

bool Party::slidesOverSeams(const Location& from, Vec2 to) {
    const Sheet* const sheet = open_ && open_ != welding_ ? open_->sheetOf(from.surface) : nullptr;
    if (!sheet)
        return false;
    const NavMesh& walls = *sheet->ground().mesh;
    const Spot start = sheet->spotAt(from, flood_, trail_);
    const Vec2 end = sheet->patchOf(from.surface).toSheet.apply(to);
    return fits(walls, start, leastRoom * radius_) &&
           castDisc(walls, start, end, leastRoom * radius_, flood_).fraction >= 1;
}

void Party::tryRadius(double radius) {
    radius_ = radius;
    isCaching_ = false;
}

double Party::leastRate() const {
    // A portal costs 1 for each unit of its length.
    double rate = layout().stations.empty() ? infinity : 1;
    for (const TerrainIndex terrain : data_->terrainsUsed)
        rate = std::min(rate, tariff_->costs[materialOf(terrain)]);
    return rate;
}

Position Party::positionOf(const Location& location) {
    return {rootOf(location.surface), spotOn(ground(location.surface), location, flood_, trail_)};
}

Location Party::locationOf(const Position& position) {
    const Sheet* const sheet = sheetOf(position.surface);
    return sheet ? sheet->locationOf(position.spot, trail_) : Location{position.surface, position.spot.at};
}

Position Party::fitNear(const Location& location, double reach, std::span<const TriangleId> regions) {
    if (regions.empty())
        if (const Position here = positionOf(location); fits(mesh(location.surface), here.spot, radius_))
            return here;
    return {rootOf(location.surface),
            reach > 0 ? nearestFit_.find(ground(location.surface), location, radius_, reach, regions) : Spot{}};
}

Spot Party::standAt(StationId station) {
    const Station& where = layout().stations[station];
    const auto find = [&] { return standAt(where.drawn); };
    // A welded seam's stations are in no table.
    const bool isListed = !welding_ || !welding_->jointOf(where.portal);
    return isCaching_ && isListed ? tableOf(where.surface).stand(where.slot, find) : find();
}

StationTable& Party::tableOf(SurfaceIndex surface) {
    StationTable*& table = tableBySurface_.at(surface, nullptr);
    if (!table) {
        const std::size_t count = layout().surfaces[surface].stations.size();
        const StationCache& cache =
            sheetOf(surface) ? sheetOf(surface)->stations() : data_->surfaces[surface]->stations;
        tables_.push_back(cache.tableFor({layout().serial, tariff_, radius_}, count));
        table = tables_.back().get();
    }
    return *table;
}

bool Party::mayEnter(StationId station) {
    const Station& where = layout().stations[station];
    return barrierAt(station) <= lifted_ && (seams_.empty() || hasRoomAt(where.portal, where.drawn));
}

const Joint* Party::jointOf(std::uint32_t portal) {
    if (!std::ranges::binary_search(seams_, portal))
        return nullptr;
    if (!whole_)
        whole_ = data_->seams().weld(*data_, *tariff_, seams_, time_);
    return whole_->jointOf(portal);
}

bool Party::hasRoomAt(std::uint32_t portal, const Location& end) {
    const Joint* const joint = jointOf(portal);
    if (!joint)
        return true;
    const Sheet& sheet = *whole_->sheetOf(end.surface);
    const Transform& toSheet = sheet.patchOf(end.surface).toSheet;
    const Vec2 onCut = nearestPoint(joint->cutOf(end.surface), toSheet.apply(end.at));
    const Spot spot = sheet.spotAt({end.surface, toSheet.unapply(onCut)}, flood_, trail_);
    if (!joint->isOpenAt(onCut) || !fits(*sheet.ground().mesh, spot, radius_))
        return false;
    if (!joint->hasGroundBeyond[end.surface == joint->surfaces[0] ? 0 : 1])
        return true;
    // The nearest place to stand may be at the foot of a cliff that the seam runs along.
    const NavMesh& own = *data_->ground(end.surface, *tariff_).mesh;
    const Spot beside = own.spotAt(toSheet.unapply(onCut + joint->toward(end.surface) * (4 * weldSnap)), flood_);
    return static_cast<bool>(trail_.walk(own, beside, locationOn(end.surface, standAt(end).at).at));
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
        if (isWithin(layout().stations[station].drawn.surface, locked) !=
            isWithin(layout().stations[station ^ 1U].drawn.surface, locked))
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
    return portalCost(station.portal, locationOn(station.drawn.surface, standAt(entry).at),
                      locationOn(layout().stations[entry ^ 1U].drawn.surface, standAt(entry ^ 1U).at));
}

double Party::timeToPass(std::uint32_t portal) const {
    if (!waits_)
        return world_->isOpen(portal, time_) ? time_ : infinity;
    if (!openings_.has(portal))
        openings_.set(portal, world_->nextOpening(portal, time_).value_or(infinity));
    return openings_.get(portal, infinity);
}

bool Party::hasTolls(SurfaceIndex surface) const {
    return std::ranges::count(placedTolls_, surface, &PlacedToll::surface) > 0;
}

double Party::tollAt(SurfaceIndex surface, Vec2 point) const {
    double total = 0;
    for (const PlacedToll& toll : placedTolls_)
        if (toll.surface == surface && distance(toll.at, point) <= toll.radius)
            total += toll.cost;
    return total;
}

const NavMesh& Party::meshToSearch(SurfaceIndex surface) const {
    if (Tracer* const tracer = meter.activeTracer())
        tracer->enter(surface, mesh(surface), radius());
    return mesh(surface);
}

} // namespace waywright::detail
