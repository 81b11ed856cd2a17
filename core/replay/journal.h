#pragma once

#include <waywright/replay/timeline.h>

#include <deque>
#include <unordered_map>

namespace waywright::detail {

/// Records the summary and the events of each frame.
class Journal {
public:
    /// Records the crowd's current frame.
    void record(const Crowd& crowd, double stepSeconds);
    /// Discards everything after the crowd's current frame.
    void discardAfter(const Crowd& crowd);
    /// Discards the oldest events until the rest fit in `bytes`.
    void limitEvents(std::size_t bytes);

    const std::vector<FrameSummary>& summaries() const { return summaries_; }
    std::vector<RunEvent> events(std::int64_t first, std::int64_t last, const EventFilter& filter,
                                 std::size_t maxCount) const;
    std::optional<RunEvent> eventAfter(std::int64_t frame, const EventFilter& filter) const;
    std::size_t bytes() const;

private:
    using Name = std::uint32_t; ///< An index into `names_`.

    struct Entry {
        std::int32_t frame;
        Name agent;
        Name other;
        RunEventKind kind;
    };

    /// An agent's state in the previous frame, which is compared to detect events.
    struct AgentRecord {
        std::size_t serial = 0;
        std::int64_t arrivals = 0;
        std::int64_t replans = 0;
        Name name = 0;
        Name portal = 0; ///< 0 is the empty name.
        AgentState state = AgentState::Moving;
    };

    Name nameFor(const std::string& text);
    AgentRecord recordOf(const CrowdAgent& agent, Name name);
    void compare(const AgentRecord& before, const AgentRecord& now, const CrowdAgent& agent, FrameSummary& summary);
    std::deque<Entry>::const_iterator firstAfter(std::int64_t frame) const;
    bool matches(const Entry& entry, const EventFilter& filter) const;
    RunEvent eventOf(const Entry& entry) const {
        return {entry.frame, entry.kind, names_[entry.agent], names_[entry.other]};
    }

    std::vector<FrameSummary> summaries_;
    std::deque<Entry> entries_;
    std::vector<AgentRecord> previous_; ///< Sorted by serial, as the crowd's agents are.
    std::vector<AgentRecord> current_;
    std::vector<std::string> names_{""};
    std::unordered_map<std::string, Name> nameIndex_{{"", 0}};
};

} // namespace waywright::detail
