#pragma once

#include "pooled.h"
#include "thread_pool.h"

#include <waywright/base/result.h>
#include <waywright/base/reused_list.h>
#include <waywright/crowd/crowd_agent.h>
#include <waywright/crowd/crowd_settings.h>
#include <waywright/crowd/decision.h>
#include <waywright/nav/path.h>
#include <waywright/nav/search_trace.h>

#include <cassert>
#include <utility>

namespace waywright::detail {

class Archive;

/// Adds up the memory of a run. Blocks that copies of the run may share are listed separately.
struct MemoryTally {
    /// The bytes that the allocator adds to each block.
    static constexpr std::size_t overhead = 16;

    template <class T, class Allocator>
    static std::size_t bytesOf(const std::vector<T, Allocator>& list) {
        return list.capacity() == 0 ? 0 : list.capacity() * sizeof(T) + overhead;
    }

    template <class... Lists>
    void add(const Lists&... lists) {
        own += (bytesOf(lists) + ...);
    }

    std::size_t own = 0;
    std::vector<std::pair<const void*, std::size_t>> shared; ///< Each block's address and size.
};

/// The state of a run that is the same for every solver.
struct SimState {
    World world;
    CrowdSettings settings;
    std::vector<CrowdAgent> agents;
    std::vector<CrowdObstacle> obstacles;
    std::vector<std::string> locked;  ///< Portals closed to everyone, as for PathQuery::lock.
    std::shared_ptr<ThreadPool> pool; ///< Never null. Copies of a run share it.
    std::int64_t steps = 0;           ///< Whole steps so far.
    double seconds = 0;     ///< The start time of the current or next step. Moving objects are posed at this time.
    double stepSeconds = 0; ///< The length of a step. Set once the solver is made.
    double fraction = 0;    ///< How much of the current step is done. It is 0 between steps.
    std::vector<std::string> manualPortals;
    ReusedList<CrowdEvent> events;

    /// Call it while a step is committed or after, since the event gets the time at which the last step ended.
    void addEvent(CrowdEventKind kind, AgentHandle agent, std::string_view portal = {});
    /// The agent's query filter: its id if the map knows it, so that locks which name it apply, or else its type.
    const std::string& travellerOf(std::size_t agent) const;
    /// The costs of the world surface's cells for this agent's type.
    const CostGrid& costGridOf(const CrowdAgent& agent) const {
        return world.costGrid(world.map().worldIndex(), world.findAgentType(agent.type).value_or(0));
    }
};

/// What a game can do with the agents of a solver that moves them freely. The arguments have been checked, and a call
/// that fails changes nothing.
class AgentControls {
public:
    virtual Result<> setOptions(SimState& sim, std::size_t agent, const AgentOptions& options) = 0;
    /// The agent's requested velocity has changed. It has no goal.
    virtual void changeVelocity(SimState& sim, std::size_t agent) = 0;
    virtual void push(SimState& sim, std::size_t agent, Vec2 offset, double seconds) = 0;
    virtual Result<> setPosition(SimState& sim, std::size_t agent, const Place& place) = 0;
    /// The portal has joined or left `sim.manualPortals`.
    virtual void changeManualPortal(SimState& sim, std::string_view portal) = 0;
    /// Returns false if the agent is not inside a manual portal.
    virtual bool finishPortal(std::size_t agent) = 0;

protected:
    ~AgentControls() = default;
};

enum class Admission {
    Checked,
    MayOverlap, ///< It may start on other agents, who then step apart. Only the mesh solver is given this.
    Forced,     ///< The agent comes from a saved run, so it is taken even if it is in a wall or on another agent.
};

/// Gets each point of a path in turn. It returns false to have no more.
using PathVisitor = FunctionRef<bool(const Location&)>;

/// Decides how agents move, and writes each one's location, passage, heading, velocity, state, blockedBy, mode and
/// effort into `sim`. It keeps no pointer to `sim`. A clone holds all that affects later steps, and may run on another
/// thread. `agent` is an index into `sim.agents`. Any change may come between computeStep() and commitStep().
class Solver {
public:
    virtual ~Solver() = default;
    virtual std::unique_ptr<Solver> clone() const = 0;

    /// Adds the last of `sim.agents`, or refuses it. changeGoal() follows before any step.
    virtual Result<> addAgent(SimState& sim, Admission admission) = 0;
    /// Is called before the agent is erased from `sim.agents`, which moves the later ones down.
    virtual void removeAgent(std::size_t agent) = 0;
    /// Does the same for several, which are sorted. A solver overrides it to remove them in one pass.
    virtual void removeAgents(std::span<const std::size_t> agents) {
        for (std::size_t left = agents.size(); left > 0; --left)
            removeAgent(agents[left - 1]);
    }
    /// The agent's goal has changed. It updates the agent's state at once. The goal may be on any surface,
    /// unreachable, or shared with another agent.
    virtual void changeGoal(SimState& sim, std::size_t agent) = 0;
    virtual void changeTraits(SimState& sim, std::size_t agent) { changeGoal(sim, agent); }
    /// Puts the agent somewhere else at once, with the same goal. It changes nothing if the agent cannot stand there.
    virtual Result<> teleport(SimState& sim, std::size_t agent, const Location& location) = 0;
    /// Returns null if the solver has none.
    virtual AgentControls* controls() { return nullptr; }
    /// Replaces the calls of changeGoal() for the agents that a run starts with.
    virtual void start(SimState& sim);
    virtual void replan(const SimState& sim, std::size_t agent) = 0;
    /// The settings have changed.
    virtual void changeCosts(const SimState& sim) = 0;
    /// An obstacle was added, removed or moved, which may happen at every step. A hard one may now cover an agent.
    virtual void changeObstacles(SimState& sim) = 0;
    /// `sim.locked` has changed. A solver that takes no portals ignores this.
    virtual void changeLocks(SimState& /*sim*/) {}
    /// The locations, radii and speeds in `sim` are already those of the new world, whose surfaces and portals may be
    /// in another order. On the grid, the cell size is the same.
    virtual void changeWorld(SimState& sim) = 0;

