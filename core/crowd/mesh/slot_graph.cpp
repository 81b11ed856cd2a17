#include "mesh/slot_graph.h"

#include <waywright/base/sort.h>

#include <numeric>

namespace waywright::detail::mesh {
namespace {

/// Each direction's opposite is four places on.
constexpr std::array<Cell, 8> latticeSteps{{{1, 0}, {0, 1}, {1, 1}, {1, -1}, {-1, 0}, {0, -1}, {-1, -1}, {-1, 1}}};

std::uint64_t keyOfCell(Cell cell) {
    return static_cast<std::uint64_t>(static_cast<std::uint32_t>(cell.x)) << 32U | static_cast<std::uint32_t>(cell.y);
}

} // namespace

SlotGraph::SlotGraph(const WallQuery& walls, MeshPoint origin, const Options& options)
    : walls_(walls), radius_(options.leastRadius), spacing_(options.spacing),
      step_(std::clamp(radius_, spacing_ / 4.3, spacing_ / 3.2)), origin_(origin.at) {
    flood(origin, options);
    pickSlots(options);
    link();
    dropLinksPastSlots();
}

void SlotGraph::flood(MeshPoint origin, const Options& options) {
    samples_.push_back({origin, {0, 0}, walls_.nearestWall(origin, spacing_).distance});
    sampleAt_[keyOfCell({0, 0})] = 0;
    for (std::uint32_t next = 0; next < samples_.size(); ++next)
        for (std::size_t direction = 0; direction < latticeSteps.size(); ++direction) {
            const Sample from = samples_[next];
            if (from.links[direction] != none)
                continue;
            const Cell cell{from.cell.x + latticeSteps[direction].x, from.cell.y + latticeSteps[direction].y};
            const auto known = sampleAt_.find(keyOfCell(cell));
            const std::uint32_t other = known != sampleAt_.end() ? known->second
                                        : samples_.size() < options.maxSamples &&
                                                options.isUsable(origin_ + Vec2{cell.x * step_, cell.y * step_})
                                            ? addSample(from, cell)
                                            : none;
            if (other == none)
                continue;
            const Sample& to = samples_[other];
            // Two discs that overlap enough have no wall between them.
            const double run = distance(from.place.at, to.place.at);
            const double narrowest = std::min(from.clearance, to.clearance);
            if (narrowest * narrowest - run * run / 4 > 0.85 * radius_ * radius_ ||
                walls_.sees(from.place, to.place.at, 0.9)) {
                samples_[next].links[direction] = other;
                samples_[other].links[(direction + 4) % 8] = next;
            }
        }
}

std::uint32_t SlotGraph::addSample(const Sample& from, Cell cell) {
    const Vec2 point = origin_ + Vec2{cell.x * step_, cell.y * step_};
    MeshPoint place = walls_.walk(from.place, point);
    if (!place)
        return none;
    NearestWall wall = walls_.nearestWall(place, spacing_);
    for (int pushes = 0; place && pushes < 3 && wall.distance < wallRadiusFactor * radius_ && wall.distance > 0;
         ++pushes)
        if ((place = walls_.walk(place, wall.at + (place.at - wall.at) * (0.98 * radius_ / wall.distance))))
            wall = walls_.nearestWall(place, spacing_);
    if (!place || wall.distance < wallRadiusFactor * radius_ || distance(place.at, point) > 0.75 * step_)
        return sampleAt_[keyOfCell(cell)] = none;
    if (wall.distance < 2 * step_ + radius_ && !walls_.sees(from.place, place.at, 0.9))
        return none;
    range_ = std::max(range_, distance(origin_, place.at) + step_);
    samples_.push_back({place, cell, wall.distance});
    return sampleAt_[keyOfCell(cell)] = static_cast<std::uint32_t>(samples_.size() - 1);
}

std::uint32_t SlotGraph::sampleNear(Vec2 point) const {
    const Cell corner = cellAt(point - origin_, step_);
    std::pair<double, std::uint32_t> nearest{1.2 * step_, none};
    for (const Cell offset : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}})
        if (const auto known = sampleAt_.find(keyOfCell({corner.x + offset.x, corner.y + offset.y}));
            known != sampleAt_.end() && known->second != none)
            nearest = std::min(nearest, {distance(samples_[known->second].place.at, point), known->second});
    return nearest.second;
}

std::uint32_t SlotGraph::slotAt(Vec2 point) const {
    const std::uint32_t sample = sampleNear(point);
    return sample == none ? none : samples_[sample].slot;
}

