#pragma once

#include "mesh/path_corridor.h"
#include "mesh/proximity_grid.h"

#include <waywright/crowd/crowd_agent.h>
#include <waywright/navmesh/seams.h>

#include <memory>

namespace waywright::detail::mesh {

/// An optional value on the heap, for something large that is seldom set. A copy is deep.
template <class T>
class HeapOptional {
public:
    HeapOptional() = default;
    HeapOptional(const HeapOptional& other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
    HeapOptional(HeapOptional&&) noexcept = default;
    HeapOptional& operator=(HeapOptional other) noexcept {
        value_.swap(other.value_);
        return *this;
    }
    HeapOptional& operator=(T value) {
        value_ = std::make_unique<T>(std::move(value));
        return *this;
    }
    ~HeapOptional() = default;

    explicit operator bool() const { return value_ != nullptr; }
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return value_.get(); }
    const T* operator->() const { return value_.get(); }
    void reset() { value_.reset(); }

private:
    std::unique_ptr<T> value_;
};

/// Two agents never come nearer than this multiple of the sum of their radii.
inline constexpr double minSpacingFactor = 0.9;
/// They try to keep this multiple.
inline constexpr double comfortSpacingFactor = 1.12;
/// An agent that is blocked for this long counts as waiting, and asks others to yield.
inline constexpr double blockedAfterSeconds = 0.3;

/// What stands in an agent's way, as an index into the list of its kind.
struct Blocker {
    enum class Kind : std::uint8_t { Nothing, Agent, Obstacle, Portal };

    Kind kind = Kind::Nothing;
    std::uint32_t index = none;

    std::uint32_t agentIndex() const { return kind == Kind::Agent ? index : none; }
};

/// What the agent stands on. placement.cpp writes the caches, and world_edits.cpp sets `isWalledIn`.
struct SurfaceState {
    const BakedSurface* baked = nullptr;
    const std::string* mode = nullptr; ///< The movement mode, which the map owns.
    AreaType areaType = blocked;
    bool isWalledIn = false; ///< An edit has left it inside a wall.
};

/// The seams near the agent. seams.cpp writes this. A new surface resets it, and a new corridor sets `weldedWorld`.
struct SeamState {
    std::shared_ptr<const WeldedWorld> weldedWorld; ///< The seams that it may walk over.
    const Seams* all = nullptr;
    double clearance = 0; ///< A lower bound on the distance to any seam of its surface.
};

/// Where the agent is going. MeshSolver sets the goal, and path_following.cpp writes the rest. Portals and seams
/// change the section, and yielding clears the detour.
struct PathState {
    Location goal; ///< With no goal, this is where it stopped.
    std::shared_ptr<const PathCorridor> corridor;
    std::uint32_t section = 0;
    std::uint32_t corner = 0; ///< The corner that it is heading for.
    std::vector<Vec2> detour; ///< The points to visit before SolverAgent::destination(), in reverse order.
    double nextSightCheck = 0;
    double plannedAt = 0;
    bool hasGoal = false;
};

/// What steering keeps from tick to tick. steer() and its parts write this. A change of walls resets `wallClearance`.
struct SteeringState {
    Vec2 desiredDirection;    ///< The unit vector toward its target, or zero.
    double wallClearance = 0; ///< A lower bound on the distance to any wall.
    double veer = 0;          ///< How far it bears right to get out of a dense crowd, from 0 to 1.
    double passingSide = 1;   ///< The side on which it last went round something: 1 for the right, -1 for the left.
    bool isHindered = false;  ///< Others changed its last move.
};

/// Arrival and stuck detection. steering.cpp writes this, as portals.cpp does at a portal. Every phase that gives the
/// agent a new target resets it, and yielding.cpp parks an agent whose goal is taken.
struct ProgressState {
    double along = 0; ///< The distance along its corridor.
    Blocker blocker;
    double blockedFor = 0;
    double minRemaining = infinity; ///< The shortest distance that it has had left to walk.
    double stalledFor = 0;          ///< The time since that last fell.
    bool isParked = false;          ///< It has stopped at the end of its corridor, or as near as it can get.
};

enum class TurnStatus : std::uint8_t { None, Waiting, Granted };

/// The agent's turn at its next bottleneck. bottleneck_turns.cpp writes this, and a new corridor resets it.
struct TurnState {
    TurnStatus status = TurnStatus::None;
    std::uint32_t bottleneck = 0; ///< An index into the corridor's bottlenecks.
    double askedAt = 0;
    Blocker waitsFor;
};

/// A move off the corridor, to stand out of the way.
struct YieldMove {
    Vec2 place;
    Vec2 origin;                   ///< Where the agent was in the way.
    std::uint32_t forAgent = none; ///< The agent to let by, or `none` if it only waits for its turn.
    bool isForYieldMove = false;   ///< That agent is itself moving aside.
    double priority = 0;
    double startTime = 0;
    bool hasArrived = false;
};

/// yielding.cpp starts moves, steering.cpp marks their arrival, and resumePath() or a replan ends them.
struct YieldState {
    HeapOptional<YieldMove> move;
    double priority = 0;               ///< The lower yields to the higher. A new goal or a long stall sets it.
    std::uint32_t crowdedOutBy = none; ///< It is parked short of its goal, which this agent has taken or waits for.
};

/// The traversal of the portal at the end of a section.
struct Transit {
    std::string portal;
    bool isWalked = false; ///< False for a teleport.
    Location exit;
    double duration = 0;
    double elapsed = 0;
    double cost = 0;
};

/// portals.cpp writes this. A new target or a dodge clears `isWaiting`.
struct PortalState {
    HeapOptional<Transit> transit; ///< Set while the agent is inside a portal.
    std::int64_t lastStep = -1;    ///< The step in which it last entered or left one.
    bool isWaiting = false;        ///< It is at an entrance, and cannot go in yet.
};

/// The cost penalties on the agent's path queries. congestion.cpp writes this, and changes to the run reset it.
struct CongestionState {
    std::vector<Toll> blockedPassages; ///< The passages that it has found shut by obstacles.
    std::vector<Toll> tolls;           ///< Those passages, and the jams that it has chosen to go round.
    double nextReview = 0;
    double acceptedToll = 0; ///< The cost of the jams ahead that it has chosen to go through.
};

/// What is reported for the current step. MeshSolver sets the start pose, and every phase adds to the effort.
struct StepState {
    Location startLocation;
    Vec2 startHeading{1, 0};
    Cell cell; ///< The last cell whose density was counted.
    Effort effort;
};

/// The mesh solver's state for one agent, grouped by the phase that owns it. Times are simulated seconds.
struct SolverAgent {
    AgentParams params;
    double speed = 0;
    Location location; ///< Steering moves the agent, and seams and portals take it to other surfaces.
    Vec2 velocity;
    Vec2 heading{1, 0};
    SurfaceState surface;
    SeamState seam;
    PathState path;
    SteeringState steering;
    ProgressState progress;
    TurnState turn;
    YieldState yielding;
    PortalState portal;
    CongestionState congestion;
    StepState step;

