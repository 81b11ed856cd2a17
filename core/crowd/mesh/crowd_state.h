#pragma once

#include "mesh/junction_map.h"
#include "mesh/solver_agent.h"
#include "mesh/velocity_limits.h"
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

/// The moves that undo a deadlock. Its agents go from slot to slot, and visit each slot in a fixed order.
struct JointPlan {
    struct Visit {
        std::uint32_t slot = 0;
        std::uint32_t ticket = 0; ///< How many visits to the slot come before this one.
    };
    struct Member {
        std::uint32_t agentIndex = none;
        PooledVector<Visit> visits; ///< In reverse order. The last is the slot that it is on or heading for.
        bool leaves = false;        ///< It goes its own way from its last slot, and does not wait for the plan to end.
    };
    struct Slot {
        Location location;
        std::uint32_t served = 0; ///< How many visits have ended.
    };

    PooledVector<Slot> slots;
    PooledVector<Member> members;
    double spacing = 0;
    double advancedAt = 0;
};

/// A portal that motion opens and closes.
struct Landing {
    std::uint32_t portal = 0;
    std::array<SurfaceIndex, 2> surfaces{};
    std::array<Segment, 2> ends; ///< Each on its surface.
    bool isOpen = false;
};

/// A surface that moves, such as the deck of a ferry or the cabin of a lift.
struct Carrier {
    PooledVector<SurfaceIndex> surfaces; ///< Its own and those that stand on it, sorted.
    double area = 0;                     ///< Of the ground on them.
    double capacity = infinity;
    double period = 0;      ///< The time of one lap, or 0 if it does not loop.
    double load = 0;        ///< The share of it that is taken by those on it, and those that have been let on.
    double settledLoad = 0; ///< Of those that will not get off.
};

/// A disc of agents that are held up, with the cost penalty for crossing it.
struct Jam {
    Vec2 centre;
    double radius = 0;
    double cost = 0;
    double along = 0; ///< How far ahead of the agent it is.
};

/// A search for a way round a jam, which runs a slice in each tick. A copy of the crowd repeats the slices so far.
struct JamSearch {
    std::uint32_t agentIndex = none;
    std::shared_ptr<const PathCorridor> corridor; ///< The agent's. The search is dropped if it gets another.
    std::uint32_t section = 0;
    Jam jam;
    Location from;
    Location rejoin; ///< A place on that corridor, beyond the jam.
    double startedAt = 0;
    std::uint16_t slices = 0;
};

/// An event that is reported when the step ends.
struct PendingEvent {
    CrowdEventKind kind = CrowdEventKind::EnteredPortal;
    std::uint32_t agentIndex = none;
    std::shared_ptr<const Transit> transit; ///< Null unless it is about a portal.
};

/// The mesh solver's agents, and the state that they share.
struct CrowdState {
    PooledVector<SolverAgent> agents;
    ProximityGrid neighbours;
    PooledVector<CrowdObstacle> standingObstacles; ///< The hard obstacles that do not move, without their ids.
    PooledVector<JointPlan> jointPlans;
    JunctionMap junctions;
    PooledVector<Landing> landings;
    PooledVector<Carrier> carriers;
    std::optional<JamSearch> jamSearch;
    PooledVector<PendingEvent> events;
    bool hasStaleBodies = false;    ///< The game has moved an agent since `neighbours` was indexed.
    bool mayOverlap = false;        ///< The game or an edit has ever moved an agent regardless of the others.
    SteeringRecord watched;         ///< Set only in a copy that is being explained.
    std::int64_t searchCredit = 0;  ///< The search steps that may still be spent by the end of the next tick.
    bool hasQueuedRequests = false; ///< The last tick left path requests unserved.
    bool assignsLanes = false;      ///< Lanes are assigned in this tick.
    std::size_t nextLooker = 0;     ///< The next agent to look ahead for a jam.
    double nextJamSearch = 0;
    std::int64_t ticks = 0;
    std::int64_t ticksPerGlance = 1;
    PooledVector<double> walkerRadii; ///< Of all that have joined or will be spawned, but for vehicles.
    double maxRadius = 0;             ///< The largest radius that any agent has had.
    double now = 0;
    double tick = 0; ///< The length of a tick in seconds: a step, or an equal part of a long one.
};

/// The agents that the serial phases of a tick must attend to, so that none of them has to visit all.
struct Agenda {
    PooledVector<std::uint32_t> requesting;   ///< They wait for a path search.
    PooledVector<std::uint32_t> atBottleneck; ///< They are near a bottleneck, or have or want a turn.
    PooledVector<std::uint32_t> atNarrows;    ///< Filled only in the ticks in which lanes are assigned.
    PooledVector<std::uint32_t> atPortal;     ///< They are inside a portal, or on its threshold.
    PooledVector<std::uint32_t> riding;       ///< They are on a carrier, or heading for a landing.
    PooledVector<std::uint32_t> driving;
    PooledVector<std::uint32_t> troubled; ///< They have made no progress of late, or are being pushed far.
    PooledVector<std::uint32_t> nearSeam;
    PooledVector<std::uint32_t> changedMode;
    double queryRanges = 0; ///< The sum over all agents.

    void clear();
    void append(const Agenda& other);
};

/// One thread's working memory.
struct Scratch {
    WallQueryScratch wallQuery;
    SeamWelder welder;
    LegSplitter splitter;
    Navigator navigator;
    PathQuery query;
    Path path;
    Path trial;
    ReusedList<Leg> legs;
    std::int64_t searchSteps = 0; ///< Every search adds to this.
    PooledVector<Segment> walls;
    PooledVector<VelocityLimit> limits;
    PooledVector<const Body*> near;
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
    TerrainQuery terrainOf(const SolverAgent& agent) const {
        return {sim.world, *agent.surface.baked, agent.params.type, scratch.wallQuery.flood};
    }
    std::uint32_t indexOf(const SolverAgent& agent) const {
        assert(&agent >= crowd.agents.data() && &agent < crowd.agents.data() + crowd.agents.size());
        return static_cast<std::uint32_t>(&agent - crowd.agents.data());
    }
};

/// The working memory of a whole tick.
struct Workspace {
    PooledVector<Scratch> threads;
    PooledVector<Agenda> chunks;
    Agenda agenda;
    PooledVector<Body> movedBodies;
    Path jamPath;
    Navigator jamNavigator;
    std::optional<std::uint16_t> jamSlices; ///< How many slices of CrowdState::jamSearch that navigator has run.
    std::vector<std::string> spareIds;      ///< Memory for the ids of passages.
};

} // namespace waywright::detail::mesh
