#include "mesh/phases.h"
#include "mesh/precedence.h"
#include "mesh/steering.h"

#include <waywright/base/sort.h>

namespace waywright::detail::mesh {
namespace {

constexpr double junctionMemorySeconds = 60;

void limitSpeed(SolverAgent& agent, double speed, std::uint32_t other) {
    if (speed < agent.steering.speedLimit) {
        agent.steering.speedLimit = std::max(speed, 0.0);
        agent.steering.limitedBy = Blocker::agent(other);
    }
}

/// What lies ahead of one agent: the stretches of its course that others cross, and where it must stop.
struct Prospect {
    struct Stop {
        double within = infinity;
        std::uint32_t forAgent = none;
        bool givesWay = false;   ///< False behind another vehicle.
        bool isOnCourse = false; ///< That agent stands on its course.
    };

    void stopAt(const Stop& other) { stop = other.within < stop.within ? other : stop; }

    PooledVector<std::pair<double, double>> crossings;
    Stop stop;
};

/// Slows the agent for its stop. It does not stop on a crossing, where it would block those that it could let by.
void stopShort(const CrowdState& crowd, SolverAgent& agent, Prospect& prospect) {
    Prospect::Stop& stop = prospect.stop;
    agent.crossing.stopWithin = infinity;
    agent.crossing.isGivingWay = false;
    if (stop.forAgent == none)
        return;
    const double speed = length(agent.velocity);
    detail::sort(prospect.crossings, Descending());
    for (const auto& [in, out] : prospect.crossings)
        if (in > 0 && in < stop.within && stop.within < out + (agent.isVehicle() ? 1 : 5) * agent.radius() &&
            canStopWithin(agent, speed, in))
            stop.within = in - 0.5 * agent.radius();
    const double run = agent.crossing.stopWithin = std::max(stop.within, 0.0);
    const double limit = std::min(std::sqrt(2 * agent.params.acceleration * run), 3 * run);
    if (stop.givesWay && limit < std::min(agent.steering.speedLimit, speed + 0.1 * agent.speed())) {
        agent.crossing.heldSince = std::min(agent.crossing.heldSince, crowd.now);
        agent.crossing.heldAlong = agent.progress.along;
    }
    agent.crossing.isGivingWay = !stop.isOnCourse;
    limitSpeed(agent, limit, stop.forAgent);
}

/// The agent that this one stands for, if it does.
std::uint32_t waitsFor(const SolverAgent& agent) {
    if (agent.isStanding() || !agent.isBlocked())
        return none;
    return (agent.steering.speedLimit < 0.1 * agent.speed() ? agent.steering.limitedBy : agent.progress.blocker)
        .agentIndex();
}

/// If the agent is one of a ring that all wait for each other, waves on the one that can most easily go.
void breakRing(CrowdState& crowd, std::uint32_t start) {
    constexpr int maxRing = 24;
    const auto easeOf = [&](std::uint32_t index) {
        const SolverAgent& agent = crowd.agents[index];
        const bool isCourteous = agent.crossing.isGivingWay && agent.steering.speedLimit < 0.1 * agent.speed();
        // If that did not help, another has its turn.
        return std::tuple(crowd.now > agent.crossing.wavedOnUntil + 5, isCourteous, agent.isVehicle() != isCourteous,
                          dot(agent.heading, crowd.agents[waitsFor(agent)].heading) < 0.8, agent.tieBreak);
    };
    std::uint32_t easiest = start;
    std::uint32_t index = start;
    for (int count = 0; count < maxRing && waitsFor(crowd.agents[index]) != none; ++count) {
        if (crowd.now < crowd.agents[index].crossing.wavedOnUntil)
            return;
        easiest = easeOf(index) > easeOf(easiest) ? index : easiest;
        index = waitsFor(crowd.agents[index]);
        if (index == start) {
            CrossingState& crossing = crowd.agents[easiest].crossing;
            crossing.wavedOnUntil = crowd.now + 2;
            crossing.squeezesPast = crossing.isGivingWay ? none : waitsFor(crowd.agents[easiest]);
            return;
        }
    }
}

/// Sets speed limits for one vehicle after another.
class TrafficDirector {
public:
    TrafficDirector(const Context& context, AgentIndices vehicles)
        : context_(context), crowd_(context.crowd), vehicles_(vehicles) {
        for (const std::uint32_t index : vehicles)
            courses_.push_back(courseOf(context, crowd_.agents[index]));
    }

