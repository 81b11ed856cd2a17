#include "journal.h"
#include "keyframes.h"
#include "position_log.h"

#include <waywright/bake/bake.h>
#include <waywright/base/text.h>
#include <waywright/replay/timeline.h>

#include <algorithm>
#include <chrono>

namespace waywright {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// The largest fractions of the budget that the logs may take. Keyframes get the rest.
constexpr double positionLogShare = 0.25;
constexpr double eventShare = 0.1;
/// The position log shrinks to this share before a keyframe is dropped, since each one lost makes seeks twice as long.
constexpr double leastPositionLogShare = 0.06;

CrowdSettings settingsAfter(const Crowd& crowd, const Map& before, const Map& after) {
    CrowdSettings settings = after.crowd == before.crowd ? crowd.settings() : CrowdSettings::savedIn(after);
    settings.solver = crowd.settings().solver;
    settings.seed = crowd.settings().seed;
    return settings;
}

/// `before` is the map that the crowd has followed so far.
Result<std::vector<Error>> applyEdit(Crowd& crowd, const Map& before, const RunEdit& edit) {
    crowd.advanceToFraction(edit.fraction);
    std::vector<Error> leftOut;
    if (edit.map != before) {
        auto followed = crowd.followEdits(rebake(crowd.world(), edit.map));
        if (!followed)
            return followed;
        leftOut = *std::move(followed);
    }
    if (edit.map.crowd != before.crowd)
        if (const Result<> set = crowd.setSettings(settingsAfter(crowd, before, edit.map)); !set)
            leftOut.push_back(set.error());
    const auto isIn = [](std::span<const std::string> ids, const Portal& portal) {
        return std::ranges::find(ids, portal.id) != ids.end();
    };
    for (const Portal& portal : edit.map.portals)
        if (const bool isLocked = isIn(edit.locked, portal); isLocked != isIn(crowd.lockedPortals(), portal))
            if (const Result<> set = crowd.setLocked(portal.id, isLocked); !set)
                leftOut.push_back(set.error());
    return leftOut;
}

/// An estimate, which is small because an edited map shares most of its data with the one before.
constexpr std::size_t bytesPerEdit = 8192;

} // namespace

struct Timeline::State {
    State(Map map, Crowd started, std::size_t bytes)
        : firstMap(std::move(map)), settings(started.settings()), crowd(std::move(started)), budget(bytes) {}

    const Map& map() const { return nextEdit == 0 ? firstMap : edits[nextEdit - 1].map; }
    std::int64_t lastFrame() const { return std::ssize(journal.summaries()) - 1; }

    /// Applies the recorded edits that are due by this fraction of the current step.
    void redoEdits(double fraction) {
        for (;
             nextEdit < edits.size() && edits[nextEdit].frame == crowd.steps() && edits[nextEdit].fraction <= fraction;
             ++nextEdit)
            // A failed edit leaves the crowd unchanged, which a replay reports as a divergence.
            static_cast<void>(applyEdit(crowd, map(), edits[nextEdit]));
    }

    /// Takes one step, but does not apply the edits made at the new frame. Hashes and keyframes are of that state.
    void stepBeforeEdits(bool mayKeep) {
        redoEdits(1);
        const auto began = Clock::now();
        crowd.step();
        const bool isNew = crowd.steps() > lastFrame();
        if (isNew)
            record(secondsSince(began));
        if (mayKeep && crowd.steps() % detail::Keyframes::interval == 0) {
            keyframes.keep(crowd);
            keepToBudget();
        }
    }

    /// Goes to a frame without applying its edits. Returns false if it runs out of time first.
    bool seekBeforeEdits(std::int64_t frame, double seconds = infinity) {
        const auto began = Clock::now();
        if (const auto keyframe = keyframes.atOrBefore(frame); crowd.steps() >= frame || crowd.steps() < keyframe) {
            crowd = keyframes.restore(keyframe);
            nextEdit = std::ranges::lower_bound(edits, crowd.steps(), {}, &RunEdit::frame) - edits.begin();
        }
        while (crowd.steps() < frame) {
            stepBeforeEdits(frame - crowd.steps() <= 2 * detail::Keyframes::interval);
            if (secondsSince(began) > seconds)
                break;
        }
        return crowd.steps() == frame;
    }

