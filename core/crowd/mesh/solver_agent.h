#pragma once

#include "mesh/path_corridor.h"
#include "mesh/proximity_grid.h"

#include <waywright/crowd/crowd_agent.h>
#include <waywright/navmesh/seams.h>

#include <memory>

namespace waywright::detail::mesh {

/// Two agents never come nearer than this multiple of the sum of their radii.
inline constexpr double minSpacingFactor = 0.9;
/// They may start at this multiple. Any that are nearer than that step apart.
inline constexpr double minStartSpacingFactor = 0.8;
/// They try to keep this multiple.
inline constexpr double comfortSpacingFactor = 1.12;
/// Terrain that costs this many times as much as the agent's route counts as a wall to it.
inline constexpr double forbiddingCostRatio = 20;
/// An agent that is blocked for this long counts as waiting, and presses others to give way.
inline constexpr double blockedAfterSeconds = 0.3;

/// What stands in an agent's way, as an index into the list of its kind.
struct Blocker {
    enum class Kind : std::uint8_t { Nothing, Agent, Obstacle, Portal };

    Kind kind = Kind::Nothing;
    std::uint32_t index = none;

    explicit operator bool() const { return kind != Kind::Nothing; }
    static Blocker agent(std::uint32_t agentIndex) { return {Kind::Agent, agentIndex}; }
    std::uint32_t agentIndex() const { return kind == Kind::Agent ? index : none; }
};

/// What the agent stands on. placement.cpp writes the caches, and world_edits.cpp sets `isWalledIn`.
struct SurfaceState {
    const BakedSurface* baked = nullptr;
    const std::string* mode = nullptr; ///< The movement mode, which the map owns.
    double cost = 1;                   ///< The terrain's cost per unit of length.
    double speedFactor = 1;
    double cellSize = 1;
    TriangleId triangle = none;        ///< Where it was last found in the wall mesh that it walks on.
    TriangleId terrainTriangle = none; ///< Where it was last found in its surface's terrain mesh.
    AreaType areaType = blocked;
    bool isWalledIn = false; ///< An edit has left it inside a wall.
    bool stepsOut = false;   ///< It is on its way out of that, to ControlState::exit.

