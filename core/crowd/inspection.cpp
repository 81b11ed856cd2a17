// The parts of Crowd that a debugger asks for.

#include "run.h"

#include <waywright/crowd/crowd.h>

namespace waywright {
namespace {

/// A copy between steps, and the agent's position in it.
std::pair<Crowd, std::optional<std::size_t>> betweenSteps(const Crowd& crowd, std::size_t agent) {
    Crowd copy = crowd;
    if (copy.stepFraction() > 0)
        copy.step();
    const auto position = copy.findAgent(crowd.agents()[agent].id);
    return {std::move(copy), position};
}

} // namespace

Decision Crowd::explainNextStep(std::size_t agent) const {
    const auto [copy, position] = betweenSteps(*this, agent);
    return position ? copy.run_->solver->explainStep(copy.run_->scene, *position) : Decision{};
}

SearchTrace Crowd::traceSearch(std::size_t agent) const {
    const auto [copy, position] = betweenSteps(*this, agent);
    return position ? copy.run_->solver->traceSearch(copy.run_->scene, *position) : SearchTrace{};
}

} // namespace waywright
