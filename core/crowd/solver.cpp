#include "solver.h"

#include "grid/grid_solver.h"
#include "mesh/mesh_solver.h"
#include "paper/paper_solver.h"

#include <waywright/base/text.h>

namespace waywright {

std::string_view nameOf(SolverKind kind) {
    return solverNames.at(static_cast<std::size_t>(kind));
}

void CrowdSettings::useSolver(SolverKind kind) {
    if (std::exchange(solver, kind) != kind)
        dt.reset();
}

void CrowdSettings::saveIn(Map& map) const {
    map.crowd = {solver, a, b, r, static_cast<int>(moves), static_cast<int>(seed & 0x1fffffffU), dt, map.crowd.unknown};
}

CrowdSettings CrowdSettings::savedIn(const Map& map) {
    const SavedCrowdSettings& saved = map.crowd;
    const CrowdSettings usual;
    return {.solver = saved.solver.value_or(usual.solver),
            .a = saved.a.value_or(usual.a),
            .b = saved.b.value_or(usual.b),
            .r = saved.r.value_or(usual.r),
            .moves = saved.moves == 4 ? GridMoves::Four : GridMoves::Eight,
            .seed = static_cast<std::uint64_t>(saved.seed.value_or(0)),
            .dt = saved.dt};
}

namespace detail {

Traveller Scene::travellerOf(std::size_t agent) const {
    const CrowdAgent& who = agents[agent];
    return {world.findAgentType(who.id) == world.findAgentType(who.type) ? who.id : who.type};
}

void Solver::start(Scene& scene) {
    for (std::size_t agent = 0; agent < scene.agents.size(); ++agent)
        changeGoal(scene, agent);
}

std::unique_ptr<Solver> makeSolver(const Scene& scene) {
    if (scene.settings.solver == SolverKind::Paper)
        return std::make_unique<PaperSolver>(scene);
    if (scene.settings.solver == SolverKind::Grid)
        return makeGridSolver(scene);
    return makeMeshSolver(scene);
}

Location locationAfterEdit(const Location& location, const World& before, const World& after, double seconds) {
    if (const auto surface = after.findSurface(before.map().surfaces[location.surface].id))
        return {*surface, location.at};
    return {after.map().worldIndex(), before.toWorld(location, seconds).xy()};
}

std::string nameOfMove(Cell from, Cell to) {
    const std::string down = to.y < from.y ? "north" : to.y > from.y ? "south" : "";
    const std::string across = to.x < from.x ? "west" : to.x > from.x ? "east" : "";
    return from == to ? "wait" : down + (down.empty() || across.empty() ? "" : "-") + across;
}

Error agentError(std::string_view id, std::string cause) {
    return {.place = "agent " + inQuotes(id), .cause = std::move(cause)};
}

} // namespace detail
} // namespace waywright
