#include "mesh/phases.h"

#include <waywright/navmesh/surface_changes.h>

namespace waywright::detail::mesh {
namespace {

/// The seams and portals that the agent has yet to cross, or is crossing.
auto portalsLeft(const SolverAgent& agent) {
    const auto& all = agent.corridor().portals;
    const double from = agent.progress.along - (agent.portal.transit ? 0 : agent.lengthScale() / 2);
    return std::span(std::ranges::lower_bound(all, std::pair(from, 0U)), all.end());
}

bool runsInto(const SolverAgent& agent, const CrowdObstacle& obstacle) {
    const PathCorridor& corridor = agent.corridor();
    for (const Section& section : std::span(corridor.sections).subspan(agent.path.section))
        for (std::uint32_t index = std::max(section.first + 1, agent.path.corner); index <= section.last; ++index) {
            const SurfaceIndex surface = corridor.points[index].surface;
            const auto pointOf = [&](std::uint32_t corner) {
                return corridor.locationOf(section, surface, corridor.points[corner].at).at;
            };
            if (surface == obstacle.location.surface &&
                distance({pointOf(index - 1), pointOf(index)}, obstacle.location.at) < obstacle.radius + agent.radius())
                return true;
        }
    return false;
}

/// Takes the crowd from one world into the next. It tests only the stretches of corridors that the edit is near.
class WorldEdit {
public:
    WorldEdit(const Context& context, const World& before)
        : context_(context), crowd_(context.crowd), before_(before), world_(context.sim.world),
          changes_(compareSurfaces(before.data(), world_.data())),
          keepsLayout_(before.data().layout == world_.data().layout &&
                       before.map().stepHeight == world_.map().stepHeight) {}

    PooledVector<std::uint32_t> apply() {
        for (std::size_t index = crowd_.jointPlans.size(); index-- > 0;)
            if (touches(crowd_.jointPlans[index]))
                endJointPlan(crowd_, index);
        PooledVector<std::uint32_t> invalid;
        for (std::uint32_t index = 0; index < crowd_.agents.size(); ++index) {
            SolverAgent& agent = crowd_.agents[index];
            if (carry(agent)) {
                review(agent);
                continue;
            }
            abandonJointPlan(crowd_, index);
            requestPath(crowd_, agent, PathRequest::Needed);
            invalid.push_back(index);
        }
        return invalid;
    }

private:
    bool touches(SurfaceIndex surface, const Box& box) const {
        return !keepsLayout_ || std::ranges::any_of(changes_, [&](const SurfaceChange& change) {
            return change.after == surface && (change.isWhole || std::ranges::any_of(change.boxes, [&](const Box& one) {
                                                   return one.overlaps(box);
                                               }));
        });
    }

    bool touches(const JointPlan& plan) const {
        return !keepsLayout_ || std::ranges::any_of(plan.slots, [&](const JointPlan::Slot& slot) {
            return touches(slot.location.surface, Box{slot.location.at, slot.location.at}.grown(plan.spacing));
        });
    }

    /// Whether the edit is near the stretch of a section that ends at this corner.
    bool touches(const SolverAgent& agent, const Section& section, std::uint32_t index) const {
        const PathCorridor& corridor = agent.corridor();
        const Corner& from = corridor.points[index - 1];
        const Corner& to = corridor.points[index];
        const auto local = [&](Vec2 point) { return corridor.locationOf(section, to.surface, point).at; };
        const Box box = Box::around(std::array{local(from.taut), local(from.at), local(to.taut), local(to.at)});
        return touches(to.surface, box.grown(agent.radius())) ||
               (!changes_.empty() && (from.seam != none || to.seam != none));
    }

    /// Whether the section's surfaces have the same indices as before, and its path is still clear.
    bool isStillValid(const SolverAgent& agent, const Section& section) {
        const Map& map = world_.map();
        const Map& before = before_.map();
        const PathCorridor& corridor = agent.corridor();
        for (std::uint32_t index = section.first; index <= section.last; ++index) {
            const Corner& corner = corridor.points[index];
            if (!keepsLayout_ && (corner.surface >= map.surfaces.size() ||
                                  map.surfaces[corner.surface].id != before.surfaces[corner.surface].id ||
                                  (corner.surface != section.surface &&
                                   map.surfaces[corner.surface].pose != before.surfaces[corner.surface].pose)))
                return false;
            if (index == section.first || index < agent.path.corner || !touches(agent, section, index))
                continue;
            const WallQuery walls(world_, agent.seam.weldedWorld.get(), corner.surface, agent.params,
                                  context_.scratch.wallQuery);
            const auto local = [&](Vec2 point) { return corridor.locationOf(section, corner.surface, point).at; };
            const MeshPoint taut = walls.meshPointAt(local(corner.taut));
            if (!walls.fits(taut, wallRadiusFactor) ||
                !walls.sees(taut, local(corridor.points[index - 1].taut), wallRadiusFactor) ||
                !walls.sees(taut, local(corner.at), 0.9))
                return false;
            passesEdit_ = true;
        }
        return true;
    }

