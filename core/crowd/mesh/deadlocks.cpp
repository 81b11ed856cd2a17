#include "mesh/phases.h"
#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

/// How long an agent makes no progress before a joint search is run for it: in single file, and elsewhere.
constexpr double stalledInPassageSeconds = 1.2;
constexpr double stalledSeconds = 6;
/// An agent that stalls with nobody in its way looks for a new path this often.
constexpr double lostSeconds = 3;
/// A plan is given up if none of its agents reaches a slot for `stalledSeconds`, within these multiples of the time
/// that a move should take.
constexpr double minPlanPatience = 2;
constexpr double maxPlanPatience = 5;
/// After this many plans that have brought an agent no nearer to its goal, following another is no excuse.
constexpr int maxFruitlessPlans = 6;
/// Attempts that are further apart than this are at different deadlocks.
constexpr double forgetSeconds = 20;

bool isExcused(const SolverAgent& agent) {
    return agent.deadlock.fruitless <= maxFruitlessPlans;
}

void release(CrowdState& crowd, SolverAgent& agent) {
    agent.deadlock.isMember = false;
    agent.deadlock.nextSearch = crowd.now + stalledInPassageSeconds;
    agent.path.detour.clear();
    agent.progress.blockedFor = 0;
    agent.rightOfWay.pushedAt = crowd.now;
    if (agent.isAtRest()) {
        agent.progress.flowedAt = crowd.now;
        return;
    }
    requestWayBack(crowd, agent, PathRequest::Needed);
}

void aimAtSlot(const JointPlan& plan, const JointPlan::Member& member, SolverAgent& agent) {
    const Location& slot = plan.slots[member.visits.back().slot].location;
    const SurfaceIndex own = agent.location.surface;
    const WeldedWorld* const welded = agent.seam.weldedWorld.get();
    const WeldedMesh* const mesh = welded && slot.surface != own ? welded->weldedMeshOf(own) : nullptr;
    const bool isWelded = mesh && mesh == welded->weldedMeshOf(slot.surface);
    agent.deadlock.slotSurface = isWelded ? slot.surface : own;
    agent.deadlock.slot = isWelded              ? mesh->between(slot.surface, own).apply(slot.at)
                          : slot.surface == own ? slot.at
                                                : agent.location.at;
    agent.path.detour.clear();
    agent.path.nextSightCheck = 0;
}

/// Sends each member that has reached its slot on to the next, once those before it have left that. Returns whether
/// the plan goes on.
bool advancePlan(CrowdState& crowd, JointPlan& plan) {
    double slowest = infinity;
    bool isDone = true;
    for (JointPlan::Member& member : plan.members) {
        if (member.visits.empty())
            continue;
        SolverAgent& agent = crowd.agents[member.agentIndex];
        slowest = std::min(slowest, agent.speed() * (agent.isVehicle() ? 0.15 : 1));
        const double gap = distance(agent.location.at, agent.deadlock.slot);
        const bool isThere = gap < (agent.isBlocked() ? 0.5 : 0.3) * plan.spacing;
        const JointPlan::Visit visit = member.visits.back();
        const JointPlan::Visit* const next =
            member.visits.size() > 1 ? &member.visits[member.visits.size() - 2] : nullptr;
        agent.deadlock.isHolding = next ? plan.slots[next->slot].served != next->ticket : !member.leaves;
        isDone = isDone && !next && isThere;
        if (isExcused(agent))
            agent.progress.flowedAt = std::max(agent.progress.flowedAt, plan.advancedAt);
        if (!isThere || agent.deadlock.isHolding)
            continue;
        ++plan.slots[visit.slot].served;
        member.visits.pop_back();
        plan.advancedAt = crowd.now;
        if (next)
            aimAtSlot(plan, member, agent);
        else
            release(crowd, agent);
    }
    const double move = plan.spacing / slowest;
    return !isDone &&
           crowd.now < plan.advancedAt + std::clamp(stalledSeconds, minPlanPatience * move, maxPlanPatience * move);
}

bool hasJustReturned(const CrowdState& crowd, const SolverAgent& agent) {
    return agent.goal.isSet && crowd.now < agent.progress.returnedAt + forgetSeconds / 2;
}

bool isHeldUpByGame(const CrowdState& crowd, std::uint32_t index) {
    constexpr int maxQueue = 16;
    for (int count = 0; count < maxQueue && index != none; ++count) {
        const SolverAgent& agent = crowd.agents[index];
        if (agent.isDriven())
            return true;
        index = agent.isBlocked() ? agent.progress.blocker.agentIndex() : none;
    }
    return false;
}

