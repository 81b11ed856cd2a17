#include "archive.h"
#include "mesh/mesh_solver.h"

#include <waywright/navmesh/world_data.h>

namespace waywright {

constexpr CrowdEventKind lastOf(CrowdEventKind /*unused*/) {
    return CrowdEventKind::Departed;
}

} // namespace waywright

namespace waywright::detail::mesh {

constexpr Blocker::Kind lastOf(Blocker::Kind /*unused*/) {
    return Blocker::Kind::Portal;
}
constexpr PathRequest lastOf(PathRequest /*unused*/) {
    return PathRequest::Needed;
}
constexpr Rest lastOf(Rest /*unused*/) {
    return Rest::Gathered;
}
constexpr TurnStatus lastOf(TurnStatus /*unused*/) {
    return TurnStatus::Granted;
}
constexpr Hold lastOf(Hold /*unused*/) {
    return Hold::Released;
}
constexpr Activity lastOf(Activity /*unused*/) {
    return Activity::InPortal;
}

} // namespace waywright::detail::mesh

namespace waywright::detail {

/// A weld is made again from the world, by transferWeld().
inline void transfer(Archive& /*archive*/, std::shared_ptr<const WeldedWorld>& /*weld*/) {}

} // namespace waywright::detail

namespace waywright::detail::mesh {
namespace {

void transferWeld(Archive& archive, const WorldData& world, std::shared_ptr<const WeldedWorld>& weld) {
    archive.shared(weld, [&] {
        std::vector<std::uint32_t> portals;
        std::uint32_t terrainSet = 0;
        if (!archive.isReading()) {
            portals.assign(weld->portals().begin(), weld->portals().end());
            terrainSet = weld->terrainSet();
        }
        archive(portals, terrainSet);
        if (!archive.isReading())
            return;
        std::vector<std::uint32_t> seams;
        world.seams().listAt(world, 0, seams);
        std::erase_if(seams, [&](std::uint32_t portal) { return world.seams().moves(portal); });
        const auto& byType = world.costTable->byType;
        const auto costs = std::ranges::find(byType, terrainSet, &AreaCosts::terrainSet);
        if (archive.require(costs != byType.end() && std::ranges::is_sorted(portals) &&
                                std::ranges::includes(seams, portals),
                            "a seam is unknown"))
            weld = world.seams().weld(world, *costs, portals, 0);
    });
}

/// Tells whether the solver could run on a state that has been read.
class StateChecker {
public:
    StateChecker(const SimState& sim, const CrowdState& crowd) : sim_(sim), crowd_(crowd), map_(sim.world.map()) {}

    bool isSound() const {
        const std::size_t count = crowd_.agents.size();
        const auto isRadius = [&](double radius) { return radius >= 0 && radius <= 1e12; };
        if (count != sim_.agents.size() || count != crowd_.neighbours.bodies.size() || !isRadius(crowd_.maxRadius) ||
            !std::ranges::all_of(crowd_.walkerRadii, isRadius) || crowd_.ticks < 0 || !isNear(crowd_.now) ||
            crowd_.searchCredit > std::int64_t{1} << 32U || crowd_.searchCredit < -(std::int64_t{1} << 32U) ||
            !(crowd_.tick >= 0 && crowd_.tick <= 1))
            return false;
        for (std::uint32_t index = 0; index < count; ++index)
            if (!isSound(crowd_.agents[index], sim_.agents[index]) ||
                crowd_.neighbours.bodies[index].agentIndex != index || !isSound(crowd_.neighbours.bodies[index]))
                return false;
        const auto isEvent = [&](const PendingEvent& event) { return event.agentIndex < count; };
        const auto& search = crowd_.jamSearch;
        return std::ranges::all_of(crowd_.neighbours.ghosts, [&](const Body& body) { return isSound(body); }) &&
               std::ranges::all_of(crowd_.events, isEvent) && arePlansSound() &&
               (!search || (search->agentIndex < count && isSound(search->from) && isSound(search->rejoin) &&
                            isNear(search->startedAt) && isNear(search->jam.along)));
    }

private:
    static bool isNear(double value) { return std::abs(value) <= 1e18; }
    static bool isDirection(Vec2 vector) { return squaredLength(vector) < 1.01; }
    bool isAgent(std::uint32_t index) const { return index == none || index < crowd_.agents.size(); }
    bool isSurface(SurfaceIndex surface) const { return surface < map_.surfaces.size(); }
    bool isSound(const Location& location) const { return isSurface(location.surface); }

