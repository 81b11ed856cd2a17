#pragma once

#include "document/run_driver.h"
#include "document/signal.h"

namespace waywright::editor {

/// The transport controls of the crowd simulation: play, step and seek. The simulation runs on a worker thread, and
/// requests that arrive while it is busy are merged into one.
class Playback {
public:
    Playback(Dispatcher dispatcher, Task onChange) : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    void setInputs(RunInputs inputs);
    /// Delays the start of a run until the next setInputs(), so that it does not start on an outdated bake.
    void expectInputs();
    /// The ids of the portals that are locked for all agents during runs. They are not saved in the map.
    const std::vector<std::string>& locked() const { return locked_; }
    void toggleLock(const std::string& portal);
    /// Runs `callback` on the worker thread, and the task that it returns on the owner's. It gets null without a run.
    void ask(std::function<Task(const Timeline*)> callback);
    /// Replaces the run with a recording. The recording's last map must be the document's map.
    void replay(Recording recording);

    /// A pause lets the step under way finish.
    void setPlaying(bool playing);
    // step(), seek(), jump() and reset() all pause the run.
    void step(std::int64_t steps = 1);
    void seek(std::int64_t frame);
    /// Goes to the previous or next event that matches `jumpFilter`. Going forward, it simulates new frames if needed.
    void jump(bool isBackward);
    void reset();
    /// Ends the run, and stops waiting for a crowd that is still being planned.
    void cancelRun();
    /// Advances a playing run by this much wall-clock time.
    void tick(double seconds);

    const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
    void setBreakpoints(std::vector<Breakpoint> breakpoints);

    bool playing() const { return playing_; }
    /// Whether a run has begun, so that agents may have left their start positions.
    bool started() const { return started_; }
    const Worker& worker() const { return worker_; }
    bool busy() const { return worker_.busy(); }
    /// The displayed frame, which before a run is a preview of its start. Returns null if there is nothing to show.
    const draw::CrowdFrame* frame() const { return view_ ? &view_->crowd : nullptr; }
    std::shared_ptr<const draw::CrowdFrame> sharedFrame() const { return {view_, frame()}; }
    /// Null until the run has started.
    const RunView* run() const { return started_ ? view_.get() : nullptr; }
    const draw::CrowdFrame* runningFrame() const { return started_ ? frame() : nullptr; }
    /// Says why the run cannot start or why an agent was left out. It is empty if there is no error.
    const std::string& error() const { return error_; }
    /// The message of the last breakpoint or jump. It is cleared when the run moves again.
    const std::optional<RunNotice>& notice() const { return notice_; }

    double speed = 2; ///< Simulated seconds per second of wall-clock time.
    EventFilter jumpFilter;
    std::size_t budget = Timeline::defaultBudget;

    Signal<const RunNotice&> stopped; ///< Fires when the run stops at a breakpoint or an event.

private:
    RunRequest& request();
    /// Pauses, sends the pending request and notifies the owner.
    void pauseAndSend();
    void send();
    void receive(RunResult result);

    Task onChange_;
    std::optional<RunInputs> inputs_;
    std::vector<std::string> locked_;
    std::vector<Breakpoint> breakpoints_;
    std::pair<SolverKind, std::uint64_t> solverAndSeed_;
    std::optional<RunRequest> pending_;
    bool playing_ = false;
    bool started_ = false;
    std::shared_ptr<const RunView> view_;
    std::string error_;
    std::optional<RunNotice> notice_;

    RunDriver driver_; ///< Only the worker thread touches this.
    Worker worker_;
};

} // namespace waywright::editor