bool needsJointSearch(const CrowdState& crowd, const SolverAgent& agent) {
    if (agent.deadlock.isMember || crowd.now < agent.deadlock.nextSearch || agent.path.request == PathRequest::Needed)
        return false;
    if (agent.isAtRest()) {
        if (agent.rightOfWay.pusher == none)
            return false;
        // In the open, one that gives way is soon out of the way.
        const SolverAgent& pusher = crowd.agents[agent.rightOfWay.pusher];
        return (hasJustReturned(crowd, agent) && hasJustReturned(crowd, pusher) && !shareGoal(agent, pusher)) ||
               (agent.rightOfWay.isCornered && !shareGoal(agent, pusher) &&
                distance(agent.location.at, agent.progress.restAt) > agent.lengthScale());
    }
    const bool isPushed = crowd.now < agent.rightOfWay.pushedAt + 0.5 && agent.rightOfWay.pusher != none;
    const std::uint32_t other = isPushed ? agent.rightOfWay.pusher : agent.progress.blocker.agentIndex();
    if (other == none || (!isPushed && crowd.now > agent.rightOfWay.hinderedAt + 1 && !agent.turn.hasStopped) ||
        (agent.turn.hasStopped && crowd.now < agent.progress.flowedAt + 2 * stalledSeconds))
        return false;
    const SolverAgent& rival = crowd.agents[other];
    // No plan can move an agent that the game drives, or get past those that it holds up.
    if (isHeldUpByGame(crowd, other))
        return false;
    const bool isInPassage = agent.isInBottleneck() && (rival.isAtRest() || rival.isInBottleneck()) &&
                             !rival.portal.transit &&
                             dot(rival.steering.desiredDirection, agent.steering.desiredDirection) < 0.3;
    return isInPassage || crowd.now > agent.progress.flowedAt + (agent.progress.isQueuing ? 1.5 : 1) * stalledSeconds;
}

void startPlan(const Context& context, SolverAgent& seed) {
    CrowdState& crowd = context.crowd;
    if (crowd.now > seed.deadlock.nextSearch + forgetSeconds)
        seed.deadlock.attempts = 0;
    if (seed.isAtRest())
        seed.progress.feuds =
            hasJustReturned(crowd, seed) ? static_cast<std::uint8_t>(std::min(seed.progress.feuds + 1, 100)) : 0;
    PooledVector<std::uint32_t> involved{context.indexOf(seed)};
    JointPlan plan = planJointly(context, seed, involved);
    const auto attempts = static_cast<std::uint8_t>(std::min(seed.deadlock.attempts + 1, 100));
    involved.push_back(context.indexOf(seed));
    for (const std::uint32_t index : involved) {
        DeadlockState& deadlock = crowd.agents[index].deadlock;
        deadlock.attempts =
            std::max<std::uint8_t>(crowd.now > deadlock.nextSearch + forgetSeconds ? 0 : deadlock.attempts, attempts);
        deadlock.foundNone = plan.members.empty();
        // Where there seems to be no way, it is tried less and less often.
        deadlock.nextSearch = crowd.now + std::clamp(attempts - 5.0, 0.2, forgetSeconds / 2);
    }
    if (plan.members.empty())
        return;
    for (const JointPlan::Member& member : plan.members)
        abandonJointPlan(crowd, member.agentIndex);
    for (const JointPlan::Member& member : plan.members) {
        SolverAgent& agent = crowd.agents[member.agentIndex];
        agent.deadlock.isMember = agent.deadlock.isHolding = true;
        agent.deadlock.fruitless = static_cast<std::uint8_t>(std::min(agent.deadlock.fruitless + 1, 100));
        agent.portal.isWaiting = agent.turn.hasStopped = false;
        aimAtSlot(plan, member, agent);
    }
    crowd.jointPlans.push_back(std::move(plan));
}

} // namespace

bool isTroubled(const CrowdState& crowd, const SolverAgent& agent) {
    if (agent.portal.transit || agent.surface.isWalledIn || agent.isDriven())
        return false;
    if (!agent.isAtRest())
        return crowd.now > agent.progress.flowedAt + stalledInPassageSeconds;
    return agent.rightOfWay.pusher != none && agent.progress.rest == Rest::AtEnd;
}

void endJointPlan(CrowdState& crowd, std::size_t plan) {
    for (const JointPlan::Member& member : crowd.jointPlans[plan].members)
        if (!member.visits.empty())
            release(crowd, crowd.agents[member.agentIndex]);
    crowd.jointPlans.erase(crowd.jointPlans.begin() + static_cast<std::ptrdiff_t>(plan));
}

void abandonJointPlan(CrowdState& crowd, std::uint32_t agentIndex) {
    if (!crowd.agents[agentIndex].deadlock.isMember)
        return;
    const auto plan = std::ranges::find_if(crowd.jointPlans, [&](const JointPlan& one) {
        return std::ranges::any_of(one.members, [&](const JointPlan::Member& member) {
            return member.agentIndex == agentIndex && !member.visits.empty();
        });
    });
    endJointPlan(crowd, static_cast<std::size_t>(plan - crowd.jointPlans.begin()));
}

void resolveDeadlocks(const Context& context, AgentIndices troubled) {
    CrowdState& crowd = context.crowd;
    for (std::size_t index = crowd.jointPlans.size(); index-- > 0;)
        if (!advancePlan(crowd, crowd.jointPlans[index]))
            endJointPlan(crowd, index);
    SolverAgent* seed = nullptr;
    for (const std::uint32_t index : troubled) {
        SolverAgent& agent = crowd.agents[index];
        if (agent.portal.transit)
            continue;
        if (needsJointSearch(crowd, agent)) {
            seed = !seed || agent.progress.flowedAt < seed->progress.flowedAt ? &agent : seed;
        } else if (!agent.isStanding() && !agent.deadlock.isMember && !agent.steering.isHindered &&
                   crowd.now > std::max(agent.progress.flowedAt, agent.path.plannedAt) + lostSeconds) {
            requestWayBack(crowd, agent, PathRequest::Replace);
        }
    }
    if (seed)
        startPlan(context, *seed);
}

} // namespace waywright::detail::mesh
