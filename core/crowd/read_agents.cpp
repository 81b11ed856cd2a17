#include "run.h"

#include <waywright/crowd/crowd.h>

namespace waywright {
namespace {

/// Writes the points at which the agent's path bends, changes surface or ends. Returns how many it wrote.
std::uint32_t readCorners(const detail::Run& run, std::size_t agent, double time, const EngineFrame& frame,
                          std::span<Vec3> corners) {
    const World& world = run.sim.world;
    std::optional<Location> last;
    Vec2 lastDirection;
    std::uint32_t count = 0;
    Vec3 lastPoint;
    run.solver->followPlannedPath(run.sim, agent, [&](const Location& next) {
        const std::optional<Location> previous = std::exchange(last, next);
        const Vec3 point = world.toWorld(next, time);
        const Vec3 from = std::exchange(lastPoint, point);
        if (!previous || distance(from, point) < 1e-6)
            return true;
        const Vec2 direction = previous->surface == next.surface ? normalized(point.xy() - from.xy()) : Vec2{};
        if (dot(direction, std::exchange(lastDirection, direction)) > 1 - 1e-9)
            --count;
        else if (count == corners.size())
            return false;
        corners[count++] = frame.toEngine(point);
        return true;
    });
    return count;
}

Vec3 positionOf(const World& world, const CrowdAgent& agent, double time) {
    const Vec3 from = world.toWorld(agent.location, time);
    if (!agent.passage)
        return from;
    const Vec3 to = world.toWorld(agent.passage->exit, time);
    const double done = agent.passage->progress;
    return {from.x + (to.x - from.x) * done, from.y + (to.y - from.y) * done, from.z + (to.z - from.z) * done};
}

} // namespace

std::size_t Crowd::readAgents(const AgentArrays& arrays, const EngineFrame& frame, std::size_t first) const {
    const double time = seconds();
    const std::span all = agents();
    const std::size_t withCorners =
        arrays.cornersPerAgent == 0
            ? 0
            : std::min(arrays.cornerCounts.size(), arrays.corners.size() / arrays.cornersPerAgent);
    const std::size_t room =
        std::max({arrays.handles.size(), arrays.positions.size(), arrays.velocities.size(), arrays.headings.size(),
                  arrays.modes.size(), arrays.states.size(), arrays.cornerCounts.size()});
    std::optional<SurfaceIndex> surface;
    Transform toWorld;
    for (std::size_t index = 0; index < room && first + index < all.size(); ++index) {
        const CrowdAgent& agent = all[first + index];
        if (std::exchange(surface, agent.location.surface) != agent.location.surface)
            toWorld = world().toWorld(agent.location.surface, time);
        if (index < arrays.handles.size())
            arrays.handles[index] = agent.handle;
        if (index < arrays.positions.size())
            arrays.positions[index] = frame.toEngine(positionOf(world(), agent, time));
        if (index < arrays.velocities.size())
            arrays.velocities[index] = frame.directionToEngine(toWorld.rotate(agent.velocity));
        if (index < arrays.headings.size()) {
            const Vec3 ahead = frame.directionToEngine(toWorld.rotate(agent.heading));
            const double size = distance(ahead, Vec3{});
            arrays.headings[index] = {ahead.x / size, ahead.y / size, ahead.z / size};
        }
        if (index < arrays.modes.size())
            arrays.modes[index] = agent.mode.c_str();
        if (index < arrays.states.size())
            arrays.states[index] = agent.state;
        if (index < arrays.cornerCounts.size())
            arrays.cornerCounts[index] =
                index < withCorners
                    ? readCorners(*run_, first + index, time, frame,
                                  arrays.corners.subspan(index * arrays.cornersPerAgent, arrays.cornersPerAgent))
                    : 0;
    }
    return all.size();
}

} // namespace waywright