    bool isUneven() const { return baked->terrainMesh != nullptr; }
};

/// The seams near the agent. seams.cpp writes this. A new surface resets it, and a new corridor sets `weldedWorld`.
struct SeamState {
    std::shared_ptr<const WeldedWorld> weldedWorld; ///< The seams that it may walk over.
    double clearance = 0;                           ///< A lower bound on the distance to any seam of its surface.
};

/// Where the agent is going. MeshSolver writes this between ticks, so other agents may read it during one.
struct Goal {
    Location place;                      ///< With no goal, this is where it stopped.
    std::shared_ptr<const Polygon> area; ///< Null for a point. It is on the surface of `place`.
    double arrivalDistance = 0;
    bool isSet = false;
    bool leaves = false; ///< The agent leaves the crowd there.
};

/// Why an agent waits for a path search, the most urgent last.
enum class PathRequest : std::uint8_t {
    None,
    Review,  ///< Another route may have become better. It is taken only if it uses other portals.
    Replace, ///< The corridor is out of date, but good enough to walk on for now.
    Needed,  ///< The agent has nothing to walk on.
};

/// The agent's corridor and its place on it. path_following.cpp writes this, and portals and seams move it on.
struct PathState {
    std::shared_ptr<const PathCorridor> corridor;
    Transform fromSection; ///< Converts the section's coordinates to those of the agent's surface.
    std::uint32_t section = 0;
    std::uint32_t corner = 0;  ///< The corner that it is heading for.
    Vec2 cornerAt;             ///< The point of that corner to steer for, on the agent's surface.
    PooledVector<Vec2> detour; ///< The points to visit before SolverAgent::destination(), in reverse order.
    double nextSightCheck = 0;
    double plannedAt = 0;
    double requestedAt = 0;
    PathRequest request = PathRequest::None;
    bool isForOldGoal = false; ///< The goal has changed since the corridor was planned.
    bool hasStrayed = false;   ///< The request is only to find the way back, so it excuses no lost ground.
    std::uint32_t narrows = 0; ///< The next of the corridor's narrows, or the one that it is just leaving.
    bool keepsToLane = false;  ///< Crowds are going through that both ways.
    double laneShare = 0.5;    ///< The share of its width that is then for this way.
};

/// What steering keeps from tick to tick. steer() and its parts write this, and traffic.cpp sets the speed limit.
struct SteeringState {
    Vec2 desiredDirection;    ///< The unit vector toward its target, or zero.
    Vec2 direction;           ///< The desired direction, bent round what is in the way.
    double wallClearance = 0; ///< A lower bound on the distance to any wall.
    double speedLimit = infinity;
    Blocker limitedBy;
    double glancedAt = -infinity;  ///< When it last looked beyond its nearest neighbours.
    Vec2 swerve{1, 0};             ///< The way round them that it then chose, as the parts ahead and to the right.
    double crowdSpeed = infinity;  ///< What the density of the crowd then allowed.
    bool seesCrossers = false;     ///< Several in front of it were then going other ways.
    double oncomingAt = -infinity; ///< When it last saw someone come the other way.
    double jostledAt = -infinity;  ///< When others last changed its move.
    double veer = 0;               ///< How far it bears right to get out of a dense crowd, from 0 to 1.
    double slowedAt = -infinity;   ///< When a vehicle last saw something in its lane that it could pass.
    double laneShift = 0;          ///< How far to the right of its lane it drives while it passes that.
    double obstructedUntil = 0;    ///< Until then a vehicle looks for a way round what is in its lane.
    double reversedFor = 0;        ///< How far a vehicle has backed in this manoeuvre, or 0 in forward gear.
    double shuntUntil = 0;         ///< Until then a wedged vehicle moves in any direction, at a crawl.
    bool isHindered = false;       ///< Others changed its last move.
};

/// The agent's standing among those whose paths cross. right_of_way.cpp writes this.
struct RightOfWay {
    double hinderedSince = 0; ///< It has had no clear run since then.
    double hinderedAt = -infinity;
    double pushedAt = -infinity; ///< When it last gave way.
    double precedenceUntil = 0;  ///< Until then it is coming out of a narrow place, and goes before those going in.
    double pressesUntil = 0;     ///< Until then it asks those in its way to step aside.
    bool isCornered = false;     ///< It has no room to step aside, and can only back away.
    Vec2 push;                   ///< The unit vector along which it gives way now, or zero.
    double inheritedRank = 0;    ///< While it gives way: the rank of the agent for which it does.
    std::uint32_t pusher = none;
    std::uint8_t depth = 0; ///< How many agents pass that push on.
};

/// The agent's standing at a junction or a crossing. traffic.cpp writes this.
struct CrossingState {
    double heldSince = infinity; ///< When it began to give way there.
    double heldAlong = 0;        ///< How far along its corridor it was when it last did.
    double roomAhead = infinity; ///< How far a vehicle can go before the tail of a standing queue.
    double wavedOnUntil = 0;     ///< Until then it goes before all others, which were waiting for each other in a ring.
    bool isGivingWay = false;    ///< It is only courtesy that holds it, and not a body on its course.
    double stopWithin = infinity;      ///< How far it can go before it must stop for any reason.
    std::uint32_t squeezesPast = none; ///< The agent on its course that it has been waved on round.
    double followedAt = -infinity;     ///< When another vehicle was last close behind it.
    double onRoadAt = -infinity;       ///< When it was last in the path of a vehicle that crosses its own.
};

enum class Rest : std::uint8_t {
    None,     ///< It is on its way.
    AtEnd,    ///< It has stopped at the end of its corridor, and goes back there after giving way.
    Near,     ///< It has stopped in its goal area, or within its arrival distance.
    Gathered, ///< It has stopped behind others that want the same place.
};

/// Arrival and stuck detection. progress.cpp and arrival.cpp write this, as portals.cpp does at a portal.
struct ProgressState {
    double along = 0; ///< The distance along its corridor.
    Blocker blocker;
    double blockedFor = 0;
    bool isQueuing = false;         ///< As SteeringIntent::isQueuing.
    double minRemaining = infinity; ///< The shortest distance that it has had left to go to this goal.
    double lostUpTo = 0;            ///< The most that it has had left since it last regained ground.
    double progressedAt = 0;        ///< When that last fell.
    /// When it last made progress or had a good reason not to, such as a queue that moves or a ferry to wait for.
    double flowedAt = 0;
    double returnedAt = -infinity; ///< When it last set out for its place of rest again.
    std::uint8_t feuds = 0;        ///< How often of late it and another have pushed each other off their goals.
    Vec2 restAt;                   ///< Where it came to rest.
    Rest rest = Rest::AtEnd;
};

enum class TurnStatus : std::uint8_t { None, Waiting, Granted };

/// The agent's turn at its next bottleneck. bottleneck_turns.cpp writes this, and a new corridor resets it.
struct TurnState {
    TurnStatus status = TurnStatus::None;
    bool hasStopped = false;      ///< It has taken a place to wait, and stays wherever it is pushed from there.
    std::uint32_t bottleneck = 0; ///< An index into the corridor's bottlenecks.
    std::uint64_t cameBy = 0;     ///< The key of the last gate of the bottleneck before, if it has gone through one.
    bool lacksRoom = false;       ///< It waits for the queue beyond to shorten, and others need not wait for it.
    double askedAt = 0;
    double grantedAt = 0;
    Blocker waitsFor;
};

/// The agent's part in the joint plan for a deadlock. deadlocks.cpp writes this.
struct DeadlockState {
    bool isMember = false;
    bool isHolding = false;       ///< It must stay on its slot until another has moved.
    bool foundNone = false;       ///< The last joint search that it was in failed.
    std::uint8_t attempts = 0;    ///< The joint searches that it has lately been in.
    std::uint8_t fruitless = 0;   ///< The joint plans that it has followed since it last made progress.
    SurfaceIndex slotSurface = 0; ///< The surface that the slot lies on.
    Vec2 slot;                    ///< Where the plan wants it now, in the coordinates of the agent's surface.
    double nextSearch = 0;
};

/// The traversal of the portal at the end of a section.
struct Transit {
    PooledString portal;
    bool isWalked = false; ///< False for a teleport.
    Location exit;
    double duration = 0;
    double cost = 0;
};

/// What keeps an agent in its portal.
enum class Hold : std::uint8_t { Duration, Game, Released };

/// portals.cpp and carriers.cpp write this.
struct PortalState {
    std::shared_ptr<const Transit> transit; ///< Set while the agent is inside a portal.
    double enteredAt = -infinity;           ///< When it last went into one.
    std::int64_t lastStep = -1;             ///< The step in which it last entered or left one.
    std::uint32_t lapsToWait = 0; ///< The trips that the carrier ahead must make before it has room for this agent.
    bool isWaiting = false;       ///< It is at an entrance, and cannot go in yet.
    Hold hold = Hold::Duration;
};

/// The jams on the agent's route. congestion.cpp writes this, and changes to the run reset it.
struct CongestionState {
    double nextReview = 0;
    double acceptedToll = 0; ///< The cost of the jams ahead that it has chosen to go through.
    bool isGoingRound = false;
};

/// What the game has set. controls.cpp writes this between ticks.
struct ControlState {
    std::uint32_t avoidanceLayers = 1;
    std::uint32_t avoidanceMask = ~0U;
    bool isMovedByGame = false;
    bool keepsVelocity = false;
    bool isOverlapping = false; ///< It is stepping apart from another that it overlaps.
    double pushSeconds = 0;     ///< What is left of a push.
    Vec2 requestedVelocity;     ///< This and the next two are in world coordinates.
    Vec2 pushVelocity;
    Vec2 movedByGame; ///< Since the last step began.
    Vec2 exit;
};

/// What is reported for the current step. MeshSolver sets the start pose, and every phase adds to the effort.
struct StepState {
    Location startLocation;
    Vec2 startHeading{1, 0};
    double startProgress = 0; ///< Through its portal.
    bool hasChangedMode = false;
    Cell cell; ///< The last cell whose density was counted.
    Effort effort;
};

/// The mesh solver's state for one agent, grouped by the phase that owns it. Times are simulated seconds.
struct SolverAgent {
    AgentParams params;
    double priority = 0;
    double tieBreak = 0; ///< From 0 to 1, by the seed.
    Location location;   ///< Steering moves the agent, and seams and portals take it to other surfaces.
    Vec2 velocity;
    Vec2 heading{1, 0};
    bool hasMoved = false;
    SurfaceState surface;
    SeamState seam;
    ControlState control;
    Goal goal;
    PathState path;
    SteeringState steering;
    RightOfWay rightOfWay;
    ProgressState progress;
    CrossingState crossing;
    TurnState turn;
    DeadlockState deadlock;
    PortalState portal;
    CongestionState congestion;
    StepState step;