    /// Puts the agent on the new ground, or has it step out of a new wall.
    void place(SolverAgent& agent) const {
        const std::shared_ptr<const WeldedWorld> oldWeld = agent.seam.weldedWorld;
        const WallQuery oldWalls = context_.wallQueryOf(agent);
        const Location old = agent.location;
        agent.location = carried(old);
        bindToSurface(context_, agent);
        setWeldedWorld(agent, weldedWorldFor(context_, agent, context_.indexOf(agent), {}));
        SurfaceState& surface = agent.surface;
        const Vec2 at = agent.location.at;
        surface.isWalledIn =
            !agent.portal.transit && !(surface.stepsOut ? fitsAt(agent, at) : pushOutOfWalls(context_, agent));
        crowd_.mayOverlap = crowd_.mayOverlap || surface.isWalledIn || agent.location.at != at;
        if (!surface.isWalledIn) {
            surface.stepsOut = false;
        } else if (!surface.stepsOut || !fitsAt(agent, agent.control.exit)) {
            const WallQuery walls = context_.wallQueryOf(agent);
            const bool keepsSurface = world_.findSurface(before_.map().surfaces[old.surface].id).has_value();
            const std::optional<Vec2> exit = findExit(keepsSurface ? &oldWalls : nullptr, walls, at,
                                                      surface.stepsOut ? agent.control.exit : at, agent);
            surface.stepsOut = exit.has_value();
            agent.control.exit = exit.value_or(at);
            agent.velocity = agent.steering.desiredDirection = {};
        }
        agent.step.startLocation = agent.location.at == at ? carried(agent.step.startLocation) : agent.location;
    }

    /// Moves the exit of the agent's portal out of anything that was placed on it. Returns whether it had to.
    bool carryTransit(SolverAgent& agent, const AgentParams& oldParams) const {
        Transit transit = *agent.portal.transit;
        const Location old = std::exchange(transit.exit, carried(transit.exit));
        WallQueryScratch& scratch = context_.scratch.wallQuery;
        const WallQuery walls(world_, nullptr, transit.exit.surface, agent.params, scratch);
        const WallQuery oldWalls(before_, nullptr, old.surface, oldParams, scratch);
        const bool keepsSurface = world_.findSurface(before_.map().surfaces[old.surface].id).has_value();
        const Vec2 at = transit.exit.at;
        const bool hadRoom = !keepsSurface || oldWalls.fits(oldWalls.meshPointAt(at), 0.9);
        if (hadRoom && !walls.fits(walls.meshPointAt(at), 0.9))
            transit.exit.at = findExit(keepsSurface ? &oldWalls : nullptr, walls, at, at, agent).value_or(at);
        const bool hasMoved = transit.exit.at != at || !keepsSurface;
        if (transit.exit != old)
            agent.portal.transit = makePooled<Transit>(std::move(transit));
        return hasMoved;
    }

    bool fitsAt(const SolverAgent& agent, Vec2 point) const {
        const WallQuery walls = context_.wallQueryOf(agent);
        return walls.fits(walls.meshPointAt(point), wallRadiusFactor);
    }

    Location carried(const Location& location) const {
        return keepsLayout_ ? location : locationAfterEdit(location, before_, world_, crowd_.now);
    }