    void direct(std::size_t place) {
        index_ = vehicles_[place];
        SolverAgent& agent = crowd_.agents[index_];
        const Course& course = courses_[place];
        if (agent.deadlock.isMember || agent.radius() == 0)
            return;
        prospect_.crossings.clear();
        prospect_.stop = {};
        roomAhead_ = infinity;
        const Transform toWorld = context_.sim.world.toWorld(agent.location.surface, crowd_.now);
        crowd_.neighbours.forEachNear(agent.location, 1.5 * course.length + crowd_.maxRadius, [&](const Body& body) {
            if (body.agentIndex != index_ && body.isSolid() && agent.avoids(body))
                meet(agent, course, body, toWorld);
        });
        for (const CrowdObstacle& obstacle : context_.sim.obstacles)
            if (obstacle.location.surface == agent.location.surface &&
                distanceToPolyline(course.points, toWorld.apply(obstacle.location.at)) <
                    obstacle.radius + agent.radius())
                noteObstruction(agent);
        rooms_.emplace_back(index_, roomAhead_);
        if (prospect_.stop.forAgent != none)
            crowd_.junctions.findStretches(course.points, prospect_.stop.within + agent.radius(), prospect_.crossings);
        stopShort(crowd_, agent, prospect_);
    }

    void finish() {
        // Both of a pair must have judged by the same figures.
        for (const auto& [index, room] : rooms_)
            crowd_.agents[index].crossing.roomAhead = room;
        for (const std::uint32_t index : onRoad_)
            crowd_.agents[index].crossing.onRoadAt = crowd_.now;
        for (auto& [index, prospect] : walkers_)
            stopShort(crowd_, crowd_.agents[index], prospect);
    }

private:
    void noteObstruction(SolverAgent& agent) const {
        agent.steering.slowedAt = crowd_.now;
        agent.steering.obstructedUntil = crowd_.now + 1;
    }

    void meet(SolverAgent& agent, const Course& course, const Body& body, const Transform& toWorld) {
        SolverAgent& other = crowd_.agents[body.agentIndex];
        const Vec2 at = toWorld.apply(body.at);
        const double reach = 1.1 * (agent.radius() + body.radius);
        if (course.bounds.grown(reach).contains(at) && meetOnCourse(agent, course, body, at, toWorld))
            return;
        if (!body.isUnderWay() || other.isStanding() || other.deadlock.isMember || other.portal.transit)
            return;
        const auto place = std::ranges::lower_bound(vehicles_, body.agentIndex);
        const bool isDriving = place != vehicles_.end() && *place == body.agentIndex;
        if (!isDriving && !course.bounds.grown(reach + walkersLookaheadSeconds * other.speed()).contains(at))
            return;
        const Course walk = isDriving ? Course{} : courseOf(context_, other);
        const Course& theirs = isDriving ? courses_[place - vehicles_.begin()] : walk;
        if (!course.bounds.grown(reach).overlaps(theirs.bounds))
            return;
        const Contact mine = contactOf(course, theirs.points, reach);
        if (!mine || !isCrossing(mine, isDriving, course.turns() && theirs.turns()))
            return;
        const Contact others = contactOf(theirs, course.points, reach);
        if (!others)
            return;
        prospect_.crossings.emplace_back(mine.in, mine.out);
        // The other is already stopping for a vehicle that stands on its course.
        const bool isInItsWay = isDriving && others.in == 0 && mine.in == 0 &&
                                distanceToPolyline(theirs.points, course.points.front()) < 0.95 * reach;
        const bool isFirst = isInItsWay || goesFirst(crowd_, {agent, course, mine}, {other, theirs, others});
        if (!isFirst)
            prospect_.stopAt({mine.in - 0.7 * agent.radius(), body.agentIndex, true});
        if (other.isVehicle()) {
            // Where two lanes merge, only the start of the stretch that they share is a junction.
            if (mine.in > 0 && others.in > 0)
                crowd_.junctions.mark(course.points, mine.in, std::min(mine.out, mine.in + 2 * reach), crowd_.now);
            if (mine.in == 0)
                onRoad_.push_back(index_);
            return;
        }
        Prospect& walker = walkers_[body.agentIndex];
        walker.crossings.emplace_back(others.in, others.out);
        if (others.in == 0)
            onRoad_.push_back(body.agentIndex);
        else if (isFirst && (mine.in == 0 || claimOf(crowd_, agent, mine) != Claim::Queued))
            walker.stopAt({others.in - 2 * other.radius(), index_, true});
    }

