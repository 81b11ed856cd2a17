#include "run.h"

#include <waywright/base/text.h>

#include <tuple>

namespace waywright::detail {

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

Result<> checkTraits(std::string_view agent, const AgentTraits& traits) {
    if (traits.speed && !(*traits.speed > 0 && *traits.speed <= maxMagnitude))
        return agentError(agent, "its speed must be finite and above 0, and at most 1e12");
    if (!std::isfinite(traits.priority))
        return agentError(agent, "its priority must be finite");
    if (!(traits.arrivalDistance >= 0 && std::isfinite(traits.arrivalDistance)))
        return agentError(agent, "its arrival distance must be finite and not negative");
    return {};
}

Result<> checkOptions(const SimState& sim, std::string_view agent, const AgentOptions& options) {
    if (options != AgentOptions{} && sim.settings.solver != SolverKind::Mesh)
        return agentError(agent, needsMeshSolver(sim));
    if (options.radius && !(*options.radius >= 0 && *options.radius <= maxMagnitude))
        return agentError(agent, "its radius must be finite and not negative, and at most 1e12");
    return {};
}

std::string needsMeshSolver(const SimState& sim) {
    return "that needs the mesh solver, and this crowd has the " + std::string(nameOf(sim.settings.solver)) + " solver";
}

} // namespace waywright::detail