    double radius() const { return params.radius; }
    /// The unit of steering distances: the radius, unless the agent is very small for its speed.
    double lengthScale() const { return std::max(params.radius, 0.15 * speed); }
    const PathCorridor& corridor() const { return *path.corridor; }
    const Section& currentSection() const { return corridor().sections[path.section]; }
    const Bottleneck& bottleneck() const { return corridor().bottlenecks[turn.bottleneck]; }
    bool isStanding() const {
        return surface.isWalledIn || (yielding.move ? yielding.move->hasArrived : progress.isParked);
    }
    bool isBlocked() const { return progress.blockedFor > blockedAfterSeconds; }
    bool isYieldingToAgent() const { return yielding.move && yielding.move->forAgent != none; }
    /// Whether it has made no progress for this long, or five times as long if it has its turn behind another agent.
    bool isStalled(double seconds) const {
        const bool isQueuing = turn.status == TurnStatus::Granted && progress.blocker.agentIndex() != none;
        return progress.stalledFor > seconds * (isQueuing ? 5 : 1);
    }
    double priority() const { return yielding.move ? yielding.move->priority : yielding.priority; }

    /// Where a new path starts: where the agent is, or will come out of its portal.
    Location planningOrigin() const { return portal.transit ? portal.transit->exit : location; }
    /// The yield place or corner that the detour leads to.
    Vec2 destination() const { return yielding.move ? yielding.move->place : corridor().points[path.corner].at; }
    /// The point that it steers for now.
    Vec2 target() const { return path.detour.empty() ? destination() : path.detour.back(); }
    void resetProgress() {
        progress.minRemaining = infinity;
        progress.blockedFor = 0;
    }
};

} // namespace waywright::detail::mesh
