#include "mesh/phases.h"
#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

/// A vehicle passes at this multiple of the sum of the radii.
constexpr double clearanceFactor = 1.25;
/// It pulls out this long before it would reach what is in its lane.
constexpr double noticeSeconds = 2.2;
/// The time that changing lanes adds to a pass.
constexpr double pullingOutSeconds = 2;

/// Something on or beside the lane ahead.
struct RoadUser {
    double ahead = 0;
    double aside = 0; ///< To the right of the lane.
    double reach = 0;
    double speed = 0; ///< Along the lane.
    bool isPassable = false;
};

/// The vehicle's lane, from a little behind it.
class Lane {
public:
    Lane(const SolverAgent& agent, double limit) {
        const std::uint32_t first = std::max(agent.path.corner, agent.currentSection().first + 3) - 3;
        for (std::uint32_t corner = first; corner <= agent.currentSection().last; ++corner) {
            points_.push_back(agent.cornerAt(corner));
            if (agent.corridor().points[corner].along > agent.progress.along + limit)
                break;
        }
        own_ = locate(agent.location.at, {}, 0).ahead;
    }

    RoadUser locate(Vec2 point, Vec2 velocity, double reach) const {
        RoadUser user{.ahead = infinity, .aside = infinity};
        double nearest = infinity;
        double along = -own_;
        for (std::size_t index = 1; index < points_.size(); ++index) {
            const Segment piece{points_[index - 1], points_[index]};
            const Vec2 forward = normalized(piece.b - piece.a);
            if (const double gap = squaredDistance(piece, point); gap < nearest && forward != Vec2{}) {
                nearest = gap;
                user = {along + dot(point - piece.a, forward), cross(forward, point - piece.a), reach,
                        dot(velocity, forward)};
            }
            along += distance(piece.a, piece.b);
        }
        return user;
    }

    /// The point this far ahead of the vehicle, and the lane's direction there.
    std::pair<Vec2, Vec2> placeAt(double ahead) const {
        double left = own_ + ahead;
        std::size_t index = 1;
        for (; index + 1 < points_.size() && left > distance(points_[index - 1], points_[index]); ++index)
            left -= distance(points_[index - 1], points_[index]);
        const Vec2 forward = normalized(points_[index] - points_[index - 1]);
        return {points_[index - 1] + forward * left, forward};
    }

private:
    PooledVector<Vec2> points_;
    double own_ = 0;
};

PooledVector<RoadUser> findRoadUsers(const Surroundings& around, const Lane& lane, double range) {
    PooledVector<RoadUser> users;
    around.context.crowd.neighbours.forEachNear(around.agent.location, range, [&](const Body& body) {
        if (body.agentIndex == around.self.agentIndex || !body.isSolid())
            return;
        RoadUser& user = users.emplace_back(lane.locate(body.at, body.velocity, body.radius + around.self.radius));
        const SolverAgent& other = around.agentOf(body);
        // One that comes the other way may speed up.
        if (body.isUnderWay() && lane.locate(body.at, body.desiredDirection, 0).speed < -0.5)
            user.speed = -other.speed();
        // A slow vehicle that is held up is part of a queue.
        user.isPassable = body.activity == Activity::Resting ||
                          (other.params.speed < overtakenSpeedFactor * around.agent.params.speed &&
                           user.speed > 0.7 * other.params.speed);
    });
    for (const CrowdObstacle& obstacle : around.context.crowd.standingObstacles)
        if (obstacle.location.surface == around.self.surface && distance(obstacle.location.at, around.at) < range)
            users.emplace_back(lane.locate(obstacle.location.at, {}, obstacle.radius + around.self.radius)).isPassable =
                true;
    return users;
}

bool isJunctionWithin(const Surroundings& around, double range) {
    const Transform toWorld = around.context.sim.world.toWorld(around.self.surface, around.now);
    PooledVector<std::pair<double, double>> stretches;
    around.context.crowd.junctions.findStretches(transformed(toWorld, pointsAhead(around.agent, range)), range,
                                                 stretches);
    return !stretches.empty();
}

/// Whether a line beside the lane stays clear of walls and of others until the vehicle has passed `last`.
bool isClear(const Surroundings& around, const Lane& lane, std::span<const RoadUser> users, const RoadUser& last,
             double shift) {
    const SolverAgent& agent = around.agent;
    const double speed = (length(agent.velocity) + agent.speed()) / 2;
    const double seconds = (last.ahead + 3 * last.reach) / std::max(speed - last.speed, 0.1 * speed);
    if (seconds * speed > agent.remaining() + 2 * last.reach)
        return false;
    if (last.speed > 0 && isJunctionWithin(around, seconds * speed))
        return false;
    for (const double share : {0.3, 0.6, 0.9}) {
        const auto [point, forward] = lane.placeAt(share * seconds * speed);
        if (around.walls.slide(around.walls.meshPointAt(point), perpendicular(forward) * (shift < 0 ? -1 : 1),
                               std::abs(shift), wallRadiusFactor) < 0.9 * std::abs(shift))
            return false;
    }
    return std::ranges::none_of(users, [&](const RoadUser& user) {
        // It needs room to pull in again, unless what it passes will never move.
        const bool isInLane = last.speed > 0 && !user.isPassable && user.ahead > 0 && std::abs(user.aside) < user.reach;
        return (isInLane || std::abs(user.aside - shift) < user.reach) && user.ahead > -2 * user.reach &&
               user.ahead <
                   2 * user.reach + (speed - user.speed) * (seconds + (user.speed < 0 ? pullingOutSeconds : 0));
    });
}

} // namespace

Vec2 overtake(const Surroundings& around, SolverAgent& agent) {
    double& shift = agent.steering.laneShift;
    const bool isAsked = shift != 0 || around.now < agent.steering.slowedAt + 0.5;
    if (!isAsked || !agent.path.detour.empty() || agent.currentSection().last == agent.currentSection().first) {
        shift = 0;
        return agent.target();
    }
    const double range = 12 * agent.params.speed;
    const Lane lane(agent, range);
    const PooledVector<RoadUser> users = findRoadUsers(around, lane, range);
    const double speed = std::max(length(agent.velocity), 0.3 * agent.speed());
    const RoadUser* last = nullptr;
    std::array<double, 2> shifts{}; // To the left, and to the right.
    for (const RoadUser& user : users)
        if (user.isPassable && std::abs(user.aside) < 1.1 * user.reach && user.ahead > -1.2 * user.reach &&
            user.ahead < 4 * user.reach + noticeSeconds * std::max(speed - user.speed, 0.0)) {
            shifts = {std::min(shifts[0], user.aside - clearanceFactor * user.reach),
                      std::max(shifts[1], user.aside + clearanceFactor * user.reach)};
            last = !last || user.ahead > last->ahead ? &user : last;
        }
    // Once it has pulled out, it goes through with it.
    if (last && shift != 0)
        shift = shifts[shift < 0 ? 0 : 1];
    else
        shift = !last                                                                ? 0
                : isClear(around, lane, users, *last, shifts[0])                     ? shifts[0]
                : last->speed == 0 && isClear(around, lane, users, *last, shifts[1]) ? shifts[1]
                                                                                     : 0;
    if (shift == 0)
        return agent.target();
    const auto [point, forward] = lane.placeAt(agent.params.turningRadius + 0.4 * length(agent.velocity));
    return point + perpendicular(forward) * shift;
}

} // namespace waywright::detail::mesh
