#include "document/playback.h"

#include <utility>

namespace waywright::editor {
namespace {

/// Moves a running crowd into an edited map, and repeats on it what was done to the map's agents.
Result<> followEdits(Crowd& crowd, const World& world) {
    const SharedList<Agent> known = crowd.world().map().agents;
    const SharedList<Agent>& agents = world.map().agents;
    Result<> result = crowd.setWorld(world);
    std::map<std::string_view, std::pair<const Agent*, const Agent*>> differing;
    agents.forEachUnshared(known, [&](std::size_t index) {
        if (index < known.size())
            differing[known[index].id].first = &known[index];
        if (index < agents.size())
            differing[agents[index].id].second = &agents[index];
    });
    for (const auto& [id, versions] : differing) {
        const auto [before, after] = versions;
        const bool stays = before && after && before->start == after->start && before->type == after->type;
        if (result && stays && before->goal != after->goal)
            result = crowd.setGoal(id, after->goal);
        if (result && !stays && before)
            result = crowd.removeAgent(id);
        if (result && !stays && after)
            result = crowd.addAgent(*after);
    }
    return result;
}

} // namespace

void Playback::setInputs(Inputs inputs) {
    inputs_ = std::move(inputs);
    pending_ = pending_.value_or(Order{});
    send();
}

void Playback::expectInputs() {
    if (!started_)
        inputs_.reset();
}

void Playback::setSettings(const CrowdSettings& settings) {
    settings_ = settings;
    pending_ = pending_.value_or(Order{});
    send();
    onChange_();
}

void Playback::setPlaying(bool playing) {
    playing_ = playing;
    onChange_();
}

void Playback::step() {
    pending_ = pending_.value_or(Order{});
    ++pending_->steps;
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

void Playback::tick(double seconds) {
    if (!playing_)
        return;
    // A crowd that cannot keep up runs slowly, and does not fall ever further behind.
    constexpr double longestTick = 0.1;
    pending_ = pending_.value_or(Order{});
    pending_->seconds = std::min(pending_->seconds + seconds * speed, longestTick * speed);
    send();
}

void Playback::send() {
    if (!pending_ || !inputs_ || worker_.busy())
        return;
    Order order = *pending_;
    pending_.reset();
    order.restart = order.restart || !started_;
    started_ = started_ || order.steps > 0 || order.seconds > 0;
    worker_.submit([this, order, inputs = *inputs_, settings = settings_]() -> Task {
        const Result<> result = carryOut(order, inputs.world, settings);
        if (!result || !crowd_)
            return [this, error = result ? "" : result.error().message()] { receive(nullptr, error, true); };
        auto frame =
            std::make_shared<draw::CrowdFrame>(draw::CrowdFrame::capture(*crowd_, inputs.focus, inputs.withDensity));
        const bool finished = order.seconds > 0 && crowd_->allArrived() &&
                              std::ranges::none_of(inputs.world.map().surfaces, &Surface::moves);
        return [this, frame, finished] { receive(frame, {}, finished); };
    });
}

Result<> Playback::carryOut(const Order& order, const World& world, const CrowdSettings& settings) {
    if (order.restart || !crowd_) {
        crowd_.reset();
        if (world.map().agents.empty() && order.steps == 0 && order.seconds == 0)
            return {};
        auto created = Crowd::create(world, settings);
        if (!created)
            return created.error();
        crowd_ = *std::move(created);
    }
    Crowd& crowd = *crowd_;
    if (&crowd.world().data() != &world.data())
        if (Result<> followed = followEdits(crowd, world); !followed)
            return followed;
    if (crowd.settings() != settings)
        if (Result<> set = crowd.setSettings(settings); !set)
            return set;
    if (order.seconds > 0)
        crowd.advanceSeconds(order.seconds);
    for (int step = 0; step < order.steps; ++step)
        crowd.step();
    return {};
}

void Playback::receive(std::shared_ptr<const draw::CrowdFrame> frame, std::string error, bool finished) {
    if (!pending_ || !pending_->restart) {
        frame_ = std::move(frame);
        error_ = std::move(error);
        started_ = started_ && frame_;
        playing_ = playing_ && !(finished && (frame_ || !error_.empty()));
    }
    send();
    onChange_();
}

} // namespace waywright::editor
