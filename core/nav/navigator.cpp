#include <waywright/nav/navigator.h>

#include "cost/cost_field.h"
#include "query/clearance.h"
#include "query/random_spot.h"
#include "query/steering_room.h"
#include "route/path_finder.h"
#include "trace/tracer.h"
#include <waywright/base/text.h>

namespace waywright {

struct Navigator::Workspace {
    detail::Party party;
    detail::PathFinder pathFinder;
    detail::RandomSpot randomSpot;
    detail::Flood flood;

    Result<> begin(const World& world, const Traveller& who, const Location& at, double maxDistance = 0) {
        if (at.surface >= world.map().surfaces.size())
            return Error{{}, "surface", "there is no surface at position " + std::to_string(at.surface)};
        if (!(length(at.at) < 1e100))
            return Error{{}, "position", "must be finite"};
        if (!(maxDistance >= 0))
            return Error{{}, "maxDistance", "must be 0 or more"};
        return party.begin(world, who);
    }
};

Navigator::Navigator() : workspace_(std::make_unique<Workspace>()) {}
Navigator::Navigator(Navigator&&) noexcept = default;
Navigator& Navigator::operator=(Navigator&&) noexcept = default;
Navigator::~Navigator() = default;

Result<> Navigator::findPath(const World& world, const PathQuery& query, Path& path) {
    return workspace_->pathFinder.answer(workspace_->party, world, query, path);
}

Result<> Navigator::tracePath(const World& world, const PathQuery& query, Path& path, SearchTrace& trace) {
    trace = {};
    detail::Tracer tracer(trace);
    workspace_->party.meter.tracer = &tracer;
    Result<> result = findPath(world, query, path);
    workspace_->party.meter.tracer = nullptr;
    if (result && trace.size() == 0 && path.status == PathStatus::Invalid)
        tracer.remark(path.reason.message);
    return result;
}

Result<> Navigator::measureCorridor(const World& world, const Traveller& who, double width, Leg& leg) {
    leg.left.clear();
    leg.right.clear();
    const auto surface = world.findSurface(leg.surface);
    if (!surface)
        return Error{{}, "surface", "there is no surface " + inQuotes(leg.surface)};
    std::size_t open = 1;
    for (; open < leg.points.size(); ++open) {
        const auto hit = raycast(world, {who.agent, 0}, {*surface, leg.points[open - 1]}, leg.points[open]);
        if (!hit)
            return hit.error();
        if (hit->blocked)
            break;
    }
    if (open > 1)
        detail::SteeringRoom().measure(workspace_->party.mesh(*surface), std::span(leg.points).first(open),
                                       workspace_->party.spotAt(*surface, leg.points.front()).triangle, width, leg.left,
                                       leg.right);
    return {};
}

Result<double> Navigator::costAlong(const World& world, const Traveller& who, const Location& from, Vec2 to) {
    for (const Location& end : {Location{from.surface, to}, from})
        if (const Result<> begun = workspace_->begin(world, who, end); !begun)
            return begun.error();
    const detail::Party& party = workspace_->party;
    return detail::CostField(party.ground(from.surface), party.tariff())
        .costOf(std::array{from.at, to}, workspace_->flood);
}

Result<std::optional<Vec2>> Navigator::nearestPoint(const World& world, const Traveller& who, const Location& near,
                                                    double maxDistance) {
    if (const Result<> begun = workspace_->begin(world, who, near, maxDistance); !begun)
        return begun.error();
    const detail::Spot spot = workspace_->party.fitNear(near.surface, near.at, maxDistance);
    return spot ? std::optional(spot.at) : std::nullopt;
}

Result<RayHit> Navigator::raycast(const World& world, const Traveller& who, const Location& from, Vec2 to) {
    for (const Location& end : {Location{from.surface, to}, from})
        if (const Result<> begun = workspace_->begin(world, who, end); !begun)
            return begun.error();
    detail::Party& party = workspace_->party;
    const detail::NavMesh& mesh = party.mesh(from.surface);
    const detail::Spot start = party.spotAt(from.surface, from.at);
    if (!fits(mesh, start, detail::leastRoom * party.radius()))
        return RayHit{true, 0, from.at, {}};
    const double radius = detail::nearestWall(mesh, start, party.radius()).distance;
    const detail::Travel travel = castDisc(mesh, start, to, radius, workspace_->flood);
    return RayHit{travel.fraction < 1, travel.fraction, travel.fraction < 1 ? lerp(from.at, to, travel.fraction) : to,
                  travel.normal};
}

Result<WallHit> Navigator::nearestWall(const World& world, const Traveller& who, const Location& from) {
    if (const Result<> begun = workspace_->begin(world, who, from); !begun)
        return begun.error();
    const detail::Spot spot = workspace_->party.spotAt(from.surface, from.at);
    if (!spot)
        return WallHit{0, from.at};
    const detail::NearestWall wall = detail::nearestWall(workspace_->party.mesh(from.surface), spot, infinity);
    return WallHit{wall.distance, wall.at};
}

Result<std::optional<Vec2>> Navigator::randomPoint(const World& world, const Traveller& who, const Location& from,
                                                   std::uint64_t seed, double maxDistance) {
    if (const Result<> begun = workspace_->begin(world, who, from, maxDistance); !begun)
        return begun.error();
    detail::Party& party = workspace_->party;
    const detail::NavMesh& mesh = party.mesh(from.surface);
    const detail::Spot start = party.spotAt(from.surface, from.at);
    if (!fits(mesh, start, detail::leastRoom * party.radius()))
        return std::optional<Vec2>();
    return std::optional(workspace_->randomSpot.draw(mesh, start, party.radius(), maxDistance, Random(seed)));
}

} // namespace waywright
