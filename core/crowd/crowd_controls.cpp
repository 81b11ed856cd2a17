#include "run.h"

#include <waywright/base/text.h>
#include <waywright/crowd/crowd.h>

// The calls with which a game drives single agents.

namespace waywright {
namespace {

using detail::AgentControls;
using detail::agentError;

/// Calls `change(controls, index)` if the agent is in the crowd, and its solver lets a game control it.
template <class Change>
Result<> control(detail::Run& run, AgentRef agent, Change change) {
    return run.changeAgent(agent, [&](std::size_t index) -> Result<> {
        AgentControls* const controls = run.solver->controls();
        if (!controls)
            return agentError(run.sim.agents[index].id, detail::needsMeshSolver(run.sim));
        return change(*controls, index);
    });
}

Result<Location> locateOnMap(const Crowd& crowd, std::size_t agent, const Place& place) {
    const std::string& id = crowd.agents()[agent].id;
    if (const auto anywhere = detail::locateAnywhere(crowd.world(), place); !anywhere)
        return agentError(id, "its new place " + anywhere.error().cause);
    if (const auto location = crowd.world().locate(place, crowd.seconds()))
        return *location;
    return agentError(id, "its new place is off the map, at (" + formatNumber(place.at.x) + ", " +
                              formatNumber(place.at.y) + ")");
}

} // namespace

Result<> Crowd::teleport(AgentRef agent, const Place& place) {
    return run_->changeAgent(agent, [&](std::size_t index) -> Result<> {
        const auto location = locateOnMap(*this, index, place);
        if (!location)
            return location.error();
        Result<> moved = run_->solver->teleport(run_->sim, index, *location);
        if (moved)
            run_->restartJourney(index);
        return moved;
    });
}

Result<> Crowd::setOptions(AgentRef agent, const AgentOptions& options, const std::optional<AgentTraits>& traits) {
    return run_->changeAgent(agent, [&](std::size_t index) -> Result<> {
        const CrowdAgent& own = agents()[index];
        Result<> result = detail::checkOptions(run_->sim, own.id, options);
        if (result && traits)
            result = detail::checkTraits(own.id, *traits);
        if (result && options != own.options)
            result = run_->solver->controls()->setOptions(run_->sim, index, options);
        return result && traits ? run_->setTraits(index, *traits) : result;
    });
}

Result<> Crowd::requestVelocity(AgentRef agent, Vec2 velocity) {
    return control(*run_, agent, [&](AgentControls& controls, std::size_t index) -> Result<> {
        CrowdAgent& own = run_->sim.agents[index];
        if (!detail::isWithinLimit(velocity))
            return agentError(own.id, "its velocity must be finite, and at most 1e12");
        if (!own.requestedVelocity)
            run_->setExplicitGoal(index, std::nullopt);
        own.requestedVelocity = velocity;
        controls.changeVelocity(run_->sim, index);
        return {};
    });
}

Result<> Crowd::push(AgentRef agent, Vec2 offset, double seconds) {
    return control(*run_, agent, [&](AgentControls& controls, std::size_t index) -> Result<> {
        if (!detail::isWithinLimit(offset) || !(seconds >= 0 && seconds <= detail::maxMagnitude))
            return agentError(agents()[index].id, "a push needs a finite offset, and seconds that are not negative");
        controls.push(run_->sim, index, offset, seconds);
        return {};
    });
}

Result<> Crowd::setPosition(AgentRef agent, const Place& place) {
    return control(*run_, agent, [&](AgentControls& controls, std::size_t index) -> Result<> {
        if (!agents()[index].options.isMovedByGame)
            return agentError(agents()[index].id,
                              "the crowd moves it: teleport it, or set the option that the game moves it");
        if (const auto location = detail::locateAnywhere(world(), place); !location)
            return agentError(agents()[index].id, "its new place " + location.error().cause);
        return controls.setPosition(run_->sim, index, place);
    });
}

Result<> Crowd::setPortalManual(std::string_view portal, bool isManual) {
    AgentControls* const controls = run_->solver->controls();
    if (!controls || !indexOfId(world().map().portals, portal))
        return Error{.place = "portal " + inQuotes(portal),
                     .cause = controls ? "is not in the map" : detail::needsMeshSolver(run_->sim)};
    std::vector<std::string>& manual = run_->sim.manualPortals;
    if (isManual == (std::ranges::count(manual, portal) > 0))
        return {};
    std::erase(manual, portal);
    if (isManual)
        manual.emplace_back(portal);
    controls->changeManualPortal(run_->sim, portal);
    return {};
}

Result<> Crowd::finishPortal(AgentRef agent) {
    return control(*run_, agent, [&](AgentControls& controls, std::size_t index) -> Result<> {
        if (!controls.finishPortal(index))
            return agentError(agents()[index].id, "is not inside a manual portal");
        return {};
    });
}

} // namespace waywright
