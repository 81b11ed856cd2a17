#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

constexpr double secondsToStop = 0.3;
constexpr double secondsBehindLeader = 0.35;
constexpr double secondsToVeer = 0.3;
constexpr double goRoundTimeoutSeconds = 2.5;
constexpr double maxVeerSlope = 4;            ///< Units to the right for each unit ahead.
constexpr double crowdedSpacingFactor = 0.97; ///< Replaces comfortSpacingFactor among many standing agents.
constexpr double dodgeRadiusFactor = 0.9;     ///< Scales the radius in tests for room beside walls.

/// The direction nearest to `away` in which the walls leave room to get clear.
Vec2 escapeDirection(const Surroundings& around, Vec2 offset, double reach, Vec2 course, Vec2 away) {
    const MeshPoint meshPoint = around.wallQuery.meshPointAt(around.at);
    const Vec2 across = perpendicular(away);
    for (const Vec2 direction : {away, normalized(away + across), normalized(away - across), across, -across, -away}) {
        const Vec2 end =
            direction * around.wallQuery.slide(meshPoint, direction, 2 * reach, dodgeRadiusFactor) - offset;
        if ((course == Vec2{} ? length(end) : std::abs(cross(course, end))) >= reach / comfortSpacingFactor)
            return direction;
    }
    return course == Vec2{} ? away : course;
}

void findStaticDiscs(const Surroundings& around, const SteeringIntent& intent, double run) {
    around.context.scratch.discs.clear();
    // Among many standing agents, it brushes past. Otherwise it would have to ask them all to yield.
    const auto standing = std::ranges::count(around.neighbours, Activity::Standing, &Body::activity);
    const auto add = [&](Vec2 offset, double reach, Blocker who, Vec2 course = {}) {
        // A disc that covers the target cannot be walked round.
        if (squaredDistance(offset, intent.direction * run) > reach * reach)
            around.context.scratch.discs.push_back({offset, reach, who, course});
    };
    for (const Body* body : around.neighbours) {
        const bool isStanding = body->activity == Activity::Standing;
        const double spacing = isStanding && standing >= 3 ? crowdedSpacingFactor : 1.05 * comfortSpacingFactor;
        if (isStanding || (body->activity == Activity::Blocked && !goSameWay(around.self, *body)))
            add(body->at - around.at, spacing * (body->radius + around.self.radius),
                {Blocker::Kind::Agent, body->agentIndex});
    }
    around.forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker who) {
        if (obstacle.isHard() || around.context.sim.settings.b > 0)
            add(offset, obstacle.radius + 1.3 * around.self.radius, obstacle.isHard() ? who : Blocker{},
                normalized(obstacle.velocity));
    });
}

const StaticDisc* firstDiscAlong(const Surroundings& around, Vec2 direction, double run) {
    const StaticDisc* first = nullptr;
    for (const StaticDisc& disc : around.context.scratch.discs) {
        const double ahead = dot(disc.offset, direction);
        if (ahead > 1e-6 * disc.reach && ahead < run &&
            std::abs(cross(direction, disc.offset)) < disc.reach * (1 - 1e-6) &&
            (!first || ahead < dot(first->offset, direction)))
            first = &disc;
    }
    return first;
}

/// The first clear direction on one side of a disc.
std::optional<Vec2> directionRound(const Surroundings& around, const SteeringIntent& intent, const StaticDisc& first,
                                   double side, double run) {
    const StaticDisc* disc = &first;
    for (int tries = 0; tries < 6; ++tries) {
        const Vec2 direction = tangentTo(disc->offset, disc->reach, side);
        if (dot(direction, intent.direction) < -0.2)
            break;
        const double pastIt = std::max(0.0, dot(disc->offset, direction)) + around.self.radius;
        disc = firstDiscAlong(around, direction, run);
        if (disc)
            continue;
        if (around.wallQuery.slide(around.wallQuery.meshPointAt(around.at), direction, pastIt, dodgeRadiusFactor) >=
            pastIt)
            return direction;
        break;
    }
    return std::nullopt;
}

