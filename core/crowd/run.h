#pragma once

#include "agent_directory.h"
#include "solver.h"

#include <waywright/base/random.h>
#include <waywright/nav/navigator.h>

namespace waywright::detail {

/// The state of an agent's behaviour, which chooses the goals that the solver is given.
struct BehaviourState {
    std::shared_ptr<const Behaviour> behaviour;
    Random random;
    std::string spawner; ///< The id of the spawner that made it, if any.
    bool stays = true;   ///< False for a spawned agent that leaves at its goal, unless it has a behaviour.

    bool hasExplicitGoal = false; ///< Its goal was set from outside, so its behaviour is suspended.
    bool isDone = false;          ///< It has reached its goal, or given it up.
    bool wasOnGoal = false;
    std::optional<double> nearSince;
    std::optional<std::size_t> stop; ///< The stop that it is going to, or was last at.
    double restUntil = 0;
    double measuredAt = -infinity; ///< When it last measured the way to its leader.
    double wayBeyondStraight = 0;
    double gatheredAt = 0;                   ///< How far from its leader it has stopped behind other followers, or 0.
    std::optional<Vec2> leaderAt;            ///< Where in the world its leader then was. Only the mesh solver sets it.
    AgentHandle leaderHint{};                ///< Its leader, as last found by its id.
    AgentState lastState = AgentState::Idle; ///< As the last step left it.
};

/// A spawner's progress in a run.
struct ActiveSpawner {
    Spawner source;
    Random random;
    double dueAt = 0;
    int made = 0;
    int alive = 0;
    int lastNumber = 0; ///< The number in the id of its latest agent.

    bool isExhausted() const { return source.count && made >= *source.count; }
};

/// The closed route that an obstacle travels, in its surface's coordinates.
struct ObstacleRoute {
    std::vector<Vec2> corners; ///< Empty if it stands still.
    double speed = 0;
    double startTime = 0;

    /// Sets the obstacle's location and velocity.
    void place(CrowdObstacle& obstacle, double seconds) const;
};

/// Owns a solver, and clones it when copied.
class OwnedSolver {
public:
    OwnedSolver() = default;
    explicit OwnedSolver(std::unique_ptr<Solver> solver) : solver_(std::move(solver)) {}
    OwnedSolver(const OwnedSolver& other) : solver_(other.solver_->clone()) {}
    OwnedSolver(OwnedSolver&&) noexcept = default;
    OwnedSolver& operator=(const OwnedSolver&) = delete;
    OwnedSolver& operator=(OwnedSolver&&) noexcept = default;
    ~OwnedSolver() = default;

    Solver* operator->() const { return solver_.get(); }

private:
    std::unique_ptr<Solver> solver_;
};

/// The working memory of the queries that behaviours and spawners make.
struct RunScratch {
    Navigator navigator;
    PathQuery query;
    Path path;
};

/// All that a Crowd holds. The solver moves the agents. Between steps, the run adds and removes them and sets goals.
struct Run {
    SimState sim;
    Map sourceMap; ///< The map whose agents, spawners and obstacles the run last read.
    OwnedSolver solver;
    std::vector<BehaviourState> behaviourStates; ///< One for each agent.
    std::vector<ObstacleRoute> obstacleRoutes;   ///< One for each obstacle.
    std::vector<ActiveSpawner> spawners;
    SharedList<CrowdAgent> departed;
    CrowdStats departedTotals;
    std::size_t nextSerial = 0;
    bool hasStarted = false;
    AgentDirectory directory;
    LazyCache<RunScratch> lazyScratch;

    RunScratch& scratch() const {
        return lazyScratch.get([] { return RunScratch(); });
    }
    std::optional<std::size_t> findAgent(AgentRef agent) const { return directory.find(sim.agents, agent); }
    /// Calls `change(index)`, unless the agent is not in the crowd.
    Result<> changeAgent(AgentRef agent, FunctionRef<Result<>(std::size_t)> change) const;

