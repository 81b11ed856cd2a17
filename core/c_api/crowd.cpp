#include "bridge.h"

#include <waywright/crowd/crowd.h>
#include <waywright/geometry/portable_math.h>

#include <cmath>

using namespace waywright;
using namespace waywright::c_api;

namespace {

Crowd& crowdOf(ww_crowd* crowd) {
    return *reinterpret_cast<Crowd*>(crowd);
}
const Crowd& crowdOf(const ww_crowd* crowd) {
    return *reinterpret_cast<const Crowd*>(crowd);
}

/// Changes one of an agent's traits, and keeps the others.
template <class Value>
int32_t setTrait(ww_crowd* crowd, const char* id, Value AgentTraits::*trait, Value value) {
    WW_GIVEN(crowd);
    Crowd& own = crowdOf(crowd);
    const auto agent = own.findAgent(textOf(id));
    AgentTraits traits = agent ? own.agents()[*agent].traits : AgentTraits{};
    traits.*trait = value;
    return succeeded(own.setTraits(textOf(id), traits));
}

} // namespace

ww_crowd* ww_crowd_new(const ww_world* world, int32_t solver) {
    static_assert(WW_SOLVER_GRID == static_cast<int>(SolverKind::Grid) &&
                  WW_SOLVER_MESH == static_cast<int>(SolverKind::Mesh));
    WW_GIVEN(world);
    WW_CHECK(solver >= WW_SOLVER_SAVED && solver <= WW_SOLVER_MESH, "the solver is unknown");
    CrowdSettings settings = CrowdSettings::savedIn(worldOf(world).map());
    if (solver != WW_SOLVER_SAVED)
        settings.useSolver(static_cast<SolverKind>(solver));
    WW_LET(crowd, Crowd::create(worldOf(world), settings));
    return reinterpret_cast<ww_crowd*>(new Crowd(std::move(crowd)));
}

void ww_crowd_free(ww_crowd* crowd) {
    delete reinterpret_cast<Crowd*>(crowd);
}

int32_t ww_crowd_advance(ww_crowd* crowd, double seconds) {
    WW_GIVEN(crowd);
    WW_CHECK(std::isfinite(seconds) && seconds >= 0, "the seconds must be a number, and not negative");
    crowdOf(crowd).advanceSeconds(seconds);
    return 1;
}

int32_t ww_crowd_add_agent(ww_crowd* crowd, const char* id, const char* type, const ww_place* start,
                           const ww_place* goal) {
    WW_GIVEN(crowd, start);
    return succeeded(crowdOf(crowd).addAgent({textOf(id), textOf(type), placeOf(*start), placeIfGiven(goal)}));
}

int32_t ww_crowd_remove_agent(ww_crowd* crowd, const char* id) {
    WW_GIVEN(crowd);
    return succeeded(crowdOf(crowd).removeAgent(textOf(id)));
}

int32_t ww_crowd_set_goal(ww_crowd* crowd, const char* id, const ww_place* goal) {
    WW_GIVEN(crowd);
    return succeeded(crowdOf(crowd).setGoal(textOf(id), placeIfGiven(goal)));
}

int32_t ww_crowd_set_goal_area(ww_crowd* crowd, const char* id, const char* marker) {
    WW_GIVEN(crowd);
    return succeeded(crowdOf(crowd).setGoalArea(textOf(id), textOf(marker)));
}

int32_t ww_crowd_set_speed(ww_crowd* crowd, const char* id, double speed) {
    return setTrait(crowd, id, &AgentTraits::speed, speed == 0 ? std::nullopt : std::optional(speed));
}

int32_t ww_crowd_set_priority(ww_crowd* crowd, const char* id, double priority) {
    return setTrait(crowd, id, &AgentTraits::priority, priority);
}

int32_t ww_crowd_set_arrival_distance(ww_crowd* crowd, const char* id, double distance) {
    return setTrait(crowd, id, &AgentTraits::arrivalDistance, distance);
}

int32_t ww_crowd_set_obstacle(ww_crowd* crowd, const char* id, const ww_place* place, double radius, int32_t is_hard) {
    WW_GIVEN(crowd, place);
    return succeeded(crowdOf(crowd).setObstacle(
        {textOf(id), is_hard ? ObstacleKind::Hard : ObstacleKind::Soft, placeOf(*place), radius}));
}

int32_t ww_crowd_remove_obstacle(ww_crowd* crowd, const char* id) {
    WW_GIVEN(crowd);
    crowdOf(crowd).removeObstacle(textOf(id));
    return 1;
}

int32_t ww_crowd_set_world(ww_crowd* crowd, const ww_world* world) {
    WW_GIVEN(crowd, world);
    return succeeded(crowdOf(crowd).setWorld(worldOf(world)));
}

size_t ww_crowd_agent_count(const ww_crowd* crowd) {
    WW_GIVEN(crowd);
    return crowdOf(crowd).agents().size();
}

int32_t ww_crowd_agent(const ww_crowd* crowd, size_t index, ww_agent* agent) {
    static_assert(WW_AGENT_STUCK == static_cast<int>(AgentState::Stuck) &&
                  WW_AGENT_ARRIVED == static_cast<int>(AgentState::Arrived));
    WW_GIVEN(crowd, agent);
    WW_CHECK(index < crowdOf(crowd).agents().size(), "the crowd has no such agent");
    const CrowdAgent& own = crowdOf(crowd).agents()[index];
    const World& world = crowdOf(crowd).world();
    const double time = crowdOf(crowd).seconds();
    const Vec3 from = world.toWorld(own.location, time);
    const Vec3 to = own.passage ? world.toWorld(own.passage->exit, time) : from;
    const double progress = own.passage ? own.passage->progress : 0;
    *agent = {own.id.c_str(),
              toC(world, own.location),
              {detail::interpolate(from.x, to.x, progress), detail::interpolate(from.y, to.y, progress),
               detail::interpolate(from.z, to.z, progress)},
              toC(world.toWorld(own.location.surface, time).rotate(own.heading)),
              own.passage ? own.passage->portal.c_str() : "",
              own.radius,
              static_cast<int32_t>(own.state)};
    return 1;
}

int32_t ww_crowd_all_arrived(const ww_crowd* crowd) {
    WW_GIVEN(crowd);
    return crowdOf(crowd).allArrived();
}
