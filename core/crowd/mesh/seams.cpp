#include "mesh/seams.h"

#include "mesh/footing.h"
#include "mesh/planning.h"
#include "mesh/steering.h"

namespace waywright::detail::walking {
namespace {

/// Within this distance of a seam, an agent may matter to those beyond it.
double rangeOfImages(const Throng& throng, const Walker& walker) {
    return lookoutOf(walker) + 2 * throng.widest;
}

bool isWalkable(const Context& context, const Walker& walker, const WeldedWorld* weldedWorld, const Leg& leg) {
    const World& world = context.scene.world;
    const Floor floor(world, weldedWorld, *world.findSurface(leg.surface), walker.build, context.scratch.floor);
    for (std::size_t index = 0; index < leg.points.size(); ++index) {
        const MeshPoint meshPoint = floor.meshPointAt(leg.points[index]);
        const Vec2 next = leg.points[std::min(index + 1, leg.points.size() - 1)];
        if (!floor.fits(meshPoint, 0.9 * wallShare) || !floor.sees(meshPoint, next, 0.9 * wallShare))
            return false;
    }
    return true;
}

/// Moves the agent's coordinates to the surface beyond the joint, and its itinerary on or back a stage.
void changeSurface(const Context& context, Walker& walker, const SeamJoint& joint) {
    const WeldedMesh& weldedMesh = *walker.weldedWorld->weldedMeshOf(walker.location.surface);
    const SurfaceIndex beyond = joint.beyond(walker.location.surface);
    const Transform across = weldedMesh.between(walker.location.surface, beyond);
    if (walker.steppedFrom.surface == walker.location.surface) {
        walker.steppedFrom = {beyond, across.apply(walker.steppedFrom.at)};
        walker.turnedFrom = across.rotate(walker.turnedFrom);
    }
    walker.location = {beyond, across.apply(walker.location.at)};
    for (Vec2* direction : {&walker.velocity, &walker.heading, &walker.bearing})
        *direction = across.rotate(*direction);
    walker.detour = across.apply(walker.detour);
    if (walker.errand) {
        walker.errand->place = across.apply(walker.errand->place);
        walker.errand->origin = across.apply(walker.errand->origin);
    }
    standOn(context, walker);

    const std::vector<Stage>& stages = walker.itinerary->stages;
    const auto leadsOver = [&](const Stage& stage) { return stage.isSeam && stage.portal == joint.portal; };
    if (leadsOver(walker.currentStage()) && stages[walker.stage + 1].surface == beyond) {
        ++walker.stage;
        walker.next = std::min(walker.currentStage().first + 1, walker.currentStage().last);
    } else if (walker.stage > 0 && leadsOver(stages[walker.stage - 1]) && stages[walker.stage - 1].surface == beyond) {
        walker.next = stages[--walker.stage].last;
    }
}

} // namespace

std::shared_ptr<const WeldedWorld> weldedWorldFor(const Context& context, const Walker& walker, std::size_t agent,
                                                  std::span<const Leg> legs) {
    const World& world = context.scene.world;
    if (world.data().seams().empty())
        return nullptr;
    fillQuery(context, walker, agent, context.scratch.query);
    SeamWelder& welder = context.scratch.welder;
    std::shared_ptr<const WeldedWorld> welded = welder.weld(world, context.scratch.query);
    if (!welded || welded->forks().empty())
        return welded;
    const Location at = walker.transit ? walker.transit->exit : walker.location;
    const Leg stay{.surface = world.map().surfaces[at.surface].id, .points = {at.at}};
    const auto serves = [&](const Leg& leg) { return isWalkable(context, walker, welded.get(), leg); };
    if (legs.empty() ? serves(stay) : std::ranges::all_of(legs, serves))
        return welded;
    std::vector<std::uint32_t> unused;
    for (const SeamJoint* joint : welded->forks())
        if (std::ranges::none_of(legs, [&](const Leg& leg) { return endsOnSeam(world, welded.get(), leg) == joint; }))
            unused.push_back(joint->portal);
    return welder.weld(world, context.scratch.query, unused);
}

void renewWeldedWorld(const Context& context, Walker& walker, std::size_t agent) {
    const Map& map = context.scene.world.map();
    std::vector<Leg> legs;
    if (walker.itinerary && !context.scene.world.data().seams().empty())
        for (const Stage& stage : std::span(walker.itinerary->stages).subspan(walker.stage)) {
            if (stage.surface >= map.surfaces.size())
                break;
            Leg& leg = legs.emplace_back(Leg{.surface = map.surfaces[stage.surface].id});
            for (std::uint32_t index = stage.first; index <= stage.lastOnSurface(); ++index)
                leg.points.push_back(walker.itinerary->points[index].taut);
            if (stage.portal < map.portals.size())
                leg.portal = map.portals[stage.portal].id;
        }
    walker.weldedWorld = weldedWorldFor(context, walker, agent, legs);
}

void crossSeams(const Context& context, Walker& walker, Vec2 before) {
    const double moved = distance(before, walker.location.at);
    if ((walker.seamRoom -= moved) > rangeOfImages(context.throng, walker))
        return;
    walker.seamRoom = infinity;
    for (const SeamEdge& seam : walker.seams->fixedEdgesOf(walker.location.surface))
        walker.seamRoom = std::min(walker.seamRoom, distance(seam.span, walker.location.at));
    const Map& map = context.scene.world.map();
    const Floor floor = context.floorOf(walker);
    if (walker.seamRoom <= moved + 2 * map.stepHeight + weldSnap && floor.baked().weldedMesh) {
        const MeshLocation from{walker.location.surface, floor.inMesh(floor.meshPointAt(before))};
        const AreaCosts& areaCosts = context.scene.world.data().costTable->byType[walker.build.type];
        const std::span parts =
            context.scratch.splitter.split(floor.baked(), areaCosts, from,
                                           std::array{from.meshPoint.at, floor.toMesh().apply(walker.location.at)}, {});
        const auto isRefused = [&](const LegPart& part) {
            return part.isBackward() && map.portals[part.joint->portal].oneWay;
        };
        if (std::ranges::any_of(parts, isRefused)) {
            walker.location.at = before;
            walker.velocity = {};
            walker.wallRoom = 0;
            return;
        }
        for (const LegPart& part : parts.first(parts.size() - 1))
            changeSurface(context, walker, *part.joint);
    }
    // It was pushed over a seam that is not on its way, or has passed beside the one that is.
    const Stage& stage = walker.currentStage();
    if (stage.surface != walker.location.surface ||
        (stage.isSeam && walker.next == stage.last && !walker.errand && walker.location.at == walker.destination()))
        planAgain(context, walker);
}

void addImages(const Throng& throng, const Walker& walker, const Body& body, std::vector<Body>& images) {
    const double range = rangeOfImages(throng, walker);
    if (walker.seamRoom > range || walker.transit)
        return;
    // Where four lots meet, the one across the corner is two seams away.
    const std::size_t first = images.size();
    for (std::size_t next = first; next <= images.size(); ++next) {
        const Body seen = next == first ? body : images[next - 1];
        for (const auto& [span, beyond, across] : walker.seams->fixedEdgesOf(seen.surface)) {
            if (beyond == body.surface || distance(span, seen.at) > range ||
                std::ranges::count(std::span(images).subspan(first), beyond, &Body::surface) > 0)
                continue;
            Body& image = images.emplace_back(seen);
            image.surface = beyond;
            image.at = across.apply(seen.at);
            image.velocity = across.rotate(seen.velocity);
            image.bearing = across.rotate(seen.bearing);
        }
    }
}

} // namespace waywright::detail::walking
