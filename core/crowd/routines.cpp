#include "run.h"

namespace waywright::detail {
namespace {

/// Seconds that an agent spends close to a stop that others crowd, before it makes do with where it is.
constexpr double patienceAtStop = 3;
/// Seconds before it turns from a stop that it cannot reach to the next.
constexpr double restWhenCutOff = 1;

/// Carries out one agent's routine at the end of a step.
class Director {
public:
    Director(Run& run, std::size_t agent)
        : run_(run), index_(agent), agent_(run.scene.agents[agent]), routine_(run.routines[agent]),
          now_(run.scene.seconds) {}

    void giveGoal(const std::optional<Location>& goal) {
        agent_.goal = goal;
        routine_.isDone = routine_.wasOnGoal = false;
        routine_.nearSince.reset();
        if (run_.hasStarted)
            run_.solver->changeGoal(run_.scene, index_);
    }

    void direct() {
        // One that steps aside and returns has arrived once, but came to rest later.
        const bool isOnGoal = agent_.state == AgentState::Arrived;
        if (isOnGoal && !routine_.isDone)
            arrive();
        else if (isOnGoal && !routine_.wasOnGoal)
            agent_.arrivedAt = now_;
        routine_.wasOnGoal = isOnGoal;

        if (!routine_.behaviour || agent_.passage)
            return;
        const bool follows = routine_.behaviour->kind == BehaviourKind::Follow;
        if (agent_.goal && !routine_.isDone && (routine_.isOnErrand || !follows) && !makesDo())
            return;
        if (follows)
            follow();
        else if (now_ >= routine_.restUntil)
            goToNextStop();
    }

private:
    struct Leader {
        Location location;
        double radius = 0;
    };

    void arrive() {
        routine_.isDone = true;
        ++agent_.arrivals;
        agent_.arrivedAt = now_;
        routine_.restUntil = now_ + pause();
    }

    double pause() {
        if (routine_.isOnErrand || !routine_.stop)
            return 0;
        const double seconds = routine_.behaviour->stops[*routine_.stop].pause;
        return routine_.behaviour->kind == BehaviourKind::Wander ? seconds * routine_.random.between(0.5, 1.5)
                                                                 : seconds;
    }

    /// How near it can get to the centre of something of this radius.
    double closestApproach(double radius) const {
        if (run_.scene.settings.solver == SolverKind::Mesh)
            return 1.25 * (agent_.radius + radius);
        const double cell = run_.scene.world.map().world().cellSize;
        return 1.5 * cell + (radius > cell / 2 ? radius : 0);
    }

    double distanceTo(const Location& location) const {
        return location.surface == agent_.location.surface ? distance(agent_.location.at, location.at) : infinity;
    }

    /// Ends the journey short of its goal, if that is cut off or has been crowded for a while.
    bool makesDo() {
        if (agent_.state == AgentState::CutOff) {
            routine_.isDone = true;
            routine_.restUntil = now_ + std::max(pause(), restWhenCutOff);
            return true;
        }
        const bool isNear = agent_.goal && distanceTo(*agent_.goal) <= 2 * closestApproach(agent_.radius);
        routine_.nearSince = isNear ? std::optional(routine_.nearSince.value_or(now_)) : std::nullopt;
        const double walk = 2 * closestApproach(agent_.radius) / agent_.speed;
        if (now_ - routine_.nearSince.value_or(now_) < walk + patienceAtStop)
            return false;
        giveGoal(std::nullopt);
        arrive();
        return true;
    }

    void goToNextStop() {
        const Behaviour& behaviour = *routine_.behaviour;
        const std::size_t count = behaviour.stops.size();
        const auto below = [&](std::size_t limit) {
            return static_cast<std::size_t>(routine_.random.below(static_cast<int>(limit)));
        };
        const bool wanders = behaviour.kind == BehaviourKind::Wander;
        std::size_t stop = 0;
        if (!routine_.stop)
            stop = wanders ? below(count) : 0;
        else if (routine_.isOnErrand)
            stop = *routine_.stop;
        else if (count == 1 && routine_.isDone && agent_.state != AgentState::CutOff)
            return;
        else
            stop = (*routine_.stop + 1 + (wanders ? below(count - 1) : 0)) % count;
        routine_.stop = stop;
        routine_.isOnErrand = false;
        const auto location = locateAnywhere(run_.scene.world, behaviour.stops[stop].place);
        giveGoal(location ? std::optional(*location) : std::nullopt);
    }

