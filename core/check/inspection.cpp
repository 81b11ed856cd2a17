#include "inspection.h"

#include <waywright/nav/portal_clearance.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

bool Inspection::reportProgress(std::size_t done, std::size_t total) {
    progress_.report(
        std::lerp(progressRange_.first, progressRange_.second, static_cast<double>(done) / static_cast<double>(total)));
    return !cancelled();
}

std::optional<Vec2> Inspection::fitNear(std::size_t type, const Location& near, double reach,
                                        std::optional<double> radius) {
    return *navigator.nearestPoint(world, {map.agentTypes[type].id, radius}, near, reach);
}

std::optional<Vec2> Inspection::standAt(std::size_t type, const Location& end) {
    return fitNear(type, end, std::max(1.5 * map.agentTypes[type].radius, 1e-6));
}

std::vector<std::pair<Location, Location>> Inspection::crossings(const Portal& portal, std::size_t type) {
    const SurfaceIndex from = surfaceOf(portal.from.surface);
    const SurfaceIndex to = surfaceOf(portal.to.surface);
    std::vector<std::pair<Location, Location>> found;
    const std::uint32_t index = world.data().layout->portalIds.at(portal.id);
    for (const double fraction : fractionsWithClearance(world, index, type, fractionsAlong(portal))) {
        if (const auto leaving = standAt(type, {from, portal.from.span.at(fraction)}))
            if (const auto arriving = standAt(type, {to, portal.to.span.at(fraction)}))
                found.emplace_back(Location{from, *leaving}, Location{to, *arriving});
    }
    return found;
}

std::vector<const Motion*> Inspection::motionsOf(const Portal& portal) const {
    std::vector<const Motion*> motions;
    for (const PortalEnd* end : {&portal.from, &portal.to})
        for (const std::string* id = &end->surface; !id->empty();) {
            const Surface& surface = map.surfaces[surfaceOf(*id)];
            // A motion that carries both ends does not change the gap between them.
            if (surface.moves() && std::erase(motions, &surface.motion) == 0)
                motions.push_back(&surface.motion);
            id = &surface.parent;
        }
    return motions;
}

bool Inspection::everOpens(std::size_t portal) const {
    if (world.isOpen(portal, 0))
        return true;
    const std::vector<const Motion*> motions = motionsOf(map.portals[portal]);
    // With two independent motions, the ends may first meet at any time, so assume that they do.
    if (motions.size() != 1)
        return !motions.empty();
    constexpr int samples = 256;
    const std::vector<MotionKey>& keys = motions.front()->keys;
    for (std::size_t key = 0; key < keys.size(); ++key)
        for (int step = 1; step <= samples; ++step)
            if (world.isOpen(portal,
                             std::lerp(key == 0 ? 0 : keys[key - 1].time, keys[key].time, 1.0 * step / samples)))
                return true;
    return false;
}

std::vector<double> fractionsAlong(const Portal& portal) {
    constexpr int steps = 24;
    std::vector<double> fractions{0.5};
    if (!portal.from.isPoint() || !portal.to.isPoint())
        for (int step = 0; step <= steps; ++step)
            fractions.push_back(1.0 * step / steps);
    return fractions;
}

bool admits(const Portal& portal, const AgentType& type) {
    return !portal.width || *portal.width >= 2 * type.radius - 1e-9;
}

void checkGuesses(Inspection& inspection) {
    const Surface& world = inspection.map.world();
    for (std::size_t index = 0; index < inspection.map.sources.size(); ++index) {
        const Source& source = inspection.map.sources[index];
        for (std::size_t number = 0; number < source.guesses.size(); ++number)
            if (const SavedGuess& guess = source.guesses[number]; guess.isOpen())
                inspection.problems.push_back(
                    {Severity::Warning,
                     ProblemKind::ImportGuess,
                     "The import made a guess. " + describe(guess),
                     {{Subject::Kind::Surface, world.id}},
                     {world.id, (guess.at - source.origin) * world.cellSize},
                     fixOf("Confirm the guess", &Map::sources, index,
                           [number](Source& changed) { changed.guesses[number].confirmed = true; })});
    }
}

} // namespace waywright::detail