    /// Returns whether the agent's corridor is still valid.
    bool carry(SolverAgent& agent) {
        const Map& map = world_.map();
        const std::uint32_t index = context_.indexOf(agent);
        const CrowdAgent& crowdAgent = context_.sim.agents[index];
        const Goal goal = agent.goal;
        agent.goal = goalOf(world_, crowdAgent, carried(goal.place));
        if (!keepsLayout_) {
            agent.progress.blocker = agent.turn.waitsFor = {};
            agent.deadlock.slotSurface = 0;
            agent.congestion = {};
        }
        const AgentParams oldParams = std::exchange(agent.params, paramsOf(world_, crowdAgent));
        crowd_.maxRadius = std::max(crowd_.maxRadius, crowdAgent.radius);
        const bool wasWalledIn = agent.surface.isWalledIn;
        const bool hasNewExit = agent.portal.transit && carryTransit(agent, oldParams);
        place(agent);

        const auto isKept = [&](const auto& crossed) {
            const std::uint32_t portal = crossed.second;
            const auto isSeamIn = [&](const auto& welded) { return welded && welded->jointOf(portal); };
            return portal < map.portals.size() && map.portals[portal] == before_.map().portals[portal] &&
                   isSeamIn(agent.corridor().weldedWorld) == isSeamIn(agent.seam.weldedWorld);
        };
        const bool hasSameArea =
            goal.area && agent.goal.area ? *goal.area == *agent.goal.area : goal.area == agent.goal.area;
        const std::span sections = std::span(agent.corridor().sections).subspan(keepsLayout_ ? agent.path.section : 0);
        passesEdit_ = false;
        if (oldParams != agent.params || hasNewExit || wasWalledIn || agent.surface.isWalledIn ||
            agent.goal.place != goal.place || !hasSameArea || agent.corridor().isPartial ||
            !std::ranges::all_of(agent.corridor().portals, isKept) ||
            !std::ranges::all_of(sections, [&](const Section& section) { return isStillValid(agent, section); }))
            return false;
        // The old weld points into meshes that are about to be freed.
        if (agent.corridor().weldedWorld != agent.seam.weldedWorld) {
            const auto corridor = makePooled<PathCorridor>(agent.corridor());
            corridor->weldedWorld = agent.seam.weldedWorld;
            agent.path.corridor = corridor;
        }
        return true;
    }

    /// Queues a search for an agent whose path may have become dearer, or for which a better one may have opened.
    void review(SolverAgent& agent) const {
        if (changes_.empty() || !agent.goal.isSet || agent.isAtRest())
            return;
        const bool isSmall = std::ranges::all_of(changes_, &SurfaceChange::isOnlySmallObstacles);
        const double straight =
            distance(world_.toWorld(agent.location, crowd_.now), world_.toWorld(agent.goal.place, crowd_.now));
        if (agent.surface.isUneven() && (passesEdit_ || !isSmall))
            requestPath(crowd_, agent, PathRequest::Replace);
        else if (0.9 * agent.remaining() > straight)
            requestPath(crowd_, agent, PathRequest::Review);
    }

    const Context& context_;
    CrowdState& crowd_;
    const World& before_;
    const World& world_;
    std::vector<SurfaceChange> changes_;
    bool keepsLayout_;        ///< The surfaces and portals are the same, in the same order and places.
    bool passesEdit_ = false; ///< The corridor that was last tested runs past the edit.
};

} // namespace

bool isLocked(const SimState& sim, std::uint32_t portal) {
    return !sim.locked.empty() && std::ranges::find(sim.locked, sim.world.map().portals[portal].id) != sim.locked.end();
}

void reviewRoutes(const Context& context, bool hasOpened, std::span<const CrowdObstacle> placed) {
    CrowdState& crowd = context.crowd;
    for (SolverAgent& agent : crowd.agents) {
        if (!agent.goal.isSet || hasArrived(agent))
            continue;
        const auto left = portalsLeft(agent);
        const auto locked =
            std::ranges::find_if(left, [&](const auto& portal) { return isLocked(context.sim, portal.second); });
        if (locked != left.end()) {
            const bool isClose = locked->first - agent.progress.along < 2 * agent.params.speed;
            requestPath(crowd, agent, isClose ? PathRequest::Needed : PathRequest::Replace);
        } else if (!agent.isAtRest() &&
                   std::ranges::any_of(placed, [&](const CrowdObstacle& one) { return runsInto(agent, one); })) {
            requestPath(crowd, agent, PathRequest::Replace);
        } else if (hasOpened) {
            requestPath(crowd, agent, PathRequest::Review);
        }
    }
}

PooledVector<std::uint32_t> carryOver(const Context& context, const World& before) {
    return WorldEdit(context, before).apply();
}

} // namespace waywright::detail::mesh
