#include "mesh/phases.h"
#include "mesh/steering.h"

#include <bit>
#include <numbers>

namespace waywright::detail::mesh {
namespace {

/// The ground that an agent is about to walk over: a polyline with its radius.
struct SweptPath {
    std::vector<Vec2> points;
    double radius = 0;

    double distanceTo(Vec2 point) const { return distanceToPolyline(points, point); }
};

constexpr double ampleSpacingFactor = 1.3; ///< The gap to aim for beside a path, as a multiple of the two radii.
constexpr double sightRadiusFactor = 0.93;

/// Samples candidate places and keeps the cheapest. Costs are in units of SolverAgent::lengthScale().
class YieldPlaceSearch {
public:
    YieldPlaceSearch(const Context& context, const SolverAgent& agent, std::span<const SweptPath> sweptPaths)
        : context_(context), agent_(agent), wallQuery_(context.wallQueryOf(agent)), sweptPaths_(sweptPaths),
          lengthScale_(agent.lengthScale()) {}

    std::optional<Vec2> best() const { return best_; }
    double cost() const { return cost_; }

    void tryAround(Vec2 wanted) {
        constexpr int directions = 16;
        const Vec2 at = agent_.location.at;
        const MeshPoint meshPoint = wallQuery_.meshPointAt(at);
        offerInSight(meshPoint, at, wanted);
        for (const double scales : {0.8, 1.6, 2.4, 3.2, 4.5, 6.0, 8.0})
            for (int turn = 0; turn < directions; ++turn) {
                const double angle = 2 * std::numbers::pi * turn / directions;
                offerInSight(meshPoint, at + Vec2{std::cos(angle), std::sin(angle)} * (scales * lengthScale_), wanted);
            }
    }

    /// Samples both sides of a polyline that starts near the agent. The passer will come along that line too.
    void tryBeside(std::span<const Vec2> points, const SolverAgent& passer) {
        const double reach = agent_.radius() + passer.radius();
        double cost = 0;
        double toll = 0;
        for (std::size_t index = 1; index < points.size(); ++index) {
            const Segment piece{points[index - 1], points[index]};
            const double run = distance(piece.a, piece.b);
            const Vec2 side = perpendicular(normalized(piece.b - piece.a));
            const int samples = static_cast<int>(std::ceil(run / lengthScale_));
            for (int sample = 1; sample <= samples; ++sample) {
                cost += run / samples / lengthScale_;
                const Vec2 at = piece.at(static_cast<double>(sample) / samples);
                toll = std::max(toll, tollAt(at, passer));
                if (cost + toll >= cost_)
                    return;
                const MeshPoint meshPoint = wallQuery_.meshPointAround(at);
                for (const double offset :
                     {ampleSpacingFactor, -ampleSpacingFactor, 2 * ampleSpacingFactor, -2 * ampleSpacingFactor}) {
                    const Vec2 direction = side * (offset > 0 ? 1 : -1);
                    const double room = wallQuery_.slide(meshPoint, direction, std::abs(offset) * reach, 0);
                    if (room < reach)
                        continue;
                    const MeshPoint place = wallQuery_.fitNear(at + direction * room, agent_.radius());
                    if (place && distanceToPolyline(points, place.at) >= reach &&
                        wallQuery_.sees(meshPoint, place.at, 0))
                        offer(place.at, cost + toll + room / lengthScale_);
                }
            }
        }
    }

private:
    /// The penalty for going through the passer, which must then back away, or past its goal, which shuts the agent in.
    double tollAt(Vec2 point, const SolverAgent& passer) const {
        const double reach = 0.7 * (agent_.radius() + passer.radius());
        const Location end = passer.corridor().end();
        if (end.surface == agent_.location.surface && distance(point, end.at) < reach)
            return 400;
        return passer.location.surface == agent_.location.surface && distance(point, passer.location.at) < reach ? 100
                                                                                                                 : 0;
    }

