#include "document/playback.h"

#include <waywright/report/run_report.h>

#include <utility>

namespace waywright::editor {
void Playback::setInputs(Inputs inputs) {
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
    order();
    send();
    onChange_();
}

void Playback::saveStatistics(std::filesystem::path file, std::function<void(Result<>)> onDone) {
    order().statistics = {std::move(file), std::move(onDone)};
    send();
}

Playback::Order& Playback::order() {
    return pending_ ? *pending_ : pending_.emplace(Order{});
}

void Playback::setPlaying(bool playing) {
    playing_ = playing;
    onChange_();
}

void Playback::step() {
    ++order().steps;
    send();
    setPlaying(false);
}

void Playback::reset() {
    pending_ = Order{.restart = true};
    started_ = false;
    frame_.reset();
    send();
    setPlaying(false);
}

void Playback::abandon() {
    worker_.cancel();
    pending_.reset();
    started_ = false;
    frame_.reset();
    setPlaying(false);
}

void Playback::tick(double seconds) {
    if (!playing_)
        return;
    // A crowd that cannot keep up runs slowly, and does not fall ever further behind.
    constexpr double longestTick = 0.1;
    order().seconds = std::min(order().seconds + seconds * speed, longestTick * speed);
    send();
}

void Playback::send() {
    if (!pending_ || !inputs_ || worker_.busy())
        return;
    Order order = *std::exchange(pending_, std::nullopt);
    const CrowdSettings settings = CrowdSettings::savedIn(inputs_->world.map());
    // Another solver or seed is another run.
    if (std::exchange(kindOfRun_, {settings.solver, settings.seed}) != std::pair(settings.solver, settings.seed))
        started_ = false;
    order.restart = order.restart || !started_;
    started_ = started_ || order.steps > 0 || order.seconds > 0;
    worker_.submit([this, order, inputs = *inputs_, locked = locked_]() -> Task {
        const Result<> result = carryOut(order, inputs.world, locked);
        Outcome outcome{.error = result ? refusal_ : result.error().message(), .finished = true};
        if (result && crowd_) {
            outcome.frame = std::make_shared<draw::CrowdFrame>(
                draw::CrowdFrame::capture(*crowd_, inputs.focus, inputs.withDensity));
            const Map& map = inputs.world.map();
            // With an obstacle to drag, the run goes on for the user to play with.
            outcome.finished = order.seconds > 0 && crowd_->allArrived() && map.obstacles.empty() &&
                               std::ranges::none_of(map.surfaces, &Surface::moves);
        }
        Result<> saved = Error{.cause = "there is no run"};
        if (order.statistics.onDone && crowd_)
            saved = saveRunStatistics(*crowd_, order.statistics.file);
        return [this, outcome, saved, onSaved = order.statistics.onDone] {
            receive(outcome);
            if (onSaved)
                onSaved(saved);
        };
    });
}

Result<> Playback::carryOut(const Order& order, const World& world, const std::vector<std::string>& locked) {
    const Map& map = world.map();
    const CrowdSettings settings = CrowdSettings::savedIn(map);
    if (order.restart || !crowd_) {
        crowd_.reset();
        refusal_.clear();
        if (map.agents.empty() && map.obstacles.empty() && order.steps == 0 && order.seconds == 0)
            return {};
        auto created = Crowd::create(world, settings);
        if (!created)
            return created.error();
        crowd_ = *std::move(created);
    } else if (&followed_->data() != &world.data()) {
        const auto refusals = crowd_->followEdits(world);
        if (!refusals)
            return refusals.error();
        refusal_ = refusals->empty() ? "" : refusals->front().message();
    }
    followed_ = world;
    Crowd& crowd = *crowd_;
    if (crowd.settings() != settings)
        if (Result<> set = crowd.setSettings(settings); !set)
            return set;
    for (const Portal& portal : map.portals) {
        const auto isIn = [&](std::span<const std::string> ids) {
            return std::ranges::find(ids, portal.id) != ids.end();
        };
        if (isIn(locked) != isIn(crowd.lockedPortals()))
            if (Result<> set = crowd.setLocked(portal.id, isIn(locked)); !set)
                return set;
    }
    if (order.seconds > 0)
        crowd.advanceSeconds(order.seconds);
    for (int step = 0; step < order.steps; ++step)
        crowd.step();
    return {};
}

void Playback::receive(Outcome outcome) {
    if (!pending_ || !pending_->restart) {
        frame_ = std::move(outcome.frame);
        error_ = std::move(outcome.error);
        started_ = started_ && frame_;
        playing_ = playing_ && !(outcome.finished && (frame_ || !error_.empty()));
    }
    send();
    onChange_();
}

} // namespace waywright::editor
