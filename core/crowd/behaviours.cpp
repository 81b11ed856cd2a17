#include "run.h"

namespace waywright::detail {
namespace {

/// An agent that has been near a crowded stop for this long counts as having arrived.
constexpr double crowdedStopTimeoutSeconds = 3;
/// An agent rests for this long before it moves on from a stop that it cannot reach.
constexpr double cutOffRestSeconds = 1;

/// A follower near its leader measures the way between them this often.
constexpr double secondsBetweenMeasurements = 0.3;

/// Runs one agent's behaviour (patrol, wander or follow) at the end of a step.
class BehaviourController {
public:
    BehaviourController(Run& run, std::size_t agent)
        : run_(run), index_(agent), agent_(run.sim.agents[agent]), state_(run.behaviourStates[agent]),
          now_(run.sim.seconds) {}

    void setGoal(const std::optional<Location>& goal, std::string_view goalArea = {}) {
        agent_.goal = goal;
        agent_.goalArea = goalArea;
        agent_.requestedVelocity.reset();
        run_.restartJourney(index_);
        if (run_.hasStarted)
            run_.solver->changeGoal(run_.sim, index_);
    }

    void updateBehaviour() {
        // An agent that steps aside and returns has arrived only once, but its arrival time moves on.
        const bool isOnGoal = agent_.state == AgentState::Arrived;
        if (isOnGoal && !state_.isDone)
            arrive();
        else if (isOnGoal && !state_.wasOnGoal)
            agent_.arrivedAt = now_;
        state_.wasOnGoal = isOnGoal;

        if (std::exchange(state_.lastState, agent_.state) != agent_.state) {
            if (agent_.state == AgentState::CutOff)
                run_.sim.addEvent(CrowdEventKind::CutOff, agent_.handle);
            else if (agent_.state == AgentState::Stuck)
                run_.sim.addEvent(CrowdEventKind::Stuck, agent_.handle);
        }

        if (!state_.behaviour || agent_.passage || agent_.requestedVelocity)
            return;
        const bool follows = state_.behaviour->kind == BehaviourKind::Follow;
        if (agent_.goal && !state_.isDone && (state_.hasExplicitGoal || !follows) && !endsJourneyEarly())
            return;
        if (follows)
            follow();
        else if (now_ >= state_.restUntil)
            goToNextStop();
    }

private:
    struct Leader {
        Location location;
        double radius = 0;
        bool rests = false; ///< It moves only if others jostle it.
    };

    void arrive() {
        state_.isDone = true;
        run_.sim.addEvent(CrowdEventKind::Arrived, agent_.handle);
        ++agent_.arrivals;
        agent_.arrivedAt = now_;
        state_.restUntil = now_ + pause();
    }

    double pause() {
        if (state_.hasExplicitGoal || !state_.stop)
            return 0;
        const double seconds = state_.behaviour->stops[*state_.stop].pause;
        return state_.behaviour->kind == BehaviourKind::Wander ? seconds * state_.random.between(0.5, 1.5) : seconds;
    }

    /// How near the agent can get to the centre of something of this radius.
    double closestApproach(double radius) const {
        if (run_.sim.settings.solver == SolverKind::Mesh)
            return 1.25 * (agent_.radius + radius);
        const double cell = run_.sim.world.map().world().cellSize;
        return 1.5 * cell + (radius > cell / 2 ? radius : 0);
    }

    double distanceTo(const Location& location) const {
        return location.surface == agent_.location.surface ? distance(agent_.location.at, location.at) : infinity;
    }

    /// The length of the way to a place, or any length above `limit` if it is longer than that.
    double wayTo(const Location& location, double limit) {
        const World& world = run_.sim.world;
        const double straight = location.surface == agent_.location.surface
                                    ? distanceTo(location)
                                    : distance(world.toWorld(agent_.location, now_), world.toWorld(location, now_));
        if (straight > limit)
            return straight;
        if (now_ < state_.measuredAt + secondsBetweenMeasurements)
            return straight + state_.wayBeyondStraight;
        auto& [navigator, query, path] = run_.scratch();
        query.who.agent = run_.sim.travellerOf(index_);
        query.who.radius = 0;
        const auto sight = navigator.raycast(world, query.who, agent_.location, location.at, now_);
        double way = straight;
        if (location.surface != agent_.location.surface || !sight || sight->blocked) {
            setPlace(world, agent_.location, query.from);
            setPlace(world, location, query.to);
            query.lock = run_.sim.locked;
            query.time = now_;
            query.corridorWidth = 0;
            query.drape = false;
            // A leader on ground that the follower cannot use is as near as the follower can get to it.
            if (navigator.findPath(world, query, path) && path.status != PathStatus::Invalid)
                way = path.status == PathStatus::Found              ? path.length
                      : path.reason.kind == ReasonKind::GoalBlocked ? path.length + straight
                                                                    : infinity;
        }
        state_.measuredAt = now_;
        state_.wayBeyondStraight = std::max(0.0, way - straight);
        return std::max(way, straight);
    }