    /// The cost that the swept paths and the other agents add to a place.
    double costOfPlace(Vec2 place) const {
        double cost = 0;
        for (const SweptPath& swept : sweptPaths_) {
            const double share = swept.distanceTo(place) / (swept.radius + agent_.radius());
            if (share < 1 && &swept == sweptPaths_.data())
                return infinity;
            cost += share < 1 ? 5 : 8 * std::max(0.0, ampleSpacingFactor - share);
        }
        const double range = 10 * lengthScale_ + context_.crowd.maxRadius;
        context_.crowd.neighbours.forEachNear({agent_.location.surface, place}, range, [&](const Body& body) {
            const SolverAgent& other = context_.crowd.agents[body.agentIndex];
            const double reach = body.radius + agent_.radius();
            const double apart = distance(other.yielding.move ? other.yielding.move->place : body.at, place);
            if (&other != &agent_ && apart < ampleSpacingFactor * reach)
                cost += other.yielding.move || other.progress.isParked ? (apart < reach ? 30 : 3) : 2;
        });
        for (const CrowdObstacle& obstacle : context_.sim.obstacles)
            if (obstacle.isHard() && obstacle.location.surface == agent_.location.surface &&
                distance(obstacle.location.at, place) < obstacle.radius + agent_.radius())
                return infinity;
        return cost;
    }

    void offer(Vec2 place, double cost) {
        if (cost < cost_ && (cost += costOfPlace(place)) < cost_) {
            cost_ = cost;
            best_ = place;
        }
    }

    void offerInSight(MeshPoint from, Vec2 place, Vec2 wanted) {
        double cost = distance(wanted, place) / lengthScale_;
        if (cost >= cost_ || (!sweptPaths_.empty() && isInLineWith(sweptPaths_.front(), place)))
            return;
        const Segment walk{from.at, place};
        const double range = distance(from.at, place) + agent_.radius() + context_.crowd.maxRadius;
        context_.crowd.neighbours.forEachNear(agent_.location, range, [&](const Body& body) {
            if (body.isSolid() && dot(body.at - from.at, place - from.at) > 0 &&
                distance(walk, body.at) < minSpacingFactor * (body.radius + agent_.radius()))
                cost += 6;
        });
        if (cost + costOfPlace(place) < cost_ && wallQuery_.sees(from, place, sightRadiusFactor) &&
            (place == from.at || wallQuery_.fits(wallQuery_.meshPointAround(place))))
            offer(place, cost);
    }

    /// Whether the place lies straight beyond an end of the path, where it would not let the passer by.
    bool isInLineWith(const SweptPath& swept, Vec2 place) const {
        const std::vector<Vec2>& points = swept.points;
        const auto isOff = [&](Vec2 end, Vec2 inner) {
            const Segment beyond{end, end + normalized(end - inner) * (10 * lengthScale_)};
            return distance(beyond, place) < swept.radius + agent_.radius();
        };
        return points.size() > 1 && (isOff(points[0], points[1]) || isOff(points.back(), points[points.size() - 2]));
    }

