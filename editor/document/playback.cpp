#include "document/playback.h"

#include <algorithm>

namespace waywright::editor {

void Playback::setInputs(RunInputs inputs) {
    inputs_ = std::move(inputs);
    request();
    send();
}

void Playback::expectInputs() {
    if (!started_)
        inputs_.reset();
}

void Playback::toggleLock(const std::string& portal) {
    if (std::erase(locked_, portal) == 0)
        locked_.push_back(portal);
    request().locked = locked_;
    send();
    onChange_();
}

void Playback::ask(std::function<Task(const Timeline*)> callback) {
    request().callbacks.push_back(std::move(callback));
    send();
}

void Playback::replay(Recording recording) {
    pending_ = RunRequest{.restart = true, .recording = std::make_shared<Recording>(std::move(recording))};
    pauseAndSend();
}

RunRequest& Playback::request() {
    return pending_ ? *pending_ : pending_.emplace(RunRequest{});
}

void Playback::setPlaying(bool playing) {
    if (std::exchange(playing_, playing) && !playing && started_) {
        request().seconds = 0;
        request().finishStep = true;
        send();
    }
    if (playing)
        notice_.reset();
    onChange_();
}

void Playback::pauseAndSend() {
    playing_ = false;
    notice_.reset();
    request().seconds = 0;
    send();
    onChange_();
}

void Playback::step(std::int64_t steps) {
    request().steps += steps;
    pauseAndSend();
}

void Playback::seek(std::int64_t frame) {
    request().seek = frame;
    request().steps = 0;
    pauseAndSend();
}

void Playback::jump(bool isBackward) {
    request().jump = {jumpFilter, isBackward};
    pauseAndSend();
}

void Playback::reset() {
    pending_ = RunRequest{.restart = true};
    started_ = false;
    view_.reset();
    pauseAndSend();
}

void Playback::cancelRun() {
    worker_.cancel();
    pending_.reset();
    started_ = false;
    view_.reset();
    setPlaying(false);
}

void Playback::tick(double seconds) {
    if (!playing_)
        return;
    // Limit the backlog, so that a simulation that cannot keep up runs slowly instead of falling further behind.
    constexpr double maxTickSeconds = 0.1;
    request().seconds = std::min(request().seconds + seconds * speed, maxTickSeconds * speed);
    send();
}

void Playback::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    breakpoints_ = std::move(breakpoints);
    onChange_();
}

void Playback::send() {
    if (!pending_ || !inputs_ || worker_.busy())
        return;
    RunRequest request = *std::exchange(pending_, std::nullopt);
    const CrowdSettings settings = CrowdSettings::savedIn(inputs_->world.map());
    // Changing the solver or the seed restarts the run.
    if (std::exchange(solverAndSeed_, {settings.solver, settings.seed}) != std::pair(settings.solver, settings.seed))
        started_ = false;
    request.restart = request.restart || !started_;
    if (request.restart) {
        request.locked = locked_;
        notice_.reset();
    }
    started_ = started_ || request.moves();
    request.breakpoints = breakpoints_;
    request.budget = budget;
    request.isPlaying = playing_;
    worker_.submit([this, request, inputs = *inputs_](Progress& progress) -> Task {
        return [this, result = driver_.execute(request, inputs, progress)] { receive(result); };
    });
}

void Playback::receive(RunResult result) {
    const bool isWanted = !pending_ || !pending_->restart;
    if (isWanted) {
        view_ = std::move(result.view);
        error_ = std::move(result.error);
        started_ = started_ && view_;
        if (started_ && view_->isApproximate)
            request();
        else if (started_ && !(pending_ && pending_->locked))
            locked_ = view_->locked;
        if (result.notice)
            notice_ = result.notice;
        if (result.notice || result.finished) {
            // Ask for one more view, because a view made while playing lacks the details of a paused one.
            if (std::exchange(playing_, false) && started_)
                request().seconds = 0;
        }
    }
    if (isWanted && result.notice)
        stopped.notify(*result.notice);
    send();
    onChange_();
    for (const Task& reply : result.replies)
        reply();
}

} // namespace waywright::editor
