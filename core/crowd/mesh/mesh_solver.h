#pragma once

#include "lazy_cache.h"
#include "mesh/phases.h"

namespace waywright::detail::mesh {

/// The mesh solver moves discs over the navmesh, across surfaces and through portals. See mesh/tick.cpp.
class MeshSolver final : public Solver, AgentControls {
public:
    // mesh_solver.cpp
    explicit MeshSolver(const SimState& sim);
    std::unique_ptr<Solver> clone() const override { return std::make_unique<MeshSolver>(*this); }

    Result<> addAgent(SimState& sim, Admission admission) override;
    void removeAgent(std::size_t agentIndex) override;
    void changeGoal(SimState& sim, std::size_t agentIndex) override;
    void changeTraits(SimState& sim, std::size_t agentIndex) override;
    void start(SimState& sim) override;
    void replan(const SimState& sim, std::size_t agentIndex) override;
    void changeCosts(const SimState& sim) override;
    void changeObstacles(SimState& sim) override;
    void changeLocks(SimState& sim) override;
    void changeWorld(SimState& sim) override;

    double defaultStepSeconds(const SimState& sim) const override;
    void computeStep(SimState& sim) override;
    void interpolateStep(SimState& sim, double fraction) const override;
    void commitStep(SimState& sim) override;

    void followPlannedPath(const SimState& sim, std::size_t agentIndex, PathVisitor visit) const override;
    double density(const SimState& sim, SurfaceIndex surface, Cell cell) const override;
    Decision explainStep(SimState& sim, std::size_t agentIndex) override;
    SearchTrace traceSearch(SimState& sim, std::size_t agentIndex) override;
    void countMemory(MemoryTally& memory) const override;

    // controls.cpp
    Result<> teleport(SimState& sim, std::size_t agentIndex, const Location& location) override;
    AgentControls* controls() override { return this; }
    Result<> setOptions(SimState& sim, std::size_t agentIndex, const AgentOptions& options) override;
    void changeVelocity(SimState& sim, std::size_t agentIndex) override;
    void push(SimState& sim, std::size_t agentIndex, Vec2 offset, double seconds) override;
    Result<> setPosition(SimState& sim, std::size_t agentIndex, const Place& place) override;
    void changeManualPortal(SimState& sim, std::string_view portal) override;
    bool finishPortal(std::size_t agentIndex) override;

    // saved_state.cpp
    void transferState(Archive& archive, SimState& sim) override;
    std::uint32_t stateVersion() const override { return 1; }

private:
    Workspace& workspaceFor(const SimState& sim) const;
    Context contextOf(const SimState& sim);
    /// Makes the state of an agent that stands at a location with nowhere to go. The error says only where that is.
    Result<SolverAgent> makeAgent(const SimState& sim, std::size_t agentIndex, const Location& location,
                                  Admission admission);
    void noteSize(double radius, double turningRadius);
    /// Reads the agent's goal and traits from `sim`, and asks for a path.
    void readGoal(const SimState& sim, std::size_t agentIndex);
    /// Runs these agents' searches now, whatever the budget, and reports all agents.
    void serveAll(SimState& sim, std::span<const std::uint32_t> indices);
    void reportEvents(SimState& sim);

    static void readOptions(const CrowdAgent& reported, SolverAgent& agent);
    static std::string describePlace(Vec2 point);
    /// Replaces the agent's state with one from makeAgent(), and sends it on to its goal.
    void restart(SimState& sim, std::size_t agentIndex, SolverAgent fresh);
    void noteMoved(std::size_t agentIndex);
    /// Shows the others where the game has put agents, and how fast it moves them.
    void publishMovedBodies(const SimState& sim);

    World world_; ///< Keeps alive the meshes that the agents point into.
    CrowdState crowd_;
    std::vector<std::string> locked_; ///< As the solver last saw them.
    std::size_t obstacleCount_ = 0;
    LazyCache<Workspace> workspace_;
};

} // namespace waywright::detail::mesh