    /// Follows or steers round a body that is on the vehicle's course now. Returns whether that settles it.
    bool meetOnCourse(SolverAgent& agent, const Course& course, const Body& body, Vec2 at, const Transform& toWorld) {
        const double reach = agent.radius() + body.radius;
        const Contact contact = contactOf(course, std::array{at, at}, (body.isVehicle ? 1.02 : 0.97) * reach);
        if (!contact || (contact.in == 0 && dot(at - course.points.front(), contact.direction) < 0.3 * reach))
            return false;
        SolverAgent& other = crowd_.agents[body.agentIndex];
        const double alignment = dot(toWorld.rotate(body.desiredDirection), contact.direction);
        const bool isSlow = other.params.speed < overtakenSpeedFactor * agent.params.speed;
        const bool squeezesPast =
            crowd_.now < agent.crossing.wavedOnUntil && body.agentIndex == agent.crossing.squeezesPast;
        if (isSlow && alignment > 0.8)
            agent.steering.slowedAt = crowd_.now;
        if (squeezesPast || body.activity == Activity::Resting || alignment < -0.8 ||
            (isSlow && !other.isVehicle() && (alignment > 0.8 || !body.isUnderWay()))) {
            noteObstruction(agent);
            return true;
        }
        const double drift = std::max(0.0, dot(toWorld.rotate(body.velocity), contact.direction));
        const double gap = contact.in - 0.5 * agent.radius();
        // A queue that is about to stop leaves no more room than one that has.
        const double room = gap + (alignment > 0.5 && other.isVehicle() && body.isUnderWay() && !other.isBlocked()
                                       ? other.crossing.stopWithin
                                   : drift < 0.1 * agent.speed() ? 0
                                                                 : infinity);
        prospect_.stopAt({room, body.agentIndex, !other.isVehicle(), true});
        if (other.isVehicle() && alignment > 0.5)
            roomAhead_ = std::min(roomAhead_, room);
        if (!other.isVehicle())
            onRoad_.push_back(body.agentIndex);
        if (other.isVehicle() && gap < 2 * followingSeconds * course.speed + 2 * agent.radius())
            other.crossing.followedAt = crowd_.now;
        limitSpeed(agent,
                   std::min(gap / followingSeconds,
                            std::sqrt(drift * drift + 2 * agent.params.acceleration * std::max(gap, 0.0))),
                   body.agentIndex);
        return true;
    }

    const Context& context_;
    CrowdState& crowd_;
    AgentIndices vehicles_;
    PooledVector<Course> courses_;
    std::uint32_t index_ = none;
    Prospect prospect_; ///< That vehicle's.
    double roomAhead_ = infinity;
    PooledVector<std::pair<std::uint32_t, double>> rooms_;
    PooledVector<std::uint32_t> onRoad_;
    PooledMap<std::uint32_t, Prospect> walkers_;
};

} // namespace

void directTraffic(const Context& context, AgentIndices vehicles) {
    if (context.crowd.maxRadius > 0)
        context.crowd.junctions.forget(context.crowd.now - junctionMemorySeconds, context.crowd.maxRadius);
    TrafficDirector director(context, vehicles);
    for (std::size_t place = 0; place < vehicles.size(); ++place)
        director.direct(place);
    director.finish();
    for (const std::uint32_t index : vehicles)
        if (isDue(context.crowd, 0.25, index))
            breakRing(context.crowd, index);
}

} // namespace waywright::detail::mesh
