#pragma once

#include "document/worker.h"

#include <waywright/draw/agents.h>
#include <waywright/replay/breakpoints.h>
#include <waywright/replay/timeline.h>

namespace waywright::editor {

/// Frame summaries, downsampled for plotting. Each point has the peak values and all events of `stride` frames.
struct RunPlot {
    std::int64_t stride = 1;
    std::vector<FrameSummary> points;
};

/// What the editor shows of a run at one frame.
struct RunView {
    draw::CrowdFrame crowd;
    bool isApproximate = false; ///< A slow seek is under way, so `crowd` is only an estimate.
    std::int64_t lastFrame = 0;
    RunPlot plot;
    RunPlot abandonedPlot;
    std::vector<std::int64_t> editFrames;
    std::optional<Map> earlierMap; ///< The map at this frame, if it is edited later in the run.
    std::vector<std::string> locked;
    std::optional<AgentStory> story; ///< Explains the focused agent's state.
    std::vector<RunEvent> history;   ///< The focused agent's latest events, up to this frame.
    std::shared_ptr<const HeatMap> heat;
    std::optional<std::int64_t> divergence;
    std::size_t bytes = 0;
};

/// The frames that a heat map of the run covers.
struct FrameRange {
    std::int64_t first = 0;
    std::optional<std::int64_t> last; ///< If empty, the range ends at the displayed frame.

    bool operator==(const FrameRange&) const = default;
};

/// The world that a run simulates, and the options that say what a RunView should include.
struct RunInputs {
    World world;
    std::string focus;
    bool withDensity = false;
    std::optional<HeatKind> heat;
    FrameRange heatRange;
};

/// A batch of commands for the RunDriver, which executes them in the order of the fields.
struct RunRequest {
    struct Jump {
        EventFilter filter;
        bool isBackward = false;
    };

    bool restart = false;
    std::shared_ptr<const Recording> recording; ///< A recording to replay.
    std::optional<std::vector<std::string>> locked;
    std::optional<std::int64_t> seek;
    std::int64_t steps = 0; ///< A negative count steps back.
    std::optional<Jump> jump;
    double seconds = 0;
    bool finishStep = false;
    /// Each runs on the worker thread and returns a task for the owner's thread.
    std::vector<std::function<Task(const Timeline*)>> callbacks;

    // The remaining fields are the state of the Playback at the time of sending.
    std::vector<Breakpoint> breakpoints;
    std::size_t budget = Timeline::defaultBudget;
    bool isPlaying = false;

    bool moves() const { return recording || steps > 0 || jump || seconds > 0; }
};

/// Says why a run has stopped.
struct RunNotice {
    std::string text;
    std::string agent;
    bool isBreak = false;
};

/// The RunDriver's reply to one request.
struct RunResult {
    std::shared_ptr<const RunView> view;
    std::string error;
    std::optional<RunNotice> notice;
    bool finished = false;
    std::vector<Task> replies;
};

/// Owns the simulation's Timeline and executes requests on it. Only one thread at a time may use it.
class RunDriver {
public:
    RunResult execute(const RunRequest& request, const RunInputs& inputs, Progress& progress);

private:
    Result<> prepare(const RunRequest& request, const RunInputs& inputs, Progress& progress);
    Result<> applyEdits(const RunRequest& request, const Map& map);
    void move(const RunRequest& request, const Progress& progress);
    void seek(std::int64_t frame, double seconds = infinity);
    void finishSeek();
    /// Simulates one step. Returns false if a breakpoint is hit.
    bool step();
    void play(double seconds);
    void jump(const RunRequest::Jump& jump, const Progress& progress);
    bool isOver() const;
    RunView approximateView(std::int64_t frame) const;
    RunView view(const RunRequest& request, const RunInputs& inputs);
    void updateHeat(const RunRequest& request, const RunInputs& inputs);

    std::optional<Timeline> timeline_;
    std::optional<BreakWatch> watch_;
    std::optional<std::int64_t> seeking_; ///< The target frame of a seek that has not finished.
    Map lastSeenMap_;                     ///< The document's map at the last request.
    std::string editError_;
    std::optional<RunNotice> notice_;

    std::shared_ptr<const HeatMap> heat_;
    FrameRange heatRange_;
    Stopwatch sinceHeat_;
    double heatSeconds_ = 0; ///< How long `heat_` took to compute.
};

} // namespace waywright::editor