void steerRoundDiscs(const Surroundings& around, SolverAgent& agent, SteeringIntent& intent, double run) {
    const StaticDisc* const disc = firstDiscAlong(around, intent.direction, run);
    if (!disc)
        return;
    const std::optional<Vec2> same = directionRound(around, intent, *disc, agent.steering.passingSide, run);
    const std::optional<Vec2> other = directionRound(around, intent, *disc, -agent.steering.passingSide, run);
    const bool isNear = length(disc->offset) < disc->reach + 2 * agent.lengthScale();
    // The disc counts as a blocker if there is no way round, or going round has long made no progress.
    if (isNear && (agent.progress.stalledFor > goRoundTimeoutSeconds || (!same && !other)))
        intent.blockedBy = disc->who;
    if (!same && !other)
        return;
    // The side that the agent already faces is favoured, so that it does not dither. It passes behind a moving
    // obstacle, which would otherwise herd it along.
    const auto score = [&](Vec2 direction) {
        return dot(direction, intent.direction + agent.heading - disc->course * 4);
    };
    const bool switches = !same || (other && score(*other) > score(*same) + 0.02);
    agent.steering.passingSide *= switches ? -1 : 1;
    intent.direction = switches ? other.value_or(intent.direction) : *same;
    intent.isGoingRound = true;
}

/// Bears right for oncoming agents, so that the two never pick the same side and crowds form lanes.
void keepRight(const Surroundings& around, const SolverAgent& agent, SteeringIntent& intent, double run) {
    double strength = 0;
    const double queryRange = queryRangeOf(agent) + 2 * around.self.radius;
    for (const Body* body : around.neighbours) {
        const Vec2 offset = body->at - around.at;
        const double reach = comfortSpacingFactor * (body->radius + around.self.radius);
        const double ahead = dot(offset, intent.direction);
        const double aside = cross(intent.direction, offset) / reach;
        const double opposition = -dot(body->desiredDirection, intent.direction);
        if (opposition > 0 && ahead > 0 && ahead < run && aside > -1.2 && aside < 0.6)
            strength +=
                opposition * std::min({1.0, aside + 1.2, 3 * (0.6 - aside)}) * std::max(0.0, 1 - ahead / queryRange);
    }
    if (strength > 0 && !intent.isGoingRound)
        intent.direction = normalized(intent.direction + perpendicular(intent.direction) * std::min(strength, 1.0));
}

/// In the open, an agent that crossing traffic slows down veers further and further right. A dense crowd in which
/// all do so turns like a roundabout, where it would otherwise lock.
void veerInCrowd(const Surroundings& around, SolverAgent& agent, SteeringIntent& intent, double run) {
    const Vec2 forward = agent.steering.desiredDirection;
    int crossing = 0;
    for (const Body* body : around.neighbours)
        crossing += body->activity <= Activity::Blocked && dot(body->desiredDirection, forward) < 0.8 &&
                    dot(body->at - around.at, forward) > 0;
    const bool isInCrowd = crossing >= 2 && agent.steering.isHindered && around.self.queue == 0 &&
                           !agent.yielding.move && run > 6 * agent.lengthScale();
    const double wanted = isInCrowd ? std::clamp(2 * (1 - dot(agent.velocity, forward) / agent.speed), 0.0, 1.0) : 0;
    agent.steering.veer += (wanted - agent.steering.veer) * std::min(1.0, around.tick / secondsToVeer);
    if (agent.steering.veer < 0.01 || intent.isGoingRound)
        return;
    const Vec2 right = perpendicular(forward);
    const MeshPoint meshPoint = around.wallQuery.meshPointAt(around.at);
    const double range = 6 * around.self.radius;
    const double room = around.wallQuery.slide(meshPoint, right, range, dodgeRadiusFactor) / range;
    const double lean = maxVeerSlope * agent.steering.veer * room;
    if (lean * dot(intent.direction, forward) > dot(intent.direction, right))
        intent.direction = normalized(forward + right * lean);
}

