#pragma once

#include "guidance.h"
#include "untangler.h"
#include "weighing.h"

namespace waywright::detail::grid {

/// Takes the whole throng through a step: renews guides, weighs moves, settles conflicts, and keeps the score of
/// each agent's headway.
class Stepper {
public:
    Guidance guidance;
    Untangler untangler;

    /// Leaves each walker in the cell that it is stepping into. Returns who got a new guide.
    std::vector<AgentIndex> step(Throng& throng, ThreadPool& pool);
    /// The first half of a step, in which every walker gets its move but none makes it.
    std::vector<AgentIndex> chooseMoves(Throng& throng, ThreadPool& pool);
    int moveOf(const Throng& throng, AgentIndex agent) const { return scratchFor(throng).pibt.moveOf(agent); }
    /// Of the step just taken.
    AgentIndex blockerOf(const Throng& throng, AgentIndex agent) const;

    /// Gives the agents the lowest priority, the longest journey first.
    void enlist(Throng& throng, std::span<const AgentIndex> agents);
    void remove(AgentIndex agent);
    /// For a new lattice.
    void reset();

private:
    struct Scratch {
        Pibt pibt;
        std::vector<Index> cells;
        std::vector<Weighing> weighings;
    };

    Scratch& scratchFor(const Throng& throng) const;
    /// Returns those whose guides lead nowhere from where they are.
    std::vector<AgentIndex> weighAll(Throng& throng, ThreadPool& pool) const;
    void untangle(Throng& throng);
    void decide(Throng& throng);
    void carryOut(Throng& throng, ThreadPool& pool) const;
    void reorder(Throng& throng);

    /// Those away from their destinations, the longest away first. Whoever leads gets its way until it arrives.
    std::vector<AgentIndex> order_;
    Derived<Scratch> scratch_;
};

/// The agents in a piece of a shared loop. Fewer would not repay waking a thread.
inline constexpr std::size_t agentsInPiece = 1024;

} // namespace waywright::detail::grid
