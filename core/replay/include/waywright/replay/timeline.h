#pragma once

#include <waywright/base/progress.h>
#include <waywright/crowd/crowd.h>
#include <waywright/replay/recording.h>
#include <waywright/replay/run_event.h>
#include <waywright/survey/agent_story.h>
#include <waywright/survey/heat_map.h>

#include <memory>
#include <span>

namespace waywright {

/// Which events to look for.
struct EventFilter {
    std::optional<RunEventKind> kind; ///< Unset matches every kind.
    std::string agent;                ///< Empty matches every agent.
};

/// A crowd run that can be rewound. It keeps keyframes of the crowd and a log of edits, and reaches any frame by
/// deterministic replay from a keyframe. Frame 0 is the start, and frame N is the state after N steps.
class Timeline {
public:
    static constexpr std::size_t defaultBudget = std::size_t{256} << 20U;

    /// `budget` limits the history, in bytes. To stay within it, keyframes far from the current frame are dropped,
    /// which slows seeks there. Trails also get coarser, and the oldest events are discarded.
    static Result<Timeline> start(const Map& map, const CrowdSettings& settings, std::size_t budget = defaultBudget);
    /// Runs a recording to its end, or until it is cancelled.
    static Result<Timeline> replay(const Recording& recording, Progress& progress, std::size_t budget = defaultBudget);

    Timeline(Timeline&&) noexcept;
    Timeline& operator=(Timeline&&) noexcept;
    ~Timeline();

    /// The crowd at the current frame.
    const Crowd& crowd() const;
    const Map& map() const;
    std::int64_t frame() const { return crowd().steps(); }
    std::int64_t lastFrame() const { return std::ssize(summaries()) - 1; }

    /// Goes to the next frame, recording it if it is new.
    void step();
    /// Advances to this fraction, from 0 to 1, of the step after the current frame.
    void advanceToFraction(double fraction);
    /// Goes to the nearest recorded frame. If that takes more than `seconds` of wall time, it stops partway and returns
    /// false, and the next call continues from there.
    bool seek(std::int64_t frame, double seconds = infinity);
    /// Returns approximate agents for a frame at once, as a preview during a slow seek. Only the location, serial,
    /// radius and state (waiting or moving) are set.
    std::vector<CrowdAgent> glimpse(std::int64_t frame) const;
    /// Continues from the current frame with an edited map and these portals locked, and discards any later frames.
    /// Returns an error for each agent that had to be left out. If the edit as a whole fails, nothing changes.
    Result<std::vector<Error>> edit(const Map& map, const std::vector<std::string>& locked);

    std::span<const FrameSummary> summaries() const;
    /// The summaries from before the last edit that discarded frames, for comparison.
    std::span<const FrameSummary> abandonedSummaries() const;
    std::span<const RunEdit> edits() const;
    /// The first frame at which replay() did not match its recording, if any.
    std::optional<std::int64_t> divergence() const;
    Recording recording() const;

    /// Returns the events from frame `first` to `last`, in order, or only the latest `maxCount` of them.
    std::vector<RunEvent> events(std::int64_t first, std::int64_t last, const EventFilter& filter = {},
                                 std::size_t maxCount = SIZE_MAX) const;
    /// The first event recorded after a frame.
    std::optional<RunEvent> eventAfter(std::int64_t frame, const EventFilter& filter = {}) const;

    /// Returns nothing for an unknown agent. `withDecision` is slow, since it steps a copy of the crowd.
    std::optional<AgentStory> storyOf(std::string_view agent, bool withDecision = true) const;
    /// Maps a range of frames: the time that agents waited in each cell for Waiting, and otherwise how many entered it.
    HeatMap mapRun(HeatKind kind, std::int64_t first, std::int64_t last) const;

    /// The approximate size of the history in bytes, not counting the running crowd.
    std::size_t bytes() const;
    void setBudget(std::size_t budget);

private:
    struct State;
    explicit Timeline(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace waywright
