#include "pibt.h"

namespace waywright::detail::grid {
namespace {

/// Limits a chain of pushes, which keeps the recursion within a small stack.
constexpr int maxPushDepth = 1000;

/// Returns the direction with the lowest score, or -1 if no move is left.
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

void Pibt::begin(const PibtAgents& pibtAgents, std::span<const CellIndex> cells,
                 const CellArray<AgentIndex>& occupants) {
    agents_ = &pibtAgents;
    cells_ = cells;
    occupants_ = &occupants;
    if (++round_ == 0) {
        reservations_ = CellArray<Reservation>(layout_);
        round_ = 1;
    }
    moves_.assign(cells.size(), undecided);
    blockers_.assign(cells.size(), noAgent);
}

bool Pibt::force(AgentIndex agent, int direction) {
    if (conflictOf(agent, direction) != noAgent)
        return false;
    assign(agent, direction);
    return true;
}

void Pibt::reserve(CellIndex cell, AgentIndex agent) {
    if (reserverOf(cell) == noAgent)
        reservations_.edit(cell) = {round_, agent};
}

bool Pibt::decideWithin(AgentIndex agent, CellIndex first, CellIndex end) {
    // An agent that is pushed looks at cells this many rows away, and so does one that it pulls.
    const CellIndex lookout = 2 * GridLayout::step(0, 1);
    return isDecided(agent) || choose(agent, noAgent, 0, {agent, first + lookout, end - lookout});
}

void Pibt::prefetchAround(CellIndex cell, const NavGrid& navGrid) const {
    for (const int direction : {3, stay, 1}) {
        const CellIndex row = GridLayout::step(cell, direction);
        prefetch(&reservations_[row]);
        prefetch(&(*occupants_)[row]);
        prefetch(&navGrid.at(row));
    }
}

void Pibt::assign(AgentIndex agent, int direction) {
    moves_[agent] = static_cast<std::uint8_t>(direction);
    reservations_.edit(GridLayout::step(cells_[agent], direction)) = {round_, agent};
}

AgentIndex Pibt::conflictOf(AgentIndex agent, int direction) const {
    const CellIndex from = cells_[agent];
    const CellIndex to = GridLayout::step(from, direction);
    if (const AgentIndex reserver = reserverOf(to); reserver != noAgent || direction == stay)
        return reserver;
    const auto whoMoves = [&](CellIndex cell, int exit) {
        const AgentIndex other = occupantOf(cell);
        return other != noAgent && moves_[other] == exit ? other : noAgent;
    };
    const AgentIndex oncoming = whoMoves(to, opposite(direction));
    if (oncoming != noAgent || !isDiagonal(direction))
        return oncoming;
    // The move that would cross this diagonal is the next diagonal round, from the cell on its first side.
    const int across = 4 + secondSide(direction);
    return std::max(whoMoves(GridLayout::step(from, firstSide(direction)), across),
                    whoMoves(GridLayout::step(from, secondSide(direction)), opposite(across)));
}

bool Pibt::choose(AgentIndex agent, AgentIndex pusher, int depth, const Chain& chain) {
    const CellIndex from = cells_[agent];
    Scores scores = agents_->scoresOf(agent, chain.instigator);
    AgentIndex partner = swapPartner(agent, lowestOf(scores));
    blockers_[agent] = partner;
    if (partner != noAgent)
        for (float& score : scores)
            score = score == unreached ? unreached : -score;
    else if (pusher != noAgent)
        penaliseBlockingMoves(agent, pusher, scores);

    for (int direction = lowestOf(scores); direction >= 0; direction = lowestOf(scores)) {
        scores[direction] = unreached;
        AgentIndex blocker = conflictOf(agent, direction);
        const CellIndex to = GridLayout::step(from, direction);
        const AgentIndex occupant = occupantOf(to);
        const bool mustPush = direction != stay && occupant != noAgent && !isDecided(occupant);
        if (blocker == noAgent && mustPush && (depth >= maxPushDepth || to < chain.first || to >= chain.end))
            blocker = occupant;
        if (blocker == noAgent) {
            assign(agent, direction);
            if (!mustPush || choose(occupant, agent, depth + 1, chain)) {
                if (partner != noAgent && direction != stay)
                    pull(partner, from);
                return true;
            }
            blocker = occupant;
        }
        partner = noAgent;
        if (blockers_[agent] == noAgent)
            blockers_[agent] = blocker;
    }
    assign(agent, stay);
    return false;
}

void Pibt::penaliseBlockingMoves(AgentIndex agent, AgentIndex pusher, Scores& scores) const {
    constexpr float onPushersPathPenalty = 1.5F;
    constexpr float chainedPushPenalty = 0.7F;
    const CellIndex from = cells_[agent];
    const float pushersCost = agents_->costToGo(pusher, from);
    for (int direction = 0; direction < stay; ++direction) {
        if (scores[direction] == unreached)
            continue;
        const CellIndex to = GridLayout::step(from, direction);
        // A step along the pusher's own path would only lead to another push.
        if (agents_->costToGo(pusher, to) < pushersCost)
            scores[direction] += onPushersPathPenalty;
        if (occupantOf(to) != noAgent && !isDecided(occupantOf(to)))
            scores[direction] += chainedPushPenalty;
    }
}

AgentIndex Pibt::swapPartner(AgentIndex agent, int direction) const {
    if (direction < 0 || direction >= 4)
        return noAgent;
    const CellIndex here = cells_[agent];
    const CellIndex next = GridLayout::step(here, direction);
    if (!agents_->navGridOf(agent).isNarrow(next) || !agents_->maySwap(agent))
        return noAgent;
    // The way out of a wall cannot be walked back.
    if (agents_->navGridOf(agent).isInWall(here))
        return noAgent;
    AgentIndex partner = occupantOf(next);
    if (partner == noAgent || isDecided(partner) || !mustSwap(agent, partner, here, next)) {
        // A neighbour that would follow the agent in, and then need to pass it, must go first.
        partner = noAgent;
        forEachExit(agents_->exitsOf(agent, here), [&](int exit) {
            const AgentIndex other = occupantOf(GridLayout::step(here, exit));
            if (partner == noAgent && exit != direction && other != noAgent && agents_->maySwap(other) &&
                mustSwap(other, agent, here, next))
                partner = other;
        });
    }
    return partner != noAgent && hasJunction(agent, next, here) ? partner : noAgent;
}

bool Pibt::mustSwap(AgentIndex pusher, AgentIndex pushed, CellIndex behind, CellIndex ahead) const {
    const auto continuesBehind = [&] { return agents_->costToGo(pusher, ahead) < agents_->costToGo(pusher, behind); };
    while (continuesBehind()) {
        const int exitCount = followPassage(pushed, behind, ahead);
        if (exitCount >= 2)
            return false;
        if (exitCount == 0)
            break;
    }
    return agents_->costToGo(pushed, behind) < agents_->costToGo(pushed, ahead) &&
           (agents_->costToGo(pusher, behind) == 0 || continuesBehind());
}

bool Pibt::hasJunction(AgentIndex agent, CellIndex behind, CellIndex ahead) const {
    for (const CellIndex start = behind; ahead != start;)
        if (const int exitCount = followPassage(agent, behind, ahead); exitCount != 1)
            return exitCount >= 2;
    return false;
}

int Pibt::followPassage(AgentIndex agent, CellIndex& behind, CellIndex& ahead) const {
    int exitCount = 0;
    CellIndex onward = ahead;
    forEachExit(agents_->exitsOf(agent, ahead), [&](int direction) {
        const CellIndex next = GridLayout::step(ahead, direction);
        const AgentIndex occupant = occupantOf(next);
        // A dead end whose occupant is at its destination gives no room.
        const bool isFilled = occupant != noAgent && std::has_single_bit(agents_->exitsOf(agent, next)) &&
                              agents_->costToGo(occupant, next) == 0;
        if (next != behind && !isFilled) {
            ++exitCount;
            onward = next;
        }
    });
    if (exitCount == 1)
        behind = std::exchange(ahead, onward);
    return exitCount;
}

void Pibt::pull(AgentIndex agent, CellIndex cell) {
    forEachExit(agents_->exitsOf(agent, cells_[agent]), [&](int direction) {
        if (GridLayout::step(cells_[agent], direction) == cell && !isDecided(agent))
            force(agent, direction);
    });
}

} // namespace waywright::detail::grid