PooledVector<std::uint32_t> SlotGraph::assign(std::span<const Vec2> points) const {
    PooledVector<std::uint32_t> assigned(points.size(), none);
    PooledVector<std::uint32_t> holders(slots_.size(), none);
    PooledVector<std::uint32_t> cameFrom;
    for (std::uint32_t point = 0; point < points.size(); ++point) {
        const std::uint32_t own = slotAt(points[point]);
        if (own == none)
            continue;
        cameFrom.assign(slots_.size(), none);
        PooledVector<std::uint32_t> reached{own};
        std::size_t next = 0;
        for (; next < reached.size() && holders[reached[next]] != none; ++next)
            for (const std::uint32_t slot : slots_[reached[next]].neighbours)
                if (slot != own && cameFrom[slot] == none) {
                    cameFrom[slot] = reached[next];
                    reached.push_back(slot);
                }
        if (next == reached.size())
            continue;
        PooledVector<std::uint32_t> chain;
        for (std::uint32_t slot = reached[next]; slot != none; slot = cameFrom[slot])
            chain.push_back(slot);
        // Of the two that want each slot on the way to the free one, the one that is farther on moves up.
        std::uint32_t moving = point;
        for (std::size_t link = chain.size() - 1; link > 0; --link) {
            std::uint32_t& holder = holders[chain[link]];
            const Vec2 onward = slots_[chain[link - 1]].place.at;
            if (link + 1 < chain.size() || distance(points[holder], onward) < distance(points[moving], onward))
                std::swap(holder, moving);
            assigned[holder] = chain[link];
        }
        assigned[holders[chain.front()] = moving] = chain.front();
    }
    return assigned;
}

void SlotGraph::addSlot(std::uint32_t sample) {
    const MeshPoint place = samples_[sample].place;
    PooledVector<std::uint32_t> near{sample};
    for (std::size_t next = 0; next < near.size(); ++next) {
        samples_[near[next]].isCovered = true;
        for (const std::uint32_t other : samples_[near[next]].links)
            if (other != none && distance(samples_[other].place.at, place.at) < spacing_ &&
                std::ranges::find(near, other) == near.end())
                near.push_back(other);
    }
    samples_[sample].slot = static_cast<std::uint32_t>(slots_.size());
    roots_.push_back(sample);
    slots_.push_back({place});
}

void SlotGraph::pickSlots(const Options& options) {
    PooledVector<std::uint32_t> order(samples_.size());
    std::iota(order.begin(), order.end(), 0);
    // Nearly equal clearances count as equal, so that a passage fills from one end and leaves no gaps.
    const auto keyOf = [&](std::uint32_t sample) {
        const double clearance = samples_[sample].clearance;
        const bool fitsAll = clearance >= wallRadiusFactor * options.mostRadius;
        return std::pair(!fitsAll, std::round(3 * clearance / step_) * (options.hugsWalls && fitsAll ? 1 : -1));
    };
    sortBy(order, [&](std::uint32_t sample) { return std::pair(keyOf(sample), sample); });
    // A slot off the middle of a passage would look like a place to pass.
    const auto isNook = [&](const Sample& sample) {
        PooledVector<std::uint32_t> near{static_cast<std::uint32_t>(&sample - samples_.data())};
        for (std::size_t next = 0; next < near.size(); ++next)
            for (const std::uint32_t other : samples_[near[next]].links)
                if (other != none && distance(samples_[other].place.at, sample.place.at) < spacing_ / 2 &&
                    std::ranges::find(near, other) == near.end())
                    near.push_back(other);
        return std::ranges::any_of(
            near, [&](std::uint32_t other) { return samples_[other].clearance > sample.clearance + 0.6 * step_; });
    };
    for (const std::uint32_t sample : order)
        if (!samples_[sample].isCovered &&
            (options.hugsWalls || samples_[sample].clearance > spacing_ || !isNook(samples_[sample])))
            addSlot(sample);
}

void SlotGraph::link() {
    PooledVector<std::uint32_t> reached = roots_;
    const auto gapOf = [&](const Sample& sample, std::uint32_t slot) {
        return squaredDistance(sample.place.at, slots_[slot].place.at);
    };
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const std::uint32_t slot = samples_[reached[next]].slot;
        for (const std::uint32_t index : samples_[reached[next]].links) {
            if (index == none)
                continue;
            Sample& other = samples_[index];
            if (other.slot == none || (roots_[other.slot] != index && gapOf(other, slot) < gapOf(other, other.slot))) {
                other.slot = slot;
                reached.push_back(index);
            }
        }
    }
    for (const Sample& sample : samples_)
        for (const std::uint32_t index : sample.links)
            if (index != none && sample.slot != none && samples_[index].slot != sample.slot)
                if (PooledVector<std::uint32_t>& list = slots_[sample.slot].neighbours;
                    std::ranges::find(list, samples_[index].slot) == list.end())
                    list.push_back(samples_[index].slot);
}

/// The worst go first, and only while there is still a way by the slot that is in the way, so nothing is cut off.
void SlotGraph::dropLinksPastSlots() {
    const auto areLinked = [&](std::uint32_t one, std::uint32_t other) {
        return std::ranges::count(slots_[one].neighbours, other) > 0;
    };
    PooledVector<std::tuple<double, std::uint32_t, std::uint32_t, std::uint32_t>> tight;
    for (std::uint32_t one = 0; one < slots_.size(); ++one)
        for (const std::uint32_t other : slots_[one].neighbours)
            for (const std::uint32_t third : slots_[one].neighbours) {
                const double gap = distance({slots_[one].place.at, slots_[other].place.at}, slots_[third].place.at);
                if (one < other && gap < 0.85 * spacing_ && areLinked(other, third))
                    tight.emplace_back(gap, one, other, third);
            }
    detail::sort(tight);
    for (const auto& [gap, one, other, third] : tight)
        if (areLinked(one, third) && areLinked(other, third)) {
            std::erase(slots_[one].neighbours, other);
            std::erase(slots_[other].neighbours, one);
        }
}

} // namespace waywright::detail::mesh