/// The speed that keeps a time gap to the agents in front. Outside a queue, slower ones are overtaken instead.
double speedBehindLeaders(const Surroundings& around, const SolverAgent& agent, SteeringIntent& intent) {
    double speed = infinity;
    for (const Body* body : around.neighbours) {
        const Vec2 offset = body->at - around.at;
        const double reach = body->radius + around.self.radius;
        const double ahead = dot(offset, intent.direction);
        const double aside = cross(intent.direction, offset);
        if (ahead <= 0 || std::abs(aside) >= 0.8 * reach || body->activity > Activity::Blocked ||
            (around.self.queue == 0 && body->speed < 0.85 * around.self.speed) || !goSameWay(around.self, *body) ||
            !isAhead(*body, around.self))
            continue;
        const double gap =
            ahead - std::sqrt(comfortSpacingFactor * comfortSpacingFactor * reach * reach - aside * aside);
        speed = std::min(speed, std::max(0.0, gap) / secondsBehindLeader +
                                    0.4 * std::max(0.0, dot(body->velocity, intent.direction)));
    }
    intent.isFollowing = speed < agent.speed;
    return speed;
}

} // namespace

std::optional<Vec2> findDodge(const Surroundings& around, const SolverAgent& agent) {
    std::optional<Vec2> dodge;
    around.forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker) {
        if (!obstacle.isHard())
            return;
        const double reach = obstacle.radius + around.self.radius;
        const Vec2 course = normalized(obstacle.velocity);
        const double aside = cross(course, -offset);
        const double ahead = dot(course, -offset);
        const double clearingTime = (comfortSpacingFactor * reach - std::abs(aside)) / agent.speed;
        Vec2 away;
        if (ahead > 0 && clearingTime > 0 && ahead < reach + length(obstacle.velocity) * (clearingTime + 0.8))
            away = perpendicular(course) * (aside >= 0 ? 1 : -1);
        else if (length(offset) < reach - (1 - wallRadiusFactor) * around.self.radius - 1e-6)
            away = offset == Vec2{} ? agent.heading : -normalized(offset);
        else
            return;
        dodge = escapeDirection(around, offset, comfortSpacingFactor * reach, course, away) * agent.speed;
    });
    return dodge;
}

Vec2 choosePreferredVelocity(const Surroundings& around, SolverAgent& agent, SteeringIntent& intent) {
    const Vec2 offset = agent.target() - around.at;
    const double run = length(offset);
    const bool isLast =
        agent.path.detour.empty() && (agent.yielding.move || agent.path.corner + 1 == agent.corridor().points.size());
    double speed = std::min(agent.speed, run / around.tick);
    if (isLast)
        speed = std::min(speed, std::sqrt(2 * run * agent.speed / (2 * secondsToStop)));
    intent.isStopping = isLast && speed < agent.speed;
    if (agent.portal.isWaiting || run == 0)
        return {};
    agent.steering.desiredDirection = intent.direction = offset / run;
    if (!around.neighbours.empty() || !around.context.sim.obstacles.empty()) {
        findStaticDiscs(around, intent, run);
        steerRoundDiscs(around, agent, intent, run);
        keepRight(around, agent, intent, run);
        veerInCrowd(around, agent, intent, run);
        speed = std::min(speed, speedBehindLeaders(around, agent, intent));
    }
    // The agent turns in place until it faces roughly the right way.
    const double facing = std::clamp((dot(agent.heading, intent.direction) - 0.5) / 0.35, 0.0, 1.0);
    intent.isTurning = dot(around.self.desiredDirection, agent.steering.desiredDirection) < 0.5 ||
                       (facing < 0.5 && agent.progress.blockedFor == 0);
    return intent.direction * (speed * facing);
}

} // namespace waywright::detail::mesh
