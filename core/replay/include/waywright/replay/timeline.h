#pragma once

#include <waywright/base/progress.h>
#include <waywright/crowd/crowd.h>
#include <waywright/replay/recording.h>
#include <waywright/replay/run_event.h>
#include <waywright/survey/agent_story.h>
#include <waywright/survey/heat_map.h>

#include <functional>
#include <memory>
#include <span>

namespace waywright {

/// Which events to look for.
struct EventFilter {
    std::optional<RunEventKind> kind; ///< Nothing for all.
    std::string agent;                ///< Empty for all.
};

/// A run that can be wound back. It keeps a copy of the crowd every few frames and the edits between, so going back
/// and running on gives the same frames. Frame 0 is the start, and frame N follows N steps.
class Timeline {
public:
    static constexpr std::size_t defaultBudget = std::size_t{256} << 20U;

    /// `budget` is the most bytes that the record may take. To keep to it, copies far from the present frame are
    /// thinned out, which slows seeks there; then trails grow coarser, and the oldest events are forgotten.
    static Result<Timeline> start(const Map& map, const CrowdSettings& settings, std::size_t budget = defaultBudget);
    /// Runs a recording to its end, or until it is cancelled.
    static Result<Timeline> replay(const Recording& recording, Progress& progress, std::size_t budget = defaultBudget);

    Timeline(Timeline&&) noexcept;
    Timeline& operator=(Timeline&&) noexcept;
    ~Timeline();

    /// At the present frame.
    const Crowd& crowd() const;
    const Map& map() const;
    std::int64_t frame() const { return crowd().steps(); }
    std::int64_t lastFrame() const { return std::ssize(summaries()) - 1; }

    /// Goes to the next frame, recording it if it is new.
    void step();
    /// Goes on to this part of the step that follows the present frame.
    void advanceToFraction(double fraction);
    /// Goes to the recorded frame nearest to this. If that takes more wall time than `seconds`, it stops at some
    /// frame on the way and returns false; asked again, it goes on from there.
    bool seek(std::int64_t frame, double seconds = infinity);
    /// Roughly where the agents were at a frame, at once, to show while a slow seek goes on. It sets each one's
    /// location, serial and radius, and whether it waits.
    std::vector<CrowdAgent> glimpse(std::int64_t frame) const;
    /// Carries on from the present in an edited map, with these portals locked. In the past, it drops the frames that
    /// had followed. Returns why any agent had to be left out. After a failure nothing has changed.
    Result<std::vector<Error>> edit(const Map& map, const std::vector<std::string>& locked);

    std::span<const FrameSummary> summaries() const;
    /// The frames as they were before the last edit in the past, for comparison.
    std::span<const FrameSummary> abandonedSummaries() const;
    std::span<const RunEdit> edits() const;
    /// The first frame at which replay() did not match its recording.
    std::optional<std::int64_t> divergence() const;
    Recording recording() const;

    /// Those of the frames from `first` to `last`, in order. Of more than `most`, the latest are given.
    std::vector<RunEvent> events(std::int64_t first, std::int64_t last, const EventFilter& filter = {},
                                 std::size_t most = SIZE_MAX) const;
    /// The first event recorded after a frame.
    std::optional<RunEvent> eventAfter(std::int64_t frame, const EventFilter& filter = {}) const;

    /// Nothing if the agent is not in the crowd. The decision takes a step on a copy of the crowd, so it is optional.
    std::optional<AgentStory> storyOf(std::string_view agent, bool withDecision = true) const;
    /// From one frame to another: how long agents waited in each cell, or for any other kind how many entered it.
    HeatMap mapRun(HeatKind kind, std::int64_t first, std::int64_t last) const;

    /// About how much memory the record takes, the running crowd aside.
    std::size_t bytes() const;
    void setBudget(std::size_t budget);

private:
    struct State;
    explicit Timeline(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace waywright
