#include "crowd_handle.h"
#include "host.h"

#include <cmath>

using namespace waywright;
using namespace waywright::c_api;

namespace {

static_assert(WW_SOLVER_GRID == static_cast<int>(SolverKind::Grid) &&
              WW_SOLVER_MESH == static_cast<int>(SolverKind::Mesh));
static_assert(WW_AGENT_STUCK == static_cast<int>(AgentState::Stuck) &&
              WW_AGENT_ARRIVED == static_cast<int>(AgentState::Arrived));

std::optional<CrowdSettings> settingsOfMap(const ww_world* world, int32_t solver) {
    WW_GIVEN(world);
    WW_CHECK(solver >= WW_SOLVER_SAVED && solver <= WW_SOLVER_MESH, "the solver is unknown");
    CrowdSettings settings = CrowdSettings::savedIn(worldOf(world).map());
    if (solver != WW_SOLVER_SAVED)
        settings.useSolver(static_cast<SolverKind>(solver));
    return settings;
}

std::optional<CrowdSettings> crowdSettingsOf(const ww_crowd_settings& given) {
    WW_CHECK(given.solver >= WW_SOLVER_PAPER && given.solver <= WW_SOLVER_MESH, "the solver is unknown");
    WW_CHECK(given.moves == 4 || given.moves == 8, "the moves must be 4 or 8");
    return CrowdSettings{.solver = static_cast<SolverKind>(given.solver),
                         .a = given.distance_weight,
                         .b = given.density_weight,
                         .r = given.density_radius,
                         .moves = given.moves == 4 ? GridMoves::Four : GridMoves::Eight,
                         .seed = given.seed,
                         .dt = given.step_seconds == 0 ? std::nullopt : std::optional(given.step_seconds),
                         .threads = given.threads == 0 ? 1 : given.threads,
                         .startsEmpty = given.starts_empty != 0};
}

bool writeSettings(const CrowdSettings& own, ww_crowd_settings* settings) {
    return writeSized(settings, "settings",
                      {.solver = static_cast<int32_t>(own.solver),
                       .threads = own.threads,
                       .distance_weight = own.a,
                       .density_weight = own.b,
                       .density_radius = own.r,
                       .step_seconds = own.dt.value_or(0),
                       .seed = own.seed,
                       .moves = static_cast<int32_t>(own.moves),
                       .starts_empty = own.startsEmpty});
}

ww_crowd* newCrowd(const ww_world* world, CrowdSettings settings, std::unique_ptr<JobSystem> jobs) {
    settings.jobs = jobs.get();
    WW_LET(crowd, Crowd::create(worldOf(world), settings));
    return new ww_crowd{std::move(jobs), std::move(crowd), engineFrameOf(world)};
}

} // namespace

ww_crowd* ww_crowd_new(const ww_world* world, int32_t solver) {
    WW_LET(settings, settingsOfMap(world, solver));
    return newCrowd(world, settings, nullptr);
}

int32_t ww_crowd_map_settings(const ww_world* world, int32_t solver, ww_crowd_settings* settings) {
    WW_LET(own, settingsOfMap(world, solver));
    return writeSettings(own, settings);
}

ww_crowd* ww_crowd_new_with_settings(const ww_world* world, const ww_crowd_settings* settings) {
    WW_GIVEN(world);
    WW_LET(given, readSized(settings, "settings"));
    WW_LET(own, crowdSettingsOf(given));
    std::unique_ptr<JobSystem> jobs = given.jobs ? adoptJobs(given.jobs) : nullptr;
    WW_TRY(jobs || !given.jobs);
    return newCrowd(world, own, std::move(jobs));
}

void ww_crowd_free(ww_crowd* crowd) {
    delete crowd;
}

int32_t ww_crowd_advance(ww_crowd* crowd, double seconds) {
    constexpr double maxSteps = 1e9;
    WW_GIVEN(crowd);
    WW_CHECK(std::isfinite(seconds) && seconds >= 0, "the seconds must be a number, and not negative");
    WW_CHECK(seconds <= maxSteps * crowd->own.secondsPerStep(), "the seconds are beyond the limit of 1e9 steps");
    crowd->own.advanceSeconds(seconds);
    return 1;
}

int32_t ww_crowd_clock(const ww_crowd* crowd, ww_clock* clock) {
    WW_GIVEN(crowd, clock);
    const Crowd& own = crowd->own;
    *clock = {own.seconds(), own.secondsPerStep(), own.stepFraction(), own.steps()};
    return 1;
}

