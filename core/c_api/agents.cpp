#include "crowd_handle.h"

#include <waywright/navmesh/world_data.h>

using namespace waywright;
using namespace waywright::c_api;

namespace {

static_assert(WW_EVENT_ENTERED_PORTAL == static_cast<int>(CrowdEventKind::EnteredPortal) &&
              WW_EVENT_DEPARTED == static_cast<int>(CrowdEventKind::Departed));
static_assert(WW_BEHAVIOUR_FOLLOW == static_cast<int>(BehaviourKind::Follow));
static_assert(sizeof(ww_vec3) == sizeof(Vec3) && sizeof(AgentState) == sizeof(int32_t));

std::optional<std::size_t> indexOfAgent(const ww_crowd* crowd, ww_agent_handle agent) {
    WW_GIVEN(crowd);
    const auto index = crowd->own.findAgent(AgentHandle{agent});
    WW_CHECK(index, "the agent's handle is stale, or is not one of this crowd's");
    return index;
}

/// The caller's array, as items of the C++ type that has the same layout.
template <class Own, class Given>
std::span<Own> spanOf(Given* items, std::size_t count) {
    return {reinterpret_cast<Own*>(items), items ? count : 0};
}

bool readInto(const ww_crowd* crowd, const ww_agent_arrays* arrays, std::size_t first, std::size_t most) {
    constexpr std::size_t maxCorners = 1024;
    WW_LET(given, readSized(arrays, "arrays"));
    WW_CHECK(given.corners_per_agent <= maxCorners, "the corners for each agent are beyond the limit of 1024");
    WW_CHECK(!given.corners || given.corner_counts, "the corners need corner_counts");
    const std::size_t count = std::min(given.capacity, most);
    crowd->own.readAgents({spanOf<AgentHandle>(given.handles, count), spanOf<Vec3>(given.positions, count),
                           spanOf<Vec3>(given.velocities, count), spanOf<Vec3>(given.headings, count),
                           spanOf<const char*>(given.modes, count), spanOf<AgentState>(given.states, count),
                           spanOf<Vec3>(given.corners, count * given.corners_per_agent),
                           spanOf<std::uint32_t>(given.corner_counts, count), given.corners_per_agent},
                          crowd->frame, first);
    return true;
}

const char* animationOf(const World& world, std::string_view portal) {
    const auto index = portal.empty() ? std::nullopt : world.data().layout->portalIds.find(portal);
    return index ? world.map().portals[*index].animation.c_str() : "";
}

std::optional<std::pair<AgentTraits, AgentOptions>> paramsOf(const ww_agent_params* params) {
    if (!params)
        return std::pair<AgentTraits, AgentOptions>();
    WW_LET(given, readSized(params, "params"));
    const auto unlessZero = [](double value) { return value == 0 ? std::nullopt : std::optional(value); };
    AgentOptions options{.radius = unlessZero(given.radius), .isMovedByGame = given.is_moved_by_game != 0};
    if (given.has_layers) {
        options.avoidanceLayers = given.avoidance_layers;
        options.avoidanceMask = given.avoidance_mask;
    }
    return std::pair(AgentTraits{unlessZero(given.speed), given.priority, given.arrival_distance}, options);
}

} // namespace

size_t ww_crowd_read_agents(const ww_crowd* crowd, const ww_agent_arrays* arrays) {
    WW_GIVEN(crowd);
    WW_TRY(readInto(crowd, arrays, 0, crowd->own.agents().size()));
    return crowd->own.agents().size();
}

size_t ww_crowd_events(const ww_crowd* crowd, ww_event* events, size_t capacity) {
    WW_GIVEN(crowd);
    WW_CHECK(events || capacity == 0, "the events is null");
    const std::span all = crowd->own.events();
    for (std::size_t index = 0; index < std::min(capacity, all.size()); ++index) {
        const CrowdEvent& event = all[index];
        events[index] = {static_cast<ww_agent_handle>(event.agent), event.seconds, event.portal.c_str(),
                         animationOf(crowd->own.world(), event.portal), static_cast<int32_t>(event.kind)};
    }
    return all.size();
}

ww_agent_handle ww_crowd_find_agent(const ww_crowd* crowd, const char* id) {
    WW_GIVEN(crowd);
    const auto index = crowd->own.findAgent(viewOf(id));
    WW_CHECK(index, "agent \"" + textOf(id) + "\": is not in the crowd");
    return static_cast<ww_agent_handle>(crowd->own.agents()[*index].handle);
}

int32_t ww_agent_index(const ww_crowd* crowd, ww_agent_handle agent, size_t* index) {
    WW_GIVEN(index);
    WW_LET(found, indexOfAgent(crowd, agent));
    *index = found;
    return 1;
}

int32_t ww_agent_read(const ww_crowd* crowd, ww_agent_handle agent, const ww_agent_arrays* arrays) {
    WW_LET(index, indexOfAgent(crowd, agent));
    return readInto(crowd, arrays, index, 1);
}

int32_t ww_agent_goal(const ww_crowd* crowd, ww_agent_handle agent, ww_place* goal) {
    WW_GIVEN(goal);
    WW_LET(index, indexOfAgent(crowd, agent));
    const std::optional<Location>& own = crowd->own.agents()[index].goal;
    WW_CHECK(own, "the agent has no goal");
    *goal = toC(crowd->own.world(), *own);
    return 1;
}

