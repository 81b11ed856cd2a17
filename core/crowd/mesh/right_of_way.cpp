#include "mesh/phases.h"
#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

/// The classes of rank. Within one, priority decides, and then who has been held up longer.
enum class Standing {
    Resting,
    Waiting,
    Usual,
    ComingOut,
    Driving,
    WavedOn,
    HoldingSlot,
    FollowingPlan,
    Emerging,
    Forced
};
constexpr double rankPerClass = 1e9;
/// A push is passed on by at most this many agents, so that it cannot go round a ring for ever.
constexpr int maxPushDepth = 6;
/// A vehicle leaves its line for another only once it has stood for this long.
constexpr double vehiclePatienceSeconds = 4;

constexpr double rankOfClass(Standing standing) {
    return static_cast<int>(standing) * rankPerClass;
}

Standing standingOf(const CrowdState& crowd, const SolverAgent& agent) {
    if (agent.portal.transit)
        return Standing::Emerging;
    if (agent.surface.stepsOut || agent.control.pushSeconds > 0)
        return Standing::Forced;
    if (agent.isDriven())
        return Standing::WavedOn;
    if (agent.deadlock.isMember)
        return agent.deadlock.isHolding ? Standing::HoldingSlot : Standing::FollowingPlan;
    if (agent.isAtRest())
        return Standing::Resting;
    if (agent.isWaitingForTurn() || agent.isStanding() || !agent.goal.isSet)
        return Standing::Waiting;
    if (agent.isVehicle())
        return crowd.now < agent.crossing.wavedOnUntil ? Standing::WavedOn : Standing::Driving;
    return crowd.now < agent.rightOfWay.precedenceUntil ? Standing::ComingOut : Standing::Usual;
}

/// The direction nearest to `away` in which the walls leave room to get clear.
Vec2 escapeDirection(const Surroundings& around, Vec2 offset, double reach, Vec2 course, Vec2 away) {
    const Vec2 across = perpendicular(away);
    for (const Vec2 direction : {away, normalized(away + across), normalized(away - across), across, -across, -away}) {
        const Vec2 end = direction * around.roomToward(direction, 2 * reach) - offset;
        if ((course == Vec2{} ? length(end) : std::abs(cross(course, end))) >= reach / comfortSpacingFactor)
            return direction;
    }
    return course == Vec2{} ? away : course;
}

/// The way out from under a hard obstacle, or out of the path of one that is coming. It is zero if there is no need.
Vec2 findDodge(const Surroundings& around) {
    Vec2 dodge;
    around.forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker) {
        if (!obstacle.isHard())
            return;
        const double reach = obstacle.radius + around.self.radius;
        const Vec2 course = normalized(obstacle.velocity);
        const double aside = cross(course, -offset);
        const double ahead = dot(course, -offset);
        const double clearingTime = (comfortSpacingFactor * reach - std::abs(aside)) / around.agent.speed();
        const Vec2 closing = around.agent.velocity - obstacle.velocity;
        const bool isGettingClear = around.agent.rightOfWay.pushedAt < around.now - 2 * around.tick &&
                                    distance({{}, closing * 3}, offset) > reach;
        Vec2 away;
        if (!isGettingClear && ahead > 0 && clearingTime > 0 &&
            ahead < reach + length(obstacle.velocity) * (clearingTime + 0.8))
            away = perpendicular(course) * (aside >= 0 ? 1 : -1);
        else if (length(offset) < reach - (1 - wallRadiusFactor) * around.self.radius - 1e-6)
            away = offset == Vec2{} ? around.agent.heading : -normalized(offset);
        else
            return;
        dodge = escapeDirection(around, offset, comfortSpacingFactor * reach, course, away);
    });
    return dodge;
}