    bool isSound(Blocker blocker) const {
        const std::array<std::size_t, 4> counts{0, crowd_.agents.size(), sim_.obstacles.size(), map_.portals.size()};
        return !blocker || blocker.index < counts[static_cast<std::size_t>(blocker.kind)];
    }

    bool isSound(const Body& body) const {
        return body.agentIndex < crowd_.agents.size() && isSurface(body.surface) && body.radius >= 0 &&
               body.radius <= crowd_.maxRadius && isDirection(body.desiredDirection) && isNear(body.rank) &&
               isNear(body.queueLeft);
    }

    bool isSound(const PathCorridor& corridor, const Section& section, bool isLast) const {
        if (section.first > section.last || section.last >= corridor.points.size() || !isSurface(section.surface) ||
            (isLast ? section.portal != none : section.portal >= map_.portals.size()))
            return false;
        const WeldedMesh* const weld =
            corridor.weldedWorld ? corridor.weldedWorld->weldedMeshOf(section.surface) : nullptr;
        for (std::uint32_t index = section.first; index <= section.last; ++index) {
            const Corner& corner = corridor.points[index];
            if ((corner.surface != section.surface && !(weld && weld->has(corner.surface))) || !isNear(corner.along) ||
                corner.maxSpeed < 0 ||
                (corner.seam != none && (corner.seam >= corridor.seams.size() || index == section.last)))
                return false;
        }
        return true;
    }

    bool isSound(const PathCorridor& corridor) const {
        const auto isSection = [&](const Section& one) {
            return isSound(corridor, one, &one == &corridor.sections.back());
        };
        const auto isBottleneck = [&](const Bottleneck& one) {
            return one.firstGate <= one.lastGate && one.lastGate < corridor.gates.size() && isNear(one.from) &&
                   isNear(one.to) && (one.timedSection == none || one.timedSection < corridor.sections.size() - 1);
        };
        const auto isPortal = [&](const auto& crossed) { return crossed.second < map_.portals.size(); };
        const auto isAlong = [&](const auto& one) { return isNear(one.along); };
        return !corridor.sections.empty() && isSound(corridor.end) &&
               std::ranges::all_of(corridor.sections, isSection) &&
               std::ranges::all_of(corridor.bottlenecks, isBottleneck) &&
               std::ranges::all_of(corridor.portals, isPortal) && std::ranges::all_of(corridor.points, isAlong) &&
               std::ranges::all_of(corridor.gates, isAlong) && std::ranges::all_of(corridor.narrows, isAlong);
    }

    bool isOnCorridor(const SolverAgent& agent) const {
        const PathState& path = agent.path;
        if (!path.corridor || !isSound(*path.corridor) || path.section >= path.corridor->sections.size())
            return false;
        const std::size_t bottlenecks = path.corridor->bottlenecks.size();
        return path.corner >= agent.currentSection().first && path.corner <= agent.currentSection().last &&
               path.narrows <= path.corridor->narrows.size() && path.laneShare >= 0 && path.laneShare <= 1 &&
               agent.turn.bottleneck < bottlenecks + (agent.turn.status == TurnStatus::None ? 1 : 0);
    }

    bool isSound(const SolverAgent& agent, const CrowdAgent& reported) const {
        const auto& transit = agent.portal.transit;
        const SteeringState& steering = agent.steering;
        const auto areAll = [](const auto& values, const auto& test) { return std::ranges::all_of(values, test); };
        return agent.params == paramsOf(sim_.world, reported) && agent.radius() <= crowd_.maxRadius &&
               agent.priority == reported.traits.priority && agent.tieBreak >= 0 && agent.tieBreak <= 1 &&
               areAll(std::array{agent.location, agent.goal.place, agent.step.startLocation},
                      [&](const Location& one) { return isSound(one); }) &&
               areAll(std::array{agent.progress.blocker, agent.turn.waitsFor, steering.limitedBy},
                      [&](Blocker one) { return isSound(one); }) &&
               areAll(std::array{agent.heading, steering.direction, steering.desiredDirection, steering.swerve,
                                 agent.rightOfWay.push},
                      isDirection) &&
               areAll(std::array{agent.progress.along, agent.progress.blockedFor, steering.laneShift, steering.veer,
                                 agent.control.pushSeconds, agent.rightOfWay.hinderedSince,
                                 agent.rightOfWay.inheritedRank, agent.turn.askedAt, agent.crossing.heldAlong},
                      isNear) &&
               squaredLength(agent.heading) > 0.99 && steering.crowdSpeed >= 0 && isAgent(agent.rightOfWay.pusher) &&
               isSurface(agent.deadlock.slotSurface) && (!agent.goal.area || agent.goal.area->size() >= 3) &&
               (!agent.surface.stepsOut || (agent.surface.isWalledIn && !transit)) &&
               (!transit || (isSound(transit->exit) && transit->duration >= 0 && isNear(agent.portal.enteredAt))) &&
               isTerrain(agent) && isOnCorridor(agent);
    }

