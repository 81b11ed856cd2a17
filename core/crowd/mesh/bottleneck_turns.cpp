#include "mesh/phases.h"

#include <waywright/base/sort.h>

namespace waywright::detail::mesh {
namespace {

/// More agents may follow those that have the turn until one on the other side has waited this long.
constexpr double maxWaitSeconds = 8;
/// An agent loses its turn if neither it nor its queue moves toward the bottleneck for this long.
constexpr double forfeitSeconds = 6;
/// In length scales: how far ahead of a bottleneck an agent asks for its turn, alone and behind a queue.
constexpr double requestRangeInScales = 9;
constexpr double queueRangeInScales = 60;
/// At least this many may queue between two bottlenecks, and otherwise one for each length scale between them.
constexpr double minQueueRoom = 6;

/// A gate's key, and an agent that has or waits for its turn there.
using GateClaim = std::pair<std::uint64_t, std::uint32_t>;

double distanceToBottleneck(const SolverAgent& agent) {
    return agent.bottleneck().from - agent.progress.along;
}

double requestRangeOf(const SolverAgent& agent) {
    // One with priority asks early, since a turn that has been granted is not taken back.
    return requestRangeInScales * (agent.priority > 0 ? 3 : 1) * agent.lengthScale() +
           (agent.isVehicle() ? squaredLength(agent.velocity) / (2 * agent.params.acceleration) : 0);
}

/// The gates of its bottleneck that the agent has not yet left behind.
std::span<const Gate> gatesLeft(const SolverAgent& agent) {
    const Bottleneck& bottleneck = agent.bottleneck();
    std::span gates(&agent.corridor().gates[bottleneck.firstGate], bottleneck.lastGate - bottleneck.firstGate + 1);
    while (gates.size() > 1 && gates[1].along + agent.lengthScale() < agent.progress.along)
        gates = gates.subspan(1);
    return gates;
}

/// Whether the agent has come up behind one that waits for the same bottleneck.
bool joinsQueue(const CrowdState& crowd, const SolverAgent& agent) {
    bool joins = false;
    crowd.neighbours.forEachNear(agent.location, 5 * agent.lengthScale(), [&](const Body& body) {
        const SolverAgent& other = crowd.agents[body.agentIndex];
        joins = joins || (body.activity == Activity::Waiting && other.turn.status == TurnStatus::Waiting &&
                          gatesLeft(other).back().key == gatesLeft(agent).back().key);
    });
    return joins;
}

/// Whether the portal of a timed bottleneck is open.
bool isOpenNow(const Context& context, std::uint32_t portal) {
    const auto& landings = context.crowd.landings;
    const auto landing = std::ranges::find(landings, portal, &Landing::portal);
    return landing == landings.end() || landing->isOpen;
}

bool isThrough(const SolverAgent& agent) {
    const Bottleneck& bottleneck = agent.bottleneck();
    if (bottleneck.timedSection != none)
        return agent.path.section > bottleneck.timedSection && !agent.portal.transit;
    return agent.progress.along > bottleneck.to + 2 * agent.lengthScale() && !agent.portal.transit;
}

/// Releases a turn that is used or lost, and requests the next one when its bottleneck is near.
void updateTurn(const Context& context, SolverAgent& agent, std::uint32_t index) {
    const double now = context.crowd.now;
    const PooledVector<Bottleneck>& bottlenecks = agent.corridor().bottlenecks;
    TurnState& turn = agent.turn;
    while (turn.bottleneck < bottlenecks.size() && isThrough(agent))
        turn = {.bottleneck = turn.bottleneck + 1, .cameBy = gatesLeft(agent).back().key};
    if (turn.bottleneck == bottlenecks.size())
        return;
    const double ahead = distanceToBottleneck(agent);
    const std::uint32_t portal = timedPortalOf(agent);
    const bool isInside = portal == none && (ahead <= 0 || agent.portal.transit);
    if (turn.status == TurnStatus::Granted) {
        if (portal != none && !isOpenNow(context, portal)) {
            turn.status = TurnStatus::Waiting;
        } else if (!isInside && now > agent.progress.flowedAt + forfeitSeconds &&
                   now > turn.grantedAt + forfeitSeconds) {
            turn.status = TurnStatus::Waiting;
            turn.askedAt = now;
        }
    } else if (isInside && (turn.status == TurnStatus::None || ahead < -2 * agent.lengthScale())) {
        turn = {.status = TurnStatus::Granted, .bottleneck = turn.bottleneck, .cameBy = turn.cameBy, .grantedAt = now};
    } else if (turn.status == TurnStatus::None && !agent.portal.transit &&
               (ahead < requestRangeOf(agent) ||
                (isDue(context.crowd, 0.2, index) && joinsQueue(context.crowd, agent)))) {
        turn.status = TurnStatus::Waiting;
        turn.askedAt = now;
        // Riders get off before others get on.
        if (portal != none && carrierAt(context.crowd, agent.location.surface))
            turn.askedAt -= 1e6;
    }
}

/// Finds an oncoming agent that goes first through one of the agent's gates. Of several, it is the one that moves best.
Blocker findOpposer(const CrowdState& crowd, const SolverAgent& agent, std::span<const GateClaim> claims) {
    constexpr int maxCompared = 8;
    Blocker found;
    int compared = 0;
    for (const Gate& gate : gatesLeft(agent))
        for (auto claim = std::ranges::lower_bound(claims, GateClaim{gate.key ^ 1U, 0});
             claim != claims.end() && claim->first == (gate.key ^ 1U) && compared < maxCompared; ++claim) {
            const SolverAgent& other = crowd.agents[claim->second];
            const bool goesFirst = other.turn.status == TurnStatus::Granted ||
                                   (other.turn.waitsFor.kind != Blocker::Kind::Portal && !other.turn.lacksRoom &&
                                    (other.priority != agent.priority && timedPortalOf(agent) == none
                                         ? other.priority > agent.priority
                                         : other.turn.askedAt + maxWaitSeconds < agent.turn.askedAt));
            if (!goesFirst || &other == &agent || !agent.avoids(crowd.neighbours.bodies[claim->second]))
                continue;
            ++compared;
            if (!found || other.progress.flowedAt > crowd.agents[found.index].progress.flowedAt)
                found = Blocker::agent(claim->second);
        }
    return found;
}

/// The key of the agent's bottleneck after the present one, and how many can queue between the two.
std::optional<std::pair<std::uint64_t, double>> nextQueueOf(const SolverAgent& agent) {
    const PathCorridor& corridor = agent.corridor();
    if (agent.turn.bottleneck + 1 == corridor.bottlenecks.size())
        return std::nullopt;
    const Bottleneck& next = corridor.bottlenecks[agent.turn.bottleneck + 1];
    return std::pair(corridor.gates[next.lastGate].key,
                     std::max(minQueueRoom, (next.from - agent.bottleneck().to) / agent.lengthScale()));
}

/// The agents that are in one bottleneck or have come through it, and have another ahead, by the keys of the two.
using OnwardQueues = PooledMap<std::pair<std::uint64_t, std::uint64_t>, PooledVector<std::uint32_t>>;

void joinOnwardQueue(const SolverAgent& agent, std::uint32_t index, OnwardQueues& queues) {
    if (const auto next = nextQueueOf(agent))
        queues[{gatesLeft(agent).back().key, next->first}].push_back(index);
}

/// A small room between two bottlenecks would fill until nobody could leave it. If it is full, this returns the agent
/// there that moves best.
Blocker findFullQueue(const CrowdState& crowd, const SolverAgent& agent, const OnwardQueues& queues) {
    const auto next = nextQueueOf(agent);
    const auto queue = next ? queues.find({gatesLeft(agent).back().key, next->first}) : queues.end();
    if (queue == queues.end() || static_cast<double>(queue->second.size()) < next->second)
        return {};
    const auto flowedAt = [&](std::uint32_t index) { return crowd.agents[index].progress.flowedAt; };
    const std::uint32_t best = std::ranges::max(queue->second, {}, flowedAt);
    // Queues round a loop may all be waiting for each other.
    return crowd.now < flowedAt(best) + forfeitSeconds ? Blocker::agent(best) : Blocker{};
}

void considerRequest(const Context& context, SolverAgent& agent, std::span<const GateClaim> claims,
                     OnwardQueues& queues) {
    CrowdState& crowd = context.crowd;
    TurnState& turn = agent.turn;
    const std::uint32_t portal = timedPortalOf(agent);
    const Blocker landing{Blocker::Kind::Portal, portal};
    turn.waitsFor = portal == none ? findFullQueue(crowd, agent, queues) : Blocker{};
    turn.lacksRoom = static_cast<bool>(turn.waitsFor);
    if (!turn.lacksRoom)
        turn.waitsFor = portal != none && !isOpenNow(context, portal) ? landing : findOpposer(crowd, agent, claims);
    if (!turn.waitsFor && portal != none && !reserveRoom(crowd, agent))
        turn.waitsFor = landing;
    double flowedAt = crowd.now;
    if (!turn.waitsFor) {
        // The time that it has waited is no fault of its own, but a turn that is lost and won again excuses nothing.
        flowedAt = turn.hasStopped ? std::min(crowd.now, agent.progress.flowedAt + forfeitSeconds) : 0;
        turn.status = TurnStatus::Granted;
        turn.grantedAt = crowd.now;
        turn.hasStopped = false;
        joinOnwardQueue(agent, context.indexOf(agent), queues);
        agent.path.nextSightCheck = 0;
    } else if (turn.waitsFor.kind == Blocker::Kind::Agent) {
        flowedAt = crowd.agents[turn.waitsFor.index].progress.flowedAt;
    } else if (isFullForGood(crowd, agent)) {
        return;
    }
    agent.progress.flowedAt = std::max(agent.progress.flowedAt, std::min(flowedAt, crowd.now));
    // It may have been pushed back while it waited.
    if (turn.hasStopped)
        agent.progress.minRemaining = infinity;
}

} // namespace

std::uint32_t timedPortalOf(const SolverAgent& agent) {
    const std::uint32_t section = agent.bottleneck().timedSection;
    const bool isToCome = section != none && section >= agent.path.section;
    return isToCome ? agent.corridor().sections[section].portal : none;
}

bool isNearBottleneck(const SolverAgent& agent) {
    return agent.turn.bottleneck < agent.corridor().bottlenecks.size() && !agent.isAtRest() &&
           !agent.surface.isWalledIn &&
           (agent.turn.status != TurnStatus::None ||
            distanceToBottleneck(agent) < std::max(requestRangeOf(agent), queueRangeInScales * agent.lengthScale()));
}

double roomBeforeStopLine(const SolverAgent& agent) {
    // Riders go right up to the door, to leave room behind them. On land the way out must stay clear.
    const bool ridesOff = agent.turn.askedAt < -1e5;
    return distanceToBottleneck(agent) - (ridesOff ? 1 : 4) * agent.lengthScale();
}

void grantTurns(const Context& context, AgentIndices indices) {
    PooledVector<SolverAgent>& agents = context.crowd.agents;
    PooledVector<std::pair<double, std::uint32_t>> askers;
    for (const std::uint32_t index : indices) {
        SolverAgent& agent = agents[index];
        if (agent.deadlock.isMember)
            continue;
        updateTurn(context, agent, index);
        if (agent.turn.status == TurnStatus::Waiting)
            askers.emplace_back(agent.turn.askedAt - 1e3 * std::clamp(agent.priority, -100.0, 100.0), index);
    }
    if (askers.empty())
        return;
    PooledVector<GateClaim> claims;
    OnwardQueues queues;
    for (const std::uint32_t index : indices) {
        const SolverAgent& agent = agents[index];
        if (agent.turn.bottleneck == agent.corridor().bottlenecks.size())
            continue;
        if (agent.turn.cameBy != 0)
            queues[{agent.turn.cameBy, gatesLeft(agent).back().key}].push_back(index);
        if (agent.turn.status == TurnStatus::Granted)
            joinOnwardQueue(agent, index, queues);
        if (agent.turn.status != TurnStatus::None)
            for (const Gate& gate : gatesLeft(agent))
                claims.emplace_back(gate.key, index);
    }
    detail::sort(claims);
    detail::sort(askers);
    for (const auto& [askedAt, index] : askers)
        considerRequest(context, agents[index], claims, queues);
}

} // namespace waywright::detail::mesh
