#include "run.h"

#include <waywright/base/text.h>
#include <waywright/crowd/crowd.h>

namespace waywright {
namespace {

using detail::agentError;
using detail::Run;

Result<> checkSettings(const CrowdSettings& settings) {
    for (const auto& [name, value, limit] :
         {std::tuple{"a", settings.a, CrowdSettings::maxWeight}, std::tuple{"b", settings.b, CrowdSettings::maxWeight},
          std::tuple{"r", settings.r, CrowdSettings::maxReach}})
        if (!(value >= 0 && value <= limit))
            return Error{.cause = std::string(name) + " must be from 0 to its limit of " + formatNumber(limit)};
    // If distance were free, all paths over empty ground would cost the same, and agents could wander for ever.
    if (settings.a == 0)
        return Error{.cause = "a must be more than 0"};
    if (settings.dt && !(*settings.dt > 0 && *settings.dt <= CrowdSettings::maxDt))
        return Error{.cause =
                         "dt must be more than 0 seconds, up to its limit of " + formatNumber(CrowdSettings::maxDt)};
    if (settings.threads < 0)
        return Error{.cause = "threads must not be negative"};
    return {};
}

bool isAtRest(const Run& run, std::size_t agent) {
    const AgentState state = run.sim.agents[agent].state;
    return (state == AgentState::Arrived || state == AgentState::Idle) && !run.roams(agent);
}

template <class Change>
Result<> changeAgent(const Run& run, std::string_view id, Change change) {
    const auto agent = indexOfId(run.sim.agents, id);
    return agent ? change(*agent) : agentError(id, "is not in the crowd");
}

/// Returns a copy of the crowd with its current step finished, and the agent's index in that copy.
std::pair<Crowd, std::optional<std::size_t>> betweenSteps(const Crowd& crowd, std::size_t agent) {
    Crowd copy = crowd;
    if (copy.stepFraction() > 0)
        copy.step();
    const auto position = copy.findAgent(crowd.agents()[agent].id);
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
    run_->finishStep();
}

void Crowd::advanceSteps(double steps) {
    // Ten tenths must make a step, although their floating-point sum is under 1.
    constexpr double slack = 1e-9;
    if (!(steps > 0 && std::isfinite(steps)))
        return;
    double reached = run_->fraction + steps;
    while (reached >= 1 - slack) {
        step();
        reached -= 1;
    }
    if (reached > slack)
        advanceToFraction(reached);
}

void Crowd::advanceToFraction(double fraction) {
    if (!(fraction > run_->fraction && fraction < 1))
        return;
    if (run_->fraction == 0)
        run_->solver->computeStep(run_->sim);
    run_->fraction = fraction;
    run_->solver->interpolateStep(run_->sim, fraction);
}

void Crowd::advanceSeconds(double seconds) {
    advanceSteps(seconds / secondsPerStep());
}

double Crowd::secondsPerStep() const {
    return run_->sim.stepSeconds;
}

double Crowd::seconds() const {
    return run_->sim.seconds + run_->fraction * secondsPerStep();
}

double Crowd::stepFraction() const {
    return run_->fraction;
}

std::span<const CrowdAgent> Crowd::agents() const {
    return run_->sim.agents;
}

std::optional<std::size_t> Crowd::findAgent(std::string_view id) const {
    return indexOfId(agents(), id);
}

const SharedList<CrowdAgent>& Crowd::departed() const {
    return run_->departed;
}

Location Crowd::tracedLocation(std::size_t agent) const {
    return run_->solver->tracedLocation(run_->sim, agent);
}

std::vector<Location> Crowd::plannedPath(std::size_t agent) const {
    return run_->solver->plannedPath(run_->sim, agent);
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

Result<> Crowd::addAgent(const Agent& agent) {
    if (findAgent(agent.id))
        return agentError(agent.id, "is in the crowd already");
    return run_->addAgent(agent);
}

Result<> Crowd::removeAgent(std::string_view id) {
    return changeAgent(*run_, id, [&](std::size_t agent) {
        run_->removeAgent(agent);
        return Result<>{};
    });
}

Result<> Crowd::setGoal(std::string_view id, const std::optional<Place>& goal) {
    const auto location = detail::locateGoal(world(), id, goal);
    if (!location)
        return location.error();
    return changeAgent(*run_, id, [&](std::size_t agent) {
        run_->setExplicitGoal(agent, *location);
        return Result<>{};
    });
}

Result<> Crowd::setGoalArea(std::string_view id, std::string_view marker) {
    const auto location = detail::locateGoalArea(world(), id, marker);
    if (!location)
        return location.error();
    return changeAgent(*run_, id, [&](std::size_t agent) {
        run_->setExplicitGoal(agent, *location, marker);
        return Result<>{};
    });
}

Result<> Crowd::setTraits(std::string_view id, const AgentTraits& traits) {
    return changeAgent(*run_, id, [&](std::size_t agent) { return run_->setTraits(agent, traits); });
}

Result<> Crowd::setBehaviour(std::string_view id, const std::optional<Behaviour>& behaviour) {
    return changeAgent(*run_, id, [&](std::size_t agent) { return run_->setBehaviour(agent, behaviour); });
}

Result<> Crowd::replan(std::string_view id) {
    return changeAgent(*run_, id, [&](std::size_t agent) {
        run_->solver->replan(run_->sim, agent);
        return Result<>{};
    });
}

std::vector<CrowdObstacle> Crowd::obstacles() const {
    std::vector<CrowdObstacle> now = run_->sim.obstacles;
    for (std::size_t index = 0; index < now.size(); ++index)
        run_->obstacleRoutes[index].place(now[index], seconds());
    return now;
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
    Crowd changed = *this;
    auto taken = changed.run_->changeWorld(world);
    if (taken)
        *this = std::move(changed);
    return taken;
}

Result<std::vector<Error>> Crowd::followEdits(const World& world) {
    if (run_->needsNewWorld(world.map())) {
        Crowd changed = *this;
        changed.run_->applyRemovals(world.map());
        if (const auto taken = changed.run_->changeWorld(world); !taken)
            return taken.error();
        *this = std::move(changed);
    } else {
        run_->applyRemovals(world.map());
    }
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
    run_->sim.settings = settings;
    run_->updateStepSeconds();
    run_->solver->changeCosts(run_->sim);
    return {};
}

} // namespace waywright
