#include "agent_directory.h"

#include "archive.h"

namespace waywright::detail {
namespace {

std::uint32_t slotOf(AgentHandle handle) {
    return static_cast<std::uint32_t>(handle);
}

std::uint32_t generationOf(AgentHandle handle) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(handle) >> 32U);
}

} // namespace

std::optional<std::size_t> AgentDirectory::find(std::span<const CrowdAgent> agents, AgentRef agent) const {
    if (agent.handle) {
        const std::uint32_t slot = slotOf(*agent.handle);
        if (slot >= slots_.size() || slots_[slot].generation != generationOf(*agent.handle) ||
            slots_[slot].index == vacant)
            return std::nullopt;
        return slots_[slot].index;
    }
    const auto& slots = slotsById_.get([&] {
        PooledMap<std::string, std::uint32_t> made;
        for (const CrowdAgent& one : agents)
            made.emplace(one.id, slotOf(one.handle));
        return made;
    });
    const auto found = slots.find(agent.id);
    return found == slots.end() ? std::nullopt : std::optional<std::size_t>(slots_[found->second].index);
}

void AgentDirectory::add(std::span<CrowdAgent> agents) {
    if (freeSlots_.empty()) {
        freeSlots_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
    }
    const std::uint32_t slot = freeSlots_.back();
    freeSlots_.pop_back();
    slots_[slot] = {slots_[slot].generation + 1, static_cast<std::uint32_t>(agents.size() - 1)};
    agents.back().handle = AgentHandle{std::uint64_t{slots_[slot].generation} << 32U | slot};
    if (auto* const slots = slotsById_.ifMade())
        slots->emplace(agents.back().id, slot);
}

void AgentDirectory::remove(std::span<const CrowdAgent> agents, std::span<const std::size_t> indices) {
    std::size_t removed = 0;
    for (std::size_t index = indices.front(); index < agents.size(); ++index) {
        const std::uint32_t slot = slotOf(agents[index].handle);
        if (removed == indices.size() || indices[removed] != index) {
            slots_[slot].index = static_cast<std::uint32_t>(index - removed);
            continue;
        }
        ++removed;
        slots_[slot].index = vacant;
        // A slot that has run out of generations is not used again.
        if (slots_[slot].generation != vacant)
            freeSlots_.push_back(slot);
        if (auto* const slots = slotsById_.ifMade())
            slots->erase(agents[index].id);
    }
}

void AgentDirectory::transferWith(Archive& archive, std::span<const CrowdAgent> agents) {
    archive.list(slots_, [&](Slot& slot) { archive(slot.generation); });
    archive(freeSlots_);
    if (!archive.isReading())
        return;
    std::vector<bool> isListed(slots_.size());
    const auto claim = [&](std::uint32_t slot) {
        if (!archive.require(slot < slots_.size() && !isListed[slot], "a handle is used twice or is out of range"))
            return false;
        isListed[slot] = true;
        return true;
    };
    for (const std::uint32_t slot : freeSlots_)
        if (claim(slot))
            archive.require(slots_[slot].generation != vacant, "a handle is used up");
    for (std::uint32_t index = 0; index < agents.size() && claim(slotOf(agents[index].handle)); ++index) {
        Slot& slot = slots_[slotOf(agents[index].handle)];
        archive.require(slot.generation > 0 && slot.generation == generationOf(agents[index].handle),
                        "an agent's handle is stale");
        slot.index = index;
    }
    for (std::size_t index = 0; index < agents.size() && archive.ok(); ++index)
        archive.require(find(agents, agents[index].id) == index, "two agents have the same id");
}

} // namespace waywright::detail
