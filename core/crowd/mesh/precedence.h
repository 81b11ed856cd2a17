#pragma once

#include "mesh/course.h"

namespace waywright::detail::mesh {

/// One of two agents whose courses cross.
struct Approach {
    SolverAgent& agent;
    const Course& course;
    const Contact& contact;

    /// How long the agent takes to go some way, if it speeds up from now on.
    double secondsTo(double run) const;
};

/// An agent's claim to go first at a crossing. A stream keeps its right of way until someone has waited long enough,
/// since it would pass far fewer if the two ways took turns one by one.
enum class Claim { Queued, Held, Moving, Overdue };

Claim claimOf(const CrowdState& crowd, SolverAgent& agent, const Contact& contact);

bool canStopWithin(const SolverAgent& agent, double speed, double run);

/// It gives opposite answers for the two orders of a pair, so exactly one of them gives way.
bool goesFirst(const CrowdState& crowd, const Approach& one, const Approach& other);

} // namespace waywright::detail::mesh
