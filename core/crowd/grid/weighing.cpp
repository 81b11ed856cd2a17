#include "weighing.h"

#include <waywright/base/random.h>

namespace waywright::detail::grid {
namespace {

/// Added to the score of a move that makes no headway. No score without it is as high.
constexpr float setback = 1024;

/// What a turn costs, in steps. It only keeps agents from weaving between equal ways.
constexpr float turning = 0.05F;
/// What it costs to make another give way, in steps. To follow one that is going the same way is free.
constexpr float pushingParked = 2;
constexpr float pushingWalker = 0.5F;
/// The most that the seed adds to a move, to break ties.
constexpr float mostChance = 0.02F;

float stepCostOf(const Lattice& lattice, const Ground& ground, Index from, int direction) {
    const float cost = lengthOf(direction) * (ground.cost(from) + ground.cost(lattice.step(from, direction))) / 2;
    return (ground.climbs(from) >> direction & 1U) != 0 ? ground.withClimb(cost) : cost;
}

/// Who stands on the agent's destination with as good a claim, if anyone.
AgentIndex holderOf(const Throng& throng, std::span<const AgentIndex> occupants, const Walker& walker) {
    if (walker.isHome() || walker.destination == Lattice::outside || occupants[walker.destination] == nobody)
        return nobody;
    const Walker& other = throng.walkers[occupants[walker.destination]];
    return other.isHome() && other.claim >= walker.claim ? occupants[walker.destination] : nobody;
}

std::array<float, 9> costsAround(const Throng& throng, const Walker& walker) {
    if (walker.guide)
        return walker.guide->around(walker.cell);
    std::array<float, 9> costs{};
    for (int direction = 0; direction <= stay; ++direction)
        costs[direction] = throng.costOnFrom(walker, beside(walker.cell, direction));
    return costs;
}

template <class Note>
Weighing weighAndNote(const Throng& throng, AgentIndex agent, bool isPushed, Note note) {
    const Walker& walker = throng.walkers[agent];
    const Ground& ground = throng.groundOf(walker);
    const Throng::Presence& presence = throng.presence();
    const std::array<float, 9> onward = costsAround(throng, walker);
    const Traffic::Drag drag = throng.traffic().dragAt(walker.index, ground, throng.trafficWeight());
    const float cost = ground.cost(walker.index);
    const float perCost = 1 / cost;
    const float here = onward[stay] == unreached ? 0 : onward[stay];
    const std::uint64_t chance = Random(throng.seed + (static_cast<std::uint64_t>(throng.step) << 32U) + agent).next();

    Weighing weighing{.onward = onward};
    weighing.scores.fill(unreached);
    weighing.scores[stay] = setback;
    Exits crowded = 0; // Moves that make headway into another's cell.
    forEachExit(ground.exits(walker.index), [&](int direction) {
        const Index next = throng.lattice.step(walker.index, direction);
        const bool isHeadway = onward[direction] < here;
        MoveCosts move;
        move.distance = stepCostOf(throng.lattice, ground, walker.index, direction);
        move.density = throng.densityWeight *
                       (presence.density.at(beside(walker.cell, direction)) - presence.density.ownShare(direction));
        move.traffic = move.distance * drag.on(direction);
        move.onward = onward[direction];
        move.manners = direction == walker.heading ? 0 : turning * cost;
        if (const AgentIndex occupant = presence.occupants[next]; occupant != nobody && isHeadway) {
            crowded |= 1U << direction;
            const Walker& other = throng.walkers[occupant];
            move.manners += cost * (other.isHome() ? pushingParked : other.move == direction ? 0 : pushingWalker);
        }
        note(direction, move);
        const float regret =
            (move.onward - here + move.distance + move.density + move.traffic + move.manners) * perCost;
        const float tieBreak = static_cast<float>(chance >> (8 * direction) & 0xffU) * mostChance / 256;
        // Great regrets are squeezed, so that they keep their order and stay under the setback.
        const float size = std::min(std::abs(regret), 1e9F);
        const float squeezed = std::copysign(size * (setback / 4) / (size + setback / 4), regret);
        weighing.scores[direction] = tieBreak + (isHeadway ? squeezed : setback + 1 + std::max(squeezed, 0.0F));
        weighing.hasHeadway = weighing.hasHeadway || isHeadway;
    });
    if (crowded == 0 || isPushed)
        return weighing;

    const auto occupantAt = [&](int direction) {
        return presence.occupants[throng.lattice.step(walker.index, direction)];
    };
    if (const AgentIndex holder = holderOf(throng, presence.occupants, walker); holder != nobody)
        forEachExit(crowded, [&](int direction) {
            const Walker& other = throng.walkers[occupantAt(direction)];
            if (other.destination == walker.destination && (other.isHome() || other.isQueuing)) {
                weighing.isQueuing = true;
                weighing.deferredTo = holder;
            }
        });
    if (weighing.isQueuing || walker.isYielding)
        forEachExit(crowded, [&](int direction) {
            weighing.scores[direction] = unreached;
            if (weighing.deferredTo == nobody)
                weighing.deferredTo = occupantAt(direction);
        });
    return weighing;
}

} // namespace

Weighing weigh(const Throng& throng, AgentIndex agent, bool isPushed) {
    return weighAndNote(throng, agent, isPushed, [](int, const MoveCosts&) {});
}

Weighing weighAloud(const Throng& throng, AgentIndex agent, std::array<MoveCosts, 9>& parts) {
    return weighAndNote(throng, agent, false,
                        [&](int direction, const MoveCosts& move) { parts.at(direction) = move; });
}

void prefetchFor(const Throng& throng, std::span<const Walker> walkers) {
    const Throng::Presence& presence = throng.presence();
    const Traffic& traffic = throng.traffic();
    for (const Walker& walker : walkers)
        if (walker.guide) {
            __builtin_prefetch(walker.guide.get());
            __builtin_prefetch(&traffic.flowAt(walker.index));
        }
    for (const Walker& walker : walkers)
        if (walker.guide && !walker.isHome())
            for (const int down : {-1, 0, 1}) {
                const Cell cell{walker.cell.x, walker.cell.y + down};
                const Index index = throng.lattice.indexOrOutside(cell);
                __builtin_prefetch(&walker.guide->at(cell));
                __builtin_prefetch(&presence.occupants[index]);
                __builtin_prefetch(presence.density.addressOf(cell));
                __builtin_prefetch(throng.groundOf(walker).addressOf(index));
            }
}

std::vector<Cell> wayOn(const Throng& throng, const Walker& walker, Cell from) {
    const Ground& ground = throng.groundOf(walker);
    std::vector<Cell> way;
    for (int heading = walker.heading;;) {
        const Index index = throng.lattice.indexOrOutside(from);
        const float here = throng.costOnFrom(walker, from);
        float lowest = unreached;
        int best = stay;
        forEachExit(ground.exits(index), [&](int direction) {
            const float onward = throng.costOnFrom(walker, beside(from, direction));
            const float cost = onward + stepCostOf(throng.lattice, ground, index, direction) +
                               (direction == heading ? 0 : turning * ground.cost(index));
            if (onward < here && cost < lowest) {
                lowest = cost;
                best = direction;
            }
        });
        if (best == stay)
            return way;
        heading = best;
        way.push_back(from = beside(from, best));
    }
}

} // namespace waywright::detail::grid
