#pragma once

#include "memory_tally.h"
#include "thread_pool.h"

#include <waywright/base/result.h>
#include <waywright/crowd/crowd_agent.h>
#include <waywright/crowd/crowd_settings.h>
#include <waywright/crowd/decision.h>
#include <waywright/nav/path.h>
#include <waywright/nav/search_trace.h>

namespace waywright::detail {

/// The part of a run that is the same for every solver.
struct Scene {
    World world;
    CrowdSettings settings;
    std::vector<CrowdAgent> agents;
    std::vector<CrowdObstacle> obstacles;
    std::vector<std::string> locked;  ///< Portals closed to everyone, as for PathQuery::lock.
    std::shared_ptr<ThreadPool> pool; ///< Never null. Copies of a run share it.
    std::int64_t steps = 0;           ///< Whole ones so far.
    double seconds = 0;     ///< When the step under way began, or the next will. It places the moving objects.
    double stepSeconds = 0; ///< The length of a step. Set once the solver is made.

    /// For path queries: the agent's id if the map knows it, so that locks which name it apply, or else its type's.
    Traveller travellerOf(std::size_t agent) const;
};

/// Decides how agents move, and writes each one's location, passage, heading, state, blockedBy, mode and effort
/// into the scene. It keeps no pointer to the scene, and all that bears on later steps is in its clone, which may run
/// on another thread. `agent` is a position in Scene::agents. Any change may come between beginStep() and endStep().
class Solver {
public:
    virtual ~Solver() = default;
    virtual std::unique_ptr<Solver> clone() const = 0;

    /// Takes in the scene's last agent, or refuses it. changeGoal() follows before any step.
    virtual Result<> admit(Scene& scene) = 0;
    /// Comes before the agent is erased from the scene, which moves the later ones down.
    virtual void dismiss(std::size_t agent) = 0;
    /// Sets the agent's state at once. Its goal may be on any surface, out of reach, or another agent's too.
    virtual void changeGoal(Scene& scene, std::size_t agent) = 0;
    /// Stands for changeGoal() on each of the agents that a run starts with.
    virtual void start(Scene& scene);
    virtual void replan(const Scene& scene, std::size_t agent) = 0;
    /// The settings have changed.
    virtual void changeCosts(const Scene& scene) = 0;
    /// An obstacle has come, gone or moved, which may happen at every step. A hard one may now lie on an agent.
    virtual void changeObstacles(Scene& scene) = 0;
    /// Scene::locked has changed. It means nothing to a solver that takes no portals.
    virtual void changeLocks(Scene& /*scene*/) {}
    /// The scene's locations, radii and speeds are already those of the new world, whose surfaces and portals may be in
    /// another order. After a failure the solver is thrown away.
    virtual Result<> changeWorld(Scene& scene) = 0;

    /// The length of a step when the settings give none.
    virtual double naturalStepSeconds(const Scene& scene) const = 0;
    virtual void beginStep(Scene& scene) = 0;
    /// Shows the agents part of the way through the step. It has no bearing on how the step ends.
    virtual void showStep(Scene& scene, double fraction) const = 0;
    virtual void endStep(Scene& scene) = 0;

    virtual std::vector<Location> plannedPath(const Scene& scene, std::size_t agent) const = 0;
    /// Where a trace has the agent after a whole step.
    virtual Location tracedLocation(const Scene& scene, std::size_t agent) const {
        return scene.agents[agent].location;
    }
    virtual double density(const Scene& scene, SurfaceIndex surface, Cell cell) const = 0;

    /// May begin a step, after which the solver is thrown away.
    virtual Decision explainStep(Scene& scene, std::size_t agent) = 0;
    /// The solver is thrown away after this too.
    virtual SearchTrace traceSearch(Scene& /*scene*/, std::size_t /*agent*/) { return {}; }
    virtual void tally(MemoryTally& memory) const = 0;
};

/// The solver that the scene's settings name, with no agents yet.
std::unique_ptr<Solver> makeSolver(const Scene& scene);

/// Calls `visit(Cell)` for each cell of the obstacle's surface that it reaches into.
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

/// The same location in an edited world. If its surface is gone, it falls to the ground below.
Location locationAfterEdit(const Location& location, const World& before, const World& after, double seconds);

/// Such as "north-east" for the way from a cell to its neighbour, or "wait" for the cell itself.
std::string nameOfMove(Cell from, Cell to);

Error agentError(std::string_view id, std::string cause);

} // namespace waywright::detail
