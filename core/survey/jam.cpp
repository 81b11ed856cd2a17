#include <waywright/base/text.h>
#include <waywright/survey/jam.h>

#include <map>
#include <set>
#include <unordered_map>

namespace waywright {

std::vector<Wait> findWaits(std::span<const CrowdAgent> agents) {
    std::unordered_map<std::string_view, std::size_t> positions;
    for (std::size_t agent = 0; agent < agents.size(); ++agent)
        positions.emplace(agents[agent].id, agent);
    const std::size_t nobody = agents.size();
    std::vector<std::size_t> waitsOn(agents.size(), nobody);
    for (std::size_t agent = 0; agent < agents.size(); ++agent)
        if (const auto other = positions.find(agents[agent].blockedBy); other != positions.end())
            waitsOn[agent] = other->second;

    // Each agent waits on at most one other, so a walk that revisits its own trail has found a cycle.
    std::vector<std::size_t> walkedFrom(agents.size(), nobody);
    std::vector<bool> isInCircle(agents.size());
    for (std::size_t first = 0; first < agents.size(); ++first) {
        std::size_t at = first;
        for (; at != nobody && walkedFrom[at] == nobody; at = waitsOn[at])
            walkedFrom[at] = first;
        for (; at != nobody && walkedFrom[at] == first && !isInCircle[at]; at = waitsOn[at])
            isInCircle[at] = true;
    }

    std::vector<Wait> waits;
    for (std::size_t agent = 0; agent < agents.size(); ++agent)
        if (!agents[agent].blockedBy.empty())
            waits.push_back(
                {agent, waitsOn[agent] == nobody ? std::nullopt : std::optional(waitsOn[agent]), isInCircle[agent]});
    return waits;
}

std::string describe(const Wait& wait, std::span<const CrowdAgent> agents) {
    const CrowdAgent& agent = agents[wait.agent];
    std::string text = inQuotes(agent.id) + (agent.state == AgentState::Stuck ? " is stuck behind " : " waits for ") +
                       inQuotes(agent.blockedBy);
    if (wait.isInCircle)
        return text + ", in a circle";
    if (wait.on && agents[*wait.on].blockedBy.empty())
        text += ", who is " +
                std::string(agents[*wait.on].state == AgentState::CutOff ? "cut off" : nameOf(agents[*wait.on].state));
    return text;
}

std::vector<Wait> jamAround(std::span<const Wait> waits, std::size_t agent) {
    std::map<std::size_t, Wait> waitOf;
    std::multimap<std::size_t, Wait> waitsOn;
    for (const Wait& wait : waits) {
        waitOf[wait.agent] = wait;
        if (wait.on)
            waitsOn.emplace(*wait.on, wait);
    }
    std::vector<Wait> jam;
    std::vector<std::size_t> members;
    std::set<std::size_t> isMember;
    for (std::optional at = agent; at && isMember.insert(*at).second;) {
        members.push_back(*at);
        const auto wait = waitOf.find(*at);
        if (wait == waitOf.end())
            break;
        jam.push_back(wait->second);
        at = wait->second.on;
    }
    for (std::size_t next = 0; next < members.size(); ++next)
        for (auto [behind, end] = waitsOn.equal_range(members[next]); behind != end; ++behind)
            if (isMember.insert(behind->second.agent).second) {
                members.push_back(behind->second.agent);
                jam.push_back(behind->second);
            }
    return jam;
}

} // namespace waywright
