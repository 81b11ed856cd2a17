#pragma once

#include "manoeuvre.h"

namespace waywright::detail::grid {

/// Steps in where PIBT goes round in circles. It searches ever larger knots round a stalled agent, for ever longer, and
/// makes the agent yield while no way is known.
class Untangler {
public:
    /// Searches for the stalled agents, which come in order of priority, as far as one step's allowance goes.
    void search(Throng& throng, std::span<const AgentIndex> stalled);
    /// Fixes the next move of each agent that is in a manoeuvre.
    void direct(Throng& throng, Pibt& pibt);

    static bool isStalled(const Throng& throng, const Walker& walker);
    /// Something has changed that may let a yielding agent through.
    void renewHope() { hasHope_ = true; }

    void forgetLead(AgentIndex agent);
    void remove(AgentIndex agent);
    /// For a new lattice.
    void reset();
    /// The cells that a manoeuvre will take the agent through.
    std::vector<Index> wayOf(AgentIndex agent) const;

private:
    void searchFor(Throng& throng, AgentIndex agent);

    std::vector<Manoeuvre> manoeuvres_;
    bool hasHope_ = false;
    std::int64_t debt_ = 0; ///< Work that the allowances of later steps must pay off.
    Derived<JointSearch> search_;
};

} // namespace waywright::detail::grid
