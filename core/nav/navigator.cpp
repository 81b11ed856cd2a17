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
    detail::LegSplitter splitter;
    detail::SteeringRoom room;
    detail::Flood flood;
    detail::Trail trail;

    Result<> begin(const World& world, const Traveller& who, const Location& at, double time, double maxDistance = 0) {
        if (at.surface >= world.map().surfaces.size())
            return Error{{}, "surface", "there is no surface at position " + std::to_string(at.surface)};
        if (!(length(at.at) < 1e100))
            return Error{{}, "position", "must be finite"};
        if (!(maxDistance >= 0))
            return Error{{}, "maxDistance", "must be 0 or more"};
        return party.begin(world, who, time);
    }

    Result<> beginLine(const World& world, const Traveller& who, const Location& from, Vec2 to, double time) {
        const Result<> begun = begin(world, who, from, time);
        return !begun || length(to) < 1e100 ? begun : Error{{}, "position", "must be finite"};
    }

    /// Welding walls off the ground that goes on past a seam, so where there is some this asks again with it whole,
    /// and keeps the answer with more merit.
    template <class Ask, class Merit>
    auto askOverSeams(Ask ask, Merit meritOf) {
        party.weldOpenSeams();
        auto answer = ask();
        if (!party.forks().empty()) {
            party.unweldForks();
            if (auto other = ask(); meritOf(other) > meritOf(answer))
                answer = std::move(other);
        }
        return answer;
    }

    RayHit cast(const Location& from, Vec2 to) {
        for (;;) {
            const detail::Ground& ground = party.ground(from.surface);
            const detail::Spot start = party.positionOf(from).spot;
            if (!fits(*ground.mesh, start, detail::leastRoom * party.radius()))
                return {true, 0, from.at, {}, from.surface};
            const Transform toGround = party.toGround(from.surface);
            const double radius = detail::nearestWall(*ground.mesh, start, party.radius()).distance;
            const detail::Travel travel = castDisc(*ground.mesh, start, toGround.apply(to), radius, flood);
            RayHit hit{travel.fraction < 1, travel.fraction,
                       travel.fraction < 1 ? lerp(from.at, to, travel.fraction) : to,
                       toGround.inverse().rotate(travel.normal), from.surface};
            if (!ground.sheet)
                return hit;
            const std::span parts = splitter.split(ground, party.tariff(), {from.surface, start},
                                                   std::array{start.at, toGround.apply(hit.at)}, {});
            hit.surface = parts.back().surface;
            const auto backward = std::ranges::find_if(parts, [&](const detail::LegPart& part) {
                return part.isBackward() && party.map().portals[part.joint->portal].oneWay;
            });
            if (backward == parts.end())
                return hit;
            party.unweld(std::array{backward->joint->portal});
        }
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

Result<> Navigator::measureCorridor(const World& world, const Traveller& who, double width, Leg& leg, double time) {
    leg.left.clear();
    leg.right.clear();
    const auto surface = world.findSurface(leg.surface);
    if (!surface)
        return Error{{}, "surface", "there is no surface " + inQuotes(leg.surface)};
    if (leg.points.size() < 2)
        return {};
    if (Result<> begun = workspace_->begin(world, who, {*surface, leg.points.front()}, time); !begun)
        return begun;
    if (!(polylineLength(leg.points) < 1e100))
        return Error{{}, "position", "must be finite"};
    detail::Party& party = workspace_->party;
    const auto listOpenPoints = [&] {
        std::vector<Vec2> open;
        detail::Spot at = party.positionOf({*surface, leg.points.front()}).spot;
        for (const Vec2 point : party.toGround(*surface).apply(leg.points))
            if ((at = workspace_->trail.walk(party.mesh(*surface), at, point)))
                open.push_back(point);
        return open;
    };
    party.weldOpenSeams();
    if (listOpenPoints().size() < leg.points.size())
        party.unweldForks();
    if (const std::vector<Vec2> open = listOpenPoints(); open.size() > 1)
        workspace_->room.measure(party.mesh(*surface), open,
                                 party.positionOf({*surface, leg.points.front()}).spot.triangle, detail::none, width,
                                 leg.left, leg.right);
    for (std::vector<Vec2>* side : {&leg.left, &leg.right})
        *side = party.toGround(*surface).inverse().apply(*side);
    return {};
}

Result<double> Navigator::costAlong(const World& world, const Traveller& who, const Location& from, Vec2 to,
                                    double time) {
    if (const Result<> begun = workspace_->beginLine(world, who, from, to, time); !begun)
        return begun.error();
    detail::Party& party = workspace_->party;
    const auto ask = [&] {
        const detail::Spot start = party.positionOf(from).spot;
        return detail::CostField(party.ground(from.surface), party.tariff())
            .costOf(start, std::array{start.at, party.toGround(from.surface).apply(to)}, {}, workspace_->trail);
    };
    return workspace_->askOverSeams(ask, [](double cost) { return cost < infinity; });
}

Result<std::optional<Vec2>> Navigator::nearestPoint(const World& world, const Traveller& who, const Location& near,
                                                    double maxDistance, double time) {
    if (const Result<> begun = workspace_->begin(world, who, near, time, maxDistance); !begun)
        return begun.error();
    detail::Party& party = workspace_->party;
    const auto ask = [&]() -> std::optional<Vec2> {
        const detail::Spot spot = party.fitNear(near, maxDistance).spot;
        if (!spot)
            return std::nullopt;
        return spot.at == party.toGround(near.surface).apply(near.at) ? near.at
                                                                      : party.locationOn(near.surface, spot.at).at;
    };
    return workspace_->askOverSeams(
        ask, [&](std::optional<Vec2> point) { return point ? -distance(*point, near.at) : -infinity; });
}

Result<RayHit> Navigator::raycast(const World& world, const Traveller& who, const Location& from, Vec2 to,
                                  double time) {
    if (const Result<> begun = workspace_->beginLine(world, who, from, to, time); !begun)
        return begun.error();
    return workspace_->askOverSeams([&] { return workspace_->cast(from, to); },
                                    [](const RayHit& hit) { return hit.fraction; });
}

Result<WallHit> Navigator::nearestWall(const World& world, const Traveller& who, const Location& from, double time) {
    if (const Result<> begun = workspace_->begin(world, who, from, time); !begun)
        return begun.error();
    detail::Party& party = workspace_->party;
    const auto ask = [&] {
        const detail::Spot spot = party.positionOf(from).spot;
        if (!spot)
            return WallHit{0, from.at};
        const detail::NearestWall wall = detail::nearestWall(party.mesh(from.surface), spot, infinity);
        return WallHit{wall.distance, party.locationOn(from.surface, wall.at).at};
    };
    return workspace_->askOverSeams(ask, [](const WallHit& hit) { return hit.distance; });
}

Result<std::optional<Vec2>> Navigator::randomPoint(const World& world, const Traveller& who, const Location& from,
                                                   std::uint64_t seed, double maxDistance) {
    if (const Result<> begun = workspace_->begin(world, who, from, 0, maxDistance); !begun)
        return begun.error();
    detail::Party& party = workspace_->party;
    const detail::NavMesh& mesh = party.mesh(from.surface);
    detail::Spot start = party.positionOf(from).spot;
    if (!fits(mesh, start, detail::leastRoom * party.radius())) {
        // One who stands astride a seam draws from the nearest place that is wholly on its surface.
        start = party.fitNear(from, 2 * party.radius()).spot;
        party.weldOpenSeams();
        if (!fits(party.mesh(from.surface), party.positionOf(from).spot, detail::leastRoom * party.radius()))
            return std::optional<Vec2>();
        maxDistance -= start ? distance(start.at, from.at) : infinity;
        if (!start || maxDistance < 0)
            return std::optional(from.at);
    }
    return std::optional(workspace_->randomSpot.draw(mesh, start, party.radius(), maxDistance, Random(seed)));
}

} // namespace waywright
