#include "scene_crowd.h"

#include <algorithm>

namespace waywright::godot {
namespace {

/// How far an agent is moved to find room, in map units or in its own radii, whichever is more.
constexpr double snapDistance = 4;
constexpr std::int64_t mostCorners = 4096;

} // namespace

bool SceneCrowd::hasAgent(Handle agent) const {
    std::size_t index = 0;
    return ww_agent_index(crowd_.get(), agent, &index);
}

std::optional<ww_agent> SceneCrowd::find(Handle agent) const {
    std::size_t index = 0;
    ww_agent found;
    if (isStarted() && check(ww_agent_index(crowd_.get(), agent, &index)) &&
        check(ww_crowd_agent(crowd_.get(), index, &found)))
        return found;
    return std::nullopt;
}

bool SceneCrowd::readOne(Handle agent, ww_agent_arrays arrays) const {
    arrays.size = sizeof arrays;
    arrays.capacity = 1;
    return isStarted() && check(ww_agent_read(crowd_.get(), agent, &arrays));
}

Vector3 SceneCrowd::position(Handle agent) const {
    ww_vec3 local;
    return readOne(agent, {.positions = &local}) ? world_->toGlobal(local) : Vector3{};
}

Vector3 SceneCrowd::velocity(Handle agent) const {
    ww_vec3 local;
    return readOne(agent, {.velocities = &local}) ? world_->directionToGlobal(local) : Vector3{};
}

Vector3 SceneCrowd::carriedBy(Handle agent, double seconds) const {
    const std::optional<ww_agent> found = find(agent);
    ww_vec3 now, before;
    if (!found || !ww_world_from_place(world_->get(), &found->place, world_->time, &now) ||
        !ww_world_from_place(world_->get(), &found->place, std::max(0.0, world_->time - seconds), &before))
        return {};
    return world_->directionToGlobal({now.x - before.x, now.y - before.y, now.z - before.z});
}

Vector3 SceneCrowd::heading(Handle agent) const {
    ww_vec3 local;
    return readOne(agent, {.headings = &local}) ? world_->headingToGlobal(local) : Vector3{};
}

double SceneCrowd::radius(Handle agent) const {
    const std::optional<ww_agent> found = find(agent);
    return found ? found->radius * world_->scale() : 0;
}

std::int64_t SceneCrowd::state(Handle agent) const {
    const std::optional<ww_agent> found = find(agent);
    return found ? found->state : WW_AGENT_IDLE;
}

std::string SceneCrowd::mode(Handle agent) const {
    const char* name = nullptr;
    return readOne(agent, {.modes = &name}) && name ? name : "";
}

Points SceneCrowd::corners(Handle agent, std::int64_t most) const {
    std::vector<ww_vec3> local(std::clamp<std::int64_t>(most, 0, mostCorners));
    std::uint32_t count = 0;
    readOne(agent, {.corners = local.data(), .corner_counts = &count, .corners_per_agent = local.size()});
    Points points(count);
    for (std::uint32_t index = 0; index < count; ++index)
        points[index] = world_->toGlobal(local[index]);
    return points;
}

Dictionary SceneCrowd::passage(Handle agent) const {
    Dictionary details;
    if (ww_passage passage; find(agent) && ww_agent_passage(crowd_.get(), agent, &passage)) {
        details.set("portal", std::string(passage.portal));
        details.set("animation", std::string(passage.animation));
        details.set("from", world_->toGlobal(passage.from));
        details.set("to", world_->toGlobal(passage.to));
        details.set("progress", passage.progress);
    }
    return details;
}

std::optional<ww_place> SceneCrowd::roomFor(const std::string& type, double radius, Vector3 position) const {
    return world_->roomNear(navigator_.get(), {type.c_str(), radius, radius != 0}, position,
                            snapDistance * std::max(1.0, radius));
}

SceneCrowd::Handle SceneCrowd::addAgent(const std::string& id, const std::string& type, Vector3 position,
                                        double radius) {
    if (!catchUp())
        return 0;
    const ww_agent_params params{.size = sizeof params, .radius = radius / world_->scale()};
    const std::optional<ww_place> start = roomFor(type, params.radius, position);
    if (!start)
        return 0;
    const ww_agent_handle agent = ww_agent_add(crowd_.get(), id.c_str(), type.c_str(), &*start, &params);
    check(agent);
    return static_cast<Handle>(agent);
}

bool SceneCrowd::removeAgent(Handle agent) {
    return isStarted() && check(ww_agent_remove(crowd_.get(), agent));
}

bool SceneCrowd::configure(Handle agent, double speed, double radius, double priority, double arrivalDistance,
                           std::int64_t layers, std::int64_t mask, bool isMovedByGame) {
    if (!catchUp())
        return false;
    const double scale = world_->scale();
    const ww_agent_params params{.size = sizeof params,
                                 .speed = speed / scale,
                                 .radius = radius / scale,
                                 .priority = priority,
                                 .arrival_distance = arrivalDistance / scale,
                                 .avoidance_layers = static_cast<std::uint32_t>(layers),
                                 .avoidance_mask = static_cast<std::uint32_t>(mask),
                                 .has_layers = 1,
                                 .is_moved_by_game = isMovedByGame};
    return check(ww_agent_set_params(crowd_.get(), agent, &params));
}

bool SceneCrowd::setTarget(Handle agent, Vector3 target) {
    std::optional<ww_place> goal = catchUp() ? world_->placeAt(target) : std::nullopt;
    // A goal that names its surface moves with it.
    if (ww_place local; goal && ww_world_locate(world_->get(), &*goal, world_->time, &local, nullptr))
        goal = local;
    return goal && check(ww_agent_set_goal(crowd_.get(), agent, &*goal)) &&
           check(ww_agent_set_behaviour(crowd_.get(), agent, nullptr));
}

bool SceneCrowd::follow(Handle agent, Handle leader, double distance) {
    const std::optional<ww_agent> found = catchUp() ? find(leader) : std::nullopt;
    if (!found)
        return false;
    const ww_behaviour behaviour{
        .kind = WW_BEHAVIOUR_FOLLOW, .leader = found->id, .distance = distance / world_->scale()};
    return check(ww_agent_set_behaviour(crowd_.get(), agent, &behaviour)) &&
           check(ww_agent_set_goal(crowd_.get(), agent, nullptr));
}

bool SceneCrowd::stop(Handle agent) {
    return catchUp() && check(ww_agent_set_behaviour(crowd_.get(), agent, nullptr)) &&
           check(ww_agent_set_goal(crowd_.get(), agent, nullptr));
}

bool SceneCrowd::requestVelocity(Handle agent, Vector3 velocity) {
    const ww_vec3 local = world_->directionToLocal(velocity);
    return catchUp() && check(ww_agent_request_velocity(crowd_.get(), agent, &local));
}

bool SceneCrowd::push(Handle agent, Vector3 offset, double seconds) {
    const ww_vec3 local = world_->directionToLocal(offset);
    return catchUp() && check(ww_agent_push(crowd_.get(), agent, &local, seconds));
}

bool SceneCrowd::teleport(Handle agent, const std::string& type, Vector3 position) {
    const std::optional<ww_agent> found = catchUp() ? find(agent) : std::nullopt;
    const std::optional<ww_place> place = found ? roomFor(type, found->radius, position) : std::nullopt;
    return place && check(ww_agent_teleport(crowd_.get(), agent, &*place));
}

bool SceneCrowd::setPositions(const Handles& agents, const Points& positions) {
    if (agents.size() != positions.size())
        return refuse("there must be one position for each agent");
    if (!catchUp())
        return false;
    bool didAll = true;
    for (std::size_t index = 0; index < agents.size(); ++index) {
        const std::optional<ww_place> place = world_->placeAt(positions[index]);
        // It is no error for a body to be off the map or deep in a wall. Its agent waits where it last was.
        didAll = place && find(agents[index]) && ww_agent_set_position(crowd_.get(), agents[index], &*place) && didAll;
    }
    return didAll;
}

bool SceneCrowd::finishPortal(Handle agent) {
    return isStarted() && check(ww_agent_finish_portal(crowd_.get(), agent));
}

} // namespace waywright::godot