    bool isTerrain(const SolverAgent& agent) const {
        const AreaType areaType = agent.surface.areaType;
        return areaType == blocked ||
               (terrainOf(areaType) < map_.terrains.size() &&
                map_.terrains[terrainOf(areaType)].cheapest(map_.agentTypes[agent.params.type].modes));
    }

    /// Each member of a deadlock must have visits left in exactly one plan.
    bool arePlansSound() const {
        std::vector<int> plansOf(crowd_.agents.size());
        for (const JointPlan& plan : crowd_.jointPlans) {
            const auto isVisit = [&](const JointPlan::Visit& visit) { return visit.slot < plan.slots.size(); };
            for (const JointPlan::Member& member : plan.members)
                if (!member.visits.empty() &&
                    (member.agentIndex >= plansOf.size() || !std::ranges::all_of(member.visits, isVisit) ||
                     ++plansOf[member.agentIndex] > 1))
                    return false;
            if (!(plan.spacing > 0 && isNear(plan.spacing)) ||
                !std::ranges::all_of(plan.slots, [&](const JointPlan::Slot& slot) { return isSound(slot.location); }))
                return false;
        }
        for (std::size_t index = 0; index < plansOf.size(); ++index)
            if (crowd_.agents[index].deadlock.isMember != (plansOf[index] == 1))
                return false;
        return true;
    }

    const SimState& sim_;
    const CrowdState& crowd_;
    const Map& map_;
};

/// Sets what the agent holds of the world.
void rebind(const Context& context, SolverAgent& agent) {
    const World& world = context.sim.world;
    const SurfaceState saved = agent.surface;
    agent.surface = {.baked = &bakedOf(world, agent.location.surface, agent.params.type),
                     .cellSize = world.map().surfaces[agent.location.surface].cellSize,
                     .isWalledIn = saved.isWalledIn,
                     .stepsOut = saved.stepsOut};
    if (saved.areaType != blocked)
        setTerrain(world.map(), agent, saved.areaType);
    const NavMesh& mesh = context.wallQueryOf(agent).mesh();
    if (saved.triangle < mesh.triangles.size() && mesh.isGround(saved.triangle))
        agent.surface.triangle = saved.triangle;
}

} // namespace

void MeshSolver::transferState(Archive& archive, SimState& sim) {
    // The obstacles, the locks and the carriers themselves follow from `sim`.
    if (archive.isReading()) {
        changeObstacles(sim);
        locked_ = sim.locked;
    }
    archive.list(crowd_.agents, [&](SolverAgent& agent) {
        if (archive.isReading()) {
            archive(agent);
        } else {
            // This hint decides nothing, and is not kept.
            SolverAgent written = agent;
            written.surface.terrainTriangle = none;
            archive(written);
        }
        transferWeld(archive, sim.world.data(), agent.seam.weldedWorld);
        if (archive.require(agent.path.corridor != nullptr, "an agent has no corridor"))
            transferWeld(archive, sim.world.data(), const_cast<PathCorridor&>(agent.corridor()).weldedWorld);
    });
    crowd_.neighbours.transferWith(archive);
    crowd_.junctions.transferWith(archive);
    archive(crowd_.jointPlans, crowd_.jamSearch, crowd_.events, crowd_.hasStaleBodies, crowd_.mayOverlap,
            crowd_.searchCredit, crowd_.hasQueuedRequests, crowd_.nextLooker, crowd_.nextJamSearch, crowd_.ticks,
            crowd_.walkerRadii, crowd_.maxRadius, crowd_.now, crowd_.tick);
    for (Landing& landing : crowd_.landings)
        archive(landing.isOpen);
    for (Carrier& carrier : crowd_.carriers)
        archive(carrier.load, carrier.settledLoad);
    if (archive.isReading() && archive.ok() &&
        archive.require(StateChecker(sim, crowd_).isSound(), "the solver's state is not consistent"))
        for (SolverAgent& agent : crowd_.agents)
            rebind(contextOf(sim), agent);
}

} // namespace waywright::detail::mesh