    // run.cpp
    Result<> start();
    void finishStep();
    void advanceToFraction(double fraction);
    void updateStepSeconds();
    /// An agent that does not stay leaves the crowd at its goal, unless it has a behaviour.
    Result<> addAgent(const Agent& agent, Admission admission = Admission::Checked, const AgentOptions& options = {},
                      bool stays = true);
    void removeAgent(std::size_t agent) { removeAgents(std::array{agent}); }
    /// The indices must be sorted. It takes one pass over the crowd, however many they are.
    void removeAgents(std::span<const std::size_t> agents);
    Result<> setTraits(std::size_t agent, const AgentTraits& traits);
    Random randomFor(std::string_view id) const;

    // behaviours.cpp
    /// Sets a goal that the agent goes to before its behaviour resumes.
    void setExplicitGoal(std::size_t agent, const std::optional<Location>& goal, std::string_view goalArea = {});
    Result<> setBehaviour(std::size_t agent, const std::optional<Behaviour>& behaviour);
    /// Lets an agent that has been moved arrive at its goal once more.
    void restartJourney(std::size_t agent);
    /// Counts an arrival, and gives the next goal when it is time.
    void updateBehaviour(std::size_t agent);
    bool roams(std::size_t agent) const;

    // spawning.cpp
    Result<> setSpawner(const Spawner& spawner);
    /// Whether the agent has finished, and is removed at the end of the next step.
    bool isLeaving(std::size_t agent) const;
    void addDeparted(CrowdAgent agent);
    void despawnFinished();
    void spawn();

    // obstacles.cpp
    Result<> setObstacle(const Obstacle& obstacle);
    void removeObstacle(std::string_view id);
    void moveObstacles();

    // map_edits.cpp
    /// Whether the solver can go on in that map.
    Result<> checkCellSize(const Map& map) const;
    /// It changes nothing if it fails.
    Result<> changeWorld(const World& world);
    /// Whether the edits that lead to `map` call for changeWorld().
    bool needsNewWorld(const Map& map) const;
    void applyRemovals(const Map& map);
    /// Applies new and changed agents, obstacles and spawners. Returns an error for each one left out.
    std::vector<Error> applyAdditions(const Map& map);
};

/// The limit of a coordinate, a speed or a time that a game gives. Its square does not overflow.
inline constexpr double maxMagnitude = 1e12;

inline bool isWithinLimit(Vec2 vector) {
    return std::abs(vector.x) <= maxMagnitude && std::abs(vector.y) <= maxMagnitude;
}

Result<> checkSettings(const CrowdSettings& settings);
Result<> checkTraits(std::string_view agent, const AgentTraits& traits);
Result<> checkOptions(const SimState& sim, std::string_view agent, const AgentOptions& options);
/// The cause of an error about something that only the mesh solver does.
std::string needsMeshSolver(const SimState& sim);

/// Like World::locate(), but the place may lie beyond the edge of its surface. The error has only a cause.
Result<Location> locateAnywhere(const World& world, const Place& place, double time = 0);
Result<std::optional<Location>> locateGoal(const World& world, std::string_view agent, const std::optional<Place>& goal,
                                           double time = 0);
/// Returns a point well inside the marker's area, or its place if it has no area.
Result<std::optional<Location>> locateGoalArea(const World& world, std::string_view agent, std::string_view marker);
/// Returns the goal that the author gave the agent, by `goalArea` or by `goal`.
Result<std::optional<Location>> locateGoalOf(const World& world, const Agent& agent);
Result<> checkBehaviour(const World& world, std::string_view agent, const std::optional<Behaviour>& behaviour);
/// Sets the agent's radius and speed.
Result<> applyAgentType(const World& world, CrowdAgent& agent);
/// Makes the agent's initial state, before a solver has seen it.
Result<CrowdAgent> makeCrowdAgent(const World& world, const Agent& agent, double time = 0);

} // namespace waywright::detail
