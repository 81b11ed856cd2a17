#include "archive.h"
#include "run.h"

#include <waywright/crowd/crowd_codec.h>

// Each struct of the first layer lists its fields here, so that a change to one does not change the format unnoticed.

namespace waywright::detail {
namespace {

template <class Enum>
void transferEnum(Archive& archive, Enum& value, Enum last) {
    auto number = static_cast<std::uint32_t>(value);
    archive(number);
    if (archive.require(number <= static_cast<std::uint32_t>(last), "a number is out of range") && archive.isReading())
        value = static_cast<Enum>(number);
}

/// Transfers the run as the game sees it, and checks what it reads.
class RunTransfer {
public:
    RunTransfer(Archive& archive, Run& run) : archive_(archive), run_(run), sim_(run.sim) {}

    void transferAll() {
        CrowdSettings& settings = sim_.settings;
        bool hasEightMoves = settings.moves == GridMoves::Eight;
        transferEnum(archive_, settings.solver, SolverKind::Mesh);
        archive_(settings.a, settings.b, settings.r, hasEightMoves, settings.seed, settings.dt, settings.startsEmpty);
        if (archive_.isReading())
            settings.moves = hasEightMoves ? GridMoves::Eight : GridMoves::Four;
        archive_(sim_.steps, sim_.seconds, sim_.fraction, sim_.locked, sim_.manualPortals, run_.nextSerial);
        archive_.require(checkSettings(settings) && sim_.steps >= 0 && isMagnitude(sim_.seconds) &&
                             sim_.fraction >= 0 && sim_.fraction < 1,
                         "the settings or the clock are out of range");
        for (const std::vector<std::string>* portals : {&sim_.locked, &sim_.manualPortals})
            for (const std::string& portal : *portals)
                archive_.require(indexOfId(sim_.world.map().portals, portal).has_value(), "a portal is unknown");

        archive_.list(sim_.agents, [&](CrowdAgent& agent) { transferAgent(agent, true); });
        archive_.list(run_.behaviourStates, [&](BehaviourState& state) { transferBehaviourState(state); });
        archive_.list(sim_.obstacles, [&](CrowdObstacle& obstacle) { transferObstacle(obstacle); });
        archive_.list(run_.obstacleRoutes, [&](ObstacleRoute& route) {
            archive_(route.corners, route.speed, route.startTime);
            archive_.require(isMagnitude(route.speed) && isMagnitude(route.startTime),
                             "an obstacle's route is out of range");
        });
        archive_.require(run_.behaviourStates.size() == sim_.agents.size() &&
                             run_.obstacleRoutes.size() == sim_.obstacles.size(),
                         "two lists differ in length");
        archive_.list(run_.spawners, [&](ActiveSpawner& spawner) { transferSpawner(spawner); });
        run_.directory.transferWith(archive_, sim_.agents);
        transferDeparted();
    }

private:
    static bool isMagnitude(double value) { return value >= 0 && value <= 1e18; }

    template <class T, class Each>
    void transferOptional(std::optional<T>& value, Each each) {
        bool isSet = value.has_value();
        archive_(isSet);
        if (isSet)
            each(archive_.isReading() ? value.emplace() : *value);
    }

    void transferLocation(Location& location) {
        archive_(location.surface, location.at);
        archive_.require(location.surface < sim_.world.map().surfaces.size(), "a surface is unknown");
    }

    void transferPlace(Place& place) { archive_(place.surface, place.at, place.z); }

    void transferTraits(AgentTraits& traits) {
        archive_(traits.speed, traits.priority, traits.arrivalDistance);
        archive_.require(static_cast<bool>(checkTraits({}, traits)), "an agent's traits are out of range");
    }

    void transferEffort(Effort& effort) {
        archive_(effort.movingSteps, effort.waitingSteps, effort.replans, effort.length, effort.distanceCost,
                 effort.densityCost);
        for (const std::int64_t count : {effort.movingSteps, effort.waitingSteps, effort.replans})
            requireCount(count);
    }

    void requireCount(std::int64_t count) {
        archive_.require(count >= 0 && count < std::int64_t{1} << 40U, "a count is out of range");
    }

    void transferAgent(CrowdAgent& agent, bool isPresent) {
        archive_(agent.id, agent.type);
        transferLocation(agent.location);
        transferOptional(agent.passage, [&](Passage& passage) {
            archive_(passage.portal, passage.progress);
            transferLocation(passage.exit);
            archive_.require(passage.progress >= 0 && passage.progress <= 1, "a passage is out of range");
        });
        transferOptional(agent.goal, [&](Location& goal) { transferLocation(goal); });
        transferOptional(agent.behaviour,
                         [&](BehaviourKind& kind) { transferEnum(archive_, kind, BehaviourKind::Follow); });
        transferEnum(archive_, agent.state, AgentState::Arrived);
        transferEffort(agent.effort);
        transferTraits(agent.traits);
        auto handle = static_cast<std::uint64_t>(agent.handle);
        AgentOptions& options = agent.options;
        archive_(agent.radius, agent.speed, agent.heading, agent.velocity, agent.requestedVelocity, agent.blockedBy,
                 agent.mode, agent.arrivals, agent.arrivedAt, agent.addedAt, agent.serial, agent.goalArea,
                 agent.leavesAtGoal, handle, options.radius, options.avoidanceLayers, options.avoidanceMask,
                 options.isMovedByGame);
        if (!archive_.isReading())
            return;
        agent.handle = AgentHandle{handle};
        requireCount(agent.arrivals);
        archive_.require(checkOptions(sim_, {}, options) && std::abs(squaredLength(agent.heading) - 1) < 1e-3 &&
                             (!isPresent || applyAgentType(sim_.world, agent)),
                         "an agent's type, heading or options are out of range");
    }

