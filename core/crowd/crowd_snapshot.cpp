#include "run.h"

#include <waywright/base/sort.h>
#include <waywright/crowd/crowd_snapshot.h>

#include <algorithm>

namespace waywright {
namespace {

/// An agent, stored as the fields that change every step and a shared copy of all the other fields.
struct PackedAgent {
    std::shared_ptr<const CrowdAgent> base;
    Location location;
    Vec2 heading;
    Vec2 velocity;
    Effort effort;
    std::string blockedBy;
    AgentState state;

    void applyTo(CrowdAgent& agent) const {
        agent.location = location;
        agent.heading = heading;
        agent.velocity = velocity;
        agent.effort = effort;
        agent.blockedBy = blockedBy;
        agent.state = state;
    }
};

std::vector<PackedAgent> pack(std::span<CrowdAgent> agents, std::span<const PackedAgent> earlier) {
    std::vector<PackedAgent> packed;
    packed.reserve(agents.size());
    auto before = earlier.begin();
    for (CrowdAgent& agent : agents) {
        packed.push_back(
            {nullptr, agent.location, agent.heading, agent.velocity, agent.effort, agent.blockedBy, agent.state});
        PackedAgent{}.applyTo(agent);
        while (before != earlier.end() && before->base->serial < agent.serial)
            ++before;
        packed.back().base = before != earlier.end() && *before->base == agent
                                 ? before->base
                                 : std::make_shared<CrowdAgent>(std::move(agent));
    }
    return packed;
}

} // namespace

struct CrowdSnapshot::Contents {
    Contents(const detail::Run& whole, const Contents* earlier)
        : run(whole),
          agents(pack(run.sim.agents, earlier ? std::span(earlier->agents) : std::span<const PackedAgent>())) {
        run.sim.agents = std::vector<CrowdAgent>();
        memory.add(agents, run.sim.obstacles, run.behaviourStates, run.obstacleRoutes, run.spawners);
        run.sim.events = {};
        memory.own += run.directory.bytes();
        memory.shared.reserve(2 * agents.size() + 8);
        run.solver->countMemory(memory);
        for (const PackedAgent& agent : agents)
            memory.shared.emplace_back(agent.base.get(), sizeof(CrowdAgent) + 2 * detail::MemoryTally::overhead);
        detail::sort(memory.shared);
        memory.shared.shrink_to_fit();
        memory.add(memory.shared);
    }

    detail::Run run; ///< Its agents are moved to `agents`.
    std::vector<PackedAgent> agents;
    detail::MemoryTally memory{.own = sizeof run};
};

CrowdSnapshot::CrowdSnapshot(const Crowd& crowd, const CrowdSnapshot* earlier)
    : contents_(std::make_shared<Contents>(*crowd.run_, earlier ? earlier->contents_.get() : nullptr)) {}

Crowd CrowdSnapshot::restore() const {
    auto run = std::make_unique<detail::Run>(contents_->run);
    run->sim.agents.reserve(contents_->agents.size());
    for (const PackedAgent& agent : contents_->agents)
        agent.applyTo(run->sim.agents.emplace_back(*agent.base));
    return Crowd(std::move(run));
}

std::size_t CrowdSnapshot::bytesBeyond(const CrowdSnapshot* other) const {
    const auto& [run, agents, memory] = *contents_;
    std::vector unshared = other ? decltype(memory.shared)() : memory.shared;
    std::size_t bytes = memory.own;
    if (other) {
        const Contents& theirs = *other->contents_;
        std::set_difference(memory.shared.begin(), memory.shared.end(), theirs.memory.shared.begin(),
                            theirs.memory.shared.end(), std::back_inserter(unshared));
        bytes += run.sim.world.bytesBeyond(theirs.run.sim.world);
        // The list of departed agents is shared, except for its last page.
        if (run.departed.size() > theirs.run.departed.size())
            bytes += (run.departed.size() - theirs.run.departed.size() + 32) * sizeof(CrowdAgent);
    }
    for (const auto& [address, size] : unshared)
        bytes += size;
    return bytes;
}

} // namespace waywright
