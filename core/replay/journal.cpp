#include "journal.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace waywright::detail {
namespace {

bool isBlocked(AgentState state) {
    return state == AgentState::Waiting || state == AgentState::Stuck;
}

/// Run files store these hashes, so the formula is part of the file format.
std::uint64_t hashAgent(std::uint64_t hash, const CrowdAgent& agent) {
    const auto bitsOf = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };
    const std::uint64_t own = bitsOf(agent.location.at.x) * 0x9e3779b97f4a7c15U +
                              std::rotl(bitsOf(agent.location.at.y), 32) * 0xbf58476d1ce4e5b9U +
                              (std::uint64_t{agent.serial} << 24U) + (std::uint64_t{agent.location.surface} << 4U) +
                              static_cast<std::uint64_t>(agent.state);
    return (std::rotl(hash, 23) ^ own ^ own >> 32U) * 0x94d049bb133111ebU;
}

} // namespace

Journal::Name Journal::nameFor(const std::string& text) {
    const auto [entry, isNew] = nameIndex_.try_emplace(text, static_cast<Name>(names_.size()));
    if (isNew)
        names_.push_back(text);
    return entry->second;
}

Journal::AgentRecord Journal::recordOf(const CrowdAgent& agent, Name name) {
    return {
        agent.serial, agent.arrivals, agent.effort.replans, name, agent.passage ? nameFor(agent.passage->portal) : 0,
        agent.state};
}

void Journal::compare(const AgentRecord& before, const AgentRecord& now, const CrowdAgent& agent,
                      FrameSummary& summary) {
    const auto add = [&](RunEventKind kind, Name other) {
        entries_.push_back({static_cast<std::int32_t>(summaries_.size()), now.name, other, kind});
        summary.events |= 1U << static_cast<unsigned>(kind);
    };
    if (now.replans > before.replans)
        add(RunEventKind::Replan, 0);
    if (now.portal != 0 && now.portal != before.portal)
        add(RunEventKind::Portal, now.portal);
    if (now.state != before.state && (now.state == AgentState::Stuck || now.state == AgentState::CutOff))
        add(RunEventKind::Stuck, nameFor(agent.blockedBy));
    else if (now.state == AgentState::Waiting && !isBlocked(before.state))
        add(RunEventKind::Wait, nameFor(agent.blockedBy));
    if (now.arrivals > before.arrivals) {
        add(RunEventKind::Arrival, 0);
        summary.arrivals += static_cast<std::uint32_t>(now.arrivals - before.arrivals);
    }
}

void Journal::record(const Crowd& crowd, double stepSeconds) {
    assert(crowd.steps() == std::ssize(summaries_));
    FrameSummary summary{.seconds = crowd.seconds(),
                         .stepSeconds = static_cast<float>(stepSeconds),
                         .arrivals = summaries_.empty() ? 0 : summaries_.back().arrivals};
    current_.resize(crowd.agents().size());
    auto earlier = previous_.begin();
    auto now = current_.begin();
    for (const CrowdAgent& agent : crowd.agents()) {
        while (earlier != previous_.end() && earlier->serial < agent.serial)
            ++earlier;
        const AgentRecord before = earlier != previous_.end() && earlier->serial == agent.serial
                                       ? *earlier
                                       : AgentRecord{.name = nameFor(agent.id)};
        *now = recordOf(agent, before.name);
        if (now->state != before.state || now->replans != before.replans || now->arrivals != before.arrivals ||
            now->portal != before.portal)
            compare(before, *now, agent, summary);
        ++now;
        summary.hash = hashAgent(summary.hash, agent);
        summary.waiting += isBlocked(agent.state) ? 1 : 0;
        summary.stuck += agent.state == AgentState::Stuck ? 1 : 0;
    }
    previous_.swap(current_);
    summaries_.push_back(summary);
}

void Journal::discardAfter(const Crowd& crowd) {
    summaries_.resize(crowd.steps() + 1);
    entries_.erase(firstAfter(crowd.steps()), entries_.end());
    previous_.clear();
    for (const CrowdAgent& agent : crowd.agents())
        previous_.push_back(recordOf(agent, nameFor(agent.id)));
}

void Journal::limitEvents(std::size_t bytes) {
    while (entries_.size() * sizeof(Entry) > bytes)
        entries_.pop_front();
}

std::deque<Journal::Entry>::const_iterator Journal::firstAfter(std::int64_t frame) const {
    return std::ranges::upper_bound(entries_, frame, {}, &Entry::frame);
}

bool Journal::matches(const Entry& entry, const EventFilter& filter) const {
    return (!filter.kind || entry.kind == filter.kind) && (filter.agent.empty() || names_[entry.agent] == filter.agent);
}

std::vector<RunEvent> Journal::events(std::int64_t first, std::int64_t last, const EventFilter& filter,
                                      std::size_t maxCount) const {
    std::vector<RunEvent> found;
    for (auto entry = firstAfter(last);
         entry != entries_.begin() && found.size() < maxCount && (--entry)->frame >= first;)
        if (matches(*entry, filter))
            found.push_back(eventOf(*entry));
    std::ranges::reverse(found);
    return found;
}

std::optional<RunEvent> Journal::eventAfter(std::int64_t frame, const EventFilter& filter) const {
    const auto found =
        std::find_if(firstAfter(frame), entries_.end(), [&](const Entry& entry) { return matches(entry, filter); });
    return found == entries_.end() ? std::nullopt : std::optional(eventOf(*found));
}

std::size_t Journal::bytes() const {
    constexpr std::size_t bytesPerName = 128;
    return summaries_.capacity() * sizeof(FrameSummary) + entries_.size() * (sizeof(Entry) + 1) +
           2 * previous_.capacity() * sizeof(AgentRecord) + names_.size() * bytesPerName;
}

} // namespace waywright::detail
