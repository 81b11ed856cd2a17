#include "run.h"

#include <waywright/base/text.h>
#include <waywright/crowd/crowd.h>

namespace waywright {
namespace {

using detail::agentError;
using detail::checkSettings;
using detail::Run;

bool isAtRest(const Run& run, std::size_t agent) {
    const AgentState state = run.sim.agents[agent].state;
    return (state == AgentState::Arrived || state == AgentState::Idle) && !run.roams(agent);
}

/// Returns a copy of the crowd with its current step finished, and the agent's index in that copy.
std::pair<Crowd, std::optional<std::size_t>> betweenSteps(const Crowd& crowd, std::size_t agent) {
    Crowd copy = crowd;
    if (copy.stepFraction() > 0)
        copy.step();
    const auto position = copy.findAgent(crowd.agents()[agent].handle);
    return {std::move(copy), position};
}

} // namespace

std::string_view nameOf(AgentState state) {
    constexpr std::array<std::string_view, 6> names{"idle", "moving", "waiting", "stuck", "cut-off", "arrived"};
    return names.at(static_cast<std::size_t>(state));
}

Effort& Effort::operator+=(const Effort& other) {
    movingSteps += other.movingSteps;
    waitingSteps += other.waitingSteps;
    replans += other.replans;
    length += other.length;
    distanceCost += other.distanceCost;
    densityCost += other.densityCost;
    return *this;
}

Result<Crowd> Crowd::create(const World& world, const CrowdSettings& settings) {
    if (const auto checked = checkSettings(settings); !checked)
        return checked.error();
    auto run = std::make_unique<Run>(Run{.sim = {world, settings}, .sourceMap = world.map()});
    if (const auto started = run->start(); !started)
        return started.error();
    return Crowd(std::move(run));
}

Result<Crowd> Crowd::create(const World& world) {
    return create(world, CrowdSettings::savedIn(world.map()));
}

Crowd::Crowd(std::unique_ptr<Run> run) : run_(std::move(run)) {}

Crowd::Crowd(const Crowd& other) : run_(std::make_unique<Run>(*other.run_)) {}

Crowd& Crowd::operator=(const Crowd& other) {
    return *this = Crowd(other);
}

Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

void Crowd::step() {
    run_->sim.events.clear();
    run_->finishStep();
}

void Crowd::advanceSteps(double steps) {
    // Ten tenths must make a step, although their floating-point sum is under 1.
    constexpr double slack = 1e-9;
    run_->sim.events.clear();
    if (!(steps > 0 && std::isfinite(steps)))
        return;
    double reached = run_->sim.fraction + steps;
    while (reached >= 1 - slack) {
        run_->finishStep();
        reached -= 1;
    }
    if (reached > slack)
        run_->advanceToFraction(reached);
}

void Crowd::advanceToFraction(double fraction) {
    run_->sim.events.clear();
    run_->advanceToFraction(fraction);
}

void Crowd::advanceSeconds(double seconds) {
    advanceSteps(seconds / secondsPerStep());
}

double Crowd::secondsPerStep() const {
    return run_->sim.stepSeconds;
}

double Crowd::seconds() const {
    return run_->sim.seconds + run_->sim.fraction * secondsPerStep();
}

double Crowd::stepFraction() const {
    return run_->sim.fraction;
}

std::span<const CrowdAgent> Crowd::agents() const {
    return run_->sim.agents;
}

std::optional<std::size_t> Crowd::findAgent(AgentRef agent) const {
    return run_->findAgent(agent);
}

std::span<const CrowdEvent> Crowd::events() const {
    return {run_->sim.events.begin(), run_->sim.events.size()};
}

const SharedList<CrowdAgent>& Crowd::departed() const {
    return run_->departed;
}

Location Crowd::tracedLocation(std::size_t agent) const {
    return run_->solver->tracedLocation(run_->sim, agent);
}

std::vector<Location> Crowd::plannedPath(std::size_t agent) const {
    std::vector<Location> path;
    run_->solver->followPlannedPath(run_->sim, agent, [&](const Location& point) {
        path.push_back(point);
        return true;
    });
    return path;
}

double Crowd::density(SurfaceIndex surface, Cell cell) const {
    return run_->solver->density(run_->sim, surface, cell);
}

bool Crowd::allArrived() const {
    for (std::size_t agent = 0; agent < agents().size(); ++agent)
        if (!isAtRest(*run_, agent) || run_->isLeaving(agent))
            return false;
    return !hasMoreToSpawn();
}

bool Crowd::hasMoreToSpawn() const {
    return !std::ranges::all_of(run_->spawners, &detail::ActiveSpawner::isExhausted);
}

std::int64_t Crowd::steps() const {
    return run_->sim.steps;
}

CrowdStats Crowd::stats() const {
    CrowdStats stats = run_->departedTotals;
    stats.departed = stats.arrived = departed().size();
    stats.agents = agents().size() + stats.departed;
    stats.steps = run_->sim.steps;
    stats.seconds = seconds();
    for (std::size_t index = 0; index < agents().size(); ++index) {
        const CrowdAgent& agent = agents()[index];
        stats.arrived += isAtRest(*run_, index);
        stats.roaming += run_->roams(index);
        stats.stuck += agent.state == AgentState::Stuck;
        stats.cutOff += agent.state == AgentState::CutOff;
        stats.arrivals += agent.arrivals;
        stats.effort += agent.effort;
    }
    stats.travelSeconds = static_cast<double>(stats.effort.movingSteps) * secondsPerStep();
    stats.waitingSeconds = static_cast<double>(stats.effort.waitingSteps) * secondsPerStep();
    return stats;
}

Decision Crowd::explainNextStep(std::size_t agent) const {
    const auto [copy, position] = betweenSteps(*this, agent);
    return position ? copy.run_->solver->explainStep(copy.run_->sim, *position) : Decision{};
}

SearchTrace Crowd::traceSearch(std::size_t agent) const {
    const auto [copy, position] = betweenSteps(*this, agent);
    return position ? copy.run_->solver->traceSearch(copy.run_->sim, *position) : SearchTrace{};
}

Result<AgentHandle> Crowd::addAgent(const Agent& agent, const AgentOptions& options) {
    if (agent.id.empty()) {
        Agent named = agent;
        for (std::size_t number = run_->nextSerial + 1; named.id.empty() || findAgent(named.id); ++number)
            named.id = "agent#" + std::to_string(number);
        return addAgent(named, options);
    }
    if (findAgent(agent.id))
        return agentError(agent.id, "is in the crowd already");
    if (const Result<> added = run_->addAgent(
            agent, settings().solver == SolverKind::Mesh ? detail::Admission::MayOverlap : detail::Admission::Checked,
            options);
        !added)
        return added.error();
    return agents().back().handle;
}

Result<> Crowd::removeAgent(AgentRef agent) {
    return run_->changeAgent(agent, [&](std::size_t index) {
        run_->removeAgent(index);
        return Result<>{};
    });
}

Result<> Crowd::setGoal(AgentRef agent, const std::optional<Place>& goal) {
    return run_->changeAgent(agent, [&](std::size_t index) -> Result<> {
        const auto location = detail::locateGoal(world(), agents()[index].id, goal, seconds());
        if (!location)
            return location.error();
        // A game may set the same goal in every frame, and that must not keep a group from settling round it.
        const CrowdAgent& own = agents()[index];
        if (settings().solver == SolverKind::Mesh && own.goal && own.goal == *location && own.goalArea.empty() &&
            run_->behaviourStates[index].hasExplicitGoal)
            run_->behaviourStates[index].isDone = false;
        else
            run_->setExplicitGoal(index, *location);
        return {};
    });
}

Result<> Crowd::setGoalArea(AgentRef agent, std::string_view marker) {
    return run_->changeAgent(agent, [&](std::size_t index) -> Result<> {
        const auto location = detail::locateGoalArea(world(), agents()[index].id, marker);
        if (!location)
            return location.error();
        run_->setExplicitGoal(index, *location, marker);
        return {};
    });
}

Result<> Crowd::setTraits(AgentRef agent, const AgentTraits& traits) {
    return run_->changeAgent(agent, [&](std::size_t index) { return run_->setTraits(index, traits); });
}

Result<> Crowd::setBehaviour(AgentRef agent, const std::optional<Behaviour>& behaviour) {
    return run_->changeAgent(agent, [&](std::size_t index) { return run_->setBehaviour(index, behaviour); });
}

Result<> Crowd::replan(AgentRef agent) {
    return run_->changeAgent(agent, [&](std::size_t index) {
        run_->solver->replan(run_->sim, index);
        return Result<>{};
    });
}

std::vector<CrowdObstacle> Crowd::obstacles() const {
    std::vector<CrowdObstacle> now = run_->sim.obstacles;
    for (std::size_t index = 0; index < now.size(); ++index)
        run_->obstacleRoutes[index].place(now[index], seconds());
    return now;
}

std::size_t Crowd::obstacleCount() const {
    return run_->sim.obstacles.size();
}

std::pair<const CrowdObstacle&, Location> Crowd::obstacleAt(std::size_t index) const {
    CrowdObstacle now{.location = run_->sim.obstacles[index].location};
    run_->obstacleRoutes[index].place(now, seconds());
    return {run_->sim.obstacles[index], now.location};
}

Result<> Crowd::setObstacle(const Obstacle& obstacle) {
    return run_->setObstacle(obstacle);
}

void Crowd::removeObstacle(std::string_view id) {
    run_->removeObstacle(id);
}

std::span<const std::string> Crowd::lockedPortals() const {
    return run_->sim.locked;
}

Result<> Crowd::setLocked(std::string_view portal, bool isLocked) {
    if (!indexOfId(world().map().portals, portal))
        return Error{.place = "portal " + inQuotes(portal), .cause = "is not in the map"};
    std::erase(run_->sim.locked, portal);
    if (isLocked)
        run_->sim.locked.emplace_back(portal);
    run_->solver->changeLocks(run_->sim);
    return {};
}

const World& Crowd::world() const {
    return run_->sim.world;
}

Result<> Crowd::setWorld(const World& world) {
    return &world.data() == &this->world().data() ? Result<>() : run_->changeWorld(world);
}

Result<std::vector<Error>> Crowd::followEdits(const World& world) {
    if (const Result<> checked = run_->checkCellSize(world.map()); !checked)
        return checked.error();
    // This removes the agents whose types are gone, so nothing is left for changeWorld() to refuse.
    run_->applyRemovals(world.map());
    if (run_->needsNewWorld(world.map()))
        if (const Result<> taken = run_->changeWorld(world); !taken)
            return taken.error();
    return run_->applyAdditions(world.map());
}

const CrowdSettings& Crowd::settings() const {
    return run_->sim.settings;
}

Result<> Crowd::setSettings(const CrowdSettings& settings) {
    if (settings.solver != this->settings().solver || settings.seed != this->settings().seed)
        return Error{.cause = "the solver and the seed cannot change during a run"};
    if (auto checked = checkSettings(settings); !checked)
        return checked;
    const CrowdSettings before = std::exchange(run_->sim.settings, settings);
    run_->sim.settings.threads = before.threads;
    run_->sim.settings.jobs = before.jobs;
    run_->updateStepSeconds();
    run_->solver->changeCosts(run_->sim);
    return {};
}

} // namespace waywright
