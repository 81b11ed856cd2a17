#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

constexpr double reversingSpeedFactor = 0.15;
/// A vehicle that is wedged for this long moves out of line for a while.
constexpr double wedgedSeconds = 2.5;

/// Whether the vehicle would circle its last point without ever reaching it.
bool isInsideTurningCircle(const Surroundings& around, const SteeringIntent& intent) {
    const SolverAgent& agent = around.agent;
    const double radius = agent.params.turningRadius;
    const double side = cross(agent.heading, intent.direction) >= 0 ? 1 : -1;
    return distance(perpendicular(agent.heading) * (side * radius), intent.direction * intent.run) <
           radius - 0.6 * agent.radius();
}

/// Backs up with the wheels turned, so that the nose swings toward the target. Returns nothing once that is done.
std::optional<Vec2> reverse(const Surroundings& around, SolverAgent& agent, const SteeringIntent& intent,
                            std::span<const VelocityLimit> limits) {
    const double speed = std::min(reversingSpeedFactor * agent.speed(),
                                  length(agent.velocity) + agent.params.acceleration * around.tick);
    const Vec2 velocity = slowedToLimits(-agent.heading * speed, limits);
    const double moved = length(velocity) * around.tick;
    if (dot(agent.heading, intent.direction) > 0.9 || length(velocity) < 0.3 * speed ||
        agent.steering.reversedFor > 1.2 * agent.params.turningRadius) {
        agent.steering.reversedFor = 0;
        return std::nullopt;
    }
    agent.steering.reversedFor += moved;
    turnToward(agent, intent.direction, moved / agent.params.turningRadius);
    return velocity;
}

} // namespace

Vec2 drive(const Surroundings& around, SolverAgent& agent, SteeringIntent& intent,
           std::span<const VelocityLimit> limits) {
    const AgentParams& params = agent.params;
    if (!agent.isDriven() && (around.now > agent.progress.flowedAt + 3 * wedgedSeconds ||
                              (agent.progress.blockedFor > wedgedSeconds && !intent.isQueuing)))
        agent.steering.shuntUntil = around.now + wedgedSeconds;
    if (intent.direction == Vec2{})
        return {};
    if (agent.steering.reversedFor > 0)
        if (const std::optional<Vec2> velocity = reverse(around, agent, intent, limits)) {
            intent.isTurning = true;
            return *velocity;
        }

    // Pure pursuit: the arc that leaves along the heading and passes through the target.
    const double alignment = dot(agent.heading, intent.direction);
    const double pursued = std::min(intent.run, params.turningRadius + 0.3 * length(agent.velocity));
    const double bend =
        std::min(1 / params.turningRadius,
                 alignment < 0 ? infinity : 2 * std::abs(cross(agent.heading, intent.direction)) / pursued);
    const double present = std::max(0.0, dot(agent.velocity, agent.heading));
    const bool isLast = !agent.isDriven() && agent.path.corner == agent.currentSection().last;
    const bool mustBack = isLast && isInsideTurningCircle(around, intent);
    double cornering = std::min<double>(agent.corridor().points[agent.path.corner].maxSpeed,
                                        std::sqrt(1.5 * params.acceleration / (bend + 1e-12)));
    const double stoppingRun = present * present / (2 * params.acceleration) + params.lengthScale();
    const double room = alignment > 0.95 ? infinity : around.roomToward(agent.heading, stoppingRun);
    if (room < stoppingRun)
        cornering = std::min(cornering, std::sqrt(4 * params.acceleration * room));
    cornering = std::max(mustBack ? 0 : cornering, present - 3 * params.acceleration * around.tick);
    const double speed = std::min({intent.speed, cornering, present + params.acceleration * around.tick});
    intent.isTurning = speed < intent.speed;

    const Vec2 before = agent.heading;
    turnToward(agent, intent.direction, bend * speed * around.tick);
    // It may scrape along a wall, but not slide sideways.
    const Vec2 wanted = agent.heading * speed;
    Vec2 velocity = nearestAllowedVelocity(wanted, speed, limits);
    if (dot(velocity, agent.heading) < 0.97 * length(velocity))
        velocity = slowedToLimits(wanted, limits);
    if (const double made = length(velocity); made < 0.9 * speed) {
        agent.heading = before;
        turnToward(agent, intent.direction, bend * made * around.tick);
        intent.isTurning = false;
    }
    const double crawl = 0.02 * params.speed;
    if (intent.speed > crawl && present < crawl &&
        length(velocity) < std::min(crawl, 0.5 * params.acceleration * around.tick) && alignment < 0.9)
        agent.steering.reversedFor = 1e-9;
    return velocity;
}

} // namespace waywright::detail::mesh
