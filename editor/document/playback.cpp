#include "document/playback.h"

#include <algorithm>

namespace waywright::editor {

void Playback::setInputs(RunInputs inputs) {
    inputs_ = std::move(inputs);
    order();
    send();
}

void Playback::expectInputs() {
    if (!started_)
        inputs_.reset();
}

void Playback::toggleLock(const std::string& portal) {
    if (std::erase(locked_, portal) == 0)
        locked_.push_back(portal);
    order().locked = locked_;
    send();
    onChange_();
}

void Playback::ask(std::function<Task(const Timeline*)> errand) {
    order().errands.push_back(std::move(errand));
    send();
}

void Playback::replay(Recording recording) {
    pending_ = RunOrder{.restart = true, .recording = std::make_shared<Recording>(std::move(recording))};
    sendMove();
}

RunOrder& Playback::order() {
    return pending_ ? *pending_ : pending_.emplace(RunOrder{});
}

void Playback::setPlaying(bool playing) {
    if (std::exchange(playing_, playing) && !playing && started_) {
        order().seconds = 0;
        order().finishStep = true;
        send();
    }
    if (playing)
        notice_.reset();
    onChange_();
}

void Playback::sendMove() {
    playing_ = false;
    notice_.reset();
    order().seconds = 0;
    send();
    onChange_();
}

void Playback::step(std::int64_t steps) {
    order().steps += steps;
    sendMove();
}

void Playback::seek(std::int64_t frame) {
    order().seek = frame;
    order().steps = 0;
    sendMove();
}

void Playback::jump(bool isBackward) {
    order().jump = {sought, isBackward};
    sendMove();
}

void Playback::reset() {
    pending_ = RunOrder{.restart = true};
    started_ = false;
    view_.reset();
    sendMove();
}

void Playback::abandon() {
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
    constexpr double longestTick = 0.1;
    order().seconds = std::min(order().seconds + seconds * speed, longestTick * speed);
    send();
}

void Playback::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    breakpoints_ = std::move(breakpoints);
    onChange_();
}

void Playback::send() {
    if (!pending_ || !inputs_ || worker_.busy())
        return;
    RunOrder order = *std::exchange(pending_, std::nullopt);
    const CrowdSettings settings = CrowdSettings::savedIn(inputs_->world.map());
    // Changing the solver or the seed restarts the run.
    if (std::exchange(kindOfRun_, {settings.solver, settings.seed}) != std::pair(settings.solver, settings.seed))
        started_ = false;
    order.restart = order.restart || !started_;
    if (order.restart) {
        order.locked = locked_;
        notice_.reset();
    }
    started_ = started_ || order.moves();
    order.breakpoints = breakpoints_;
    order.budget = budget;
    order.isPlaying = playing_;
    worker_.submit([this, order, inputs = *inputs_](Progress& progress) -> Task {
        return [this, outcome = driver_.carryOut(order, inputs, progress)] { receive(outcome); };
    });
}

void Playback::receive(RunOutcome outcome) {
    const bool isWanted = !pending_ || !pending_->restart;
    if (isWanted) {
        view_ = std::move(outcome.view);
        error_ = std::move(outcome.error);
        started_ = started_ && view_;
        if (started_ && view_->isGlimpse)
            order();
        else if (started_ && !(pending_ && pending_->locked))
            locked_ = view_->locked;
        if (outcome.notice)
            notice_ = outcome.notice;
        if (outcome.notice || outcome.finished) {
            // Ask for one more view, because a view made while playing lacks the details of a paused one.
            if (std::exchange(playing_, false) && started_)
                order().seconds = 0;
        }
    }
    if (isWanted && outcome.notice)
        stopped.notify(*outcome.notice);
    send();
    onChange_();
    for (const Task& reply : outcome.replies)
        reply();
}

} // namespace waywright::editor
