#include "pibt.h"

namespace waywright::detail::grid {
namespace {

/// The longest chain of pushes, which keeps the recursion within a small stack.
constexpr int longestPush = 1000;

/// -1 when no move is left.
int lowestOf(const Scores& scores) {
    int best = -1;
    float lowest = unreached;
    for (int direction = 0; direction <= stay; ++direction) {
        best = scores[direction] < lowest ? direction : best;
        lowest = std::min(lowest, scores[direction]);
    }
    return best;
}

} // namespace

void Pibt::begin(const Movers& movers, std::span<const Index> cells, std::span<const AgentIndex> occupants) {
    movers_ = &movers;
    cells_ = cells;
    occupants_ = occupants;
    for (const Index cell : taken_)
        takers_[cell] = nobody;
    taken_.clear();
    moves_.assign(cells.size(), undecided);
    blockers_.assign(cells.size(), nobody);
}

bool Pibt::force(AgentIndex agent, int direction) {
    if (clashOf(agent, direction) != nobody)
        return false;
    take(agent, direction);
    return true;
}

void Pibt::reserve(Index cell, AgentIndex agent) {
    if (takers_[cell] == nobody) {
        takers_[cell] = agent;
        taken_.push_back(cell);
    }
}

bool Pibt::decide(AgentIndex agent) {
    return isDecided(agent) || choose(agent, nobody, 0);
}

void Pibt::take(AgentIndex agent, int direction) {
    moves_[agent] = static_cast<std::uint8_t>(direction);
    taken_.push_back(lattice_.step(cells_[agent], direction));
    takers_[taken_.back()] = agent;
}

AgentIndex Pibt::clashOf(AgentIndex agent, int direction) const {
    const Index from = cells_[agent];
    const Index to = lattice_.step(from, direction);
    if (takers_[to] != nobody || direction == stay)
        return takers_[to];
    const auto whoMoves = [&](Index cell, int way) {
        const AgentIndex other = occupants_[cell];
        return other != nobody && moves_[other] == way ? other : nobody;
    };
    const AgentIndex oncoming = whoMoves(to, opposite(direction));
    if (oncoming != nobody || !isDiagonal(direction))
        return oncoming;
    // From one side of a diagonal, the way to the other side is the next diagonal round.
    const int across = 4 + secondSide(direction);
    return std::max(whoMoves(lattice_.step(from, firstSide(direction)), across),
                    whoMoves(lattice_.step(from, secondSide(direction)), opposite(across)));
}

bool Pibt::choose(AgentIndex agent, AgentIndex pusher, int depth) {
    const Index from = cells_[agent];
    Scores scores = movers_->scoresOf(agent, pusher != nobody);
    AgentIndex partner = swapPartner(agent, lowestOf(scores));
    blockers_[agent] = partner;
    if (partner != nobody)
        for (float& score : scores)
            score = score == unreached ? unreached : -score;
    else if (pusher != nobody)
        makeWay(agent, pusher, scores);

    for (int direction = lowestOf(scores); direction >= 0; direction = lowestOf(scores)) {
        scores[direction] = unreached;
        AgentIndex blocker = clashOf(agent, direction);
        const AgentIndex occupant = occupants_[lattice_.step(from, direction)];
        const bool mustPush = direction != stay && occupant != nobody && !isDecided(occupant);
        if (blocker == nobody && mustPush && depth >= longestPush)
            blocker = occupant;
        if (blocker == nobody) {
            take(agent, direction);
            if (!mustPush || choose(occupant, agent, depth + 1)) {
                if (partner != nobody && direction != stay)
                    draw(partner, from);
                return true;
            }
            blocker = occupant;
        }
        partner = nobody;
        if (blockers_[agent] == nobody)
            blockers_[agent] = blocker;
    }
    take(agent, stay);
    return false;
}

void Pibt::makeWay(AgentIndex agent, AgentIndex pusher, Scores& scores) const {
    constexpr float hindering = 1.5F;
    constexpr float pushingOn = 0.7F;
    const Index from = cells_[agent];
    const float pushersCost = movers_->costOn(pusher, from);
    for (int direction = 0; direction < stay; ++direction) {
        if (scores[direction] == unreached)
            continue;
        const Index to = lattice_.step(from, direction);
        // A step along the pusher's own way would only lead to another push.
        if (movers_->costOn(pusher, to) < pushersCost)
            scores[direction] += hindering;
        if (occupants_[to] != nobody && !isDecided(occupants_[to]))
            scores[direction] += pushingOn;
    }
}

AgentIndex Pibt::swapPartner(AgentIndex agent, int direction) const {
    if (direction < 0 || direction >= 4)
        return nobody;
    const Index here = cells_[agent];
    const Index next = lattice_.step(here, direction);
    if (!movers_->groundOf(agent).isNarrow(next) || !movers_->maySwap(agent))
        return nobody;
    AgentIndex partner = occupants_[next];
    if (partner == nobody || isDecided(partner) || !mustSwap(agent, partner, here, next)) {
        // One that would follow it in, and then need to pass, must go first.
        partner = nobody;
        forEachExit(movers_->exitsOf(agent, here), [&](int way) {
            const AgentIndex other = occupants_[lattice_.step(here, way)];
            if (partner == nobody && way != direction && other != nobody && movers_->maySwap(other) &&
                mustSwap(other, agent, here, next))
                partner = other;
        });
    }
    return partner != nobody && hasJunction(agent, next, here) ? partner : nobody;
}

bool Pibt::mustSwap(AgentIndex pusher, AgentIndex pushed, Index behind, Index ahead) const {
    const auto goesOn = [&] { return movers_->costOn(pusher, ahead) < movers_->costOn(pusher, behind); };
    while (goesOn()) {
        const int ways = followPassage(pushed, behind, ahead);
        if (ways >= 2)
            return false;
        if (ways == 0)
            break;
    }
    return movers_->costOn(pushed, behind) < movers_->costOn(pushed, ahead) &&
           (movers_->costOn(pusher, behind) == 0 || goesOn());
}

bool Pibt::hasJunction(AgentIndex agent, Index behind, Index ahead) const {
    for (const Index start = behind; ahead != start;)
        if (const int ways = followPassage(agent, behind, ahead); ways != 1)
            return ways >= 2;
    return false;
}

int Pibt::followPassage(AgentIndex agent, Index& behind, Index& ahead) const {
    int ways = 0;
    Index onward = ahead;
    forEachExit(movers_->exitsOf(agent, ahead), [&](int direction) {
        const Index next = lattice_.step(ahead, direction);
        const AgentIndex occupant = occupants_[next];
        // A dead end with its owner in it gives no room.
        const bool isFilled = occupant != nobody && std::has_single_bit(movers_->exitsOf(agent, next)) &&
                              movers_->costOn(occupant, next) == 0;
        if (next != behind && !isFilled) {
            ++ways;
            onward = next;
        }
    });
    if (ways == 1)
        behind = std::exchange(ahead, onward);
    return ways;
}

void Pibt::draw(AgentIndex agent, Index cell) {
    forEachExit(movers_->exitsOf(agent, cells_[agent]), [&](int direction) {
        if (lattice_.step(cells_[agent], direction) == cell && !isDecided(agent))
            force(agent, direction);
    });
}

} // namespace waywright::detail::grid