int32_t ww_crowd_get_settings(const ww_crowd* crowd, ww_crowd_settings* settings) {
    WW_GIVEN(crowd);
    return writeSettings(crowd->own.settings(), settings);
}

int32_t ww_crowd_set_settings(ww_crowd* crowd, const ww_crowd_settings* settings) {
    WW_GIVEN(crowd);
    WW_LET(given, readSized(settings, "settings"));
    WW_LET(own, crowdSettingsOf(given));
    return succeeded(crowd->own.setSettings(own));
}

int32_t ww_crowd_set_portal_locked(ww_crowd* crowd, const char* portal, int32_t is_locked) {
    WW_GIVEN(crowd);
    return succeeded(crowd->own.setLocked(viewOf(portal), is_locked != 0));
}

int32_t ww_crowd_set_portal_manual(ww_crowd* crowd, const char* portal, int32_t is_manual) {
    WW_GIVEN(crowd);
    return succeeded(crowd->own.setPortalManual(viewOf(portal), is_manual != 0));
}

int32_t ww_crowd_add_agent(ww_crowd* crowd, const char* id, const char* type, const ww_place* start,
                           const ww_place* goal) {
    WW_GIVEN(crowd, start);
    return succeeded(crowd->own.addAgent({textOf(id), textOf(type), placeOf(*start), placeIfGiven(goal)}));
}

int32_t ww_crowd_remove_agent(ww_crowd* crowd, const char* id) {
    WW_GIVEN(crowd);
    return succeeded(crowd->own.removeAgent(viewOf(id)));
}

int32_t ww_crowd_set_goal(ww_crowd* crowd, const char* id, const ww_place* goal) {
    WW_GIVEN(crowd);
    return succeeded(crowd->own.setGoal(viewOf(id), placeIfGiven(goal)));
}

int32_t ww_crowd_set_obstacle(ww_crowd* crowd, const char* id, const ww_place* place, double radius, int32_t is_hard) {
    WW_GIVEN(crowd, place);
    return succeeded(crowd->own.setObstacle(
        {textOf(id), is_hard ? ObstacleKind::Hard : ObstacleKind::Soft, placeOf(*place), radius}));
}

int32_t ww_crowd_remove_obstacle(ww_crowd* crowd, const char* id) {
    WW_GIVEN(crowd);
    crowd->own.removeObstacle(viewOf(id));
    return 1;
}

size_t ww_crowd_obstacle_count(const ww_crowd* crowd) {
    WW_GIVEN(crowd);
    return crowd->own.obstacleCount();
}

int32_t ww_crowd_obstacle(const ww_crowd* crowd, size_t index, ww_obstacle* obstacle) {
    WW_GIVEN(crowd, obstacle);
    const Crowd& own = crowd->own;
    WW_CHECK(index < own.obstacleCount(), "the crowd has no such obstacle");
    const auto [one, location] = own.obstacleAt(index);
    *obstacle = {one.id.c_str(), toC(own.world(), location),
                 toC(crowd->frame.toEngine(own.world().toWorld(location, own.seconds()))), one.radius, one.isHard()};
    return 1;
}

int32_t ww_crowd_set_world(ww_crowd* crowd, const ww_world* world) {
    WW_GIVEN(crowd, world);
    WW_TRY(crowd->own.setWorld(worldOf(world)));
    crowd->frame = engineFrameOf(world);
    return 1;
}

size_t ww_crowd_agent_count(const ww_crowd* crowd) {
    WW_GIVEN(crowd);
    return crowd->own.agents().size();
}

int32_t ww_crowd_agent(const ww_crowd* crowd, size_t index, ww_agent* agent) {
    WW_GIVEN(crowd, agent);
    WW_CHECK(index < crowd->own.agents().size(), "the crowd has no such agent");
    const CrowdAgent& own = crowd->own.agents()[index];
    Vec3 position;
    Vec3 heading;
    crowd->own.readAgents({.positions = {&position, 1}, .headings = {&heading, 1}}, {}, index);
    *agent = {own.id.c_str(),
              toC(crowd->own.world(), own.location),
              {position.x, position.y, position.z},
              toC(heading.xy()),
              own.passage ? own.passage->portal.c_str() : "",
              own.radius,
              static_cast<int32_t>(own.state)};
    return 1;
}

int32_t ww_crowd_all_arrived(const ww_crowd* crowd) {
    WW_GIVEN(crowd);
    return crowd->own.allArrived();
}
