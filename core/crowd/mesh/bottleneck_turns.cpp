#include "mesh/phases.h"

namespace waywright::detail::mesh {
namespace {

/// More agents may follow those that have the turn until one on the other side has waited this long.
constexpr double maxWaitSeconds = 8;
/// An agent loses its turn if it makes no progress toward the bottleneck for this long.
constexpr double forfeitSeconds = 6;
/// In length scales: how far ahead of a bottleneck an agent asks for its turn, alone and behind a queue.
constexpr double requestRangeInScales = 9;
constexpr double queueRangeInScales = 60;

/// A gate's key, and an agent that has or waits for its turn there.
using GateClaim = std::pair<std::uint64_t, std::uint32_t>;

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
        joins = joins || (other.turn.status == TurnStatus::Waiting &&
                          gatesLeft(other).back().key == gatesLeft(agent).back().key);
    });
    return joins;
}

/// Whether the portal of a timed bottleneck is open, or will open before the agent gets there.
bool opensInTime(const Context& context, const SolverAgent& agent, std::uint32_t portal) {
    const double left = std::max(0.0, agent.bottleneck().from - agent.progress.along);
    const Vec2 entrance = agent.corridor().points[agent.currentSection().last].at;
    const double walk =
        0.8 + std::max(left, agent.yielding.move ? distance(agent.location.at, entrance) : 0) / agent.speed;
    for (int tenth = 0; tenth <= 10 * std::min(walk, 10.0); ++tenth)
        if (context.sim.world.isOpen(portal, context.crowd.now + tenth / 10.0))
            return true;
    return false;
}

std::uint32_t timedPortalOf(const SolverAgent& agent) {
    const std::uint32_t section = agent.bottleneck().timedSection;
    const bool isToCome = section != none && section >= agent.path.section && !agent.portal.transit;
    return isToCome ? agent.corridor().sections[section].portal : none;
}

bool isThrough(const SolverAgent& agent) {
    const Bottleneck& bottleneck = agent.bottleneck();
    return agent.progress.along > bottleneck.to + (bottleneck.timedSection == none ? 2 * agent.lengthScale() : 0);
}

/// While the head of a queue moves, the agents at its back are not stalled and keep their turn. Otherwise the turn
/// would change sides again and again, with both crowds pressed against the door.
void creditMovingQueues(std::vector<SolverAgent>& agents) {
    std::vector<std::uint64_t> moving;
    for (const SolverAgent& agent : agents)
        if (agent.turn.status == TurnStatus::Granted && !agent.yielding.move && !agent.isStanding() && isThrough(agent))
            moving.push_back(gatesLeft(agent).back().key);
    if (moving.empty())
        return;
    std::ranges::sort(moving);
    for (SolverAgent& agent : agents)
        if (agent.turn.status == TurnStatus::Granted && agent.progress.blocker.agentIndex() != none &&
            std::ranges::binary_search(moving, gatesLeft(agent).back().key))
            agent.progress.stalledFor = 0;
}

/// Releases a turn that is used or lost, and requests the next one when its bottleneck is near.
void updateTurn(const Context& context, SolverAgent& agent) {
    const std::vector<Bottleneck>& bottlenecks = agent.corridor().bottlenecks;
    if (agent.isStanding() && (agent.isYieldingToAgent() || !agent.yielding.move) &&
        agent.turn.status == TurnStatus::Granted)
        agent.turn.status = TurnStatus::None;
    if (agent.isYieldingToAgent() || agent.progress.isParked || agent.surface.isWalledIn)
        return;
    while (agent.turn.bottleneck < bottlenecks.size() && agent.turn.status != TurnStatus::Waiting && isThrough(agent)) {
        ++agent.turn.bottleneck;
        agent.turn.status = TurnStatus::None;
    }
    if (agent.turn.bottleneck == bottlenecks.size())
        return;
    const double ahead = agent.bottleneck().from - agent.progress.along;
    const std::uint32_t portal = timedPortalOf(agent);
    const bool isInside = portal == none && (ahead <= 0 || agent.portal.transit);
    if (agent.turn.status == TurnStatus::Granted) {
        if (portal != none ? !opensInTime(context, agent, portal) : !isInside && agent.isStalled(forfeitSeconds)) {
            agent.turn.status = TurnStatus::Waiting;
            agent.turn.askedAt = context.crowd.now;
        }
    } else if (agent.turn.status == TurnStatus::None && isInside) {
        agent.turn.status = TurnStatus::Granted;
    } else if (agent.turn.status == TurnStatus::None && !agent.portal.transit &&
               (ahead < requestRangeInScales * agent.lengthScale() ||
                (ahead < queueRangeInScales * agent.lengthScale() && joinsQueue(context.crowd, agent)))) {
        agent.turn.status = TurnStatus::Waiting;
        agent.turn.askedAt = context.crowd.now;
        // Passengers get off before others get on.
        if (portal != none && context.sim.world.map().surfaces[agent.location.surface].moves())
            agent.turn.askedAt -= 1e6;
    }
}

