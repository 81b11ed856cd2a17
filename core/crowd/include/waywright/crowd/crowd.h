#pragma once

#include <waywright/base/result.h>
#include <waywright/crowd/agent_arrays.h>
#include <waywright/crowd/crowd_settings.h>
#include <waywright/crowd/decision.h>
#include <waywright/map/engine_frame.h>
#include <waywright/nav/search_trace.h>

namespace waywright {

namespace detail {
struct Run;
struct CrowdCodec;
} // namespace detail

/// A running crowd simulation, like Detour's dtCrowd. A copy runs on exactly as the original would, so keep one to
/// rewind to. A change that fails names the agent and leaves the crowd as it was. After a change in the middle of a
/// step, each agent finishes its move first, unless the ground for that move is gone.
class Crowd {
public:
    /// Starts with the map's agents, spawners and obstacles, unless the settings say not to.
    static Result<Crowd> create(const World& world, const CrowdSettings& settings);
    /// Uses the map's own settings, from CrowdSettings::savedIn().
    static Result<Crowd> create(const World& world);

    Crowd(const Crowd& other);
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(const Crowd& other);
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    /// Finishes the current step, or runs one more.
    void step();
    /// Advances by any number of steps, such as 0.1. Dividing a run up does not change the result of its whole steps.
    void advanceSteps(double steps);
    void advanceSeconds(double seconds);
    /// Advances to exactly this fraction of the step. It does nothing unless stepFraction() < fraction < 1.
    void advanceToFraction(double fraction);
    double secondsPerStep() const;
    /// The simulated time, including the finished part of the current step.
    double seconds() const;
    /// How much of the current step is done, in [0, 1).
    double stepFraction() const;

    /// The agents, in the order in which they were added. An `agent` that is a number is an index into this list.
    std::span<const CrowdAgent> agents() const;
    /// Returns the agent's present index, or nothing if it is not in the crowd.
    std::optional<std::size_t> findAgent(AgentRef agent) const;
    /// Fills the arrays in the order of agents(), from the agent `first` on. Returns the number of agents in the crowd.
    std::size_t readAgents(const AgentArrays& arrays, const EngineFrame& frame = {}, std::size_t first = 0) const;
    /// What happened during the latest call that advanced the crowd, step by step.
    std::span<const CrowdEvent> events() const;
    /// The spawned agents that have reached their goals and left, as they were at that moment.
    const SharedList<CrowdAgent>& departed() const;
    /// The location that a trace records after a whole step. On the grid, it is the centre of the agent's cell.
    Location tracedLocation(std::size_t agent) const;
    /// The rest of the agent's planned path, starting at its present location.
    std::vector<Location> plannedPath(std::size_t agent) const;
    /// The density that all agents and soft obstacles add to a cell. It is 0 outside the grid.
    double density(SurfaceIndex surface, Cell cell) const;
    /// Whether every agent that has a goal stands on it, none roams, and no spawner has more to spawn.
    bool allArrived() const;
    bool hasMoreToSpawn() const;
    CrowdStats stats() const;
    /// The number of whole steps so far.
    std::int64_t steps() const;

    /// The moves that an agent considers in the next whole step, found by running that step on a copy.
    Decision explainNextStep(std::size_t agent) const;
    /// Traces the path search from the agent's location. It is empty for the grid solver, which uses flow fields.
    SearchTrace traceSearch(std::size_t agent) const;

    /// An agent with an empty id is given one. Other options than the default need the mesh solver, where it may also
    /// start on top of other agents, who then step apart.
    Result<AgentHandle> addAgent(const Agent& agent, const AgentOptions& options = {});
    Result<> removeAgent(AgentRef agent);
    /// Sets the move target. With none, the agent stays put. A behaviour resumes once there is none or it is reached.
    Result<> setGoal(AgentRef agent, const std::optional<Place>& goal);
    /// Does what setGoal() does, for a goal that is anywhere in a marker's area.
    Result<> setGoalArea(AgentRef agent, std::string_view marker);
    /// Sets the agent's own speed, priority and arrival distance.
    Result<> setTraits(AgentRef agent, const AgentTraits& traits);
    Result<> setBehaviour(AgentRef agent, const std::optional<Behaviour>& behaviour);
    /// Brings the agent's planned path up to date now, without moving it.
    Result<> replan(AgentRef agent);
    /// Moves the agent at once, even out of a portal. It keeps its goal. It fails where an agent could not start.
    /// On the mesh it may land on another, and the two then step apart.
    Result<> teleport(AgentRef agent, const Place& place);

    // These need the mesh solver. Vectors are in world coordinates.

    /// Sets the agent's own radius and avoidance layers, and whether the game moves it. With `traits`, it sets both
    /// or neither.
    Result<> setOptions(AgentRef agent, const AgentOptions& options, const std::optional<AgentTraits>& traits = {});
    /// Drops the agent's goal, and has it keep to this velocity as far as its speed, walls and other agents allow.
    /// That lasts until setGoal(), setGoalArea() or setBehaviour(). It crosses seams, but takes no other portal.
    Result<> requestVelocity(AgentRef agent, Vec2 velocity);
    /// Knocks the agent by `offset` over this many seconds. It slides along walls, and other agents stop it.
    Result<> push(AgentRef agent, Vec2 offset, double seconds);
    /// Tells the crowd where the game's own controller has put the agent. A place in a wall counts as the nearest one
    /// outside it. While the agent is in a portal, this does nothing.
    Result<> setPosition(AgentRef agent, const Place& place);
    /// An agent stays inside a manual portal until finishPortal(), whatever the portal's duration. Agents queue
    /// at a manual seam as they do at other portals.
    Result<> setPortalManual(std::string_view portal, bool isManual);
    /// Lets the agent out of the manual portal that it is in, as soon as there is room.
    Result<> finishPortal(AgentRef agent);

    std::vector<CrowdObstacle> obstacles() const;
    /// These two read them without a copy. An obstacle is as the last whole step left it, and the location is its
    /// present one.
    std::size_t obstacleCount() const;
    std::pair<const CrowdObstacle&, Location> obstacleAt(std::size_t index) const;
    /// Adds the obstacle, or replaces the one that has its id. An agent that a hard one lands on walks out of it.
    Result<> setObstacle(const Obstacle& obstacle);
    void removeObstacle(std::string_view id);

    /// The ids of the portals (off-mesh links) that are closed to everyone in this run, whatever the map says.
    std::span<const std::string> lockedPortals() const;
    /// An agent that is inside the portal still comes out at the far end.
    Result<> setLocked(std::string_view portal, bool isLocked);

    const World& world() const;
    /// Continues in an edited map, with the agents that the crowd has: the map's own list is not read again. An agent
    /// that a wall was placed on steps out of it. If there is no way out, it stays there, cut off.
    Result<> setWorld(const World& world);
    /// Does what setWorld() does, and applies the edits made to the map's agents, spawners and obstacles since the
    /// crowd last read them. An agent whose start or type has changed starts again. Returns why any were left out.
    Result<std::vector<Error>> followEdits(const World& world);

    const CrowdSettings& settings() const;
    /// The solver and the seed cannot change, and a run keeps the threads and the job system that it started with.
    Result<> setSettings(const CrowdSettings& settings);

private:
    friend class CrowdSnapshot;
    friend struct detail::CrowdCodec;

    explicit Crowd(std::unique_ptr<detail::Run> run);

    std::unique_ptr<detail::Run> run_;
};

} // namespace waywright
