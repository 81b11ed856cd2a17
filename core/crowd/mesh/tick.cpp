#include "mesh/tick.h"

#include "mesh/crowding.h"
#include "mesh/footing.h"
#include "mesh/making_way.h"
#include "mesh/portals.h"
#include "mesh/seams.h"
#include "mesh/steering.h"
#include "mesh/turns.h"

#include <waywright/navmesh/world_data.h>

namespace waywright::detail::walking {
namespace {

/// Charges the agent for the ground that it has covered, and for the density of a cell that it has entered.
void chargeFor(const Context& context, Walker& walker, double walked) {
    const Location& location = walker.location;
    const WorldData& world = context.scene.world.data();
    const AreaCosts& areaCosts = world.costTable->byType[walker.build.type];
    const double cellSize = context.scene.world.map().surfaces[location.surface].cellSize;
    if (walker.baked->terrainMesh)
        noteTerrain(context, walker);
    if (walker.areaType != blocked)
        walker.effort.distanceCost += walked * areaCosts.costs[walker.areaType] / cellSize;
    if (const Cell cell = cellAt(location.at, cellSize); std::exchange(walker.cell, cell) != cell)
        walker.effort.densityCost += densityAt(context.scene, context.throng, location, context.indexOf(walker));
}

} // namespace

void shareOut(const Scene& scene, Throng& throng, std::span<Scratch> scratch, std::span<const std::uint32_t> agents,
              void (*work)(const Context&, Walker&)) {
    scene.pool->forEach(agents.size(), 4, [&](std::size_t first, std::size_t last, std::size_t worker) {
        for (const std::uint32_t agent : agents.subspan(first, last - first))
            work({scene, throng, scratch[worker]}, throng.walkers[agent]);
    });
}

Body bodyOf(const Walker& walker, std::uint32_t agent) {
    Body body{.at = walker.location.at,
              .velocity = walker.velocity,
              .bearing = walker.bearing,
              .radius = walker.radius(),
              .speed = walker.speed,
              .surface = walker.location.surface,
              .agent = agent};
    if (const auto& transit = walker.transit) {
        body.at = transit->exit.at;
        body.surface = transit->exit.surface;
        body.velocity = body.bearing = {};
        body.stance = transit->duration - transit->elapsed < secondsOfNotice ? Stance::Emerging : Stance::Away;
        return body;
    }
    body.stance = walker.isStanding() ? Stance::Standing : walker.heldFor > heldAfter ? Stance::Held : Stance::Walking;
    if (walker.turn == Turn::Granted && !walker.errand) {
        const Narrow& narrow = walker.itinerary->narrows[walker.narrow];
        const Gate& last = walker.itinerary->gates[narrow.lastGate];
        body.queue = last.key;
        body.queueLeft = last.along - walker.along;
    }
    return body;
}

void showBodies(Throng& throng) {
    std::vector<Body>& bodies = throng.neighbours.bodies;
    bodies.resize(throng.walkers.size());
    throng.neighbours.images.clear();
    double lookout = 0;
    for (std::uint32_t agent = 0; agent < bodies.size(); ++agent) {
        bodies[agent] = bodyOf(throng.walkers[agent], agent);
        addImages(throng, throng.walkers[agent], bodies[agent], throng.neighbours.images);
        lookout += lookoutOf(throng.walkers[agent]);
    }
    throng.neighbours.index(bodies.empty() ? 1 : lookout / static_cast<double>(bodies.size()));
}

void runTick(const Scene& scene, Throng& throng, std::span<Scratch> scratch) {
    const Context context{scene, throng, scratch.front()};
    shunCrowds(context);
    grantTurns(context);
    makeWay(context);

    constexpr std::size_t agentsInPiece = 128;
    scene.pool->forEach(throng.walkers.size(), agentsInPiece,
                        [&](std::size_t first, std::size_t last, std::size_t worker) {
                            const Context own{scene, throng, scratch[worker]};
                            for (Walker& walker : std::span(throng.walkers).subspan(first, last - first)) {
                                const double before = walker.effort.length;
                                const Vec2 from = walker.location.at;
                                steer(own, walker);
                                if (walker.effort.length == before)
                                    continue;
                                if (walker.seamRoom < infinity)
                                    crossSeams(own, walker, from);
                                chargeFor(own, walker, walker.effort.length - before);
                            }
                        });
    throng.now += throng.tick;
    showBodies(throng);
    passPortals(context);
}

} // namespace waywright::detail::walking