    /// Ends the journey short of the goal, and returns true, if the goal is unreachable or has long been crowded.
    bool endsJourneyEarly() {
        if (agent_.state == AgentState::CutOff) {
            state_.isDone = true;
            state_.restUntil = now_ + std::max(pause(), cutOffRestSeconds);
            return true;
        }
        const bool isNear = agent_.goal && run_.sim.settings.solver != SolverKind::Mesh &&
                            distanceTo(*agent_.goal) <= 2 * closestApproach(agent_.radius);
        state_.nearSince = isNear ? std::optional(state_.nearSince.value_or(now_)) : std::nullopt;
        const double walk = 2 * closestApproach(agent_.radius) / agent_.speed;
        if (now_ - state_.nearSince.value_or(now_) < walk + crowdedStopTimeoutSeconds)
            return false;
        setGoal(std::nullopt);
        arrive();
        return true;
    }

    void goToNextStop() {
        const Behaviour& behaviour = *state_.behaviour;
        const std::size_t count = behaviour.stops.size();
        const auto below = [&](std::size_t limit) {
            return static_cast<std::size_t>(state_.random.below(static_cast<int>(limit)));
        };
        const bool wanders = behaviour.kind == BehaviourKind::Wander;
        std::size_t stop = 0;
        if (!state_.stop)
            stop = wanders ? below(count) : 0;
        else if (state_.hasExplicitGoal)
            stop = *state_.stop;
        else if (count == 1 && state_.isDone && agent_.state != AgentState::CutOff)
            return;
        else
            stop = (*state_.stop + 1 + (wanders ? below(count - 1) : 0)) % count;
        state_.stop = stop;
        state_.hasExplicitGoal = false;
        const auto location = locateAnywhere(run_.sim.world, behaviour.stops[stop].place);
        setGoal(location ? std::optional(*location) : std::nullopt);
    }

    std::optional<Leader> findLeader() {
        const std::string& id = state_.behaviour->leader;
        const SimState& sim = run_.sim;
        if (const auto obstacle = indexOfId(sim.obstacles, id))
            return Leader{sim.obstacles[*obstacle].location, sim.obstacles[*obstacle].radius};
        std::optional<std::size_t> index = run_.findAgent(state_.leaderHint);
        if (!index || sim.agents[*index].id != id)
            index = run_.findAgent(id);
        if (!index)
            return std::nullopt;
        const CrowdAgent& leader = sim.agents[*index];
        state_.leaderHint = leader.handle;
        return Leader{leader.passage ? leader.passage->exit : leader.location, leader.radius,
                      (leader.state == AgentState::Idle || leader.state == AgentState::Arrived) &&
                          !leader.options.isMovedByGame && !leader.requestedVelocity};
    }

    /// Whether one that has come as near to the same leader as it can is in the agent's way.
    bool waitsBehindFollower() const {
        if (run_.sim.settings.solver != SolverKind::Mesh || agent_.blockedBy.empty())
            return false;
        const std::optional<std::size_t> other = run_.findAgent(agent_.blockedBy);
        const Behaviour* const theirs = other ? run_.behaviourStates[*other].behaviour.get() : nullptr;
        return theirs && theirs->kind == BehaviourKind::Follow && theirs->leader == state_.behaviour->leader &&
               !run_.sim.agents[*other].goal;
    }

