#include "query/query_context.h"

#include "query/tracer.h"

#include <waywright/base/sort.h>
#include <waywright/base/text.h>
#include <waywright/navmesh/clearance.h>

namespace waywright::detail {

Result<> QueryContext::begin(const World& world, const Traveller& who, double time) {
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
    stopsAtSeams_ = {};
    lockedPortals_.clear();
    lockedSurfaces_.clear();
    if (Result<> applied = overrideCosts(who.costs); !applied)
        return applied;
    areaCosts_ = &ownCosts();
    placedTolls_.clear();
    lift(Restriction::None);
    return {};
}

Result<> QueryContext::overrideCosts(std::span<const TerrainCost> overrides) {
    excludes_ = false;
    if (overrides.empty())
        return {};
    const std::array<double, 256>& own = typeCosts().costs;
    std::array<double, 256> costs = own;
    for (const TerrainCost& entry : overrides) {
        const auto terrain = indexOfId(map().terrains, entry.terrain);
        if (!terrain)
            return Error{{}, "costs", "there is no terrain " + inQuotes(entry.terrain)};
        if (!(entry.cost > 0 && (entry.cost <= 1e9 || entry.cost == infinity)))
            return Error{{}, "costs", "the cost of " + inQuotes(entry.terrain) + " must be above 0 and at most 1e9"};
        if (const AreaType areaType = areaTypeOf(static_cast<TerrainIndex>(*terrain)); own[areaType] < infinity)
            costs[areaType] = entry.cost;
    }
    if (costs != own) {
        overridden_ = data_->costTable->overridden(typeIndex_, costs);
        excludes_ = std::ranges::count(costs, infinity) > std::ranges::count(own, infinity);
    }
    return {};
}

const CostGrid& QueryContext::costGrid(SurfaceIndex surface) const {
    if (!overridden_)
        return world_->costGrid(surface, typeIndex_);
    return data_->surfaces[surface]->overriddenGrids.get(overridden_, [&] {
        return std::make_shared<CostGrid>(map(), surface, std::span(overridden_->costs).subspan(areaTypeOf(0)));
    });
}

Result<> QueryContext::begin(const World& world, const PathQuery& query) {
    if (Result<> begun = begin(world, query.who, query.time); !begun)
        return begun;
    waits_ = query.waitForPortals;
    stopsAtLooseSeams_ = query.stopsAtLooseSeams;
    stopsAtSeams_ = query.stopsAtSeams;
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
    detail::sort(lockedPortals_);
    return {};
}

void QueryContext::end() {
    tables_.clear();
    seams_.clear();
    welded_.clear();
    weldedWorld_ = openSeamsWelded_ = allSeamsWelded_ = nullptr;
    overridden_ = nullptr;
}

void QueryContext::lift(Restriction limit) {
    lifted_ = limit;
    radius_ = limit >= Restriction::Width ? 0 : ownRadius_;
    isCaching_ = true;
    tableBySurface_.reset(layout().surfaces.size());
    const AreaCosts* areaCosts = limit >= Restriction::Terrain ? &data_->costTable->ofEveryMode() : &ownCosts();
    if (std::exchange(areaCosts_, areaCosts) != areaCosts) {
        allSeamsWelded_ = nullptr;
        reweld();
    }
}

void QueryContext::weldOpenSeams() {
    data_->seams().listAt(*data_, time_, seams_);
    if (stopsAtLooseSeams_)
        std::erase_if(seams_, [&](std::uint32_t portal) { return data_->seams().moves(portal); });
    welded_.clear();
    for (const std::uint32_t portal : seams_)
        if (barrierAt(layout().firstEndpointOf[portal]) == Restriction::None && world_->isOpen(portal, time_) &&
            std::ranges::count(stopsAtSeams_, map().portals[portal].id) == 0)
            welded_.push_back(portal);
    reweld();
    openSeamsWelded_ = weldedWorld_;
}

void QueryContext::unweld(std::span<const std::uint32_t> portals) {
    if (std::erase_if(welded_, [&](std::uint32_t portal) { return std::ranges::count(portals, portal) > 0; }) > 0)
        reweld();
}

void QueryContext::unweldForks() {
    const auto forks = [&](std::uint32_t portal) {
        return openSeamsWelded_->jointOf(portal) && openSeamsWelded_->jointOf(portal)->forks();
    };
    if (std::erase_if(welded_, forks) > 0)
        reweld();
}

void QueryContext::unweldOneWays() {
    if (std::erase_if(welded_, [&](std::uint32_t portal) { return map().portals[portal].oneWay; }) > 0)
        reweld();
}

bool QueryContext::hasWeldedOneWay() const {
    return std::ranges::any_of(welded_, [&](std::uint32_t portal) { return map().portals[portal].oneWay; });
}

void QueryContext::reweld() {
    weldedWorld_ = data_->seams().weld(*data_, *areaCosts_, welded_, time_);
    tableBySurface_.reset(layout().surfaces.size());
    placedTolls_.clear();
    for (const Toll& toll : tolls_) {
        const SurfaceIndex surface = toll.surface.empty() ? layout().world : layout().surfaceIds.at(toll.surface);
        placedTolls_.push_back({rootOf(surface), toMesh(surface).apply(toll.at), toll.radius, toll.cost});
    }
}

bool QueryContext::slidesOverSeams(const Location& from, Vec2 to) {
    const WeldedMesh* const weldedMesh =
        openSeamsWelded_ && openSeamsWelded_ != weldedWorld_ ? openSeamsWelded_->weldedMeshOf(from.surface) : nullptr;
    if (!weldedMesh)
        return false;
    const NavMesh& walls = *weldedMesh->baked().mesh;
    const MeshPoint start = weldedMesh->meshPointAt(from, flood_, lineWalker_);
    const Vec2 end = weldedMesh->memberOf(from.surface).toWelded.apply(to);
    return fits(walls, start, minClearanceShare * radius_) &&
           castDisc(walls, start, end, minClearanceShare * radius_, flood_).fraction >= 1;
}

void QueryContext::tryRadius(double radius) {
    radius_ = radius;
    isCaching_ = false;
}

double QueryContext::minRate() const {
    // An ordinary portal costs 1 per unit of length.
    double rate = layout().endpoints.empty() ? infinity : 1;
    for (const TerrainIndex terrain : data_->terrainsUsed)
        rate = std::min(rate, areaCosts_->costs[areaTypeOf(terrain)]);
    return rate;
}

MeshLocation QueryContext::positionOf(const Location& location) {
    return {rootOf(location.surface), meshPointOn(baked(location.surface), location, flood_, lineWalker_)};
}

Location QueryContext::locationOf(const MeshLocation& position) {
    const WeldedMesh* const weldedMesh = weldedMeshOf(position.surface);
    return weldedMesh ? weldedMesh->locationOf(position.meshPoint, lineWalker_)
                      : Location{position.surface, position.meshPoint.at};
}

MeshLocation QueryContext::fitNear(const Location& location, double reach, std::span<const TriangleId> regions) {
    if (regions.empty())
        if (const MeshLocation here = positionOf(location); fits(mesh(location.surface), here.meshPoint, radius_))
            return here;
    return {rootOf(location.surface),
            reach > 0 ? nearestSearch_.find(baked(location.surface), location, radius_, reach, regions) : MeshPoint{}};
}

MeshPoint QueryContext::standAt(EndpointId endpoint) {
    const LinkEndpoint& where = layout().endpoints[endpoint];
    const auto find = [&] { return standAt(where.drawn); };
    // The endpoints of a welded seam have no slot in a table.
    const bool isListed = !weldedWorld_ || !weldedWorld_->jointOf(where.portal);
    return isCaching_ && isListed ? tableOf(where.surface).stand(where.slot, find) : find();
}

EndpointTable& QueryContext::tableOf(SurfaceIndex surface) {
    EndpointTable*& table = tableBySurface_.at(surface, nullptr);
    if (!table) {
        const std::size_t count = layout().surfaces[surface].endpoints.size();
        const EndpointCache& cache =
            weldedMeshOf(surface) ? weldedMeshOf(surface)->endpoints() : data_->surfaces[surface]->endpoints;
        tables_.push_back(cache.tableFor({layout().surfaces[surface].serial, areaCosts_->id, radius_}, count));
        table = tables_.back().get();
    }
    return *table;
}

bool QueryContext::mayEnter(EndpointId endpoint) {
    const LinkEndpoint& where = layout().endpoints[endpoint];
    return barrierAt(endpoint) <= lifted_ && (seams_.empty() || hasRoomAt(where.portal, where.drawn));
}

const SeamJoint* QueryContext::jointOf(std::uint32_t portal) {
    if (!std::ranges::binary_search(seams_, portal))
        return nullptr;
    if (!allSeamsWelded_)
        allSeamsWelded_ = data_->seams().weld(*data_, *areaCosts_, seams_, time_);
    return allSeamsWelded_->jointOf(portal);
}

bool QueryContext::hasRoomAt(std::uint32_t portal, const Location& end) {
    const SeamJoint* const joint = jointOf(portal);
    if (!joint)
        return true;
    const WeldedMesh& weldedMesh = *allSeamsWelded_->weldedMeshOf(end.surface);
    const Transform& toWelded = weldedMesh.memberOf(end.surface).toWelded;
    const Vec2 onCut = nearestPoint(joint->cutOf(end.surface), toWelded.apply(end.at));
    const MeshPoint meshPoint = weldedMesh.meshPointAt({end.surface, toWelded.unapply(onCut)}, flood_, lineWalker_);
    if (!joint->isOpenAt(onCut) || !fits(*weldedMesh.baked().mesh, meshPoint, radius_))
        return false;
    if (!joint->hasGroundBeyond[end.surface == joint->surfaces[0] ? 0 : 1])
        return true;
    // The nearest place to stand may be at the foot of a cliff along the seam, and that does not count.
    const NavMesh& own = *data_->baked(end.surface, *areaCosts_).mesh;
    const MeshPoint beside =
        own.meshPointAt(toWelded.unapply(onCut + joint->toward(end.surface) * (4 * weldSnap)), flood_);
    return static_cast<bool>(lineWalker_.walk(own, beside, locationOn(end.surface, standAt(end).at).at));
}

Restriction QueryContext::barrierAt(EndpointId endpoint) const {
    const std::uint32_t index = layout().endpoints[endpoint].portal;
    const Portal& portal = map().portals[index];
    if (portal.oneWay && endpoint % 2 == 1)
        return Restriction::OneWay;
    if (portal.width && *portal.width < 2 * radius_ - 1e-9)
        return Restriction::Width;
    if (portal.maxGap && timeToPass(index) == infinity)
        return Restriction::MaxGap;
    if (std::ranges::binary_search(lockedPortals_, index) || portal.isLockedFor(agent_, type().id) ||
        lockedSurfaceAt(endpoint))
        return Restriction::Locks;
    return Restriction::None;
}

std::optional<SurfaceIndex> QueryContext::lockedSurfaceAt(EndpointId endpoint) const {
    for (const SurfaceIndex locked : lockedSurfaces_)
        if (isWithin(layout().endpoints[endpoint].drawn.surface, locked) !=
            isWithin(layout().endpoints[farSide(endpoint)].drawn.surface, locked))
            return locked;
    return std::nullopt;
}

bool QueryContext::isWithin(SurfaceIndex surface, SurfaceIndex holder) const {
    while (surface != holder && surface != layout().world)
        surface = layout().surfaces[surface].parent;
    return surface == holder;
}

double QueryContext::portalCost(std::uint32_t portal, const Location& from, const Location& to) const {
    const Portal& link = map().portals[portal];
    if (isPriced(link))
        return link.cost.value_or(0);
    const double when = waits_ && link.maxGap && timeToPass(portal) < infinity ? timeToPass(portal) : time_;
    return distance(world_->toWorld(from, when), world_->toWorld(to, when));
}

double QueryContext::portalCost(EndpointId entry) {
    const LinkEndpoint& endpoint = layout().endpoints[entry];
    return portalCost(endpoint.portal, locationOn(endpoint.drawn.surface, standAt(entry).at),
                      locationOn(layout().endpoints[farSide(entry)].drawn.surface, standAt(farSide(entry)).at));
}

double QueryContext::timeToPass(std::uint32_t portal) const {
    if (!waits_)
        return world_->isOpen(portal, time_) ? time_ : infinity;
    if (!openings_.has(portal))
        openings_.set(portal, world_->nextOpening(portal, time_).value_or(infinity));
    return openings_.get(portal, infinity);
}

bool QueryContext::hasTolls(SurfaceIndex surface) const {
    return std::ranges::count(placedTolls_, surface, &PlacedToll::surface) > 0;
}

const NavMesh& QueryContext::meshToSearch(SurfaceIndex surface) const {
    if (Tracer* const tracer = meter.tracer)
        tracer->enter(surface, mesh(surface), radius());
    return mesh(surface);
}

} // namespace waywright::detail