    double radius() const { return params.radius; }
    /// Its top speed on the terrain under it.
    double speed() const { return params.speed * surface.speedFactor; }
    double lengthScale() const { return params.lengthScale(); }
    bool isVehicle() const { return params.turningRadius > 0; }
    /// Whether the game alone decides where it goes. It then counts as at rest, and gives way to nobody.
    bool isDriven() const { return control.keepsVelocity || (control.isMovedByGame && !goal.isSet); }
    bool avoids(const Body& body) const { return (control.avoidanceMask & body.avoidanceLayers) != 0; }
    const PathCorridor& corridor() const { return *path.corridor; }
    const Section& currentSection() const { return corridor().sections[path.section]; }
    const Bottleneck& bottleneck() const { return corridor().bottlenecks[turn.bottleneck]; }
    /// A corner of the current section, on the agent's surface.
    Vec2 cornerAt(std::uint32_t corner) const { return path.fromSection.apply(corridor().points[corner].at); }
    double remaining() const { return corridor().length() - progress.along; }
    bool isAtRest() const { return progress.rest != Rest::None; }
    bool isWaitingForTurn() const { return turn.status == TurnStatus::Waiting && turn.waitsFor; }
    /// Whether it has nowhere to go for now. It may still give way.
    bool isStanding() const {
        return surface.isWalledIn ||
               (!deadlock.isMember && (isAtRest() || turn.hasStopped || path.request == PathRequest::Needed));
    }
    bool isBlocked() const { return progress.blockedFor > blockedAfterSeconds; }
    bool isInBottleneck() const {
        return turn.bottleneck < corridor().bottlenecks.size() && progress.along > bottleneck().from - radius();
    }

    /// Where a new path starts: where the agent is, or will come out of its portal.
    Location planningOrigin() const { return portal.transit ? portal.transit->exit : location; }
    /// The slot or corner that the detour leads to.
    Vec2 destination() const { return deadlock.isMember ? deadlock.slot : path.cornerAt; }
    /// The point that it steers for now.
    Vec2 target() const { return path.detour.empty() ? destination() : path.detour.back(); }
};

} // namespace waywright::detail::mesh
