#include <waywright/crowd/crowd.h>

#include "solver.h"

#include <waywright/base/text.h>

namespace waywright {
namespace {

using detail::agentError;

Result<> checkSettings(const CrowdSettings& settings) {
    for (const auto& [name, value, limit] :
         {std::tuple{"a", settings.a, CrowdSettings::maxWeight}, std::tuple{"b", settings.b, CrowdSettings::maxWeight},
          std::tuple{"r", settings.r, CrowdSettings::maxReach}})
        if (!(value >= 0 && value <= limit))
            return Error{.cause = std::string(name) + " must be from 0 to its limit of " + formatNumber(limit)};
    // Were distance free, every way across empty ground would cost the same, and agents could wander for ever.
    if (settings.a == 0)
        return Error{.cause = "a must be more than 0"};
    if (settings.dt && !(*settings.dt > 0 && std::isfinite(*settings.dt)))
        return Error{.cause = "dt must be a finite number of seconds, more than 0"};
    if (settings.threads < 0)
        return Error{.cause = "threads must not be negative"};
    return {};
}

/// As World::locate(), but a place may lie beyond the edge of its surface. The error has a cause alone.
Result<Location> locateAnywhere(const World& world, const Place& place) {
    if (!std::isfinite(place.at.x) || !std::isfinite(place.at.y))
        return Error{.cause = "is not at a finite position"};
    if (const auto location = world.locate(place))
        return *location;
    const auto surface = place.surface.empty() ? world.map().worldIndex() : world.findSurface(place.surface);
    if (!surface)
        return Error{.cause = "is on the unknown surface " + inQuotes(place.surface)};
    return Location{*surface, place.at};
}

Result<std::optional<Location>> locateGoal(const World& world, std::string_view id, const std::optional<Place>& goal) {
    if (!goal)
        return std::optional<Location>();
    const auto location = locateAnywhere(world, *goal);
    if (!location)
        return agentError(id, "its goal " + location.error().cause);
    return std::optional(*location);
}

Result<> takeRadiusFromType(const World& world, CrowdAgent& agent) {
    const auto type = world.findAgentType(agent.type);
    if (!type)
        return agentError(agent.id, "has the unknown type " + inQuotes(agent.type));
    agent.radius = world.map().agentTypes[*type].radius;
    agent.speed = world.map().agentTypes[*type].speed;
    return {};
}

/// The same location in an edited world. If its surface is gone, it falls to the ground below.
Location carryOver(const Location& location, const World& before, const World& after) {
    if (const auto surface = after.findSurface(before.map().surfaces[location.surface].id))
        return {*surface, location.at};
    return {after.map().worldIndex(), before.toWorld(location).xy()};
}

bool isDone(const CrowdAgent& agent) {
    return agent.state == AgentState::Arrived || agent.state == AgentState::Idle;
}

} // namespace

struct Crowd::Run {
    detail::Scene scene;
    std::unique_ptr<detail::Solver> solver;
    double fraction = 0; ///< Over 0 while a step is under way.

    Result<> admit(const Agent& agent) {
        const auto start = scene.world.locate(agent.start);
        if (!start)
            return agentError(agent.id, "starts off the map, at (" + formatNumber(agent.start.at.x) + ", " +
                                            formatNumber(agent.start.at.y) + ")");
        const auto goal = locateGoal(scene.world, agent.id, agent.goal);
        if (!goal)
            return goal.error();
        CrowdAgent added{.id = agent.id, .type = agent.type, .location = *start, .goal = *goal};
        if (auto typed = takeRadiusFromType(scene.world, added); !typed)
            return typed;
        scene.agents.push_back(std::move(added));
        auto admitted = solver->admit(scene);
        if (!admitted)
            scene.agents.pop_back();
        return admitted;
    }