    std::optional<Leader> findLeader() {
        const std::string& id = routine_.behaviour->leader;
        const Scene& scene = run_.scene;
        if (const auto obstacle = indexOfId(scene.obstacles, id))
            return Leader{scene.obstacles[*obstacle].location, scene.obstacles[*obstacle].radius};
        std::size_t& hint = routine_.leaderHint;
        if (hint >= scene.agents.size() || scene.agents[hint].id != id)
            hint = indexOfId(scene.agents, id).value_or(scene.agents.size());
        if (hint == scene.agents.size())
            return std::nullopt;
        const CrowdAgent& leader = scene.agents[hint];
        return Leader{leader.passage ? leader.passage->exit : leader.location, leader.radius};
    }

    void follow() {
        routine_.isOnErrand = false;
        const auto leader = findLeader();
        if (!leader) {
            if (agent_.goal)
                giveGoal(std::nullopt);
            return;
        }
        const double gap = std::max(routine_.behaviour->distance, closestApproach(leader->radius));
        const double away = distanceTo(leader->location);
        if (!agent_.goal) {
            // Some slack, or it would start and stop at every step of its leader's.
            if (away > 1.4 * gap)
                giveGoal(leader->location);
        } else if (away <= gap) {
            giveGoal(std::nullopt);
            arrive();
        } else {
            // From afar, the leader's small moves make no difference to the way.
            const double slack = std::max(gap / 2, std::isfinite(away) ? away / 5 : 2 * gap);
            if (agent_.goal->surface != leader->location.surface ||
                distance(agent_.goal->at, leader->location.at) > slack)
                giveGoal(leader->location);
        }
    }

    Run& run_;
    std::size_t index_;
    CrowdAgent& agent_;
    Routine& routine_;
    double now_;
};

} // namespace

Result<> checkBehaviour(const World& world, std::string_view agent, const std::optional<Behaviour>& behaviour) {
    if (!behaviour || behaviour->kind == BehaviourKind::Follow)
        return {};
    if (behaviour->stops.empty())
        return agentError(agent, "its behaviour needs at least one stop");
    for (const Stop& stop : behaviour->stops)
        if (const auto location = locateAnywhere(world, stop.place); !location)
            return agentError(agent, "a stop " + location.error().cause);
    return {};
}

void Run::sendOnErrand(std::size_t agent, const std::optional<Location>& goal) {
    routines[agent].isOnErrand = true;
    routines[agent].restUntil = 0;
    Director(*this, agent).giveGoal(goal);
}

Result<> Run::setBehaviour(std::size_t agent, const std::optional<Behaviour>& behaviour) {
    if (auto checked = checkBehaviour(scene.world, scene.agents[agent].id, behaviour); !checked)
        return checked;
    Routine& routine = routines[agent];
    routine.behaviour = behaviour ? std::make_shared<Behaviour>(*behaviour) : nullptr;
    scene.agents[agent].behaviour = behaviour ? std::optional(behaviour->kind) : std::nullopt;
    // It keeps its place in an edited round.
    if (!behaviour || routine.stop >= behaviour->stops.size())
        routine.stop.reset();
    if (!routine.isOnErrand)
        sendOnErrand(agent, std::nullopt);
    return {};
}

void Run::direct(std::size_t agent) {
    Director(*this, agent).direct();
}

bool Run::roams(std::size_t agent) const {
    const auto& behaviour = routines[agent].behaviour;
    if (!behaviour || behaviour->kind != BehaviourKind::Follow)
        return behaviour != nullptr;
    const auto leader = indexOfId(scene.obstacles, behaviour->leader);
    return leader && !circuits[*leader].corners.empty();
}

} // namespace waywright::detail