/// Finds oncoming agents that go first through a gate that is too narrow for both.
std::vector<std::uint32_t> findOpposers(const CrowdState& crowd, const SolverAgent& agent,
                                        const std::vector<GateClaim>& claims) {
    // An agent that already has a place to wait needs only one reason to stay there.
    const std::size_t maxCount = agent.yielding.move ? 1 : maxSweptPaths;
    std::vector<std::uint32_t> opposers;
    for (const Gate& gate : gatesLeft(agent))
        for (auto claim = std::ranges::lower_bound(claims, GateClaim{gate.key ^ 1U, 0});
             claim != claims.end() && claim->first == (gate.key ^ 1U) && opposers.size() < maxCount; ++claim) {
            const SolverAgent& other = crowd.agents[claim->second];
            const bool goesFirst = other.turn.status == TurnStatus::Granted ||
                                   (!other.isYieldingToAgent() && other.turn.waitsFor.kind != Blocker::Kind::Portal &&
                                    other.turn.askedAt + maxWaitSeconds < agent.turn.askedAt);
            if (goesFirst && &other != &agent && gate.width < passingWidthFactor * (agent.radius() + other.radius()) &&
                std::ranges::find(opposers, claim->second) == opposers.end())
                opposers.push_back(claim->second);
        }
    return opposers;
}

} // namespace

void grantTurns(const Context& context) {
    std::vector<SolverAgent>& agents = context.crowd.agents;
    creditMovingQueues(agents);
    std::vector<std::pair<double, std::uint32_t>> askers;
    for (SolverAgent& agent : agents) {
        updateTurn(context, agent);
        if (agent.turn.status == TurnStatus::Waiting && !agent.isYieldingToAgent())
            askers.emplace_back(agent.turn.askedAt, context.indexOf(agent));
    }
    if (askers.empty())
        return;
    std::vector<GateClaim> claims;
    for (const SolverAgent& agent : agents)
        if (agent.turn.status != TurnStatus::None)
            for (const Gate& gate : gatesLeft(agent))
                claims.emplace_back(gate.key, context.indexOf(agent));
    std::ranges::sort(claims);
    std::ranges::sort(askers);

    for (const auto& [askedAt, agentIndex] : askers) {
        SolverAgent& agent = agents[agentIndex];
        const std::vector<std::uint32_t> opposers = findOpposers(context.crowd, agent, claims);
        const std::uint32_t portal = timedPortalOf(agent);
        if (portal != none && !opensInTime(context, agent, portal))
            agent.turn.waitsFor = {Blocker::Kind::Portal, portal};
        else
            agent.turn.waitsFor = opposers.empty() ? Blocker{} : Blocker{Blocker::Kind::Agent, opposers.front()};
        if (agent.turn.waitsFor.kind != Blocker::Kind::Nothing) {
            if (!agent.yielding.move)
                waitAside(context, agent, opposers);
            continue;
        }
        agent.turn.status = TurnStatus::Granted;
        if (agent.yielding.move) {
            resumePath(context, agent);
            agent.progress.stalledFor = 0;
        }
    }
}

} // namespace waywright::detail::mesh