    const Context& context_;
    const SolverAgent& agent_;
    WallQuery wallQuery_;
    std::span<const SweptPath> sweptPaths_;
    double lengthScale_;
    std::optional<Vec2> best_;
    double cost_ = infinity;
};

/// The rest of a polyline, from its point nearest to `from`.
std::vector<Vec2> onwardFrom(std::span<const Vec2> points, Vec2 from) {
    std::vector<Vec2> onward;
    double minDistance = infinity;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const Vec2 foot = nearestPoint({points[index - 1], points[index]}, from);
        if (distance(foot, from) < minDistance) {
            minDistance = distance(foot, from);
            onward.assign(points.begin() + static_cast<std::ptrdiff_t>(index) - 1, points.end());
            onward.front() = foot;
        }
    }
    return onward;
}

/// The agent's swept path on one surface: along its yield move, or along the section that it is on or about to begin.
/// It has no points if the agent is not going to that surface.
SweptPath sweptPathOf(const SolverAgent& agent, SurfaceIndex surface, bool alongYieldMove) {
    SweptPath swept{.radius = agent.radius()};
    const WeldedMesh* const weldedMesh =
        agent.seam.weldedWorld ? agent.seam.weldedWorld->weldedMeshOf(surface) : nullptr;
    // Returns false if the points are on a surface that is not welded to this one.
    const auto add = [&](SurfaceIndex on, std::span<const Vec2> points) {
        if (on != surface && (!weldedMesh || agent.seam.weldedWorld->weldedMeshOf(on) != weldedMesh))
            return false;
        const Transform across = on == surface ? Transform() : weldedMesh->between(on, surface);
        for (const Vec2 point : points)
            swept.points.push_back(across.apply(point));
        return true;
    };
    if (alongYieldMove && agent.yielding.move) {
        std::vector<Vec2> points{agent.location.at};
        points.insert(points.end(), agent.path.detour.rbegin(), agent.path.detour.rend());
        points.push_back(agent.yielding.move->place);
        add(agent.location.surface, points);
        return swept;
    }
    const std::vector<Section>& sections = agent.corridor().sections;
    std::uint32_t section = agent.path.section + (agent.portal.isWaiting ? 1 : 0);
    while (section < std::min<std::size_t>(agent.path.section + 2, sections.size()) &&
           !add(sections[section].surface, pointsLeft(agent, section)))
        ++section;
    // The path continues over seams. Its first two points beyond one may be behind the agent's target.
    for (; !swept.points.empty() && sections[section].isSeam; ++section) {
        const bool looksBeyond = section == agent.path.section && agent.path.corner == sections[section].last;
        add(sections[section + 1].surface,
            std::span<const Vec2>(pointsLeft(agent, section + 1)).subspan(looksBeyond ? 2 : 1));
    }
    return swept;
}

/// Finds a place in a straight line from the agent that is clear of the paths, and as near as possible to `wanted`.
std::optional<Vec2> findYieldPlaceNearby(const Context& context, const SolverAgent& agent,
                                         std::span<const SweptPath> sweptPaths, Vec2 wanted) {
    YieldPlaceSearch search(context, agent, sweptPaths);
    search.tryAround(wanted);
    return search.best();
}

/// Finds the nearest place, however far, at which `passer` can get by the agent. The first path must be the passer's.
/// The place lies behind the passer if the agent is in a dead end.
std::optional<Vec2> findYieldPlace(const Context& context, const SolverAgent& agent,
                                   std::span<const SweptPath> sweptPaths, const SolverAgent& passer) {
    assert(!sweptPaths.empty());
    constexpr double acceptableCost = 14;
    const Vec2 at = agent.location.at;
    YieldPlaceSearch search(context, agent, sweptPaths);
    search.tryAround(at);
    if (search.cost() > acceptableCost)
        search.tryBeside(onwardFrom(sweptPaths.front().points, at), passer);

    // Paths to random points, ever farther off, find side passages and rooms that the passer's path does not touch.
    const WallQuery wallQuery = context.wallQueryOf(agent);
    const MeshPoint start = wallQuery.fitNear(at, agent.radius());
    Random random(context.sim.settings.seed ^ std::bit_cast<std::uint64_t>(context.crowd.now) ^ context.indexOf(agent));
    for (const double scales : {16, 16, 32, 32, 64, 64, 128, 128, 512, 512})
        if (start && search.cost() > std::max(acceptableCost, scales / 2))
            search.tryBeside(wallQuery.findPath(
                                 at, wallQuery.randomNear(start, scales * agent.lengthScale(), Random(random.next()))),
                             passer);
    return search.best();
}

/// A yield move runs for at least this long before the agent is asked to yield again.
constexpr double minYieldSeconds = 0.8;
/// An agent waits this long behind one that goes the same way before it asks that one to yield.
constexpr double queueTimeoutSeconds = 3;
/// A yield move is abandoned when the passer, or the agent on its way aside, has made no progress for this long.
constexpr double yieldTimeoutSeconds = 6;

void startYield(const Context& context, SolverAgent& agent, YieldMove yield) {
    yield.startTime = context.crowd.now;
    yield.hasArrived = yield.place == agent.location.at;
    agent.yielding.move = yield;
    agent.path.detour.clear();
    agent.portal.isWaiting = false;
    agent.path.nextSightCheck = 0;
    agent.resetProgress();
}

/// Whether the two agents' corridors end too close together for both to stand there.
bool wantSamePlace(const SolverAgent& one, const SolverAgent& other) {
    const Location mine = one.corridor().end();
    const Location theirs = other.corridor().end();
    return mine.surface == theirs.surface &&
           distance(mine.at, theirs.at) < minSpacingFactor * (one.radius() + other.radius());
}

/// Adds the paths of nearby moving agents, so that the agent does not step out of one path into another.
void addSweptPathsNear(const Context& context, const SolverAgent& agent, const SolverAgent* except,
                       std::vector<SweptPath>& sweptPaths) {
    context.crowd.neighbours.forEachNear(agent.location, 8 * agent.lengthScale(), [&](const Body& body) {
        const SolverAgent& other = context.crowd.agents[body.agentIndex];
        if (sweptPaths.size() < maxSweptPaths && &other != &agent && &other != except && !other.isStanding())
            sweptPaths.push_back(sweptPathOf(other, agent.location.surface, true));
    });
}

bool stepAside(const Context& context, SolverAgent& agent, const SolverAgent& passer) {
    std::vector<SweptPath> sweptPaths{sweptPathOf(passer, agent.location.surface, true)};
    if (sweptPaths.front().points.empty())
        return false;
    // If it stood behind the passer's goal, the two would displace each other for ever.
    if (const Location end = passer.corridor().end();
        end.surface == agent.location.surface && distance(end.at, agent.location.at) < 8 * agent.lengthScale())
        sweptPaths.push_back(
            {{end.at, end.at + normalized(end.at - agent.location.at) * (8 * agent.lengthScale())}, passer.radius()});
    addSweptPathsNear(context, agent, &passer, sweptPaths);
    const auto place = findYieldPlace(context, agent, sweptPaths, passer);
    if (!place)
        return false;
    const Vec2 origin = agent.isYieldingToAgent() && agent.yielding.move->forAgent == context.indexOf(passer)
                            ? agent.yielding.move->origin
                            : agent.location.at;
    // Priority inheritance: it outranks the passer until it is out of the way, so it can push even the passer aside.
    startYield(context, agent,
               {.place = *place,
                .origin = origin,
                .forAgent = context.indexOf(passer),
                .isForYieldMove = static_cast<bool>(passer.yielding.move),
                .priority = passer.priority() + 1e-6});
    return true;
}

/// Whether the passer has yet to go by where the agent stood, or along the agent's path back.
bool isStillInWay(const SolverAgent& agent, const YieldMove& yield, const SolverAgent& passer, bool alongYieldMove) {
    const SweptPath swept = sweptPathOf(passer, agent.location.surface, alongYieldMove);
    if (swept.points.size() < 2)
        return false;
    const double reach = comfortSpacingFactor * (agent.radius() + passer.radius());
    const auto liesAhead = [&](Vec2 point, double within) {
        const double apart = swept.distanceTo(point);
        return apart < within && (apart < distance(swept.points[0], point) - 1e-9 || apart < reach);
    };
    return liesAhead(yield.origin, 1.5 * reach) ||
           (distance(yield.origin, yield.place) > 3 * reach && liesAhead(yield.place, 3 * reach));
}

/// Finds another agent that is about to walk over the place that this one would return to.
std::uint32_t findNextPasser(const Context& context, const SolverAgent& agent, const YieldMove& yield) {
    std::uint32_t found = none;
    context.crowd.neighbours.forEachNear(
        {agent.location.surface, yield.origin}, 10 * agent.lengthScale(), [&](const Body& body) {
            const SolverAgent& other = context.crowd.agents[body.agentIndex];
            if (found == none && body.activity == Activity::Walking && &other != &agent && !other.yielding.move &&
                !other.progress.isParked && !wantSamePlace(agent, other) &&
                sweptPathOf(other, body.surface, false).distanceTo(yield.origin) < agent.radius() + other.radius() &&
                dot(body.desiredDirection, yield.origin - body.at) > 0)
                found = body.agentIndex;
        });
    return found;
}

void updateYield(const Context& context, SolverAgent& agent, YieldMove& yield) {
    if (yield.forAgent == none) {
        // An agent that only waits for its turn may stop wherever it is blocked.
        yield.hasArrived = yield.hasArrived || agent.isBlocked();
        return;
    }
    const SolverAgent& passer = context.crowd.agents[yield.forAgent];
    const bool isPassing = yield.isForYieldMove
                               ? passer.yielding.move && !passer.yielding.move->hasArrived
                               : passer.isYieldingToAgent() || (!passer.yielding.move && !passer.progress.isParked);
    const double age = context.crowd.now - yield.startTime;
    const bool isIdle = yield.hasArrived && passer.isStanding() && age > 4 * yieldTimeoutSeconds;
    const double stalledFor = (yield.hasArrived ? passer : agent).progress.stalledFor;
    const bool hasStalled = isIdle || (age > yieldTimeoutSeconds && stalledFor > yieldTimeoutSeconds);
    if (isPassing && !hasStalled && isStillInWay(agent, yield, passer, yield.isForYieldMove))
        return;
    if (agent.progress.isParked && yield.hasArrived && age < 4 * yieldTimeoutSeconds)
        if (const std::uint32_t next = findNextPasser(context, agent, yield); next != none) {
            yield.forAgent = next;
            yield.isForYieldMove = false;
            return;
        }
    if (agent.turn.status == TurnStatus::Waiting)
        yield.forAgent = none;
    else
        resumePath(context, agent);
}

/// Whether `holder` keeps the agent from the end of its corridor. Agents with unreachable goals gather along one wall,
/// where the later ones can get no nearer than behind the others.
bool keepsFromPlace(const SolverAgent& holder, const SolverAgent& agent) {
    if (!holder.progress.isParked)
        return false;
    if (wantSamePlace(agent, holder))
        return true;
    const Location end = agent.corridor().end();
    return agent.corridor().isPartial && holder.corridor().isPartial && end.surface == holder.location.surface &&
           (holder.yielding.crowdedOutBy != none || distance(end.at, holder.location.at) < 8 * agent.lengthScale());
}

/// Parks the agent short of its goal, and returns true, if the blocker has a better claim to that place.
bool settlesBehind(const Context& context, SolverAgent& agent, const SolverAgent& blocker) {
    if (agent.yielding.move || agent.currentSection().portal != none || blocker.yielding.move ||
        !keepsFromPlace(blocker, agent))
        return false;
    const auto canReachGoal = [](const SolverAgent& one) { return one.path.hasGoal && !one.corridor().isPartial; };
    if (canReachGoal(agent) && !canReachGoal(blocker))
        return false;
    agent.progress.isParked = true;
    agent.yielding.crowdedOutBy = context.indexOf(blocker);
    agent.progress.blockedFor = agent.progress.stalledFor = 0;
    return true;
}

void clearWayFor(const Context& context, SolverAgent& agent, SolverAgent& blocker) {
    const CrowdState& crowd = context.crowd;
    if (blocker.portal.transit || blocker.surface.isWalledIn || settlesBehind(context, agent, blocker))
        return;
    if (blocker.isYieldingToAgent() && crowd.now - blocker.yielding.move->startTime < minYieldSeconds)
        return;
    if (!blocker.isStanding()) {
        const Body& mine = crowd.neighbours.bodies[context.indexOf(agent)];
        const Body& theirs = crowd.neighbours.seenFrom(mine.surface, context.indexOf(blocker));
        const bool isInQueue = !agent.portal.isWaiting && goSameWay(mine, theirs);
        if (blocker.progress.blockedFor == 0 && (isInQueue || dot(theirs.desiredDirection, mine.at - theirs.at) <= 0))
            return;
        if (isInQueue && isAhead(theirs, mine) &&
            (agent.progress.blockedFor < queueTimeoutSeconds || (mine.queue != 0 && mine.queue == theirs.queue)))
            return;
        const bool isWedged = isInQueue && isAhead(mine, theirs) && !agent.yielding.move && !blocker.yielding.move;
        // An agent inside a portal cannot back away.
        if (!agent.portal.transit && !isWedged && blocker.priority() > agent.priority())
            return;
    }
    if (!stepAside(context, blocker, agent) && !blocker.isStanding() && !agent.portal.transit)
        stepAside(context, agent, blocker);
    agent.progress.blockedFor = blockedAfterSeconds / 2;
}

} // namespace