int32_t ww_agent_passage(const ww_crowd* crowd, ww_agent_handle agent, ww_passage* passage) {
    WW_GIVEN(passage);
    WW_LET(index, indexOfAgent(crowd, agent));
    const CrowdAgent& own = crowd->own.agents()[index];
    WW_CHECK(own.passage, "the agent is not inside a portal");
    const World& world = crowd->own.world();
    const auto inEngine = [&](const Location& location) {
        return toC(crowd->frame.toEngine(world.toWorld(location, crowd->own.seconds())));
    };
    *passage = {own.passage->portal.c_str(), animationOf(world, own.passage->portal), inEngine(own.location),
                inEngine(own.passage->exit), own.passage->progress};
    return 1;
}

int32_t ww_agent_get_params(const ww_crowd* crowd, ww_agent_handle agent, ww_agent_params* params) {
    WW_LET(index, indexOfAgent(crowd, agent));
    const CrowdAgent& own = crowd->own.agents()[index];
    return writeSized(params, "params",
                      {.speed = own.traits.speed.value_or(0),
                       .radius = own.options.radius.value_or(0),
                       .priority = own.traits.priority,
                       .arrival_distance = own.traits.arrivalDistance,
                       .avoidance_layers = own.options.avoidanceLayers,
                       .avoidance_mask = own.options.avoidanceMask,
                       .has_layers = 1,
                       .is_moved_by_game = own.options.isMovedByGame});
}

ww_agent_handle ww_agent_add(ww_crowd* crowd, const char* id, const char* type, const ww_place* start,
                             const ww_agent_params* params) {
    WW_GIVEN(crowd, start);
    WW_LET(own, paramsOf(params));
    WW_LET(handle,
           crowd->own.addAgent({.id = textOf(id), .type = textOf(type), .start = placeOf(*start), .traits = own.first},
                               own.second));
    return static_cast<ww_agent_handle>(handle);
}

int32_t ww_agent_remove(ww_crowd* crowd, ww_agent_handle agent) {
    WW_GIVEN(crowd);
    return succeeded(crowd->own.removeAgent(AgentHandle{agent}));
}

int32_t ww_agent_set_params(ww_crowd* crowd, ww_agent_handle agent, const ww_agent_params* params) {
    WW_GIVEN(crowd, params);
    WW_LET(own, paramsOf(params));
    return succeeded(crowd->own.setOptions(AgentHandle{agent}, own.second, own.first));
}

int32_t ww_agent_set_goal(ww_crowd* crowd, ww_agent_handle agent, const ww_place* goal) {
    WW_GIVEN(crowd);
    return succeeded(crowd->own.setGoal(AgentHandle{agent}, placeIfGiven(goal)));
}

int32_t ww_agent_set_goal_area(ww_crowd* crowd, ww_agent_handle agent, const char* marker) {
    WW_GIVEN(crowd);
    return succeeded(crowd->own.setGoalArea(AgentHandle{agent}, viewOf(marker)));
}

int32_t ww_agent_set_behaviour(ww_crowd* crowd, ww_agent_handle agent, const ww_behaviour* behaviour) {
    WW_GIVEN(crowd);
    if (!behaviour)
        return succeeded(crowd->own.setBehaviour(AgentHandle{agent}, std::nullopt));
    WW_CHECK(behaviour->kind >= WW_BEHAVIOUR_PATROL && behaviour->kind <= WW_BEHAVIOUR_FOLLOW,
             "the kind of behaviour is unknown");
    WW_TRY(isList(behaviour->stops, behaviour->stop_count, "stops"));
    Behaviour own{.kind = static_cast<BehaviourKind>(behaviour->kind), .leader = textOf(behaviour->leader)};
    if (behaviour->distance != 0)
        own.distance = behaviour->distance;
    for (const ww_stop& stop : std::span(behaviour->stops, behaviour->stop_count))
        own.stops.push_back({placeOf(stop.place), stop.pause});
    return succeeded(crowd->own.setBehaviour(AgentHandle{agent}, own));
}

int32_t ww_agent_teleport(ww_crowd* crowd, ww_agent_handle agent, const ww_place* place) {
    WW_GIVEN(crowd, place);
    return succeeded(crowd->own.teleport(AgentHandle{agent}, placeOf(*place)));
}

int32_t ww_agent_request_velocity(ww_crowd* crowd, ww_agent_handle agent, const ww_vec3* velocity) {
    WW_GIVEN(crowd, velocity);
    WW_TRY(isFinite("the velocity", *velocity));
    return succeeded(crowd->own.requestVelocity(AgentHandle{agent}, crowd->frame.directionToMap(fromC(*velocity))));
}

int32_t ww_agent_push(ww_crowd* crowd, ww_agent_handle agent, const ww_vec3* offset, double seconds) {
    WW_GIVEN(crowd, offset);
    WW_TRY(isFinite("the offset", *offset));
    return succeeded(crowd->own.push(AgentHandle{agent}, crowd->frame.directionToMap(fromC(*offset)), seconds));
}

int32_t ww_agent_set_position(ww_crowd* crowd, ww_agent_handle agent, const ww_place* place) {
    WW_GIVEN(crowd, place);
    return succeeded(crowd->own.setPosition(AgentHandle{agent}, placeOf(*place)));
}

int32_t ww_agent_finish_portal(ww_crowd* crowd, ww_agent_handle agent) {
    WW_GIVEN(crowd);
    return succeeded(crowd->own.finishPortal(AgentHandle{agent}));
}