    /// The length of a step when the settings give none.
    virtual double defaultStepSeconds(const SimState& sim) const = 0;
    virtual void computeStep(SimState& sim) = 0;
    /// Writes the agents' poses at a fraction of the step. It does not affect how the step ends.
    virtual void interpolateStep(SimState& sim, double fraction) const = 0;
    virtual void commitStep(SimState& sim) = 0;

    /// Visits the rest of the agent's path, from its present location on.
    virtual void followPlannedPath(const SimState& sim, std::size_t agent, PathVisitor visit) const = 0;
    /// The location that a trace records after a whole step.
    virtual Location tracedLocation(const SimState& sim, std::size_t agent) const { return sim.agents[agent].location; }
    virtual double density(const SimState& sim, SurfaceIndex surface, Cell cell) const = 0;

    /// This and traceSearch() may run steps, so they are called on a clone that is then thrown away.
    virtual Decision explainStep(SimState& sim, std::size_t agent) = 0;
    virtual SearchTrace traceSearch(SimState& /*sim*/, std::size_t /*agent*/) { return {}; }
    virtual void countMemory(MemoryTally& memory) const = 0;

    /// Writes or reads all that a clone would hold. A solver that reads is new, and `sim` has been read. It must refuse
    /// any state on which it could not run safely. Writing changes nothing.
    virtual void transferState(Archive& archive, SimState& sim) = 0;
    /// Raise it with any change to what transferState() writes, or to what that means.
    virtual std::uint32_t stateVersion() const = 0;
};

/// Makes the solver that the settings name, with no agents yet.
std::unique_ptr<Solver> makeSolver(const SimState& sim);
std::unique_ptr<Solver> makePaperSolver(const SimState& sim);
std::unique_ptr<Solver> makeGridSolver(const SimState& sim);
std::unique_ptr<Solver> makeMeshSolver(const SimState& sim);

/// Erases the items at these sorted indices, and keeps the order of the rest.
template <class T, class Allocator>
void eraseAt(std::vector<T, Allocator>& list, std::span<const std::size_t> indices) {
    const auto at = [&](std::size_t index) { return list.begin() + static_cast<std::ptrdiff_t>(index); };
    auto end = indices.empty() ? list.end() : at(indices.front());
    for (std::size_t gap = 0; gap < indices.size(); ++gap)
        end = std::move(at(indices[gap] + 1), gap + 1 < indices.size() ? at(indices[gap + 1]) : list.end(), end);
    list.erase(end, list.end());
}

/// Calls `visit(Cell)` for each cell of the surface that the obstacle overlaps.
template <class Visit>
void forEachCellUnder(const CrowdObstacle& obstacle, const Surface& surface, Visit visit) {
    const double size = surface.cellSize;
    const Vec2 centre = obstacle.location.at;
    const Cell first = cellAt(centre - Vec2{obstacle.radius, obstacle.radius}, size);
    const Cell last = cellAt(centre + Vec2{obstacle.radius, obstacle.radius}, size);
    for (int y = std::max(first.y, 0); y <= std::min(last.y, surface.cells.height() - 1); ++y)
        for (int x = std::max(first.x, 0); x <= std::min(last.x, surface.cells.width() - 1); ++x) {
            const Vec2 nearest{std::clamp(centre.x, x * size, (x + 1) * size),
                               std::clamp(centre.y, y * size, (y + 1) * size)};
            if (distance(nearest, centre) < obstacle.radius * (1 - 1e-9))
                visit(Cell{x, y});
        }
}

/// Fills in a place that has no `z`. It reuses the memory of the surface's id.
inline void setPlace(const World& world, const Location& location, Place& place) {
    place.surface = world.map().surfaces[location.surface].id;
    place.at = location.at;
}

/// Returns the same location in an edited world. If its surface is gone, it drops to the surface below.
Location locationAfterEdit(const Location& location, const World& before, const World& after, double seconds);

/// A marker's area, in the coordinates of the surface that its place is on.
Polygon areaOn(const World& world, const Marker& marker, SurfaceIndex surface);
/// The agent's goal area, in the coordinates of its goal's surface. Empty if the goal is a point.
Polygon goalAreaOf(const World& world, const CrowdAgent& agent);

/// Returns the world cell under the agent's goal, which must be set.
Cell goalCellOf(const SimState& sim, const CrowdAgent& agent);
/// Returns the world cell in which an agent starts, or why a solver on that grid cannot accept the agent.
Result<Cell> findStartCell(const SimState& sim, const CrowdAgent& agent);
Error takenCellError(const CrowdAgent& agent, Cell cell, std::string_view holder);

/// Names a move to a neighbouring cell, such as "north-east", or "wait" for the same cell.
std::string nameOfMove(Cell from, Cell to);

Error agentError(std::string_view id, std::string cause);

inline bool isWaitingOrStuck(AgentState state) {
    return state == AgentState::Waiting || state == AgentState::Stuck;
}

} // namespace waywright::detail
