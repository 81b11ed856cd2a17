#include "mesh/turns.h"

#include "mesh/making_way.h"
#include "mesh/planning.h"
#include "mesh/steering.h"

namespace waywright::detail::walking {
namespace {

/// Newcomers may follow those who have the turn until someone opposite has waited this many seconds.
constexpr double patience = 8;
/// A turn is lost by one who gets no nearer to using it for this long.
constexpr double forfeitAfter = 6;
constexpr double askingStrides = 9;
constexpr double queueStrides = 60;

struct Claim {
    std::uint64_t key;
    std::uint32_t agent;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 in it for a pointer.
    auto operator<=>(const Claim&) const = default;
};

const Narrow& narrowOf(const Walker& walker) {
    return walker.itinerary->narrows[walker.narrow];
}

/// Those of its narrow that the agent has yet to leave behind.
std::span<const Gate> gatesLeft(const Walker& walker) {
    const Narrow& narrow = narrowOf(walker);
    std::span gates(&walker.itinerary->gates[narrow.firstGate], narrow.lastGate - narrow.firstGate + 1);
    while (gates.size() > 1 && gates[1].along + walker.stride() < walker.along)
        gates = gates.subspan(1);
    return gates;
}

/// Whether the agent has come up behind one who waits for the same narrow.
bool joinsQueue(const Throng& throng, const Walker& walker) {
    bool joins = false;
    throng.neighbours.forEachNear(walker.location, 5 * walker.stride(), [&](const Body& body) {
        const Walker& other = throng.walkers[body.agent];
        joins = joins || (other.turn == Turn::Waiting && gatesLeft(other).back().key == gatesLeft(walker).back().key);
    });
    return joins;
}

/// Whether the portal of a timed narrow is open, or will be by the time that the agent gets there.
bool opensInTime(const Context& context, const Walker& walker, std::uint32_t portal) {
    const double left = std::max(0.0, narrowOf(walker).from - walker.along);
    const double walk =
        0.8 + std::max(left, walker.errand
                                 ? distance(walker.location.at, walker.itinerary->points[walker.currentStage().last].at)
                                 : 0) /
                  walker.speed;
    for (int tenth = 0; tenth <= 10 * std::min(walk, 10.0); ++tenth)
        if (context.scene.world.isOpen(portal, context.throng.now + tenth / 10.0))
            return true;
    return false;
}

std::uint32_t timedPortalOf(const Walker& walker) {
    const std::uint32_t stage = narrowOf(walker).timedStage;
    return stage == none || stage < walker.stage || walker.transit ? none : walker.itinerary->stages[stage].portal;
}

bool isThrough(const Walker& walker) {
    const Narrow& narrow = narrowOf(walker);
    return walker.along > narrow.to + (narrow.timedStage == none ? 2 * walker.stride() : 0);
}

/// While a queue moves at its head, those at its back are not stuck and keep their turn. Else the turn would change
/// sides again and again, with both crowds pressed against the door.
void creditMovingQueues(std::vector<Walker>& walkers) {
    std::vector<std::uint64_t> moving;
    for (const Walker& walker : walkers)
        if (walker.turn == Turn::Granted && !walker.errand && !walker.isStanding() && isThrough(walker))
            moving.push_back(gatesLeft(walker).back().key);
    if (moving.empty())
        return;
    std::ranges::sort(moving);
    for (Walker& walker : walkers)
        if (walker.turn == Turn::Granted && walker.blocker.agent() != none &&
            std::ranges::binary_search(moving, gatesLeft(walker).back().key))
            walker.fruitlessFor = 0;
}

/// Gives up a turn that is used or lost, and asks for the next when it is near.
void updateTurn(const Context& context, Walker& walker) {
    const std::vector<Narrow>& narrows = walker.itinerary->narrows;
    if (walker.isStanding() && (walker.isMakingWay() || !walker.errand) && walker.turn == Turn::Granted)
        walker.turn = Turn::None;
    if (walker.isMakingWay() || walker.isParked || walker.isWalledIn)
        return;
    while (walker.narrow < narrows.size() && walker.turn != Turn::Waiting && isThrough(walker)) {
        ++walker.narrow;
        walker.turn = Turn::None;
    }
    if (walker.narrow == narrows.size())
        return;
    const double ahead = narrowOf(walker).from - walker.along;
    const std::uint32_t portal = timedPortalOf(walker);
    const bool isInside = portal == none && (ahead <= 0 || walker.transit);
    if (walker.turn == Turn::Granted) {
        if (portal != none ? !opensInTime(context, walker, portal) : !isInside && walker.isFruitless(forfeitAfter)) {
            walker.turn = Turn::Waiting;
            walker.askedAt = context.throng.now;
        }
    } else if (walker.turn == Turn::None && isInside) {
        walker.turn = Turn::Granted;
    } else if (walker.turn == Turn::None && !walker.transit &&
               (ahead < askingStrides * walker.stride() ||
                (ahead < queueStrides * walker.stride() && joinsQueue(context.throng, walker)))) {
        walker.turn = Turn::Waiting;
        walker.askedAt = context.throng.now;
        // Passengers get off before others get on.
        if (portal != none && context.scene.world.map().surfaces[walker.location.surface].moves())
            walker.askedAt -= 1e6;
    }
}

/// Some of those who come the other way through a gate too narrow for both, and go first.
std::vector<std::uint32_t> findOpposers(const Throng& throng, const Walker& walker, const std::vector<Claim>& claims) {
    // One who has its place to wait needs only a reason to stay there.
    const std::size_t most = walker.errand ? 1 : mostLanes;
    std::vector<std::uint32_t> opposers;
    for (const Gate& gate : gatesLeft(walker))
        for (auto claim = std::ranges::lower_bound(claims, Claim{gate.key ^ 1U, 0});
             claim != claims.end() && claim->key == (gate.key ^ 1U) && opposers.size() < most; ++claim) {
            const Walker& other = throng.walkers[claim->agent];
            const bool goesFirst =
                other.turn == Turn::Granted || (!other.isMakingWay() && other.waitsFor.kind != Blocker::Kind::Portal &&
                                                other.askedAt + patience < walker.askedAt);
            if (goesFirst && &other != &walker && gate.width < passingRoom * (walker.radius() + other.radius()) &&
                std::ranges::find(opposers, claim->agent) == opposers.end())
                opposers.push_back(claim->agent);
        }
    return opposers;
}

} // namespace

void grantTurns(const Context& context) {
    std::vector<Walker>& walkers = context.throng.walkers;
    creditMovingQueues(walkers);
    std::vector<std::pair<double, std::uint32_t>> askers;
    for (Walker& walker : walkers) {
        updateTurn(context, walker);
        if (walker.turn == Turn::Waiting && !walker.isMakingWay())
            askers.emplace_back(walker.askedAt, context.indexOf(walker));
    }
    if (askers.empty())
        return;
    std::vector<Claim> claims;
    for (const Walker& walker : walkers)
        if (walker.turn != Turn::None)
            for (const Gate& gate : gatesLeft(walker))
                claims.push_back({gate.key, context.indexOf(walker)});
    std::ranges::sort(claims);
    std::ranges::sort(askers);

    for (const auto& [askedAt, agent] : askers) {
        Walker& walker = walkers[agent];
        const std::vector<std::uint32_t> opposers = findOpposers(context.throng, walker, claims);
        const std::uint32_t portal = timedPortalOf(walker);
        if (portal != none && !opensInTime(context, walker, portal))
            walker.waitsFor = {Blocker::Kind::Portal, portal};
        else
            walker.waitsFor = opposers.empty() ? Blocker{} : Blocker{Blocker::Kind::Agent, opposers.front()};
        if (walker.waitsFor.kind != Blocker::Kind::Nothing) {
            if (!walker.errand)
                waitAside(context, walker, opposers);
            continue;
        }
        walker.turn = Turn::Granted;
        if (walker.errand) {
            resume(context, walker);
            walker.fruitlessFor = 0;
        }
    }
}

} // namespace waywright::detail::walking
