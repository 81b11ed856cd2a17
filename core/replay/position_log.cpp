#include "position_log.h"

#include <algorithm>
#include <cmath>

namespace waywright::detail {
namespace {

constexpr double printsAcross = 65536;

void addAt(HeatField& field, Vec2 point, double amount) {
    if (float* value = field.find(point))
        *value = (std::isnan(*value) ? 0 : *value) + static_cast<float>(amount);
}

} // namespace

std::shared_ptr<const PositionLog::Key> PositionLog::keyFor(const Crowd& crowd) {
    auto last = moments_.empty() ? nullptr : moments_.back().key;
    const auto agents = crowd.agents();
    const bool keepsSurfaces = last && surfaces_ == crowd.world().map().surfaces;
    // Serials only rise, so the same count with the same last one is the same agents.
    if (keepsSurfaces && last->serials.size() == agents.size() &&
        (agents.empty() || last->serials.back() == agents.back().serial))
        return last;
    Key key{.sheets = keepsSurfaces ? last->sheets : nullptr};
    key.serials.reserve(agents.size());
    for (const CrowdAgent& agent : agents)
        key.serials.push_back(static_cast<std::uint32_t>(agent.serial));
    if (!keepsSurfaces) {
        surfaces_ = crowd.world().map().surfaces;
        std::vector<Sheet> sheets;
        for (const Surface& surface : surfaces_)
            sheets.push_back({surface.id, surface.gridBounds().max / printsAcross});
        key.sheets =
            last && *last->sheets == sheets ? last->sheets : std::make_shared<std::vector<Sheet>>(std::move(sheets));
    }
    return std::make_shared<Key>(std::move(key));
}

void PositionLog::note(const Crowd& crowd) {
    if (!moments_.empty() && crowd.seconds() < moments_.back().seconds + interval_ - 1e-9)
        return;
    Moment moment{crowd.steps(), crowd.seconds(), keyFor(crowd), std::vector<Print>(crowd.agents().size())};
    auto print = moment.prints.begin();
    SurfaceIndex surface = Print::inPortal;
    Vec2 scale;
    for (const CrowdAgent& agent : crowd.agents()) {
        if (const auto& [on, at] = agent.location; agent.passage || on >= Print::inPortal) {
            print->surface = Print::inPortal;
        } else {
            if (std::exchange(surface, on) != on)
                scale = {1 / (*moment.key->sheets)[on].unit.x, 1 / (*moment.key->sheets)[on].unit.y};
            *print = {static_cast<std::uint16_t>(std::clamp(at.x * scale.x, 0.0, printsAcross - 1)),
                      static_cast<std::uint16_t>(std::clamp(at.y * scale.y, 0.0, printsAcross - 1)),
                      static_cast<std::uint16_t>(on),
                      agent.state == AgentState::Waiting || agent.state == AgentState::Stuck};
        }
        ++print;
    }
    moments_.push_back(std::move(moment));
    bytes_ += bytesOf(moments_.size() - 1);
}

std::size_t PositionLog::bytesOf(std::size_t moment) const {
    const Key& key = *moments_[moment].key;
    const Key* before = moment > 0 ? moments_[moment - 1].key.get() : nullptr;
    return 2 * sizeof(Moment) + moments_[moment].prints.size() * sizeof(Print) +
           (&key == before ? 0 : sizeof key + key.serials.size() * sizeof(key.serials[0])) +
           (before && before->sheets == key.sheets ? 0 : key.sheets->size() * sizeof(Sheet));
}

void PositionLog::recount() {
    surfaces_ = {};
    bytes_ = 0;
    for (std::size_t moment = 0; moment < moments_.size(); ++moment)
        bytes_ += bytesOf(moment);
}

void PositionLog::cutBackTo(std::int64_t frame) {
    std::erase_if(moments_, [&](const Moment& moment) { return moment.frame > frame; });
    recount();
}

void PositionLog::limit(std::size_t bytes) {
    while (bytes_ > bytes && moments_.size() > 2) {
        std::vector<Moment> kept;
        for (std::size_t moment = 0; moment < moments_.size(); moment += 2)
            kept.push_back(std::move(moments_[moment]));
        moments_ = std::move(kept);
        interval_ = (moments_.back().seconds - moments_.front().seconds) / static_cast<double>(moments_.size() - 1);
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
    for (const Moment& moment : moments_) {
        const std::vector<std::uint32_t>& serials = moment.key->serials;
        const auto found = std::ranges::lower_bound(serials, agent.serial);
        if (moment.frame > crowd.steps() || found == serials.end() || *found != agent.serial)
            continue;
        const Print print = moment.prints[found - serials.begin()];
        const Sheet* sheet = print.surface == Print::inPortal ? nullptr : &(*moment.key->sheets)[print.surface];
        if (const auto surface = sheet ? crowd.world().findSurface(sheet->id) : std::nullopt)
            add({*surface, sheet->placeOf(print)});
        else if (!lines.back().empty())
            lines.emplace_back();
    }
    if (!agent.passage)
        add(agent.location);
    return lines;
}

std::vector<CrowdAgent> PositionLog::glimpse(std::int64_t frame, const Crowd& crowd) const {
    const Moment& moment =
        *std::prev(std::ranges::upper_bound(moments_, std::max<std::int64_t>(frame, 0), {}, &Moment::frame));
    std::vector<CrowdAgent> agents;
    for (std::size_t index = 0; index < moment.prints.size(); ++index) {
        const Print print = moment.prints[index];
        const Sheet* sheet = print.surface == Print::inPortal ? nullptr : &(*moment.key->sheets)[print.surface];
        const auto surface = sheet ? crowd.world().findSurface(sheet->id) : std::nullopt;
        if (!surface)
            continue;
        const std::size_t serial = moment.key->serials[index];
        const auto known = std::ranges::lower_bound(crowd.agents(), serial, {}, &CrowdAgent::serial);
        const bool isKnown = known != crowd.agents().end() && known->serial == serial;
        agents.push_back({.radius = isKnown ? known->radius : crowd.world().map().agentTypes.front().radius,
                          .location = {*surface, sheet->placeOf(print)},
                          .state = print.isWaiting ? AgentState::Waiting : AgentState::Moving,
                          .serial = serial});
    }
    return agents;
}

template <class Visit>
void PositionLog::forEachStride(std::int64_t first, std::int64_t last, HeatMap& heat, Visit visit) const {
    const std::vector<Sheet>* sheets = nullptr;
    std::vector<HeatField*> fields;
    for (std::size_t index = 1; index < moments_.size() && moments_[index].frame <= last; ++index) {
        const Moment& before = moments_[index - 1];
        const Moment& now = moments_[index];
        if (now.frame <= first)
            continue;
        if (std::exchange(sheets, now.key->sheets.get()) != now.key->sheets.get()) {
            fields.clear();
            for (const Sheet& sheet : *sheets)
                fields.push_back(heat.fields.contains(sheet.id) ? &heat.fields.at(sheet.id) : nullptr);
        }
        const std::vector<std::uint32_t>& serials = before.key->serials;
        for (std::size_t agent = 0, earlier = 0; agent < now.prints.size(); ++agent) {
            while (earlier < serials.size() && serials[earlier] < now.key->serials[agent])
                ++earlier;
            const Print to = now.prints[agent];
            if (to.surface == Print::inPortal || !fields[to.surface])
                continue;
            const bool walked = earlier < serials.size() && serials[earlier] == now.key->serials[agent] &&
                                before.key->sheets == now.key->sheets && before.prints[earlier].surface == to.surface;
            const Sheet& sheet = (*sheets)[to.surface];
            visit(*fields[to.surface], sheet.placeOf(walked ? before.prints[earlier] : to), sheet.placeOf(to),
                  now.seconds - before.seconds, to.isWaiting != 0);
        }
    }
}

void PositionLog::addTraffic(std::int64_t first, std::int64_t last, HeatMap& heat) const {
    forEachStride(first, last, heat, [](HeatField& field, Vec2 from, Vec2 to, double, bool) {
        const Cell start = cellAt(from, field.spacing);
        const Cell end = cellAt(to, field.spacing);
        const int cells = std::max(std::abs(end.x - start.x), std::abs(end.y - start.y));
        for (int cell = 1; cell <= cells; ++cell)
            addAt(field, lerp(from, to, 1.0 * cell / cells), 1);
    });
}

void PositionLog::addWaiting(std::int64_t first, std::int64_t last, HeatMap& heat) const {
    forEachStride(first, last, heat, [](HeatField& field, Vec2, Vec2 to, double seconds, bool isWaiting) {
        if (isWaiting)
            addAt(field, to, seconds);
    });
}

} // namespace waywright::detail