    void record(double stepSeconds) {
        journal.record(crowd, stepSeconds);
        positions.record(crowd);
    }

    /// Discards the frames and edits after the current moment.
    void branch() {
        edits.resize(nextEdit);
        const std::int64_t frame = crowd.steps();
        if (frame == lastFrame())
            return;
        abandoned = journal.summaries();
        Crowd present = crowd;
        seekBeforeEdits(frame);
        journal.discardAfter(crowd);
        positions.discardAfter(frame);
        keyframes.discardAfter(frame);
        crowd = std::move(present);
        nextEdit = edits.size();
        if (divergence > frame)
            divergence.reset();
    }

    std::size_t bytesOfLogs() const {
        return journal.bytes() + positions.bytes() + edits.size() * bytesPerEdit +
               abandoned.size() * sizeof(FrameSummary);
    }

    void keepToBudget() {
        const auto share = [&](double part) { return static_cast<std::size_t>(part * static_cast<double>(budget)); };
        journal.limitEvents(share(eventShare));
        // Leave a margin, since the logs grow until the next keyframe and the byte counts are slightly low.
        const std::size_t room = share(0.97);
        const std::size_t others = keyframes.bytes() + bytesOfLogs() - positions.bytes();
        positions.limit(
            std::clamp(room - std::min(room, others), share(leastPositionLogShare), share(positionLogShare)));
        keyframes.limit(room - std::min(room, bytesOfLogs()), crowd.steps());
    }

    Map firstMap;
    CrowdSettings settings;
    Crowd crowd;
    std::size_t budget;
    std::vector<RunEdit> edits;
    std::size_t nextEdit = 0;
    detail::Journal journal;
    detail::PositionLog positions;
    detail::Keyframes keyframes;
    std::vector<FrameSummary> abandoned;
    std::optional<std::int64_t> divergence;
};

Timeline::Timeline(std::unique_ptr<State> state) : state_(std::move(state)) {}
Timeline::Timeline(Timeline&&) noexcept = default;
Timeline& Timeline::operator=(Timeline&&) noexcept = default;
Timeline::~Timeline() = default;

Result<Timeline> Timeline::start(const Map& map, const CrowdSettings& settings, std::size_t budget) {
    // A repaired mesh depends on the edits that led to it, which a recording does not hold, so the run bakes its own.
    auto crowd = Crowd::create(bakeOnDemand(map), settings);
    if (!crowd)
        return crowd.error();
    auto state = std::make_unique<State>(map, *std::move(crowd), budget);
    state->record(0);
    state->keyframes.keep(state->crowd);
    return Timeline(std::move(state));
}

Result<Timeline> Timeline::replay(const Recording& recording, Progress& progress, std::size_t budget) {
    auto timeline = start(recording.map, recording.settings.onAllCores(), budget);
    if (!timeline) {
        Error error = timeline.error();
        error.cause += "; the recording's map and edits are whole, but this release cannot start its run";
        return error;
    }
    State& state = *timeline->state_;
    state.edits = recording.edits;
    state.redoEdits(0);
    for (std::int64_t frame = 0; frame < std::ssize(recording.hashes) && !progress.cancelled(); ++frame) {
        if (frame > 0)
            timeline->step();
        if (!state.divergence && timeline->summaries().back().hash != recording.hashes[frame])
            state.divergence = frame;
        progress.report(static_cast<double>(frame) / static_cast<double>(recording.hashes.size()));
    }
    return timeline;
}

const Crowd& Timeline::crowd() const {
    return state_->crowd;
}

const Map& Timeline::map() const {
    return state_->map();
}

void Timeline::step() {
    state_->stepBeforeEdits(true);
    state_->redoEdits(0);
}

void Timeline::advanceToFraction(double fraction) {
    state_->redoEdits(fraction);
    state_->crowd.advanceToFraction(fraction);
}

