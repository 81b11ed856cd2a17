#pragma once

#include <waywright/base/result.h>
#include <waywright/crowd/crowd_agent.h>
#include <waywright/crowd/crowd_settings.h>

namespace waywright::detail {

/// The part of a run that is the same for every solver.
struct Scene {
    World world;
    CrowdSettings settings;
    std::vector<CrowdAgent> agents;
    std::vector<SoftObstacle> obstacles;
};

/// Decides how agents move, and writes each one's location, heading, state and effort into the scene. It keeps no
/// pointer to the scene, and all that bears on later steps is in its clone. `agent` is a position in Scene::agents.
class Solver {
public:
    virtual ~Solver() = default;
    virtual std::unique_ptr<Solver> clone() const = 0;

    /// Takes in the scene's last agent, or refuses it. changeGoal() follows before any step.
    virtual Result<> admit(Scene& scene) = 0;
    virtual void dismiss(std::size_t agent) = 0;
    virtual void changeGoal(Scene& scene, std::size_t agent) = 0;
    virtual void replan(const Scene& scene, std::size_t agent) = 0;
    /// The settings or the soft obstacles have changed.
    virtual void changeCosts(const Scene& scene) = 0;
    /// After a failure the solver is thrown away.
    virtual Result<> changeWorld(Scene& scene) = 0;

    /// The length of a step when the settings give none.
    virtual double naturalStepSeconds(const Scene& scene) const = 0;
    virtual void beginStep(Scene& scene) = 0;
    /// Shows the agents part of the way through the step. It has no bearing on how the step ends.
    virtual void showStep(Scene& scene, double fraction) const = 0;
    virtual void endStep(Scene& scene) = 0;

    virtual std::vector<Location> plannedPath(const Scene& scene, std::size_t agent) const = 0;
    virtual double density(SurfaceIndex surface, Cell cell) const = 0;
};

/// The solver that the scene's settings name, with no agents yet.
std::unique_ptr<Solver> makeSolver(const Scene& scene);

Error agentError(std::string_view id, std::string cause);

} // namespace waywright::detail
