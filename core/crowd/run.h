#pragma once

#include "solver.h"

#include <waywright/base/random.h>

namespace waywright::detail {

/// What an agent is up to, above the one goal that its solver knows of.
struct Routine {
    std::shared_ptr<const Behaviour> behaviour;
    Random random;
    std::string spawner; ///< That made it, if any.
    bool leavesAtGoal = false;

    bool isOnErrand = false; ///< Its goal was given to it, and its behaviour waits.
    bool isDone = false;     ///< It has reached its goal, or given it up.
    bool wasOnGoal = false;
    std::optional<double> nearSince;
    std::optional<std::size_t> stop; ///< That it is going to, or was last at.
    double restUntil = 0;
    std::size_t leaderHint = 0; ///< Where its leader last stood among the agents.
};

struct ActiveSpawner {
    Spawner source;
    Random random;
    double dueAt = 0;
    int made = 0;
    int alive = 0;
    int lastNumber = 0; ///< In an agent's id.

    bool isSpent() const { return source.count && made >= *source.count; }
};

/// The round that an obstacle makes, on its surface.
struct Circuit {
    std::vector<Vec2> corners; ///< Empty if it stands still.
    double speed = 0;
    double setOffAt = 0;

    /// Sets the obstacle's location and velocity.
    void place(CrowdObstacle& obstacle, double seconds) const;
};

/// A solver whose copies are clones.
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

/// All that a Crowd holds. The solver moves the agents; the rest decides, between steps, who there is and where to go.
struct Run {
    Scene scene;
    Map followed; ///< The map whose agents, spawners and obstacles the run has taken in.
    OwnedSolver solver;
    std::vector<Routine> routines; ///< One for each agent.
    std::vector<Circuit> circuits; ///< One for each obstacle.
    std::vector<ActiveSpawner> spawners;
    SharedList<CrowdAgent> departed;
    CrowdStats departedTotals;
    std::size_t joined = 0;
    double fraction = 0; ///< Over 0 while a step is under way.
    bool hasStarted = false;

    // run.cpp
    Result<> start();
    void finishStep();
    void timeSteps();
    Result<> admit(const Agent& agent);
    void dismiss(std::size_t agent);
    Random randomFor(std::string_view id) const;

    // routines.cpp
    /// Sets the goal that the agent goes to before its behaviour resumes.
    void sendOnErrand(std::size_t agent, const std::optional<Location>& goal);
    Result<> setBehaviour(std::size_t agent, const std::optional<Behaviour>& behaviour);
    /// Counts an arrival, and gives the next goal when it is time.
    void direct(std::size_t agent);
    bool roams(std::size_t agent) const;

    // spawning.cpp
    Result<> setSpawner(const Spawner& spawner);
    /// Whether it is done, and goes at the end of the next step.
    bool isLeaving(std::size_t agent) const;
    void removeThoseWhoLeave();
    void spawn();

    // obstacles.cpp
    Result<> setObstacle(const Obstacle& obstacle);
    void removeObstacle(std::string_view id);
    void moveObstacles();

    // map_edits.cpp
    /// After a failure the run must be thrown away.
    Result<> changeWorld(const World& world);
    /// Whether the edits that lead to `map` call for changeWorld().
    bool needsWorldOf(const Map& map) const;
    void removeWhatIsGoneFrom(const Map& map);
    /// Returns why any of it was left out.
    std::vector<Error> takeInWhatIsNewIn(const Map& map);
};

/// As World::locate(), but a place may lie beyond the edge of its surface. The error has a cause alone.
Result<Location> locateAnywhere(const World& world, const Place& place);
Result<std::optional<Location>> locateGoal(const World& world, std::string_view agent,
                                           const std::optional<Place>& goal);
Result<> checkBehaviour(const World& world, std::string_view agent, const std::optional<Behaviour>& behaviour);
/// Sets the agent's radius and speed.
Result<> takeOnType(const World& world, CrowdAgent& agent);
/// The agent as it starts, before a solver has seen it.
Result<CrowdAgent> newcomer(const World& world, const Agent& agent);

} // namespace waywright::detail
