#include "position_log.h"

#include <algorithm>
#include <cmath>

namespace waywright::detail {
namespace {

constexpr double stepsAcross = 65536;

void addAt(HeatField& field, Vec2 point, double amount) {
    if (float* value = field.find(point))
        *value = (std::isnan(*value) ? 0 : *value) + static_cast<float>(amount);
}

} // namespace

std::shared_ptr<const PositionLog::Key> PositionLog::keyFor(const Crowd& crowd) {
    auto last = samples_.empty() ? nullptr : samples_.back().key;
    const auto agents = crowd.agents();
    const bool keepsSurfaces = last && surfaces_ == crowd.world().map().surfaces;
    // Serials only increase, so an equal count and an equal last serial mean the same agents.
    if (keepsSurfaces && last->serials.size() == agents.size() &&
        (agents.empty() || last->serials.back() == agents.back().serial))
        return last;
    Key key{.scales = keepsSurfaces ? last->scales : nullptr};
    key.serials.reserve(agents.size());
    for (const CrowdAgent& agent : agents)
        key.serials.push_back(static_cast<std::uint32_t>(agent.serial));
    if (!keepsSurfaces) {
        surfaces_ = crowd.world().map().surfaces;
        std::vector<SurfaceScale> scales;
        for (const Surface& surface : surfaces_)
            scales.push_back({surface.id, surface.gridBounds().max / stepsAcross});
        key.scales = last && *last->scales == scales ? last->scales
                                                     : std::make_shared<std::vector<SurfaceScale>>(std::move(scales));
    }
    return std::make_shared<Key>(std::move(key));
}

void PositionLog::record(const Crowd& crowd) {
    if (!samples_.empty() && crowd.seconds() < samples_.back().seconds + interval_ - 1e-9)
        return;
    Sample sample{crowd.steps(), crowd.seconds(), keyFor(crowd), std::vector<PackedPosition>(crowd.agents().size())};
    auto position = sample.positions.begin();
    SurfaceIndex surface = PackedPosition::inPortal;
    Vec2 scale;
    for (const CrowdAgent& agent : crowd.agents()) {
        if (const auto& [on, at] = agent.location; agent.passage || on >= PackedPosition::inPortal) {
            position->surface = PackedPosition::inPortal;
        } else {
            if (std::exchange(surface, on) != on)
                scale = {1 / (*sample.key->scales)[on].unit.x, 1 / (*sample.key->scales)[on].unit.y};
            *position = {static_cast<std::uint16_t>(std::clamp(at.x * scale.x, 0.0, stepsAcross - 1)),
                         static_cast<std::uint16_t>(std::clamp(at.y * scale.y, 0.0, stepsAcross - 1)),
                         static_cast<std::uint16_t>(on),
                         agent.state == AgentState::Waiting || agent.state == AgentState::Stuck};
        }
        ++position;
    }
    samples_.push_back(std::move(sample));
    bytes_ += bytesOf(samples_.size() - 1);
}

std::size_t PositionLog::bytesOf(std::size_t sample) const {
    const Key& key = *samples_[sample].key;
    const Key* before = sample > 0 ? samples_[sample - 1].key.get() : nullptr;
    return 2 * sizeof(Sample) + samples_[sample].positions.size() * sizeof(PackedPosition) +
           (&key == before ? 0 : sizeof key + key.serials.size() * sizeof(key.serials[0])) +
           (before && before->scales == key.scales ? 0 : key.scales->size() * sizeof(SurfaceScale));
}

void PositionLog::recount() {
    surfaces_ = {};
    bytes_ = 0;
    for (std::size_t sample = 0; sample < samples_.size(); ++sample)
        bytes_ += bytesOf(sample);
}

void PositionLog::discardAfter(std::int64_t frame) {
    std::erase_if(samples_, [&](const Sample& sample) { return sample.frame > frame; });
    recount();
}

void PositionLog::limit(std::size_t bytes) {
    while (bytes_ > bytes && samples_.size() > 2) {
        std::vector<Sample> kept;
        for (std::size_t sample = 0; sample < samples_.size(); sample += 2)
            kept.push_back(std::move(samples_[sample]));
        samples_ = std::move(kept);
        interval_ = (samples_.back().seconds - samples_.front().seconds) / static_cast<double>(samples_.size() - 1);
        recount();
    }
}

std::vector<std::vector<Location>> PositionLog::trail(const Crowd& crowd, const CrowdAgent& agent) const {
    std::vector<std::vector<Location>> lines(1);
    const auto add = [&](const Location& location) {
        if (!lines.back().empty() && lines.back().back().surface != location.surface)
            lines.emplace_back();
        if (lines.back().empty() || lines.back().back() != location)
            lines.back().push_back(location);
    };
    for (const Sample& sample : samples_) {
        const std::vector<std::uint32_t>& serials = sample.key->serials;
        const auto found = std::ranges::lower_bound(serials, agent.serial);
        if (sample.frame > crowd.steps() || found == serials.end() || *found != agent.serial)
            continue;
        if (const auto location = sample.locationOf(found - serials.begin(), crowd.world()))
            add(*location);
        else if (!lines.back().empty())
            lines.emplace_back();
    }
    if (!agent.passage)
        add(agent.location);
    return lines;
}

std::vector<CrowdAgent> PositionLog::glimpse(std::int64_t frame, const Crowd& crowd) const {
    const Sample& sample =
        *std::prev(std::ranges::upper_bound(samples_, std::max<std::int64_t>(frame, 0), {}, &Sample::frame));
    std::vector<CrowdAgent> agents;
    for (std::size_t index = 0; index < sample.positions.size(); ++index) {
        const auto location = sample.locationOf(index, crowd.world());
        if (!location)
            continue;
        const std::size_t serial = sample.key->serials[index];
        const auto known = std::ranges::lower_bound(crowd.agents(), serial, {}, &CrowdAgent::serial);
        const bool isKnown = known != crowd.agents().end() && known->serial == serial;
        agents.push_back({.radius = isKnown ? known->radius : crowd.world().map().agentTypes.front().radius,
                          .location = *location,
                          .state = sample.positions[index].isWaiting ? AgentState::Waiting : AgentState::Moving,
                          .serial = serial});
    }
    return agents;
}

template <class Visit>
void PositionLog::forEachMove(std::int64_t first, std::int64_t last, HeatMap& heat, Visit visit) const {
    const std::vector<SurfaceScale>* scales = nullptr;
    std::vector<HeatField*> fields;
    for (std::size_t index = 1; index < samples_.size() && samples_[index].frame <= last; ++index) {
        const Sample& before = samples_[index - 1];
        const Sample& now = samples_[index];
        if (now.frame <= first)
            continue;
        if (std::exchange(scales, now.key->scales.get()) != now.key->scales.get()) {
            fields.clear();
            for (const SurfaceScale& scale : *scales)
                fields.push_back(heat.fields.contains(scale.id) ? &heat.fields.at(scale.id) : nullptr);
        }
        const std::vector<std::uint32_t>& serials = before.key->serials;
        for (std::size_t agent = 0, earlier = 0; agent < now.positions.size(); ++agent) {
            while (earlier < serials.size() && serials[earlier] < now.key->serials[agent])
                ++earlier;
            const PackedPosition to = now.positions[agent];
            if (to.surface == PackedPosition::inPortal || !fields[to.surface])
                continue;
            const bool walked = earlier < serials.size() && serials[earlier] == now.key->serials[agent] &&
                                before.key->scales == now.key->scales &&
                                before.positions[earlier].surface == to.surface;
            const SurfaceScale& scale = (*scales)[to.surface];
            visit(*fields[to.surface], scale.placeOf(walked ? before.positions[earlier] : to), scale.placeOf(to),
                  now.seconds - before.seconds, to.isWaiting != 0);
        }
    }
}

void PositionLog::addTraffic(std::int64_t first, std::int64_t last, HeatMap& heat) const {
    forEachMove(first, last, heat, [](HeatField& field, Vec2 from, Vec2 to, double, bool) {
        const Cell start = cellAt(from, field.spacing);
        const Cell end = cellAt(to, field.spacing);
        const int cells = std::max(std::abs(end.x - start.x), std::abs(end.y - start.y));
        for (int cell = 1; cell <= cells; ++cell)
            addAt(field, lerp(from, to, 1.0 * cell / cells), 1);
    });
}

void PositionLog::addWaiting(std::int64_t first, std::int64_t last, HeatMap& heat) const {
    forEachMove(first, last, heat, [](HeatField& field, Vec2, Vec2 to, double seconds, bool isWaiting) {
        if (isWaiting)
            addAt(field, to, seconds);
    });
}

} // namespace waywright::detail