/// The way out from under the agents that it overlaps, as after a teleport. It is zero if there are none.
Vec2 findSeparation(const Surroundings& around, SolverAgent& agent) {
    const double spacing = agent.control.isOverlapping ? minSpacingFactor : minStartSpacingFactor;
    Vec2 away;
    agent.control.isOverlapping = false;
    for (const Body* body : around.neighbours) {
        const double reach = spacing * (body->radius + around.self.radius);
        if (!body->isSolid() || squaredDistance(body->at, around.at) >= reach * reach)
            continue;
        agent.control.isOverlapping = true;
        away += normalized(around.at - body->at);
    }
    // Those who stand on one point each take a way of their own.
    Random random(around.self.agentIndex + static_cast<std::uint64_t>(around.context.crowd.ticks));
    const Vec2 own = agent.control.isOverlapping ? Vec2{random.between(-1, 1), random.between(-1, 1)} : Vec2{};
    return normalized(away + own * 0.1);
}

Vec2 clearLandings(const Surroundings& around) {
    const CrowdState& crowd = around.context.crowd;
    const Vec2 aside = outOfAisle(crowd, around.agent);
    const double needed = length(aside) + 4 * around.self.radius;
    const bool hasRoom = aside != Vec2{} && around.roomToward(normalized(aside), needed) >= needed;
    return normalized(awayFromLandings(crowd, around.agent) + (hasRoom ? normalized(aside) : Vec2{}));
}

bool isInWayOf(const Surroundings& around, const Body& other) {
    const Body& self = around.self;
    const Vec2 offset = around.at - other.at;
    const double reach = other.radius + self.radius;
    // Those who wait for their turn stand aside before they are asked.
    const bool makesRoom = around.agent.turn.hasStopped && other.isUnderWay() && other.pushDepth == 0 &&
                           dot(other.desiredDirection, around.agent.steering.desiredDirection) < 0;
    if (!other.isPressing && !makesRoom)
        return false;
    const double gap = reach * (makesRoom ? 1.4 : other.pushDepth > 0 ? 0.05 : 0.35);
    if (squaredLength(offset) > (reach + gap) * (reach + gap))
        return false;
    if ((other.activity == Activity::Emerging || other.blockedBy == self.agentIndex) &&
        squaredLength(offset) < reach * reach)
        return true;
    return dot(offset, other.desiredDirection) > 0.2 * reach && std::abs(cross(other.desiredDirection, offset)) < reach;
}

bool mustGiveWayTo(const Surroundings& around, double ownRank, const Body& other) {
    const SolverAgent& agent = around.agent;
    if (other.pushDepth >= maxPushDepth || !isInWayOf(around, other))
        return false;
    if (agent.isDriven())
        return other.activity == Activity::Emerging;
    // Of those that cannot reach their goals, the first to come has the better place.
    if (around.self.isCutOff && other.pushDepth == 0 && around.agentOf(other).corridor().isPartial)
        return false;
    const bool isForced = other.rank > rankOfClass(Standing::HoldingSlot) - rankPerClass / 2;
    if (agent.isVehicle() && !isForced && around.now < agent.progress.flowedAt + vehiclePatienceSeconds &&
        !agent.isAtRest())
        return false;
    // A vehicle that stands for a walker is not asking it to move.
    if (other.isVehicle && !around.self.isVehicle && other.pushDepth == 0 &&
        other.rank < rankOfClass(Standing::WavedOn) - rankPerClass / 2 && !agent.isStanding() &&
        dot(agent.steering.desiredDirection, other.desiredDirection) > -0.8)
        return false;
    // In a queue, whoever is in front goes first.
    if (!agent.isStanding() && other.pushDepth == 0 && !agent.deadlock.isMember) {
        Body self = around.self;
        self.desiredDirection = agent.steering.desiredDirection;
        if (goSameWay(self, other) && (other.activity != Activity::Emerging || isAhead(self, other)))
            return isAhead(other, self);
    }
    return other.rank > ownRank;
}

Vec2 directionAwayFrom(const Surroundings& around, const Body& other) {
    return around.at == other.at ? around.agent.heading : normalized(around.at - other.at);
}

bool runsIntoWall(const Surroundings& around, Vec2 direction) {
    if (!around.meshPoint)
        return false;
    const NearestWall wall = around.walls.nearestWall(around.meshPoint, 2 * around.self.radius);
    return wall.distance < around.self.radius && dot(direction, wall.at - around.at) > 0;
}

