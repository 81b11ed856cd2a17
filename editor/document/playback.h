#pragma once

#include "document/run_driver.h"
#include "document/signal.h"

namespace waywright::editor {

/// The simulation and its timeline, run off the owner's thread. Orders given while it is busy are merged.
class Playback {
public:
    Playback(Dispatcher dispatcher, Task onChange) : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    void setInputs(RunInputs inputs);
    /// Holds back a run that has not started until the next setInputs(), so that it starts on the map as it is now.
    void expectInputs();
    /// The portals that are closed to everyone in runs. The map does not keep them.
    const std::vector<std::string>& locked() const { return locked_; }
    void toggleLock(const std::string& portal);
    /// Runs `errand` on the worker, and what it returns on the owner's thread. The timeline is null if there is no run.
    void ask(std::function<Task(const Timeline*)> errand);
    /// Replaces the run by a recorded one, whose last map must be the document's.
    void replay(Recording recording);

    /// A pause lets the step under way finish.
    void setPlaying(bool playing);
    // Each of these pauses.
    void step(std::int64_t steps = 1);
    void seek(std::int64_t frame);
    /// Goes to the next event of the kind in `sought`, running on if none is recorded, or to the one before.
    void jump(bool isBackward);
    void reset();
    /// Ends the run, and stops waiting for a crowd that is still being planned.
    void abandon();
    /// Tells a playing run how much wall time has passed.
    void tick(double seconds);

    const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
    void setBreakpoints(std::vector<Breakpoint> breakpoints);

    bool playing() const { return playing_; }
    /// Whether the agents have left the places that the map gives them.
    bool started() const { return started_; }
    const Worker& worker() const { return worker_; }
    bool busy() const { return worker_.busy(); }
    /// Null while there is nothing to show.
    const draw::CrowdFrame* frame() const { return view_ ? &view_->crowd : nullptr; }
    std::shared_ptr<const draw::CrowdFrame> sharedFrame() const { return {view_, frame()}; }
    /// Null until the run has started.
    const RunView* run() const { return started_ ? view_.get() : nullptr; }
    const draw::CrowdFrame* runningFrame() const { return started_ ? frame() : nullptr; }
    /// Why the agents cannot run, or why one was left out. Empty if all is well.
    const std::string& error() const { return error_; }
    /// Of the last breakpoint or jump, until the run moves again.
    const std::optional<RunNotice>& notice() const { return notice_; }

    double speed = 2; ///< Simulated seconds for each second of wall time.
    EventFilter sought;
    std::size_t budget = Timeline::defaultBudget;

    Signal<const RunNotice&> stopped; ///< At a breakpoint or an event.

private:
    RunOrder& order();
    /// Pauses, sends the order and tells the owner.
    void sendMove();
    void send();
    void receive(RunOutcome outcome);

    Task onChange_;
    std::optional<RunInputs> inputs_;
    std::vector<std::string> locked_;
    std::vector<Breakpoint> breakpoints_;
    std::pair<SolverKind, std::uint64_t> kindOfRun_;
    std::optional<RunOrder> pending_;
    bool playing_ = false;
    bool started_ = false;
    std::shared_ptr<const RunView> view_;
    std::string error_;
    std::optional<RunNotice> notice_;

    RunDriver driver_; ///< The worker's alone.
    Worker worker_;
};

} // namespace waywright::editor
