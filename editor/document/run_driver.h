#pragma once

#include "document/worker.h"

#include <waywright/draw/agents.h>
#include <waywright/replay/breakpoints.h>
#include <waywright/replay/timeline.h>

#include <filesystem>

namespace waywright::editor {

/// Summaries thinned out for plotting. Each is the worst of `stride` frames, with all their events.
struct RunPlot {
    std::int64_t stride = 1;
    std::vector<FrameSummary> points;
};

/// What the editor shows of a run at one frame.
struct RunView {
    draw::CrowdFrame crowd;
    bool isGlimpse = false; ///< A slow seek to its frame is under way, so `crowd` is rough.
    std::int64_t lastFrame = 0;
    RunPlot plot;
    RunPlot abandonedPlot;
    std::vector<std::int64_t> editFrames;
    std::optional<Map> earlierMap; ///< The map at this frame, if recorded edits are still to come.
    std::vector<std::string> locked;
    std::optional<AgentStory> story; ///< Of the focused agent.
    std::vector<RunEvent> history;   ///< Likewise, up to this frame.
    std::shared_ptr<const HeatMap> heat;
    std::optional<std::int64_t> divergence;
    std::size_t bytes = 0;
};

/// Which frames a map of the run covers.
struct FrameRange {
    std::int64_t first = 0;
    std::optional<std::int64_t> last; ///< Nothing for the frame that is shown.

    bool operator==(const FrameRange&) const = default;
};

/// What a run is made from, and what its views should hold.
struct RunInputs {
    World world;
    std::string focus;
    bool withDensity = false;
    std::optional<HeatKind> heat;
    FrameRange heatRange;
};

/// What to do next, in the order of the fields.
struct RunOrder {
    struct Jump {
        EventFilter filter;
        bool isBackward = false;
    };

    bool restart = false;
    std::shared_ptr<const Recording> recording; ///< To replay.
    std::optional<std::vector<std::string>> locked;
    std::optional<std::int64_t> seek;
    std::int64_t steps = 0; ///< Back, if negative.
    std::optional<Jump> jump;
    double seconds = 0;
    bool finishStep = false;
    /// Each runs on the worker, and returns what to do on the owner's thread.
    std::vector<std::function<Task(const Timeline*)>> errands;

    // How things stand when the order is sent.
    std::vector<Breakpoint> breakpoints;
    std::size_t budget = Timeline::defaultBudget;

    bool isPlaying = false;

    bool moves() const { return recording || steps > 0 || jump || seconds > 0; }
};

/// Why a run has stopped where it has.
struct RunNotice {
    std::string text;
    std::string agent;
    bool isBreak = false;
};

struct RunOutcome {
    std::shared_ptr<const RunView> view;
    std::string error;
    std::optional<RunNotice> notice;
    bool finished = false;
    std::vector<Task> replies;
};

/// Owns the timeline and carries out orders on it. One thread at a time may use it.
class RunDriver {
public:
    RunOutcome carryOut(const RunOrder& order, const RunInputs& inputs, Progress& progress);

private:
    Result<> prepare(const RunOrder& order, const RunInputs& inputs, Progress& progress);
    Result<> follow(const RunOrder& order, const Map& map);
    void move(const RunOrder& order, const Progress& progress);
    void seek(std::int64_t frame, double seconds = infinity);
    void finishSeek();
    /// False if a breakpoint is hit.
    bool step();
    void play(double seconds);
    void jump(const RunOrder::Jump& jump, const Progress& progress);
    bool isOver() const;
    RunView glimpse(std::int64_t frame) const;
    RunView view(const RunOrder& order, const RunInputs& inputs);
    void updateHeat(const RunOrder& order, const RunInputs& inputs);

    std::optional<Timeline> timeline_;
    std::optional<BreakWatch> watch_;
    std::optional<std::int64_t> seeking_; ///< The frame that the run counts as being at, while it has yet to get there.
    Map followed_;                        ///< The document's map as it was last seen.
    std::string refusal_;
    std::optional<RunNotice> notice_;

    std::shared_ptr<const HeatMap> heat_;
    FrameRange heatRange_;
    Stopwatch sinceHeat_;
    double heatSeconds_ = 0; ///< That it took to make.
};

} // namespace waywright::editor
