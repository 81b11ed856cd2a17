#pragma once

#include "boxed.h"
#include "mesh/itinerary.h"
#include "mesh/neighbours.h"

#include <waywright/crowd/crowd_agent.h>
#include <waywright/navmesh/seams.h>

namespace waywright::detail::walking {

/// Agents come no nearer to each other than this share of their two radii.
inline constexpr double spacingShare = 0.9;
/// They try to keep this share.
inline constexpr double comfortShare = 1.12;

/// What stands in an agent's way.
struct Blocker {
    enum class Kind : std::uint8_t { Nothing, Agent, Obstacle, Portal };

    Kind kind = Kind::Nothing;
    std::uint32_t index = none;

    std::uint32_t agent() const { return kind == Kind::Agent ? index : none; }
};

/// A walk off the itinerary, to stand out of the way.
struct Errand {
    Vec2 place;
    Vec2 origin;                   ///< Where it stood in the way.
    std::uint32_t forAgent = none; ///< Who is to get by. Nobody, if it only waits for its turn.
    bool isForErrand = false;      ///< That agent is itself on its way aside.
    double rank = 0;
    double began = 0;
    bool isThere = false;
};

/// The way through the portal at the end of the stage.
struct Transit {
    std::string portal;
    bool isWalked = false; ///< Not a teleport.
    Location exit;
    double duration = 0;
    double elapsed = 0;
    double cost = 0;
};

enum class Turn : std::uint8_t { None, Waiting, Granted };

/// All that the solver knows of one agent. Times are those of the run, in seconds.
struct Walker {
    Build build;
    double speed = 0;
    const BakedSurface* baked = nullptr;            ///< Of its surface.
    std::shared_ptr<const WeldedWorld> weldedWorld; ///< Of the seams that it may walk over.
    const Seams* seams = nullptr;                   ///< Of the world.
    double seamRoom = 0;                            ///< No seam of its surface is nearer, whoever may walk over it.

    Location location;
    Vec2 velocity;
    Vec2 heading{1, 0};
    Location steppedFrom; ///< As the step began.
    Vec2 turnedFrom{1, 0};
    Vec2 bearing;        ///< The unit vector that it wants to go along, or zero.
    double wallRoom = 0; ///< No wall is nearer.
    double veer = 0;     ///< How far it bears right to get out of a press, from 0 to 1.
    double hand = 1;     ///< The side on which it last went round something: 1 for the right, -1 for the left.

    Location goal; ///< Where it came to stand, if it has none.
    std::shared_ptr<const Itinerary> itinerary;
    std::uint32_t stage = 0;
    std::uint32_t next = 0;   ///< The waypoint that it is bound for.
    std::vector<Vec2> detour; ///< Points to visit before that or its errand's place, the last first.
    double along = 0;
    double nextLook = 0;
    Boxed<Errand> errand;
    Boxed<Transit> transit;
    std::int64_t portalStep = -1; ///< The step in which it last entered or left a portal.

    bool hasGoal = false;
    bool isParked = false;
    bool isWalledIn = false;
    bool isAtPortal = false;
    bool isHindered = false;           ///< Others bent its last move.
    std::uint32_t crowdedOutBy = none; ///< It is parked short of its place, which this agent has taken or waits for.

    Turn turn = Turn::None;
    std::uint32_t narrow = 0; ///< The one that the turn is for.
    double askedAt = 0;
    Blocker waitsFor; ///< What keeps it from its turn.

    double rank = 0; ///< The lower makes way for the higher.
    Blocker blocker;
    double heldFor = 0;
    double bestLeft = infinity; ///< The least that it has had left to walk.
    double fruitlessFor = 0;    ///< Since that last fell.
    double plannedAt = 0;
    std::vector<Toll> barred;  ///< Passages that it has found shut by obstacles.
    std::vector<Toll> shunned; ///< Those, and the crowds that it has chosen to go round.
    double nextReview = 0;
    double acceptedToll = 0; ///< What it has chosen to pay for crowding on the stretch ahead.

    AreaType areaType = blocked;       ///< Of the ground under it.
    const std::string* mode = nullptr; ///< In the map.
    Cell cell;
    waywright::Effort effort; ///< Since the last whole step.

    double radius() const { return build.radius; }
    /// The length by which its manoeuvres are measured: its radius, unless it is very small for its speed.
    double stride() const { return std::max(build.radius, 0.15 * speed); }
    const Stage& currentStage() const { return itinerary->stages[stage]; }
    bool isStanding() const { return isWalledIn || (errand ? errand->isThere : isParked); }
    bool isMakingWay() const { return errand && errand->forAgent != none; }
    /// Whether it has got no nearer for this long. One who has its turn in a queue bears with the others far longer.
    bool isFruitless(double seconds) const {
        return fruitlessFor > seconds * (turn == Turn::Granted && blocker.agent() != none ? 5 : 1);
    }
    double standing() const { return errand ? errand->rank : rank; }

    /// The point after the detour.
    Vec2 destination() const { return errand ? errand->place : itinerary->points[next].at; }
    Vec2 target() const { return detour.empty() ? destination() : detour.back(); }
    /// Takes a way from Floor::findWay() as its detour.
    void detourBy(const std::vector<Vec2>& way) {
        detour.clear();
        if (way.size() > 2)
            detour.assign(way.rbegin() + 1, way.rend() - 1);
    }
    void forgetHeadway() {
        bestLeft = infinity;
        heldFor = 0;
    }
};

} // namespace waywright::detail::walking
