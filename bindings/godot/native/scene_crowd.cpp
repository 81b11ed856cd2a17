#include "scene_crowd.h"

#include "binding/class_binding.h"

#include <algorithm>

namespace waywright::godot {

void SceneCrowd::bind() {
    ClassBinding binding = ClassBinding::of<SceneCrowd>();
    binding.method<&SceneCrowd::start>("start", "level", "with_map_agents");
    binding.method<&SceneCrowd::advance>("advance", "seconds");
    binding.method<&SceneCrowd::seconds>("get_seconds");
    binding.method<&SceneCrowd::setPortalManual>("set_portal_manual", "portal", "is_manual");
    binding.method<&SceneCrowd::setObstacle>("set_obstacle", "id", "position", "radius", "is_hard");
    binding.method<&SceneCrowd::removeObstacle>("remove_obstacle", "id");
    binding.method<&SceneCrowd::save>("save");
    binding.method<&SceneCrowd::load>("load", "bytes");
    binding.method<&SceneCrowd::readAgents>("read_agents");
    binding.method<&SceneCrowd::events>("get_events");
    binding.method<&SceneCrowd::hasAgent>("has_agent", "agent");
    binding.method<&SceneCrowd::position>("get_position", "agent");
    binding.method<&SceneCrowd::velocity>("get_velocity", "agent");
    binding.method<&SceneCrowd::carriedBy>("get_carried_offset", "agent", "seconds");
    binding.method<&SceneCrowd::heading>("get_heading", "agent");
    binding.method<&SceneCrowd::radius>("get_radius", "agent");
    binding.method<&SceneCrowd::state>("get_state", "agent");
    binding.method<&SceneCrowd::mode>("get_mode", "agent");
    binding.method<&SceneCrowd::corners>("get_corners", "agent", "most");
    binding.method<&SceneCrowd::passage>("get_passage", "agent");
    binding.method<&SceneCrowd::addAgent>("add_agent", "id", "agent_type", "position", "radius");
    binding.method<&SceneCrowd::removeAgent>("remove_agent", "agent");
    binding.method<&SceneCrowd::configure>("configure", "agent", "speed", "radius", "priority", "arrival_distance",
                                           "layers", "mask", "is_moved_by_game");
    binding.method<&SceneCrowd::setTarget>("set_target", "agent", "target");
    binding.method<&SceneCrowd::follow>("follow", "agent", "leader", "distance");
    binding.method<&SceneCrowd::stop>("stop", "agent");
    binding.method<&SceneCrowd::requestVelocity>("request_velocity", "agent", "velocity");
    binding.method<&SceneCrowd::push>("push", "agent", "offset", "seconds");
    binding.method<&SceneCrowd::teleport>("teleport", "agent", "agent_type", "position");
    binding.method<&SceneCrowd::setPositions>("set_positions", "agents", "positions");
    binding.method<&SceneCrowd::finishPortal>("finish_portal", "agent");

    binding.constant("STATE_IDLE", WW_AGENT_IDLE);
    binding.constant("STATE_MOVING", WW_AGENT_MOVING);
    binding.constant("STATE_WAITING", WW_AGENT_WAITING);
    binding.constant("STATE_STUCK", WW_AGENT_STUCK);
    binding.constant("STATE_CUT_OFF", WW_AGENT_CUT_OFF);
    binding.constant("STATE_ARRIVED", WW_AGENT_ARRIVED);
    binding.constant("EVENT_SPAWNED", WW_EVENT_SPAWNED);
    binding.constant("EVENT_ARRIVED", WW_EVENT_ARRIVED);
    binding.constant("EVENT_CUT_OFF", WW_EVENT_CUT_OFF);
    binding.constant("EVENT_STUCK", WW_EVENT_STUCK);
    binding.constant("EVENT_ENTERED_PORTAL", WW_EVENT_ENTERED_PORTAL);
    binding.constant("EVENT_LEFT_PORTAL", WW_EVENT_LEFT_PORTAL);
    binding.constant("EVENT_CHANGED_MODE", WW_EVENT_CHANGED_MODE);
    binding.constant("EVENT_DEPARTED", WW_EVENT_DEPARTED);
}

bool SceneCrowd::start(Level* level, bool withMapAgents) {
    if (!level)
        return refuse("the level must be a WaywrightLevel");
    ww_crowd_settings settings{.size = sizeof settings};
    if (!level->world()->isOpen() || !check(ww_crowd_map_settings(level->world()->get(), WW_SOLVER_MESH, &settings)))
        return false;
    settings.starts_empty = !withMapAgents;
    ww_crowd* const crowd = ww_crowd_new_with_settings(level->world()->get(), &settings);
    if (!check(crowd))
        return false;
    crowd_.reset(crowd);
    world_ = level->world();
    revision_ = world_->revision;
    readClock();
    return true;
}

bool SceneCrowd::isStarted() const {
    return crowd_ || refuse("the crowd has not been started");
}

bool SceneCrowd::catchUp() {
    if (!isStarted())
        return false;
    return std::exchange(revision_, world_->revision) == world_->revision ||
           check(ww_crowd_set_world(crowd_.get(), world_->get()));
}

void SceneCrowd::readClock() {
    if (ww_clock clock; check(ww_crowd_clock(crowd_.get(), &clock)))
        world_->time = clock.seconds;
}

bool SceneCrowd::advance(double seconds) {
    if (!catchUp() || !check(ww_crowd_advance(crowd_.get(), seconds)))
        return false;
    readClock();
    return true;
}

bool SceneCrowd::setPortalManual(const std::string& portal, bool isManual) {
    return catchUp() && check(ww_crowd_set_portal_manual(crowd_.get(), portal.c_str(), isManual));
}

bool SceneCrowd::setObstacle(const std::string& id, Vector3 position, double radius, bool isHard) {
    const std::optional<ww_place> place = catchUp() ? world_->placeAt(position) : std::nullopt;
    return place && check(ww_crowd_set_obstacle(crowd_.get(), id.c_str(), &*place, radius / world_->scale(), isHard));
}

bool SceneCrowd::removeObstacle(const std::string& id) {
    return isStarted() && check(ww_crowd_remove_obstacle(crowd_.get(), id.c_str()));
}

Bytes SceneCrowd::save() {
    if (!catchUp())
        return {};
    const Owner<ww_save, ww_save_free> saved(ww_save_new(world_->get(), crowd_.get()));
    if (!check(saved.get()))
        return {};
    const auto* const bytes = static_cast<const std::uint8_t*>(ww_save_bytes(saved.get()));
    return {bytes, bytes + ww_save_size(saved.get())};
}

bool SceneCrowd::load(const Bytes& bytes) {
    if (!isStarted() || !check(ww_save_load(bytes.data(), bytes.size(), world_->get(), crowd_.get())))
        return false;
    ++world_->loads;
    revision_ = ++world_->revision;
    readClock();
    return true;
}

Dictionary SceneCrowd::readAgents() const {
    const std::size_t count = isStarted() ? ww_crowd_agent_count(crowd_.get()) : 0;
    std::vector<ww_agent_handle> handles(count);
    std::vector<ww_vec3> positions(count), velocities(count), headings(count);
    std::vector<std::int32_t> states(count);
    const ww_agent_arrays arrays{.size = sizeof arrays,
                                 .capacity = count,
                                 .handles = handles.data(),
                                 .positions = positions.data(),
                                 .velocities = velocities.data(),
                                 .headings = headings.data(),
                                 .states = states.data()};
    ww_crowd_read_agents(crowd_.get(), &arrays);
    const auto converted = [&](const std::vector<ww_vec3>& local, Vector3 (PlacedWorld::*convert)(ww_vec3) const) {
        Points global(count);
        std::ranges::transform(local, global.begin(), [&](ww_vec3 vector) { return (*world_.*convert)(vector); });
        return global;
    };
    Dictionary agents;
    agents.set("handles", Handles(handles.begin(), handles.end()));
    agents.set("positions", converted(positions, &PlacedWorld::toGlobal));
    agents.set("velocities", converted(velocities, &PlacedWorld::directionToGlobal));
    agents.set("headings", converted(headings, &PlacedWorld::headingToGlobal));
    agents.set("states", states);
    return agents;
}

std::vector<Dictionary> SceneCrowd::events() const {
    std::vector<ww_event> events;
    if (isStarted())
        fillList(events,
                 [&](ww_event* items, std::size_t capacity) { return ww_crowd_events(crowd_.get(), items, capacity); });
    std::vector<Dictionary> list;
    for (const ww_event& event : events) {
        Dictionary& item = list.emplace_back();
        item.set("agent", static_cast<Handle>(event.agent));
        item.set("kind", std::int64_t{event.kind});
        item.set("portal", std::string(event.portal));
        item.set("animation", std::string(event.animation));
    }
    return list;
}

} // namespace waywright::godot