    void transferBehaviour(Behaviour& behaviour) {
        transferEnum(archive_, behaviour.kind, BehaviourKind::Follow);
        archive_.list(behaviour.stops, [&](Stop& stop) {
            transferPlace(stop.place);
            archive_(stop.pause);
        });
        archive_(behaviour.leader, behaviour.distance);
        archive_.require(behaviour.kind == BehaviourKind::Follow || !behaviour.stops.empty(),
                         "a behaviour has no stops");
    }

    void transferBehaviourState(BehaviourState& state) {
        archive_.shared(state.behaviour, [&] {
            const auto behaviour = archive_.isReading() ? std::make_shared<Behaviour>()
                                                        : std::const_pointer_cast<Behaviour>(state.behaviour);
            transferBehaviour(*behaviour);
            if (archive_.isReading())
                state.behaviour = behaviour;
        });
        transferEnum(archive_, state.lastState, AgentState::Arrived);
        archive_(state.random, state.spawner, state.stays, state.hasExplicitGoal, state.isDone, state.wasOnGoal,
                 state.nearSince, state.stop, state.restUntil, state.measuredAt, state.wayBeyondStraight,
                 state.gatheredAt, state.leaderAt);
        archive_.require(!state.stop || (state.behaviour && *state.stop < state.behaviour->stops.size()),
                         "a stop is unknown");
    }

    void transferObstacle(CrowdObstacle& obstacle) {
        transferEnum(archive_, obstacle.kind, ObstacleKind::Hard);
        transferLocation(obstacle.location);
        archive_(obstacle.id, obstacle.radius, obstacle.velocity);
        archive_.require(isMagnitude(obstacle.radius), "an obstacle's radius is out of range");
    }

    /// Only the map has spawners, so a spawner's own fields are read from there.
    void transferSpawner(ActiveSpawner& spawner) {
        archive_(spawner.source.id, spawner.random, spawner.dueAt, spawner.made, spawner.alive, spawner.lastNumber);
        if (!archive_.isReading())
            return;
        const auto source = indexOfId(sim_.world.map().spawners, spawner.source.id);
        const auto isCount = [](int count) { return count >= 0 && count < 2'000'000'000; };
        if (archive_.require(source && isCount(spawner.made) && isCount(spawner.alive) && isCount(spawner.lastNumber) &&
                                 spawner.dueAt > -1e6,
                             "a spawner is unknown or out of range"))
            spawner.source = sim_.world.map().spawners[*source];
    }

    void transferDeparted() {
        std::vector<CrowdAgent> departed(run_.departed.begin(), run_.departed.end());
        archive_.list(departed, [&](CrowdAgent& agent) { transferAgent(agent, false); });
        if (archive_.isReading() && archive_.ok())
            for (CrowdAgent& agent : departed)
                run_.addDeparted(std::move(agent));
    }

    Archive& archive_;
    Run& run_;
    SimState& sim_;
};

/// Starts the solver again, with each agent where it is.
bool restartSolver(Run& run, std::span<const Location> places) {
    SimState& sim = run.sim;
    std::vector<CrowdAgent> agents = std::exchange(sim.agents, {});
    sim.fraction = 0;
    for (std::size_t index = 0; index < agents.size(); ++index) {
        CrowdAgent& agent = sim.agents.emplace_back(std::move(agents[index]));
        agent.location = agent.passage ? agent.passage->exit : places[index];
        agent.passage.reset();
        if (!run.solver->addAgent(sim, Admission::Forced))
            return false;
    }
    run.solver->changeObstacles(sim);
    run.solver->changeLocks(sim);
    run.solver->start(sim);
    return true;
}

} // namespace

void CrowdCodec::encode(const Crowd& crowd, ByteWriter& out) {
    Run& run = *crowd.run_;
    Archive archive(out);
    RunTransfer(archive, run).transferAll();
    for (std::size_t agent = 0; agent < run.sim.agents.size(); ++agent) {
        Location place = crowd.tracedLocation(agent);
        archive(place.surface, place.at);
    }
    ByteWriter state;
    Archive solverArchive(state);
    run.solver->transferState(solverArchive, run.sim);
    out.count(run.solver->stateVersion());
    out.count(state.bytes().size());
    out.raw(state.bytes());
}

std::optional<Crowd> CrowdCodec::decode(ByteReader& in, const World& world, const Crowd& host) {
    const SimState& old = host.run_->sim;
    auto run = std::make_unique<Run>(Run{.sim = {.world = world, .settings = old.settings, .pool = old.pool},
                                         .sourceMap = world.map(),
                                         .hasStarted = true});
    SimState& sim = run->sim;
    Archive archive(in);
    RunTransfer(archive, *run).transferAll();
    std::vector<Location> places(sim.agents.size());
    for (Location& place : places) {
        archive(place.surface, place.at);
        in.require(place.surface < world.map().surfaces.size(), "a surface is unknown");
    }
    const std::uint64_t stateVersion = in.count();
    ByteReader state(in.raw(in.length()));
    if (!in.ok())
        return std::nullopt;

    run->solver = OwnedSolver(makeSolver(sim));
    run->updateStepSeconds();
    if (stateVersion == run->solver->stateVersion()) {
        Archive solverArchive(state);
        run->solver->transferState(solverArchive, sim);
        state.require(state.left() == 0, "the solver's state is too long");
        in.require(state.ok(), state.cause());
    } else {
        in.require(restartSolver(*run, places), "an agent has no room");
    }
    return in.ok() ? std::optional(Crowd(std::move(run))) : std::nullopt;
}

} // namespace waywright::detail
