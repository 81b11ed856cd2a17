#include "solver.h"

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
    return {.solver = saved.solver.value_or(map.portals.empty() ? SolverKind::Grid : SolverKind::Mesh),
            .a = saved.a.value_or(usual.a),
            .b = saved.b.value_or(usual.b),
            .r = saved.r.value_or(usual.r),
            .moves = saved.moves == 4 ? GridMoves::Four : GridMoves::Eight,
            .seed = static_cast<std::uint64_t>(saved.seed.value_or(0)),
            .dt = saved.dt};
}

namespace detail {
namespace {

/// Like cellAt(), but the grid's far borders belong to the grid.
Cell cellUnder(const CostGrid& grid, Vec2 point) {
    const Cell cell = cellAt(point, grid.cellSize());
    return {point.x <= grid.width() * grid.cellSize() ? std::min(cell.x, grid.width() - 1) : cell.x,
            point.y <= grid.height() * grid.cellSize() ? std::min(cell.y, grid.height() - 1) : cell.y};
}

std::string describeCell(Cell cell) {
    return "cell (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")";
}

} // namespace

void SimState::addEvent(CrowdEventKind kind, AgentHandle agent, std::string_view portal) {
    CrowdEvent& event = events.grow();
    event.kind = kind;
    event.agent = agent;
    event.seconds = seconds;
    event.portal = portal;
}

const std::string& SimState::travellerOf(std::size_t agent) const {
    const CrowdAgent& who = agents[agent];
    return world.findAgentType(who.id) == world.findAgentType(who.type) ? who.id : who.type;
}

void Solver::start(SimState& sim) {
    for (std::size_t agent = 0; agent < sim.agents.size(); ++agent)
        changeGoal(sim, agent);
}

std::unique_ptr<Solver> makeSolver(const SimState& sim) {
    if (sim.settings.solver == SolverKind::Paper)
        return makePaperSolver(sim);
    if (sim.settings.solver == SolverKind::Grid)
        return makeGridSolver(sim);
    return makeMeshSolver(sim);
}

Location locationAfterEdit(const Location& location, const World& before, const World& after, double seconds) {
    if (const auto surface = after.findSurface(before.map().surfaces[location.surface].id))
        return {*surface, location.at};
    const Vec3 point = before.toWorld(location, seconds);
    return after.locate({{}, point.xy(), point.z}, seconds).value_or(Location{after.map().worldIndex(), point.xy()});
}

Polygon areaOn(const World& world, const Marker& marker, SurfaceIndex surface) {
    const Transform toWritten = marker.place.surface.empty() ? world.toWorld(surface) : Transform();
    Polygon area = marker.area;
    for (Vec2& corner : area)
        corner = toWritten.unapply(marker.place.at + corner);
    return area;
}

Polygon goalAreaOf(const World& world, const CrowdAgent& agent) {
    const auto index = agent.goalArea.empty() ? std::nullopt : indexOfId(world.map().markers, agent.goalArea);
    return index && agent.goal ? areaOn(world, world.map().markers[*index], agent.goal->surface) : Polygon();
}

Cell goalCellOf(const SimState& sim, const CrowdAgent& agent) {
    const Transform toWorld = sim.world.toWorld(sim.world.map().worldIndex());
    return cellUnder(sim.costGridOf(agent), toWorld.unapply(sim.world.toWorld(*agent.goal).xy()));
}

Result<Cell> findStartCell(const SimState& sim, const CrowdAgent& agent) {
    const Map& map = sim.world.map();
    if (agent.location.surface != map.worldIndex())
        return agentError(agent.id, "starts on " + inQuotes(map.surfaces[agent.location.surface].id) + ", but the " +
                                        std::string(nameOf(sim.settings.solver)) +
                                        " solver runs on the world surface alone: use the mesh solver");
    const CostGrid& grid = sim.costGridOf(agent);
    const Cell cell = cellUnder(grid, agent.location.at);
    if (!grid.isOpen(cell))
        return agentError(agent.id, "starts in a wall: " + describeCell(cell) + " is blocked for it");
    return cell;
}

Error takenCellError(const CrowdAgent& agent, Cell cell, std::string_view holder) {
    return agentError(agent.id, "starts on " + describeCell(cell) + ", which agent " + inQuotes(holder) + " has taken");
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
