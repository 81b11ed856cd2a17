#include "mesh/phases.h"

#include <waywright/base/sort.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail::mesh {
namespace {

/// A rider takes up a square of this many radii a side, which leaves just enough room to shuffle past.
constexpr double riderSideInRadii = 2.7;
/// Those who stand near an open landing keep this many radii from it.
constexpr double clearRadiiOnDeck = 4.2;
constexpr double clearRadiiOnLand = 3.2;
/// Those who wait to board keep at least this many radii to the side of a landing's middle line.
constexpr double aisleRadii = 3.5;
constexpr double secondsBetweenQueueReviews = 2;

/// The share of the carrier that the agent takes up.
double loadOf(const Carrier& carrier, const SolverAgent& agent) {
    const double side = riderSideInRadii * agent.radius();
    return std::clamp(std::max(1 / carrier.capacity, side * side / (carrier.area + 1e-12)), 1e-9, 1.0);
}

/// The ground that any agent can use.
double groundAreaOf(const World& world, SurfaceIndex surface) {
    const NavMesh& mesh = *world.data().baked(surface, world.data().costTable->ofEveryMode()).mesh;
    double area = 0;
    for (TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        if (mesh.isGround(triangle))
            area += std::abs(signedArea(mesh.cornersOf(triangle)));
    return area;
}

/// The nearest surface that moves, of this one and those that it stands on.
std::optional<SurfaceIndex> moverOf(const World& world, SurfaceIndex surface) {
    const WorldLayout& layout = *world.data().layout;
    for (; surface != layout.world; surface = layout.surfaces[surface].parent)
        if (world.map().surfaces[surface].moves())
            return surface;
    return std::nullopt;
}

Carrier* carrierToBoard(CrowdState& crowd, const SolverAgent& agent) {
    const Carrier* const carrier = carrierAfter(crowd, agent.corridor(), agent.path.section);
    return carrier ? &crowd.carriers[carrier - crowd.carriers.data()] : nullptr;
}

bool isAtLanding(const SolverAgent& agent) {
    return agent.turn.status != TurnStatus::None && agent.bottleneck().timedSection == agent.path.section;
}

/// An agent whose place in the queue means more laps to wait than it reckoned with thinks again about its route.
void reviewQueues(const Context& context, AgentIndices riding) {
    CrowdState& crowd = context.crowd;
    PooledVector<std::tuple<std::uint32_t, double, std::uint32_t>> queue;
    for (const std::uint32_t index : riding) {
        SolverAgent& agent = crowd.agents[index];
        if (agent.currentSection().portal == none || agent.portal.transit || agent.isAtRest())
            continue;
        const std::uint32_t portal = agent.currentSection().portal;
        const double walk = agent.corridor().points[agent.currentSection().last].along - agent.progress.along;
        if (!context.sim.world.nextOpening(portal, crowd.now))
            requestPath(crowd, agent, PathRequest::Replace);
        else if (carrierToBoard(crowd, agent))
            queue.emplace_back(portal, isAtLanding(agent) ? agent.turn.askedAt : crowd.now + walk / agent.params.speed,
                               index);
    }
    detail::sort(queue);
    double ahead = 0;
    for (std::size_t place = 0; place < queue.size(); ++place) {
        const auto [portal, time, index] = queue[place];
        SolverAgent& agent = crowd.agents[index];
        const Carrier& carrier = *carrierToBoard(crowd, agent);
        const double load = loadOf(carrier, agent);
        ahead = place > 0 && std::get<0>(queue[place - 1]) == portal ? ahead : 0;
        const double seats = std::floor(1 / load + 1e-9);
        const auto laps = static_cast<std::uint32_t>(isFullForGood(crowd, agent) ? 1000 : ahead / load / seats + 1e-9);
        // One that has just missed the carrier has a new wait ahead of it too.
        const bool hasMissed = agent.isWaitingForTurn() && carrier.period > 0 &&
                               crowd.now > agent.path.plannedAt + carrier.period &&
                               isDue(crowd, secondsBetweenQueueReviews * 4);
        if (laps > std::exchange(agent.portal.lapsToWait, laps) || hasMissed)
            requestPath(crowd, agent, PathRequest::Review);
        ahead += load;
    }
}

} // namespace

void findCarriers(const Context& context) {
    const World& world = context.sim.world;
    const Map& map = world.map();
    CrowdState& crowd = context.crowd;
    crowd.landings.clear();
    crowd.carriers.clear();
    for (std::uint32_t index = 0; index < map.portals.size(); ++index) {
        const Portal& portal = map.portals[index];
        const std::array surfaces = world.data().layout->surfacesOf(index);
        if (!portal.maxGap || moverOf(world, surfaces[0]) == moverOf(world, surfaces[1]))
            continue;
        crowd.landings.push_back({index, surfaces, {portal.from.span, portal.to.span}, world.isOpen(index, crowd.now)});
        for (const SurfaceIndex surface : surfaces)
            if (const auto mover = moverOf(world, surface); mover && !carrierAt(crowd, surface)) {
                const Surface& object = map.surfaces[*mover];
                Carrier carrier{.capacity = object.capacity ? *object.capacity : infinity,
                                .period = object.motion.loop ? object.motion.keys.back().time : 0};
                // A ship's cabins and upper decks are part of it.
                for (SurfaceIndex part = 0; part < map.surfaces.size(); ++part)
                    if (moverOf(world, part) == mover) {
                        carrier.surfaces.push_back(part);
                        carrier.area += groundAreaOf(world, part);
                    }
                crowd.carriers.push_back(std::move(carrier));
            }
    }
}

const Carrier* carrierAt(const CrowdState& crowd, SurfaceIndex surface) {
    const auto found = std::ranges::find_if(
        crowd.carriers, [&](const Carrier& carrier) { return std::ranges::binary_search(carrier.surfaces, surface); });
    return found == crowd.carriers.end() ? nullptr : &*found;
}

const Carrier* carrierAfter(const CrowdState& crowd, const PathCorridor& corridor, std::uint32_t section) {
    if (section + 1 >= corridor.sections.size())
        return nullptr;
    const Carrier* const next = carrierAt(crowd, corridor.sections[section + 1].surface);
    return next == carrierAt(crowd, corridor.sections[section].surface) ? nullptr : next;
}

void updateCarriers(const Context& context, AgentIndices riding) {
    CrowdState& crowd = context.crowd;
    for (Landing& landing : crowd.landings)
        landing.isOpen = context.sim.world.isOpen(landing.portal, crowd.now);
    for (Carrier& carrier : crowd.carriers)
        carrier.load = carrier.settledLoad = 0;
    for (const std::uint32_t index : riding) {
        const SolverAgent& agent = crowd.agents[index];
        for (Carrier& carrier : crowd.carriers) {
            const bool isOn = &carrier == carrierAt(crowd, agent.planningOrigin().surface);
            const bool isLetOn = &carrier == carrierToBoard(crowd, agent) && isAtLanding(agent) &&
                                 agent.turn.status == TurnStatus::Granted;
            carrier.load += isOn || isLetOn ? loadOf(carrier, agent) : 0;
            carrier.settledLoad += isOn && agent.isAtRest() ? loadOf(carrier, agent) : 0;
        }
    }
    if (!riding.empty() && isDue(crowd, secondsBetweenQueueReviews))
        reviewQueues(context, riding);
}

bool reserveRoom(CrowdState& crowd, const SolverAgent& agent) {
    Carrier* const carrier = carrierToBoard(crowd, agent);
    if (!carrier)
        return true;
    if (carrier->load + loadOf(*carrier, agent) > 1 + 1e-9)
        return false;
    carrier->load += loadOf(*carrier, agent);
    return true;
}

bool isFullForGood(const CrowdState& crowd, const SolverAgent& agent) {
    const Carrier* const carrier = carrierAfter(crowd, agent.corridor(), agent.path.section);
    return carrier && carrier->settledLoad + loadOf(*carrier, agent) > 1 + 1e-9;
}

std::pair<double, std::uint32_t> waitAlong(const Context& context, const SolverAgent& agent, const Path& path) {
    const World& world = context.sim.world;
    const WorldLayout& layout = *world.data().layout;
    const double speed = agent.params.speed;
    double time = context.crowd.now;
    double total = 0;
    std::pair<double, std::uint32_t> longest{-1, none};
    for (std::size_t index = 0; index + 1 < path.legs.size(); ++index) {
        const Leg& leg = path.legs[index];
        const std::uint32_t portal = layout.portalIds.at(leg.portal);
        time += leg.length / speed;
        if (world.map().portals[portal].maxGap) {
            const Carrier* const next = carrierAt(context.crowd, layout.surfaceIds.at(path.legs[index + 1].surface));
            // A landing that closes for good before the agent gets there is as bad as a very long wait.
            double wait = world.nextOpening(portal, time).value_or(time + 1e6) - time;
            if (next && portal == agent.currentSection().portal)
                wait += agent.portal.lapsToWait * (next->period > 0 ? next->period : 1e6);
            if (next)
                longest = std::max(longest, {wait, portal});
            time += wait;
            total += wait;
        }
        time += world.map().portals[portal].duration.value_or(leg.portalCost / speed);
    }
    return {total, longest.second};
}

Vec2 awayFromLandings(const CrowdState& crowd, const SolverAgent& agent) {
    if (agent.isAtRest())
        return {};
    const bool isOnDeck = carrierAt(crowd, agent.location.surface) != nullptr;
    const double clear = (isOnDeck ? clearRadiiOnDeck : clearRadiiOnLand) * agent.radius();
    for (const Landing& landing : crowd.landings)
        for (std::size_t side = 0; side < 2; ++side) {
            if (landing.surfaces[side] != agent.location.surface ||
                (isOnDeck && (!landing.isOpen || landing.portal == agent.currentSection().portal)))
                continue;
            const Vec2 offset = agent.location.at - nearestPoint(landing.ends[side], agent.location.at);
            // A slant fans the riders out, where they would otherwise line up.
            if (length(offset) < clear)
                return offset == Vec2{} ? agent.heading
                                        : normalized(offset + perpendicular(offset) * (agent.tieBreak - 0.5));
        }
    return {};
}

Vec2 outOfAisle(const CrowdState& crowd, const SolverAgent& agent) {
    if (!agent.isWaitingForTurn() || !isAtLanding(agent))
        return {};
    const Carrier* const carrier = carrierAfter(crowd, agent.corridor(), agent.path.section);
    const auto landing = std::ranges::find(crowd.landings, agent.currentSection().portal, &Landing::portal);
    if (!carrier || carrier->load == carrier->settledLoad || landing == crowd.landings.end())
        return {};
    const Segment& span = landing->ends[landing->surfaces[0] == agent.location.surface ? 0 : 1];
    const Vec2 across = normalized(span.b - span.a);
    const double aside = dot(across, agent.location.at - span.at(0.5));
    const double clear = std::max(aisleRadii * agent.radius(), 0.4 * distance(span.a, span.b));
    return std::abs(aside) < clear ? across * (std::copysign(clear, aside) - aside) : Vec2{};
}

} // namespace waywright::detail::mesh
