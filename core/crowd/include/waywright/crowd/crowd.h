#pragma once

#include <waywright/base/result.h>
#include <waywright/crowd/crowd_agent.h>
#include <waywright/crowd/crowd_settings.h>
#include <waywright/crowd/decision.h>
#include <waywright/nav/search_trace.h>

namespace waywright {

namespace detail {
struct Run;
}

/// A running simulation. It is a value: a copy runs on exactly as the original would, so keep one to rewind to.
/// A change that fails names the agent and leaves the crowd as it was. One that is made part of the way through a step
/// lets each agent finish its move first, unless the ground for that move is gone.
class Crowd {
public:
    /// With the agents, spawners and obstacles of the world's map. CrowdSettings::savedIn() gives the map's own
    /// settings.
    static Result<Crowd> create(const World& world, const CrowdSettings& settings = {});

    Crowd(const Crowd& other);
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(const Crowd& other);
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    /// Runs to the end of the step under way, or through one more.
    void step();
    /// Runs on by any number of steps, such as 0.1. How a run is divided up does not change its whole steps.
    void advanceSteps(double steps);
    void advanceSeconds(double seconds);
    /// Runs on to exactly this part of the step under way, or of the next. It must be under 1.
    void advanceToFraction(double fraction);
    double secondsPerStep() const;
    /// Simulated so far, with the part of a step under way.
    double seconds() const;
    /// How much of the step under way is done, in [0, 1).
    double stepFraction() const;

    /// In the order in which they were added.
    std::span<const CrowdAgent> agents() const;
    std::optional<std::size_t> findAgent(std::string_view id) const;
    /// Spawned agents that have reached their goals and left, as they were then.
    const SharedList<CrowdAgent>& departed() const;
    /// Where a trace has an agent after a whole step: on the grid, the centre of the cell that it has reached.
    Location tracedLocation(std::size_t agent) const;
    /// The way that the agent at this position in agents() means to go, from where it is now.
    std::vector<Location> plannedPath(std::size_t agent) const;
    /// What all agents and soft obstacles together add to a cell. 0 outside the grid.
    double density(SurfaceIndex surface, Cell cell) const;
    /// Whether every agent that has a goal stands on it, none roams, and no spawner has more to come.
    bool allArrived() const;
    bool hasMoreToSpawn() const;
    CrowdStats stats() const;
    /// Whole ones so far.
    std::int64_t steps() const;

    /// The moves that an agent weighs in the next whole step, found by running that step on a copy.
    Decision explainNextStep(std::size_t agent) const;
    /// The search by which an agent would plan from where it stands. The grid solver's agents follow a field of costs
    /// and have none to show.
    SearchTrace traceSearch(std::size_t agent) const;

    Result<> addAgent(const Agent& agent);
    Result<> removeAgent(std::string_view id);
    /// With no goal, the agent stays where it is. A behaviour resumes once it has none or has reached it.
    Result<> setGoal(std::string_view id, const std::optional<Place>& goal);
    Result<> setBehaviour(std::string_view id, const std::optional<Behaviour>& behaviour);
    /// Brings the agent's planned path up to date now, without moving it.
    Result<> replan(std::string_view id);

    std::vector<CrowdObstacle> obstacles() const;
    /// Adds the obstacle, or replaces the one that has its id. An agent that a hard one lands on walks out of it.
    Result<> setObstacle(const Obstacle& obstacle);
    void removeObstacle(std::string_view id);

    /// The ids of the portals that are closed to everyone in this run, whatever the map says.
    std::span<const std::string> lockedPortals() const;
    /// An agent that is inside the portal still comes out at the far end.
    Result<> setLocked(std::string_view portal, bool isLocked);

    const World& world() const;
    /// Carries on in an edited map, with the agents that the crowd has: the map's own list is not read again.
    /// An agent that was walled in stays where it is, cut off, until its cell is opened.
    Result<> setWorld(const World& world);
    /// As setWorld(), and repeats what was done to the map's agents, spawners and obstacles since the crowd last read
    /// them. An agent whose start or type has changed starts again. Returns why any of them had to be left out.
    Result<std::vector<Error>> followEdits(const World& world);

    const CrowdSettings& settings() const;
    /// The solver and the seed cannot change, and a run keeps the threads that it started with.
    Result<> setSettings(const CrowdSettings& settings);

private:
    friend class CrowdSnapshot;

    explicit Crowd(std::unique_ptr<detail::Run> run);

    std::unique_ptr<detail::Run> run_;
};

} // namespace waywright