    void follow() {
        state_.hasExplicitGoal = false;
        const auto leader = findLeader();
        if (!leader) {
            if (agent_.goal)
                setGoal(std::nullopt);
            return;
        }
        const double gap =
            std::max(state_.behaviour->distance.value_or(5 * agent_.radius), closestApproach(leader->radius));
        // Hysteresis keeps the follower from starting and stopping at every step of its leader. One that others have
        // jostled needs more, or each would push its way back in and the next one out.
        const Vec2 leaderAt = run_.sim.world.toWorld(leader->location, now_).xy();
        const bool hasLeaderStayed =
            state_.leaderAt && distance(*state_.leaderAt, leaderAt) < (leader->rests ? 1 : 0.1) * gap;
        const double restart = std::max(gap, state_.gatheredAt) + (hasLeaderStayed ? 2 : 0.4) * gap;
        const bool isBehindOthers = agent_.goal && waitsBehindFollower();
        const double away = wayTo(leader->location, isBehindOthers ? infinity : agent_.goal ? gap : restart);
        if (!agent_.goal) {
            state_.gatheredAt = away > restart ? 0 : std::min(state_.gatheredAt, away);
            if (away > restart)
                setGoal(leader->location);
        } else if (away <= gap || (isBehindOthers && away < infinity)) {
            state_.gatheredAt = away;
            if (run_.sim.settings.solver == SolverKind::Mesh)
                state_.leaderAt = leaderAt;
            setGoal(std::nullopt);
            arrive();
        } else {
            // From afar, the leader's small moves make no difference to the path.
            const double slack =
                std::max(gap / 2, std::min(distanceTo(leader->location) / 5,
                                           agent_.location.surface == leader->location.surface ? infinity : 2 * gap));
            if (agent_.goal->surface != leader->location.surface ||
                distance(agent_.goal->at, leader->location.at) > slack)
                setGoal(leader->location);
        }
    }

    Run& run_;
    std::size_t index_;
    CrowdAgent& agent_;
    BehaviourState& state_;
    double now_;
};

} // namespace

Result<> checkBehaviour(const World& world, std::string_view agent, const std::optional<Behaviour>& behaviour) {
    if (behaviour && behaviour->distance && !(*behaviour->distance >= 0 && *behaviour->distance <= maxMagnitude))
        return agentError(agent, "the distance at which it follows must be finite and not negative");
    if (!behaviour || behaviour->kind == BehaviourKind::Follow)
        return {};
    if (behaviour->stops.empty())
        return agentError(agent, "its behaviour needs at least one stop");
    for (const Stop& stop : behaviour->stops) {
        if (const auto location = locateAnywhere(world, stop.place); !location)
            return agentError(agent, "a stop " + location.error().cause);
        if (!(stop.pause >= 0))
            return agentError(agent, "a stop's pause must be a number, and not negative");
    }
    return {};
}

void Run::setExplicitGoal(std::size_t agent, const std::optional<Location>& goal, std::string_view goalArea) {
    behaviourStates[agent].hasExplicitGoal = true;
    behaviourStates[agent].restUntil = 0;
    BehaviourController(*this, agent).setGoal(goal, goalArea);
}

Result<> Run::setBehaviour(std::size_t agent, const std::optional<Behaviour>& behaviour) {
    if (auto checked = checkBehaviour(sim.world, sim.agents[agent].id, behaviour); !checked)
        return checked;
    BehaviourState& state = behaviourStates[agent];
    state.behaviour = behaviour ? std::make_shared<Behaviour>(*behaviour) : nullptr;
    sim.agents[agent].behaviour = behaviour ? std::optional(behaviour->kind) : std::nullopt;
    sim.agents[agent].leavesAtGoal = !state.stays && !behaviour;
    // The agent keeps its place in an edited list of stops.
    if (!behaviour || state.stop >= behaviour->stops.size())
        state.stop.reset();
    if (!state.hasExplicitGoal || sim.agents[agent].requestedVelocity)
        setExplicitGoal(agent, std::nullopt);
    return {};
}

void Run::restartJourney(std::size_t agent) {
    BehaviourState& state = behaviourStates[agent];
    state.isDone = state.wasOnGoal = false;
    state.nearSince.reset();
    state.lastState = AgentState::Idle;
}

void Run::updateBehaviour(std::size_t agent) {
    BehaviourController(*this, agent).updateBehaviour();
}

bool Run::roams(std::size_t agent) const {
    const auto& behaviour = behaviourStates[agent].behaviour;
    if (!behaviour || behaviour->kind != BehaviourKind::Follow)
        return behaviour != nullptr;
    const auto leader = indexOfId(sim.obstacles, behaviour->leader);
    return leader && !obstacleRoutes[*leader].corners.empty();
}

} // namespace waywright::detail
