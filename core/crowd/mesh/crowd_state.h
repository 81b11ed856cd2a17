#pragma once

#include "mesh/orca.h"
#include "mesh/solver_agent.h"
#include "solver.h"

#include <waywright/nav/leg_splitter.h>
#include <waywright/nav/navigator.h>
#include <waywright/nav/seam_welder.h>

namespace waywright::detail::mesh {

/// The steering of the watched agent in its last tick, kept for Crowd::explainNextStep().
struct SteeringRecord {
    std::uint32_t agentIndex = none;
    bool hasSteered = false;
    Vec2 preferred; ///< The velocity that it wanted, after steering round what was in its way.
    Vec2 velocity;  ///< The nearest velocity to that which walls and neighbours allowed.
    Blocker blocker;
};

/// The mesh solver's agents, and the state that they share.
struct CrowdState {
    std::vector<SolverAgent> agents;
    ProximityGrid neighbours;
    std::vector<CrowdObstacle> standingObstacles; ///< The hard obstacles that do not move.
    SteeringRecord watched;                       ///< Set only in a copy that is being explained.
    double nextJamSearch = 0;
    double maxRadius = 0; ///< The largest radius that any agent has had.
    double now = 0;
    double tick = 0; ///< The length of a tick in seconds: a step, or an equal part of a long one.
};

/// A standing agent or an obstacle that steering goes round.
struct StaticDisc {
    Vec2 offset;
    double reach = 0;
    Blocker who;
    Vec2 course; ///< The unit vector along which an obstacle travels, or zero.
};

/// One thread's working memory.
struct Scratch {
    WallQueryScratch wallQuery;
    SeamWelder welder;
    LegSplitter splitter;
    Navigator navigator;
    PathQuery query;
    Path path;
    std::vector<Segment> walls;
    std::vector<OrcaHalfPlane> planes;
    std::vector<const Body*> near;
    std::vector<StaticDisc> discs;
};

/// The arguments that every phase of a tick needs. Each thread has its own.
struct Context {
    const SimState& sim;
    CrowdState& crowd;
    Scratch& scratch;

    WallQuery wallQueryOf(const SolverAgent& agent) const {
        return {*agent.surface.baked, agent.seam.weldedWorld.get(), agent.location.surface, agent.radius(),
                scratch.wallQuery};
    }
    std::uint32_t indexOf(const SolverAgent& agent) const {
        assert(&agent >= crowd.agents.data() && &agent < crowd.agents.data() + crowd.agents.size());
        return static_cast<std::uint32_t>(&agent - crowd.agents.data());
    }
};

} // namespace waywright::detail::mesh