bool Timeline::seek(std::int64_t frame, double seconds) {
    const bool isThere = state_->seekBeforeEdits(std::clamp<std::int64_t>(frame, 0, lastFrame()), seconds);
    state_->redoEdits(0);
    return isThere;
}

std::vector<CrowdAgent> Timeline::glimpse(std::int64_t frame) const {
    return state_->positions.glimpse(frame, crowd());
}

Result<std::vector<Error>> Timeline::edit(const Map& map, const std::vector<std::string>& locked) {
    // Restart after an edit at time 0, or plans made for the old map would make the run differ from a fresh one.
    if (frame() == 0 && crowd().stepFraction() == 0 && map != this->map())
        if (auto fresh = start(map, settingsAfter(crowd(), this->map(), map), state_->budget)) {
            state_->branch();
            fresh->state_->abandoned = std::move(state_->abandoned);
            *this = *std::move(fresh);
        }
    RunEdit edit{frame(), crowd().stepFraction(), map, locked};
    auto applied = applyEdit(state_->crowd, state_->map(), edit);
    if (!applied)
        return applied;
    state_->branch();
    state_->edits.push_back(std::move(edit));
    state_->nextEdit = state_->edits.size();
    return applied;
}

std::span<const FrameSummary> Timeline::summaries() const {
    return state_->journal.summaries();
}

std::span<const FrameSummary> Timeline::abandonedSummaries() const {
    return state_->abandoned;
}

std::span<const RunEdit> Timeline::edits() const {
    return state_->edits;
}

std::optional<std::int64_t> Timeline::divergence() const {
    return state_->divergence;
}

Recording Timeline::recording() const {
    Recording recording{state_->firstMap, state_->settings, state_->edits};
    recording.settings.threads = CrowdSettings().threads;
    recording.settings.jobs = nullptr;
    for (const FrameSummary& summary : summaries())
        recording.hashes.push_back(summary.hash);
    return recording;
}

std::vector<RunEvent> Timeline::events(std::int64_t first, std::int64_t last, const EventFilter& filter,
                                       std::size_t maxCount) const {
    return state_->journal.events(first, last, filter, maxCount);
}

std::optional<RunEvent> Timeline::eventAfter(std::int64_t frame, const EventFilter& filter) const {
    return state_->journal.eventAfter(frame, filter);
}

std::optional<AgentStory> Timeline::storyOf(std::string_view agent, bool withDecision) const {
    const auto position = crowd().findAgent(agent);
    if (!position)
        return std::nullopt;
    const CrowdAgent& who = crowd().agents()[*position];
    return AgentStory{who, state_->positions.trail(crowd(), who), wayOf(crowd(), *position),
                      withDecision ? crowd().explainNextStep(*position) : Decision{},
                      jamAround(findWaits(crowd().agents()), *position)};
}

HeatMap Timeline::mapRun(HeatKind kind, std::int64_t first, std::int64_t last) const {
    const auto secondsAt = [&](std::int64_t frame) {
        return formatNumber(summaries()[std::clamp<std::int64_t>(frame, 0, lastFrame())].seconds, 1);
    };
    const std::string range = " from " + secondsAt(first) + " to " + secondsAt(last) + " s";
    HeatMap heat = kind == HeatKind::Waiting ? HeatMap{kind, "Waiting" + range, "agent-seconds a cell"}
                                             : HeatMap{HeatKind::Traffic, "Traffic" + range, "entries a cell"};
    for (const Surface& surface : map().surfaces)
        heat.fields[surface.id] = HeatField(surface);
    if (kind == HeatKind::Waiting)
        state_->positions.addWaiting(first, last, heat);
    else
        state_->positions.addTraffic(first, last, heat);
    heat.fitScale();
    return heat;
}

std::size_t Timeline::bytes() const {
    return state_->bytesOfLogs() + state_->keyframes.bytes();
}

void Timeline::setBudget(std::size_t budget) {
    state_->budget = budget;
    state_->keepToBudget();
}

} // namespace waywright