    template <class Change>
    Result<> changeAgent(std::string_view id, Change change) const {
        const auto agent = indexOfId(scene.agents, id);
        if (!agent)
            return agentError(id, "is not in the crowd");
        change(*agent);
        return {};
    }
};

Result<Crowd> Crowd::create(const World& world, const CrowdSettings& settings) {
    if (const auto checked = checkSettings(settings); !checked)
        return checked.error();
    auto run = std::make_unique<Run>(Run{{world, settings}});
    run->scene.pool = std::make_shared<detail::ThreadPool>(settings.threads);
    run->solver = detail::makeSolver(run->scene);
    run->scene.stepSeconds = settings.dt.value_or(run->solver->naturalStepSeconds(run->scene));
    for (const Agent& agent : world.map().agents)
        if (const auto admitted = run->admit(agent); !admitted)
            return admitted.error();
    run->solver->start(run->scene);
    return Crowd(std::move(run));
}

Crowd::Crowd(std::unique_ptr<Run> run) : run_(std::move(run)) {}

Crowd::Crowd(const Crowd& other)
    : run_(std::make_unique<Run>(Run{other.run_->scene, other.run_->solver->clone(), other.run_->fraction})) {}

Crowd& Crowd::operator=(const Crowd& other) {
    return *this = Crowd(other);
}

Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

void Crowd::step() {
    if (run_->fraction == 0)
        run_->solver->beginStep(run_->scene);
    run_->solver->endStep(run_->scene);
    run_->fraction = 0;
    run_->scene.seconds += secondsPerStep();
    ++run_->scene.steps;
}

void Crowd::advanceSteps(double steps) {
    // Ten tenths make a step, though their sum falls short of 1.
    constexpr double slack = 1e-9;
    if (!(steps > 0 && std::isfinite(steps)))
        return;
    double reached = run_->fraction + steps;
    while (reached >= 1 - slack) {
        step();
        reached -= 1;
    }
    if (reached <= slack)
        return;
    if (run_->fraction == 0)
        run_->solver->beginStep(run_->scene);
    run_->fraction = reached;
    run_->solver->showStep(run_->scene, reached);
}

void Crowd::advanceSeconds(double seconds) {
    advanceSteps(seconds / secondsPerStep());
}

double Crowd::secondsPerStep() const {
    return settings().dt.value_or(run_->solver->naturalStepSeconds(run_->scene));
}

double Crowd::stepFraction() const {
    return run_->fraction;
}

std::span<const CrowdAgent> Crowd::agents() const {
    return run_->scene.agents;
}

std::optional<std::size_t> Crowd::findAgent(std::string_view id) const {
    return indexOfId(agents(), id);
}

std::vector<Location> Crowd::plannedPath(std::size_t agent) const {
    return run_->solver->plannedPath(run_->scene, agent);
}

double Crowd::density(SurfaceIndex surface, Cell cell) const {
    return run_->solver->density(surface, cell);
}

bool Crowd::allArrived() const {
    return std::ranges::all_of(agents(), isDone);
}

CrowdStats Crowd::stats() const {
    CrowdStats stats{.agents = agents().size(),
                     .steps = run_->scene.steps,
                     .seconds = run_->scene.seconds + run_->fraction * secondsPerStep()};
    for (const CrowdAgent& agent : agents()) {
        stats.arrived += isDone(agent);
        stats.stuck += agent.state == AgentState::Stuck;
        stats.cutOff += agent.state == AgentState::CutOff;
        stats.effort += agent.effort;
    }
    return stats;
}

Result<> Crowd::addAgent(const Agent& agent) {
    if (findAgent(agent.id))
        return agentError(agent.id, "is in the crowd already");
    auto admitted = run_->admit(agent);
    if (admitted)
        run_->solver->changeGoal(run_->scene, agents().size() - 1);
    return admitted;
}

Result<> Crowd::removeAgent(std::string_view id) {
    return run_->changeAgent(id, [&](std::size_t agent) {
        run_->solver->dismiss(agent);
        run_->scene.agents.erase(run_->scene.agents.begin() + static_cast<std::ptrdiff_t>(agent));
    });
}

Result<> Crowd::setGoal(std::string_view id, const std::optional<Place>& goal) {
    const auto location = locateGoal(world(), id, goal);
    if (!location)
        return location.error();
    return run_->changeAgent(id, [&](std::size_t agent) {
        run_->scene.agents[agent].goal = *location;
        run_->solver->changeGoal(run_->scene, agent);
    });
}

Result<> Crowd::replan(std::string_view id) {
    return run_->changeAgent(id, [&](std::size_t agent) { run_->solver->replan(run_->scene, agent); });
}

std::span<const CrowdObstacle> Crowd::obstacles() const {
    return run_->scene.obstacles;
}

Result<> Crowd::setObstacle(const Obstacle& obstacle) {
    const auto location = locateAnywhere(world(), obstacle.place);
    if (!location)
        return Error{.place = "obstacle " + inQuotes(obstacle.id), .cause = location.error().cause};
    std::vector<CrowdObstacle>& obstacles = run_->scene.obstacles;
    const auto index = indexOfId(obstacles, obstacle.id);
    (index ? obstacles[*index] : obstacles.emplace_back()) = {obstacle.id, obstacle.kind, *location, obstacle.radius};
    run_->solver->changeObstacles(run_->scene);
    return {};
}

void Crowd::removeObstacle(std::string_view id) {
    if (std::erase_if(run_->scene.obstacles, [&](const CrowdObstacle& obstacle) { return obstacle.id == id; }) > 0)
        run_->solver->changeObstacles(run_->scene);
}

std::span<const std::string> Crowd::lockedPortals() const {
    return run_->scene.locked;
}

Result<> Crowd::setLocked(std::string_view portal, bool isLocked) {
    if (!indexOfId(world().map().portals, portal))
        return Error{.place = "portal " + inQuotes(portal), .cause = "is not in the map"};
    std::erase(run_->scene.locked, portal);
    if (isLocked)
        run_->scene.locked.emplace_back(portal);
    run_->solver->changeLocks(run_->scene);
    return {};
}

const World& Crowd::world() const {
    return run_->scene.world;
}

Result<> Crowd::setWorld(const World& world) {
    Crowd changed = *this;
    detail::Scene& scene = changed.run_->scene;
    scene.world = world;
    for (CrowdAgent& agent : scene.agents) {
        if (auto typed = takeRadiusFromType(world, agent); !typed)
            return typed;
        agent.location = carryOver(agent.location, this->world(), world);
        if (agent.goal)
            agent.goal = carryOver(*agent.goal, this->world(), world);
    }
    for (CrowdObstacle& obstacle : scene.obstacles)
        obstacle.location = carryOver(obstacle.location, this->world(), world);
    auto taken = changed.run_->solver->changeWorld(scene);
    if (taken)
        *this = std::move(changed);
    return taken;
}

const CrowdSettings& Crowd::settings() const {
    return run_->scene.settings;
}

Result<> Crowd::setSettings(const CrowdSettings& settings) {
    if (settings.solver != this->settings().solver || settings.seed != this->settings().seed)
        return Error{.cause = "the solver and the seed cannot change during a run"};
    if (auto checked = checkSettings(settings); !checked)
        return checked;
    run_->scene.settings = settings;
    run_->scene.stepSeconds = secondsPerStep();
    run_->solver->changeCosts(run_->scene);
    return {};
}

} // namespace waywright
