// The parts of Crowd that a debugger asks for.

#include "run.h"

#include <waywright/crowd/crowd.h>

#include <algorithm>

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

detail::MemoryTally tallyOf(const detail::Run& run) {
    detail::MemoryTally memory{.own = sizeof run};
    memory.add(run.scene.agents, run.scene.obstacles, run.routines, run.circuits, run.spawners);
    run.solver->tally(memory);
    std::ranges::sort(memory.shared);
    return memory;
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

std::size_t Crowd::bytesBeyond(const Crowd* other) const {
    const detail::MemoryTally mine = tallyOf(*run_);
    const detail::MemoryTally theirs = other ? tallyOf(*other->run_) : detail::MemoryTally{};
    std::vector<std::pair<const void*, std::size_t>> unshared;
    std::set_difference(mine.shared.begin(), mine.shared.end(), theirs.shared.begin(), theirs.shared.end(),
                        std::back_inserter(unshared));
    std::size_t bytes = mine.own + (other ? world().bytesBeyond(other->world()) : 0);
    for (const auto& [address, size] : unshared)
        bytes += size;
    // The list of the departed is shared, but for its last page.
    const std::size_t departedBefore = other ? other->departed().size() : 0;
    if (departed().size() > departedBefore)
        bytes += (departed().size() - departedBefore + 32) * sizeof(CrowdAgent);
    return bytes;
}

} // namespace waywright
