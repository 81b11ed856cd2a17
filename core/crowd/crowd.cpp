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
    // Were distance free, every way across empty ground would cost the same, and agents could wander for ever.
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
    const AgentState state = run.scene.agents[agent].state;
    return (state == AgentState::Arrived || state == AgentState::Idle) && !run.roams(agent);
}

template <class Change>
Result<> changeAgent(const Run& run, std::string_view id, Change change) {
    const auto agent = indexOfId(run.scene.agents, id);
    return agent ? change(*agent) : agentError(id, "is not in the crowd");
}

} // namespace

Result<Crowd> Crowd::create(const World& world, const CrowdSettings& settings) {
    if (const auto checked = checkSettings(settings); !checked)
        return checked.error();
    auto run = std::make_unique<Run>(Run{.scene = {world, settings}, .followed = world.map()});
    if (const auto started = run->start(); !started)
        return started.error();
    return Crowd(std::move(run));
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
    // Ten tenths make a step, though their sum falls short of 1.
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
        run_->solver->beginStep(run_->scene);
    run_->fraction = fraction;
    run_->solver->showStep(run_->scene, fraction);
}

void Crowd::advanceSeconds(double seconds) {
    advanceSteps(seconds / secondsPerStep());
}

double Crowd::secondsPerStep() const {
    return run_->scene.stepSeconds;
}

double Crowd::seconds() const {
    return run_->scene.seconds + run_->fraction * secondsPerStep();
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

const SharedList<CrowdAgent>& Crowd::departed() const {
    return run_->departed;
}

Location Crowd::tracedLocation(std::size_t agent) const {
    return run_->solver->tracedLocation(run_->scene, agent);
}

std::vector<Location> Crowd::plannedPath(std::size_t agent) const {
    return run_->solver->plannedPath(run_->scene, agent);
}

double Crowd::density(SurfaceIndex surface, Cell cell) const {
    return run_->solver->density(run_->scene, surface, cell);
}

bool Crowd::allArrived() const {
    for (std::size_t agent = 0; agent < agents().size(); ++agent)
        if (!isAtRest(*run_, agent) || run_->isLeaving(agent))
            return false;
    return !hasMoreToSpawn();
}

bool Crowd::hasMoreToSpawn() const {
    return !std::ranges::all_of(run_->spawners, &detail::ActiveSpawner::isSpent);
}

std::int64_t Crowd::steps() const {
    return run_->scene.steps;
}

CrowdStats Crowd::stats() const {
    CrowdStats stats = run_->departedTotals;
    stats.departed = stats.arrived = departed().size();
    stats.agents = agents().size() + stats.departed;
    stats.steps = run_->scene.steps;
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

Result<> Crowd::addAgent(const Agent& agent) {
    if (findAgent(agent.id))
        return agentError(agent.id, "is in the crowd already");
    return run_->admit(agent);
}

Result<> Crowd::removeAgent(std::string_view id) {
    return changeAgent(*run_, id, [&](std::size_t agent) {
        run_->dismiss(agent);
        return Result<>{};
    });
}

Result<> Crowd::setGoal(std::string_view id, const std::optional<Place>& goal) {
    const auto location = detail::locateGoal(world(), id, goal);
    if (!location)
        return location.error();
    return changeAgent(*run_, id, [&](std::size_t agent) {
        run_->sendOnErrand(agent, *location);
        return Result<>{};
    });
}

Result<> Crowd::setBehaviour(std::string_view id, const std::optional<Behaviour>& behaviour) {
    return changeAgent(*run_, id, [&](std::size_t agent) { return run_->setBehaviour(agent, behaviour); });
}

Result<> Crowd::replan(std::string_view id) {
    return changeAgent(*run_, id, [&](std::size_t agent) {
        run_->solver->replan(run_->scene, agent);
        return Result<>{};
    });
}

std::vector<CrowdObstacle> Crowd::obstacles() const {
    std::vector<CrowdObstacle> now = run_->scene.obstacles;
    for (std::size_t index = 0; index < now.size(); ++index)
        run_->circuits[index].place(now[index], seconds());
    return now;
}

Result<> Crowd::setObstacle(const Obstacle& obstacle) {
    return run_->setObstacle(obstacle);
}

void Crowd::removeObstacle(std::string_view id) {
    run_->removeObstacle(id);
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
    auto taken = changed.run_->changeWorld(world);
    if (taken)
        *this = std::move(changed);
    return taken;
}

Result<std::vector<Error>> Crowd::followEdits(const World& world) {
    if (run_->needsWorldOf(world.map())) {
        Crowd changed = *this;
        changed.run_->removeWhatIsGoneFrom(world.map());
        if (const auto taken = changed.run_->changeWorld(world); !taken)
            return taken.error();
        *this = std::move(changed);
    } else {
        run_->removeWhatIsGoneFrom(world.map());
    }
    return run_->takeInWhatIsNewIn(world.map());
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
    run_->timeSteps();
    run_->solver->changeCosts(run_->scene);
    return {};
}

} // namespace waywright