void updateYielding(const Context& context) {
    std::vector<SolverAgent>& agents = context.crowd.agents;
    for (SolverAgent& agent : agents) {
        if (agent.yielding.move)
            updateYield(context, agent, *agent.yielding.move);
        if (agent.yielding.crowdedOutBy != none && !agent.yielding.move &&
            !keepsFromPlace(agents[agent.yielding.crowdedOutBy], agent))
            resumePath(context, agent);
        if (agent.isBlocked() && !agent.isStanding() && agent.progress.blocker.agentIndex() != none)
            clearWayFor(context, agent, agents[agent.progress.blocker.index]);
    }
}

void waitAside(const Context& context, SolverAgent& agent, std::span<const std::uint32_t> opposers) {
    std::vector<SweptPath> sweptPaths;
    for (const std::uint32_t opposer : opposers)
        if (SweptPath swept = sweptPathOf(context.crowd.agents[opposer], agent.location.surface, false);
            !swept.points.empty())
            sweptPaths.push_back(std::move(swept));
    const Vec2 at = agent.location.at;
    const double ahead = agent.bottleneck().from - agent.progress.along;
    const Vec2 forward = normalized(agent.target() - at);
    const double lengthScale = agent.lengthScale();
    const Vec2 wanted =
        at + forward * std::clamp(ahead - 5 * lengthScale, 0.0, 4 * lengthScale) + perpendicular(forward) * lengthScale;
    startYield(context, agent,
               {.place = findYieldPlaceNearby(context, agent, sweptPaths, wanted).value_or(at),
                .origin = at,
                .priority = -infinity});
}

} // namespace waywright::detail::mesh
