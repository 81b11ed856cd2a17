#include "mesh/precedence.h"

namespace waywright::detail::mesh {
namespace {

/// After waiting for this long, an agent goes before a stream.
constexpr double driversPatienceSeconds = 8;
constexpr double walkersPatienceSeconds = 12;
/// The head start at a crossing of a vehicle that has another close behind it.
constexpr double streamLeadSeconds = 5;
/// A vehicle gives way to a walker that would reach their crossing up to this much later than itself.
constexpr double walkersLeadSeconds = 2;

/// 3 if the agent has been waved on, 2 if it is on the crossing, 1 if it can no longer keep off it, and otherwise 0.
int commitmentOf(const CrowdState& crowd, const Approach& one) {
    if (crowd.now < one.agent.crossing.wavedOnUntil)
        return 3;
    if (one.contact.in == 0)
        return 2;
    const bool hasStarted = crowd.now < one.agent.crossing.onRoadAt + (one.agent.isVehicle() ? 0.3 : 1.0) &&
                            one.agent.crossing.roomAhead >= one.contact.out &&
                            one.contact.in < 8 * one.agent.lengthScale();
    return hasStarted || !canStopWithin(one.agent, one.course.speed, one.contact.in) ? 1 : 0;
}

} // namespace

double Approach::secondsTo(double run) const {
    const double rate = agent.params.acceleration;
    const double speed = course.speed;
    return std::max((std::sqrt(speed * speed + 2 * rate * run) - speed) / rate, run / agent.speed());
}

Claim claimOf(const CrowdState& crowd, SolverAgent& agent, const Contact& contact) {
    CrossingState& crossing = agent.crossing;
    if (agent.progress.along > crossing.heldAlong + 5 * agent.lengthScale())
        crossing.heldSince = infinity;
    if (crossing.roomAhead < contact.out)
        return Claim::Queued;
    if (crossing.heldSince == infinity)
        return Claim::Moving;
    const double patience = agent.isVehicle() ? driversPatienceSeconds : walkersPatienceSeconds;
    return crowd.now > crossing.heldSince + patience ? Claim::Overdue : Claim::Held;
}

bool canStopWithin(const SolverAgent& agent, double speed, double run) {
    return !agent.isVehicle() || speed * speed <= 4 * agent.params.acceleration * run;
}

bool goesFirst(const CrowdState& crowd, const Approach& one, const Approach& other) {
    const auto eta = [](const Approach& it) {
        return it.secondsTo(it.contact.in > 0 ? it.contact.in : it.contact.out) - 1e-6 * it.agent.tieBreak;
    };
    if (const int commitment = commitmentOf(crowd, one); commitment != commitmentOf(crowd, other))
        return commitment > commitmentOf(crowd, other);
    else if (commitment > 0)
        return one.agent.isVehicle() != other.agent.isVehicle() ? (commitment == 1) == one.agent.isVehicle()
                                                                : eta(one) < eta(other);
    const Claim mine = claimOf(crowd, one.agent, one.contact);
    const Claim theirs = claimOf(crowd, other.agent, other.contact);
    const auto isThroughBefore = [&](const Approach& first, Claim claim, const Approach& second) {
        return claim != Claim::Queued && first.secondsTo(first.contact.out) + 0.3 < second.secondsTo(second.contact.in);
    };
    if (std::max(mine, theirs) != Claim::Overdue) {
        if (const bool fits = isThroughBefore(one, mine, other); fits || isThroughBefore(other, theirs, one))
            return fits;
        if (one.agent.priority != other.agent.priority && std::min(mine, theirs) != Claim::Queued)
            return one.agent.priority > other.agent.priority;
    }
    if (mine != theirs)
        return mine > theirs;
    if (one.agent.crossing.heldSince != other.agent.crossing.heldSince)
        return one.agent.crossing.heldSince < other.agent.crossing.heldSince;
    // A lone vehicle stops for a walker, but a walker waits for a stream.
    const auto lead = [&](const Approach& it) {
        const bool isStream = crowd.now < it.agent.crossing.followedAt + 1;
        return isStream ? streamLeadSeconds : it.agent.isVehicle() ? 0 : walkersLeadSeconds;
    };
    return eta(one) - lead(one) < eta(other) - lead(other);
}

} // namespace waywright::detail::mesh