/// The step out of the other's line, if either side has room for it.
std::optional<Vec2> stepAsideFor(const Surroundings& around, const Body& other) {
    const Vec2 offset = around.at - other.at;
    const Vec2 away = directionAwayFrom(around, other);
    const double reach = other.radius + around.self.radius;
    const double aside = cross(other.desiredDirection, offset);
    // An agent on the other's line takes the other's left, so that each has the other on its own left.
    const double nearer = aside > 0.1 * reach ? 1 : -1;
    const auto stepTo = [&](double side) -> std::optional<Vec2> {
        const Vec2 sideways = perpendicular(other.desiredDirection) * side;
        const double needed = std::max(0.92 * reach - aside * side, 0.05 * reach);
        if (around.roomToward(sideways, needed) >= needed)
            return normalized(sideways + away * 0.6);
        return std::nullopt;
    };
    if (const std::optional<Vec2> step = stepTo(nearer))
        return step;
    // One that is wedged between the other and a corner cannot cross in front of it, so it drops back.
    const Vec2 back = perpendicular(away) * nearer;
    if (std::abs(aside) > 0.3 * reach && length(offset) < reach && runsIntoWall(around, -back))
        return back;
    return stepTo(-nearer);
}

bool keepsInPortal(const Surroundings& around, const Body& other) {
    return other.activity == Activity::Emerging && other.blockedBy == around.self.agentIndex;
}

/// From a corner, the only way off an exit leads across it.
Vec2 stepOffExit(const Surroundings& around, const Body& other) {
    return escapeDirection(around, other.at - around.at, comfortSpacingFactor * (other.radius + around.self.radius), {},
                           directionAwayFrom(around, other));
}

Vec2 backAwayFrom(const Surroundings& around, const Body& other) {
    const Vec2 away = directionAwayFrom(around, other);
    // Of two that are wedged side by side, this one drops back.
    const bool isBeside = dot(away, other.desiredDirection) < 0.3;
    return normalized(isBeside ? away - other.desiredDirection : other.desiredDirection + away * 0.3);
}

} // namespace

double rankOf(const CrowdState& crowd, const SolverAgent& agent) {
    const double priority = agent.priority / (1 + std::abs(agent.priority));
    return rankOfClass(standingOf(crowd, agent)) + 0.4 * rankPerClass * priority - agent.rightOfWay.hinderedSince +
           0.01 * agent.tieBreak;
}

void giveWay(const Surroundings& around, SolverAgent& agent) {
    RightOfWay& way = agent.rightOfWay;
    const CrowdState& crowd = around.context.crowd;
    way.pusher = none;
    way.isCornered = false;
    way.push = around.context.sim.obstacles.empty() ? Vec2{} : findDodge(around);
    if (way.push == Vec2{} && crowd.mayOverlap)
        way.push = findSeparation(around, agent);
    if (way.push == Vec2{} && !crowd.landings.empty() && agent.isStanding() && !agent.isDriven())
        way.push = clearLandings(around);
    const bool isUrgent = way.push != Vec2{};
    way.depth = 1;
    way.inheritedRank = rankOfClass(Standing::ComingOut);
    if (!around.neighbours.empty()) {
        const double ownRank = isUrgent ? way.inheritedRank : rankOf(crowd, agent);
        const Body* strongest = nullptr;
        for (const Body* body : around.neighbours)
            if ((!strongest || body->rank > strongest->rank) && mustGiveWayTo(around, ownRank, *body))
                strongest = body;
        if (strongest) {
            const std::optional<Vec2> aside =
                keepsInPortal(around, *strongest) ? stepOffExit(around, *strongest) : stepAsideFor(around, *strongest);
            way.isCornered = !aside;
            way.push = normalized(way.push + (aside ? *aside : backAwayFrom(around, *strongest)));
            way.pusher = strongest->agentIndex;
            way.depth = strongest->pushDepth + 1;
            way.inheritedRank = strongest->rank - 1e-4;
        }
    }
    if (way.push != Vec2{}) {
        way.pushedAt = around.now;
        agent.portal.isWaiting = false;
    }
}

} // namespace waywright::detail::mesh
