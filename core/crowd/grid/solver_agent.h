#pragma once

#include "grid/goal_table.h"

#include <memory>

namespace waywright::detail::grid {

/// Why an agent wants its destination. If two want the same cell, the later enumerator wins.
enum class Claim : std::uint8_t {
    Idle,    ///< It has no goal, and was left there.
    Nearest, ///< Its goal is out of reach.
    Goal,
};

/// Whether an agent is on its way out of the crowd.
enum class Presence : std::uint8_t {
    Stays,
    WillLeave, ///< It leaves when it arrives.
    Leaves,    ///< It has arrived, and is removed at the end of the next step.
    HasLeft,   ///< That step is under way, and its cell is free for another.
};

/// The grid solver's state for one agent. During a step, `cell` is the one that it is stepping into.
struct alignas(64) SolverAgent {
    Cell cell;
    CellIndex index = GridLayout::outside; ///< The index of `cell`.
    /// The cell that it wants to stand on. With `hasSeats`, that is its own cell once it has arrived, and else none.
    CellIndex destination = GridLayout::outside;
    /// Its own flow field. Null while it follows a shared one, rests with no goal, is walled in or is under an
    /// obstacle.
    std::shared_ptr<const FlowField> flowField;

    AgentIndex listIndex = 0; ///< Its index in `SimState::agents`.
    GoalIndex goalIndex = noGoal;
    std::uint16_t navGridIndex = 0;
    std::uint8_t move = stay;    ///< Its direction in the current or last step.
    std::uint8_t heading = stay; ///< Its last move other than `stay`.
    std::uint8_t searchLevel = 0;
    std::uint8_t detours = 0; ///< Flow fields that were rebuilt for delays on this journey.
    Claim claim = Claim::Idle;
    Staleness staleness = Staleness::Fresh;
    bool followsSharedField = false;
    bool hasSeats = false;     ///< It may arrive on any of several cells.
    bool seeksVacancy = false; ///< In this step, it follows its gathering's field.
    Presence presence = Presence::Stays;
    bool isStanding = false; ///< It counts in the density that flow fields avoid.
    bool isInPriorityOrder = false;
    bool isQueuing = false;      ///< Its goal is out of reach, and it waits behind those at the nearest cell.
    bool isYielding = false;     ///< Its deadlock has no known solution, so it has stopped pushing.
    bool hasGivenUp = false;     ///< Its goal is out of reach, and others have taken the nearest cells.
    bool isAdvancing = false;    ///< Its last move lowered its cost to go.
    bool mayChangeMode = false;  ///< The step under way takes it to another terrain.
    bool hasChangedMode = false; ///< The game has yet to be told of that.

    float bestCost = unreached; ///< The lowest cost to go that it has reached.
    Cell bestCell;
    std::int32_t stepsSinceBest = 0;
    std::int32_t stalledSteps = 0; ///< Steps since a new best cost. It decays at the destination.
    std::int32_t waitedSteps = 0;  ///< Steps since it last moved or was at its destination.
    std::int32_t delaySteps = 0;   ///< Steps without progress since its flow field was built.

    std::int32_t routeDone = 0; ///< The steps of its route that are no longer in the traffic.
    CellIndex routeAt = GridLayout::outside;
    std::uint32_t flowFieldStep = 0; ///< The step in which its flow field was built. It only breaks ties.

    AgentIndex blocker = noAgent;    ///< The one that kept it from its best move in the last step.
    std::int64_t nextSearchStep = 0; ///< No joint search runs for it before this step.

    double moveCost = 0;
    float priority = 0;
    float enteredDensity = 0; ///< With `moveCost`, what its current or last move adds to its effort.

    bool hasGoal() const { return goalIndex != noGoal; }
    bool hasField() const { return flowField || followsSharedField; }
    bool hasArrived() const { return claim == Claim::Goal && isAtDestination(); }
    bool seeksGoal() const { return hasGoal() && !hasGivenUp; }
    bool isAtDestination() const { return index == destination; }
    Cell from() const { return move == stay ? cell : neighbour(cell, opposite(move)); }
    std::span<const std::uint8_t> routeLeft() const {
        return flowField ? std::span(flowField->route).subspan(routeDone) : std::span<const std::uint8_t>();
    }
};

} // namespace waywright::detail::grid
