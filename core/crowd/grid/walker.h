#pragma once

#include "guide.h"

#include <memory>

namespace waywright::detail::grid {

/// Why an agent wants its destination. Of two that want one cell, the later kind has the better claim.
enum class Claim : std::uint8_t {
    Idle,    ///< It has no goal, and was left there.
    Nearest, ///< Its goal is out of reach.
    Goal,
};

/// How soon a guide should be made again, the most urgent last.
enum class Staleness : std::uint8_t {
    Fresh,
    Delayed, ///< The agent has been held up.
    Distant, ///< Something has changed that might bear on it.
    Touched, ///< The ground under it has changed.
    Near,    ///< Something has changed near the agent.
    Lost,    ///< It is of no use.
};

/// An agent as the solver knows it. While a step is under way, `cell` is the one that it is stepping into.
struct Walker {
    Cell cell;
    Index index = Lattice::outside; ///< Of `cell`.
    Index destination = Lattice::outside;
    /// None while it rests with no goal, is walled in or is under a hard obstacle.
    std::shared_ptr<const Guide> guide;

    std::uint16_t ground = 0;
    std::uint8_t move = stay;    ///< In the step under way, or the last.
    std::uint8_t heading = stay; ///< Its last real move.
    Claim claim = Claim::Idle;
    Staleness staleness = Staleness::Fresh;
    bool isStanding = false;  ///< It counts in the density that guides go round.
    bool isListed = false;    ///< It is in the order of priority.
    bool isQueuing = false;   ///< Another holds its destination, and it has come up behind.
    bool isYielding = false;  ///< No way past the others is known, so it has stopped pushing them.
    bool isResigned = false;  ///< Its goal is out of reach, and others have taken the nearest cells.
    bool isAdvancing = false; ///< Its last move lowered its guide's cost.

    float record = unreached; ///< The lowest cost that it has reached.
    Cell recordCell;
    std::int32_t sinceRecord = 0; ///< Steps.
    std::int32_t stalled = 0;     ///< Steps away from its destination since the record, less a share of those on it.
    std::int32_t waited = 0;      ///< Steps since it last moved or was at its destination.
    std::int32_t delay = 0;       ///< Steps without headway since its guide was made.
    std::int32_t detours = 0;     ///< New guides that delays have earned it on this journey.

    std::int32_t routeDone = 0; ///< The steps of its guide's route that are no longer in the traffic.
    Index routeAt = Lattice::outside;
    std::int64_t guidedAt = 0; ///< The step.

    std::int32_t searchLevel = 0;
    std::int64_t searchAt = 0; ///< No joint search for it before this step.

    Cell goal;
    bool hasGoal = false;
    bool isGoalElsewhere = false; ///< On another surface, so `goal` is only the cell below it.
    float enteredDensity = 0;

    bool seeksGoal() const { return hasGoal && !isResigned; }
    bool isHome() const { return index == destination; }
    Cell from() const { return move == stay ? cell : beside(cell, opposite(move)); }
    std::span<const std::uint8_t> routeLeft() const {
        return guide ? std::span(guide->route).subspan(routeDone) : std::span<const std::uint8_t>();
    }
};

} // namespace waywright::detail::grid
