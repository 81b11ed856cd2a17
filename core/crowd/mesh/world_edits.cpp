#include "mesh/world_edits.h"

#include "mesh/footing.h"
#include "mesh/seams.h"

namespace waywright::detail::walking {
namespace {

std::span<const Stage> stagesLeft(const Walker& walker) {
    return std::span(walker.itinerary->stages).subspan(walker.stage);
}

bool isShutSeam(const Walker& walker, const Stage& stage) {
    return stage.isSeam && !(walker.weldedWorld && walker.weldedWorld->jointOf(stage.portal));
}

/// Whether the stage's surface and portal are where they were in their lists, and its line is still clear.
bool stillHolds(const Context& context, const Walker& walker, const Stage& stage, const Map& before) {
    const Map& map = context.scene.world.map();
    if (stage.surface >= map.surfaces.size() || map.surfaces[stage.surface].id != before.surfaces[stage.surface].id)
        return false;
    if (stage.portal != none &&
        (stage.portal >= map.portals.size() || map.portals[stage.portal] != before.portals[stage.portal]))
        return false;
    if (isShutSeam(walker, stage))
        return false;
    const Floor floor(context.scene.world, walker.weldedWorld.get(), stage.surface, walker.build,
                      context.scratch.floor);
    const std::vector<Waypoint>& points = walker.itinerary->points;
    for (std::uint32_t index = std::max(stage.first, std::max(walker.next, 1U) - 1); index < stage.lastOnSurface();
         ++index)
        if (!floor.sees(floor.meshPointAt(points[index].taut), points[index + 1].taut, wallShare) ||
            !floor.sees(floor.meshPointAt(points[index + 1].taut), points[index + 1].at, wallShare))
            return false;
    return true;
}

} // namespace

bool needsLockedPortal(const Scene& scene, const Walker& walker) {
    return std::ranges::any_of(stagesLeft(walker), [&](const Stage& stage) {
        return stage.portal != none &&
               std::ranges::find(scene.locked, scene.world.map().portals[stage.portal].id) != scene.locked.end();
    });
}

bool needsShutSeam(const Walker& walker) {
    return std::ranges::any_of(stagesLeft(walker), [&](const Stage& stage) { return isShutSeam(walker, stage); });
}

bool carryOver(const Context& context, Walker& walker, const World& before) {
    const World& world = context.scene.world;
    const CrowdAgent& agent = context.scene.agents[context.indexOf(walker)];
    const Location goal = walker.goal;
    const bool isRebuilt = walker.radius() != agent.radius;
    const auto carry = [&](Location& location) {
        location = locationAfterEdit(location, before, world, context.throng.now);
    };
    carry(walker.location);
    carry(walker.goal);
    if (walker.transit)
        carry(walker.transit->exit);
    walker.build.type = world.findAgentType(agent.type).value_or(0);
    walker.build.radius = agent.radius;
    walker.speed = agent.speed;
    walker.blocker = walker.waitsFor = {};
    walker.shunned = walker.barred = {};
    context.throng.widest = std::max(context.throng.widest, agent.radius);

    const bool wasWalledIn = walker.isWalledIn;
    standOn(context, walker);
    renewWeldedWorld(context, walker, context.indexOf(walker));
    if (!walker.transit)
        walker.isWalledIn = !edgeClearOfWalls(context, walker);
    const Floor floor = context.floorOf(walker);
    if (walker.errand &&
        (walker.isWalledIn || floor.fitNear(walker.errand->place, 0.1 * walker.radius()).triangle == none))
        walker.errand.reset();
    if (walker.isWalledIn)
        walker.velocity = walker.bearing = {};
    return !isRebuilt && !wasWalledIn && !walker.isWalledIn && walker.goal == goal && !walker.itinerary->isPartial &&
           std::ranges::all_of(stagesLeft(walker),
                               [&](const Stage& stage) { return stillHolds(context, walker, stage, before.map()); });
}

} // namespace waywright::detail::walking
