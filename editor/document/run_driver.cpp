#include "document/run_driver.h"

#include <waywright/base/text.h>

#include <algorithm>
#include <cassert>

namespace waywright::editor {
namespace {

RunPlot plotOf(std::span<const FrameSummary> summaries) {
    constexpr std::int64_t maxPoints = 800;
    RunPlot plot{.stride = std::ssize(summaries) / maxPoints + 1};
    for (std::int64_t frame = 0; frame < std::ssize(summaries); ++frame) {
        const FrameSummary& each = summaries[frame];
        FrameSummary& point = frame % plot.stride == 0 ? plot.points.emplace_back() : plot.points.back();
        point = {0,
                 each.seconds,
                 std::max(point.stepSeconds, each.stepSeconds),
                 each.arrivals,
                 std::max(point.waiting, each.waiting),
                 std::max(point.stuck, each.stuck),
                 static_cast<std::uint8_t>(point.events | each.events)};
    }
    return plot;
}

/// Builds the crowd's initial state, so that an agent that cannot start is reported before the run.
RunResult previewOf(const RunInputs& inputs) {
    const Map& map = inputs.world.map();
    if (map.agents.empty() && map.obstacles.empty())
        return {};
    const auto crowd = Crowd::create(inputs.world, CrowdSettings::savedIn(map).onAllCores());
    if (!crowd)
        return {.error = crowd.error().message(), .finished = true};
    return {std::make_shared<RunView>(RunView{draw::CrowdFrame::capture(*crowd, inputs.focus, inputs.withDensity)})};
}

/// Compares two maps apart from their checks, so that saving a check does not branch the timeline.
bool isSameForRun(Map one, const Map& other) {
    one.checks = other.checks;
    return one == other;
}

} // namespace

RunResult RunDriver::execute(const RunRequest& request, const RunInputs& inputs, Progress& progress) {
    RunResult result;
    notice_.reset();
    if (const Result<> prepared = prepare(request, inputs, progress); !prepared) {
        result.error = prepared.error().message();
        result.finished = true;
    } else if (timeline_) {
        move(request, progress);
        result = {std::make_shared<RunView>(seeking_ ? approximateView(*seeking_) : view(request, inputs)), editError_,
                  notice_, request.seconds > 0 && isOver()};
    } else {
        result = previewOf(inputs);
    }
    for (const auto& callback : request.callbacks)
        result.replies.push_back(callback(timeline_ ? &*timeline_ : nullptr));
    return result;
}

Result<> RunDriver::prepare(const RunRequest& request, const RunInputs& inputs, Progress& progress) {
    const Map& map = inputs.world.map();
    if (request.restart || !timeline_) {
        *this = {};
        lastSeenMap_ = map;
        if (!request.moves())
            return {};
        auto started = request.recording
                           ? Timeline::replay(*request.recording, progress, request.budget)
                           : Timeline::start(map, CrowdSettings::savedIn(map).onAllCores(), request.budget);
        if (!started)
            return started.error();
        timeline_ = *std::move(started);
    }
    timeline_->setBudget(request.budget);
    return request.recording ? Result<>() : applyEdits(request, map);
}

Result<> RunDriver::applyEdits(const RunRequest& request, const Map& map) {
    const auto present = timeline_->crowd().lockedPortals();
    const std::vector locked = request.locked.value_or(std::vector(present.begin(), present.end()));
    if (isSameForRun(lastSeenMap_, map) && std::ranges::is_permutation(locked, present))
        return {};
    finishSeek();
    const auto refusals = timeline_->edit(map, locked);
    if (!refusals)
        return refusals.error();
    lastSeenMap_ = map;
    editError_ = refusals->empty() ? "" : refusals->front().message();
    heat_.reset();
    return {};
}

void RunDriver::move(const RunRequest& request, const Progress& progress) {
    assert(timeline_);
    // Seek in time slices, so that dragging along the timeline stays responsive.
    constexpr double sliceSeconds = 0.1;
    if (request.recording)
        seeking_ = timeline_->divergence().value_or(0);
    if (request.seek)
        seeking_ = std::clamp<std::int64_t>(*request.seek, 0, timeline_->lastFrame());
    if (request.steps < 0)
        seeking_ = std::max<std::int64_t>(
            0, seeking_.value_or(timeline_->frame() + (timeline_->crowd().stepFraction() > 0 ? 1 : 0)) + request.steps);
    if (request.steps > 0 || request.jump || request.seconds > 0 || !request.callbacks.empty())
        finishSeek();
    else if (seeking_)
        seek(*seeking_, sliceSeconds);
    if (!watch_ || watch_->breakpoints() != request.breakpoints)
        watch_.emplace(request.breakpoints, timeline_->crowd());
    for (std::int64_t count = 0; count < request.steps && !notice_; ++count)
        step();
    if (request.jump)
        jump(*request.jump, progress);
    if (request.seconds > 0)
        play(request.seconds);
    if (request.finishStep && timeline_->crowd().stepFraction() > 0)
        step();
}

void RunDriver::finishSeek() {
    if (seeking_)
        seek(*seeking_);
}

void RunDriver::seek(std::int64_t frame, double seconds) {
    seeking_ = timeline_->seek(frame, seconds) ? std::nullopt : std::optional(frame);
    if (watch_)
        watch_ = BreakWatch(watch_->breakpoints(), timeline_->crowd());
}

bool RunDriver::step() {
    timeline_->step();
    if (const auto hit = watch_ ? watch_->check(*timeline_) : std::nullopt)
        notice_ = {"Breakpoint: " + hit->message, hit->agent, true};
    return !notice_;
}

void RunDriver::play(double seconds) {
    double reached = timeline_->crowd().stepFraction() + seconds / timeline_->crowd().secondsPerStep();
    for (; reached >= 1 - 1e-9; --reached)
        if (!step() || isOver())
            return;
    if (reached > 1e-9)
        timeline_->advanceToFraction(reached);
}

void RunDriver::jump(const RunRequest::Jump& jump, const Progress& progress) {
    constexpr int maxNewSteps = 5000;
    const std::int64_t from = timeline_->frame();
    std::optional<RunEvent> event;
    if (!jump.isBackward)
        event = timeline_->eventAfter(from, jump.filter);
    else if (const auto earlier = timeline_->events(0, from - 1, jump.filter, 1); !earlier.empty())
        event = earlier.front();
    if (!event && !jump.isBackward) {
        seek(timeline_->lastFrame());
        for (int count = 0; !event && count < maxNewSteps && !isOver() && !progress.cancelled(); ++count) {
            if (!step())
                return;
            event = timeline_->eventAfter(from, jump.filter);
        }
    }
    if (event && event->frame != timeline_->frame())
        seek(event->frame);
    notice_ = event
                  ? RunNotice{inQuotes(event->agent) + " " + event->deed(), event->agent}
                  : RunNotice{jump.isBackward ? "No such event before this frame." : "No such event up to this frame."};
}

bool RunDriver::isOver() const {
    const Map& map = timeline_->map();
    // A run with obstacles never ends by itself, because the user may still drag them.
    return timeline_->frame() == timeline_->lastFrame() && timeline_->crowd().allArrived() && map.obstacles.empty() &&
           std::ranges::none_of(map.surfaces, &Surface::moves);
}

void RunDriver::updateHeat(const RunRequest& request, const RunInputs& inputs) {
    if (!inputs.heat || !isOfRun(*inputs.heat))
        return heat_.reset();
    const FrameRange range{inputs.heatRange.first, inputs.heatRange.last.value_or(timeline_->frame())};
    // While playing, spend at most about a tenth of the time on the heat map.
    if (heat_ && heat_->kind == inputs.heat &&
        ((range == heatRange_ && range.last <= timeline_->frame()) ||
         (request.isPlaying && !notice_ && !isOver() && sinceHeat_.seconds() < 10 * heatSeconds_)))
        return;
    sinceHeat_ = {};
    heat_ = std::make_shared<HeatMap>(timeline_->mapRun(*inputs.heat, range.first, range.last.value_or(0)));
    heatRange_ = range;
    heatSeconds_ = sinceHeat_.seconds();
}

RunView RunDriver::approximateView(std::int64_t frame) const {
    const Timeline& run = *timeline_;
    return {
        .crowd = {.agents = run.glimpse(frame), .stats = {.steps = frame, .seconds = run.summaries()[frame].seconds}},
        .isApproximate = true,
        .lastFrame = run.lastFrame(),
        .plot = plotOf(run.summaries()),
        .heat = heat_};
}

RunView RunDriver::view(const RunRequest& request, const RunInputs& inputs) {
    constexpr std::size_t maxHistoryEvents = 200;
    updateHeat(request, inputs);
    const Timeline& run = *timeline_;
    const Crowd& crowd = run.crowd();
    const std::string& focus = notice_ && !notice_->agent.empty() ? notice_->agent : inputs.focus;
    RunView view{.crowd = draw::CrowdFrame::capture(crowd, focus, inputs.withDensity),
                 .lastFrame = run.lastFrame(),
                 .plot = plotOf(run.summaries()),
                 .abandonedPlot = plotOf(run.abandonedSummaries()),
                 .locked = {crowd.lockedPortals().begin(), crowd.lockedPortals().end()},
                 .story = run.storyOf(focus, !request.isPlaying || notice_),
                 .heat = heat_,
                 .divergence = run.divergence(),
                 .bytes = run.bytes()};
    if (!focus.empty())
        view.history = run.events(0, run.frame(), {.agent = focus}, maxHistoryEvents);
    for (const RunEdit& edit : run.edits())
        if (view.editFrames.empty() || view.editFrames.back() != edit.frame)
            view.editFrames.push_back(edit.frame);
    if (!run.edits().empty() && run.map() != run.edits().back().map)
        view.earlierMap = run.map();
    return view;
}

} // namespace waywright::editor
