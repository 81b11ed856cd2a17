#include "mesh/mesh_solver.h"

#include <waywright/base/text.h>

namespace waywright::detail::mesh {
namespace {

/// The game's controller may put an agent this many length scales into a wall.
constexpr double maxDepthInWall = 8;
/// Heights that differ by less than this many step heights are one storey.
constexpr double storeyInSteps = 4;

/// Where the agent gets to by walking straight to a place, unless a wall or another storey says that it jumped there.
std::optional<Vec2> walkedTo(const Context& context, const SolverAgent& agent, const Place& place) {
    const World& world = context.sim.world;
    const double now = context.sim.seconds + context.sim.fraction * context.sim.stepSeconds;
    const Transform toWorld = world.toWorld(agent.location.surface, now);
    const std::optional<SurfaceIndex> named = world.findSurface(place.surface);
    const Vec2 target = named == agent.location.surface
                            ? place.at
                            : toWorld.unapply(named ? world.toWorld(*named, now).apply(place.at) : place.at);
    const WallQuery walls = context.wallQueryOf(agent);
    const MeshPoint from = walls.relocate({agent.location.at, agent.surface.triangle});
    MeshPoint end = walls.walk(from, target);
    if (!end) {
        const MeshPoint near = walls.fitNear(target, maxDepthInWall * agent.lengthScale());
        // A place on the ground behind a wall is no slip of the controller.
        if (!near || walls.meshPointAround(target))
            return std::nullopt;
        end = walls.walk(from, near.at);
    }
    if (!end)
        return std::nullopt;
    const Location reached = walls.locationOf(end);
    const double height = world.toWorld(reached, now).z;
    const double wanted = named ? world.toWorld({*named, place.at}, now).z : place.z.value_or(height);
    const auto below = place.z && !named ? world.locate(place, now) : std::nullopt;
    const bool isSameStorey = std::abs(wanted - height) <= storeyInSteps * world.map().stepHeight ||
                              (below && below->surface == reached.surface);
    return isSameStorey ? std::optional(end.at) : std::nullopt;
}

} // namespace

void MeshSolver::readOptions(const CrowdAgent& reported, SolverAgent& agent) {
    ControlState& control = agent.control;
    control.avoidanceLayers = reported.options.avoidanceLayers;
    control.avoidanceMask = reported.options.avoidanceMask;
    control.isMovedByGame = reported.options.isMovedByGame;
    control.keepsVelocity = reported.requestedVelocity.has_value();
    control.requestedVelocity = reported.requestedVelocity.value_or(Vec2{});
}

std::string MeshSolver::describePlace(Vec2 point) {
    return ", at (" + formatNumber(point.x) + ", " + formatNumber(point.y) + ")";
}

void MeshSolver::noteMoved(std::size_t agentIndex) {
    crowd_.neighbours.bodies[agentIndex] =
        bodyOf(crowd_, crowd_.agents[agentIndex], static_cast<std::uint32_t>(agentIndex));
    crowd_.hasStaleBodies = crowd_.mayOverlap = true;
}

void MeshSolver::publishMovedBodies(const SimState& sim) {
    const Context context = contextOf(sim);
    publishBodies(context);
    for (std::size_t index = 0; index < crowd_.agents.size(); ++index)
        if (SolverAgent& agent = crowd_.agents[index]; agent.control.isMovedByGame && !agent.portal.transit) {
            const Transform toSurface = sim.world.toWorld(agent.location.surface, crowd_.now).inverse();
            crowd_.neighbours.bodies[index].velocity =
                toSurface.rotate(std::exchange(agent.control.movedByGame, {})) / sim.stepSeconds;
        }
}

void MeshSolver::restart(SimState& sim, std::size_t agentIndex, SolverAgent fresh) {
    const auto index = static_cast<std::uint32_t>(agentIndex);
    abandonJointPlan(crowd_, index);
    SolverAgent& agent = crowd_.agents[index];
    if (agent.portal.transit)
        crowd_.events.push_back({CrowdEventKind::LeftPortal, index, agent.portal.transit});
    fresh.step.effort = agent.step.effort;
    fresh.step.hasChangedMode = fresh.surface.mode && *fresh.surface.mode != sim.agents[index].mode;
    fresh.hasMoved = agent.hasMoved;
    agent = std::move(fresh);
    report(sim, crowd_, index);
    changeGoal(sim, index);
    noteMoved(index);
}

Result<> MeshSolver::teleport(SimState& sim, std::size_t agentIndex, const Location& location) {
    Result<SolverAgent> fresh = makeAgent(sim, agentIndex, location, Admission::Checked);
    if (!fresh)
        return agentError(sim.agents[agentIndex].id, "would land " + fresh.error().cause + describePlace(location.at));
    restart(sim, agentIndex, *std::move(fresh));
    return {};
}

Result<> MeshSolver::setOptions(SimState& sim, std::size_t agentIndex, const AgentOptions& options) {
    CrowdAgent& reported = sim.agents[agentIndex];
    SolverAgent& agent = crowd_.agents[agentIndex];
    const double radius = options.radius.value_or(sim.world.map().agentTypes[agent.params.type].radius);
    const double before = std::exchange(agent.params.radius, radius);
    const Vec2 at = agent.location.at;
    if (radius > before && !agent.portal.transit && !agent.surface.isWalledIn &&
        !pushOutOfWalls(contextOf(sim), agent)) {
        agent.params.radius = before;
        return agentError(reported.id, "would not fit with a radius of " + formatNumber(radius) + describePlace(at));
    }
    const bool wasDriven = agent.isDriven();
    reported.options = options;
    reported.radius = radius;
    readOptions(reported, agent);
    if (agent.location.at != at || options.isMovedByGame) {
        agent.step.startLocation = agent.location;
        agent.steering.wallClearance = 0;
    }
    crowd_.maxRadius = std::max(crowd_.maxRadius, radius);
    noteSize(radius, agent.params.turningRadius);
    if (radius != before || wasDriven != agent.isDriven())
        changeGoal(sim, agentIndex);
    noteMoved(agentIndex);
    return {};
}

void MeshSolver::changeVelocity(SimState& sim, std::size_t agentIndex) {
    readOptions(sim.agents[agentIndex], crowd_.agents[agentIndex]);
    reportState(sim, crowd_, agentIndex);
}

void MeshSolver::push(SimState& sim, std::size_t agentIndex, Vec2 offset, double seconds) {
    SolverAgent& agent = crowd_.agents[agentIndex];
    if (agent.portal.transit || agent.surface.isWalledIn)
        return;
    abandonJointPlan(crowd_, static_cast<std::uint32_t>(agentIndex));
    // What is left of an earlier push is added to this one.
    ControlState& control = agent.control;
    const Vec2 total = offset + control.pushVelocity * control.pushSeconds;
    control.pushSeconds = std::max({seconds, control.pushSeconds, sim.stepSeconds, 1e-3});
    control.pushVelocity = total / control.pushSeconds;
    agent.portal.isWaiting = agent.turn.hasStopped = false;
}

Result<> MeshSolver::setPosition(SimState& sim, std::size_t agentIndex, const Place& place) {
    SolverAgent& agent = crowd_.agents[agentIndex];
    if (agent.portal.transit || sim.agents[agentIndex].passage)
        return {};
    const Context context = contextOf(sim);
    const std::optional<Vec2> walked = agent.surface.isWalledIn ? std::nullopt : walkedTo(context, agent, place);
    if (!walked) {
        std::optional<Location> location = sim.world.locate(place, sim.seconds + sim.fraction * sim.stepSeconds);
        if (!location)
            return agentError(sim.agents[agentIndex].id, "its new place is off the map" + describePlace(place.at));
        const WallQuery walls(sim.world, nullptr, location->surface, agent.params, context.scratch.wallQuery);
        // Until the controller has followed it out of what was placed on it, the crowd moves it.
        if (agent.surface.isWalledIn && !walls.fits(walls.meshPointAt(location->at), wallRadiusFactor))
            return {};
        if (const MeshPoint near = walls.fitNear(location->at, maxDepthInWall * agent.lengthScale()))
            location->at = near.at;
        return teleport(sim, agentIndex, *location);
    }
    const Vec2 before = std::exchange(agent.location.at, *walked);
    const double moved = distance(before, *walked);
    agent.control.movedByGame += sim.world.toWorld(agent.location.surface, crowd_.now).rotate(*walked - before);
    if (moved > 0) {
        agent.steering.wallClearance -= moved;
        agent.step.effort.length += moved;
        if (agent.seam.clearance < infinity)
            crossSeams(context, agent, before);
        addEffort(context, agent, moved);
        if (agent.isAtRest())
            noteDisplaced(crowd_, agent);
    }
    agent.step.startLocation = agent.location;
    noteMoved(agentIndex);
    reportChange(sim, crowd_, agentIndex);
    return {};
}

void MeshSolver::changeManualPortal(SimState& sim, std::string_view portal) {
    const bool isManual = std::ranges::count(sim.manualPortals, portal) > 0;
    const auto index = static_cast<std::uint32_t>(*indexOfId(sim.world.map().portals, portal));
    crowd_.jamSearch.reset();
    PooledVector<std::uint32_t> affected;
    for (std::uint32_t agentIndex = 0; agentIndex < crowd_.agents.size(); ++agentIndex) {
        SolverAgent& agent = crowd_.agents[agentIndex];
        if (!isManual && agent.portal.transit && std::string_view(agent.portal.transit->portal) == portal)
            agent.portal.hold = Hold::Duration;
        // Its corridor runs straight over what it must now stop at.
        const PathCorridor& corridor = agent.corridor();
        if (isManual && !agent.isAtRest() && corridor.weldedWorld && corridor.weldedWorld->jointOf(index) &&
            std::ranges::any_of(corridor.portals, [&](const auto& crossed) { return crossed.second == index; })) {
            abandonJointPlan(crowd_, agentIndex);
            requestPath(crowd_, agent, PathRequest::Needed);
            affected.push_back(agentIndex);
        }
    }
    if (!affected.empty())
        serveAll(sim, affected);
}

bool MeshSolver::finishPortal(std::size_t agentIndex) {
    PortalState& portal = crowd_.agents[agentIndex].portal;
    if (!portal.transit || portal.hold == Hold::Duration)
        return false;
    portal.hold = Hold::Released;
    return true;
}

} // namespace waywright::detail::mesh
