#include "world/cost_raster.h"

#include <waywright/base/min_heap.h>
#include <waywright/base/sort.h>

#include <numbers>

namespace waywright::detail {
namespace {

/// A priority queue that treats keys less than one bucket apart as equal, which makes it several times as fast as a
/// heap. No key may be below the last one popped.
class BucketQueue {
public:
    explicit BucketQueue(double bucketWidth) : perWidth_(1 / bucketWidth) {}

    void push(double key, std::uint32_t item) {
        const double ahead = key * perWidth_ - now_;
        if (ahead >= ringSize)
            return later_.push(key, item);
        ring_[(slot_ + static_cast<std::size_t>(std::max(ahead, 0.0))) % ringSize].push_back(item);
        ++inRing_;
    }

    /// Returns `none` once it is empty.
    std::uint32_t pop() {
        while (taken_ == ring_[slot_].size()) {
            ring_[slot_].clear();
            taken_ = 0;
            if (inRing_ == 0 && later_.empty())
                return none;
            slot_ = (slot_ + 1) % ringSize;
            now_ = inRing_ > 0 ? now_ + 1 : later_.top().key * perWidth_;
            while (!later_.empty() && later_.top().key * perWidth_ - now_ < ringSize) {
                const MinHeap::Entry due = later_.pop();
                push(due.key, due.index);
            }
        }
        --inRing_;
        return ring_[slot_][taken_++];
    }

private:
    static constexpr std::size_t ringSize = 1024;

    double perWidth_;
    double now_ = 0; ///< The least key of the current bucket, in bucket widths.
    std::size_t slot_ = 0;
    std::size_t taken_ = 0; ///< From the current bucket.
    std::size_t inRing_ = 0;
    std::vector<std::vector<std::uint32_t>> ring_{ringSize};
    MinHeap later_;
};

} // namespace

CostRaster::CostRaster(const CostField& field, double spacing)
    : spacing_(spacing), columns_(static_cast<int>(field.mesh().bounds.max.x / spacing) + 2),
      rows_(static_cast<int>(field.mesh().bounds.max.y / spacing) + 2),
      cells_(static_cast<std::size_t>(stride()) * (rows_ + 2), std::numeric_limits<float>::infinity()),
      isInHub_(cells_.size()) {
    draw(field, {});
}

void CostRaster::draw(const CostField& field, const Transform& placement) {
    for (TriangleId triangle = 0; triangle < field.mesh().triangles.size(); ++triangle)
        if (field.mesh().isGround(triangle)) {
            const auto [a, b, c] = field.mesh().cornersOf(triangle);
            draw({placement.apply(a), placement.apply(b), placement.apply(c)}, field.weightOf(triangle));
        }
}

void CostRaster::draw(const std::array<Vec2, 3>& corners, double weight) {
    // A triangle that only touches a cell does not count for it.
    const double margin = spacing_ * 1e-6;
    const auto cellOf = [&](double at, int nodes) { return std::clamp(static_cast<int>(at / spacing_), 0, nodes - 2); };
    const Box box = Box::around(corners);
    for (int y = cellOf(box.min.y + margin, rows_); y <= cellOf(box.max.y - margin, rows_); ++y) {
        const Box row{{box.min.x - 1, y * spacing_}, {box.max.x + 1, (y + 1) * spacing_}};
        Box inRow;
        for (std::size_t side = 0; side < 3; ++side)
            if (const Segment edge = edgeOf(corners, side); const auto part = clip(edge, row))
                inRow.add(Box::around(edge.at(part->first), edge.at(part->second)));
        if (inRow.empty())
            continue;
        for (int x = cellOf(inRow.min.x + margin, columns_); x <= cellOf(inRow.max.x - margin, columns_); ++x)
            cells_[nodeAt(x, y)] = std::min(cells_[nodeAt(x, y)], static_cast<float>(weight * spacing_));
    }
}

Vec2 CostRaster::placeOf(std::uint32_t node) const {
    const auto [y, x] = std::div(static_cast<int>(node), stride());
    return Vec2{x - 1.0, y - 1.0} * spacing_;
}

void CostRaster::appendNodesAround(Vec2 point, std::vector<std::uint32_t>& nodes) const {
    const int x = static_cast<int>(std::clamp(point.x / spacing_, 0.0, columns_ - 2.0));
    const int y = static_cast<int>(std::clamp(point.y / spacing_, 0.0, rows_ - 2.0));
    nodes.insert(nodes.end(), {nodeAt(x, y), nodeAt(x + 1, y), nodeAt(x, y + 1), nodeAt(x + 1, y + 1)});
}

std::uint32_t CostRaster::nearestOf(std::span<const std::uint32_t> nodes, Vec2 point) const {
    std::uint32_t nearest = none;
    double least = infinity;
    for (const std::uint32_t node : nodes)
        if (const double squared = squaredDistance(placeOf(node), point); squared < least) {
            least = squared;
            nearest = node;
        }
    return nearest;
}

void CostRaster::add(Hub hub) {
    detail::sort(hub.nodes);
    hub.nodes.erase(std::unique(hub.nodes.begin(), hub.nodes.end()), hub.nodes.end());
    for (const std::uint32_t node : hub.nodes) {
        isInHub_[node] = 1;
        hubsByNode_.emplace(node, hubs_.size());
    }
    hubs_.push_back(std::move(hub));
}

template <class Visit>
void CostRaster::forEachHubAt(std::uint32_t node, Visit visit) const {
    if (isInHub_[node] != 0)
        for (auto [entry, end] = hubsByNode_.equal_range(node); entry != end; ++entry)
            visit(entry->second);
}

std::vector<std::uint32_t> CostRaster::largestPart() const {
    std::vector<std::uint8_t> isSeen(cells_.size());
    std::vector<std::uint8_t> isHubSeen(hubs_.size());
    std::vector<std::uint32_t> largest;
    std::vector<std::uint32_t> part;
    const auto add = [&](std::uint32_t node) {
        if (std::exchange(isSeen[node], 1) == 0)
            part.push_back(node);
    };
    for (std::uint32_t seed = 0; seed < cells_.size(); ++seed) {
        part.clear();
        if (cells_[seed] < infinity)
            add(seed);
        for (std::size_t next = 0; next < part.size();) {
            const std::uint32_t node = part[next++];
            for (const int down : {-stride(), stride()})
                for (const int right : {-1, 1})
                    if (cells_[node + std::min(down, 0) + std::min(right, 0)] < infinity) {
                        add(node + right);
                        add(node + down);
                    }
            forEachHubAt(node, [&](std::size_t hub) {
                if (std::exchange(isHubSeen[hub], 1) == 0)
                    std::ranges::for_each(hubs_[hub].nodes, add);
            });
        }
        if (part.size() > largest.size())
            largest.swap(part);
    }
    return largest;
}

std::vector<float> CostRaster::march(std::uint32_t from) const {
    std::vector<float> costs(cells_.size(), std::numeric_limits<float>::infinity());
    // A node's cost when it last spread. The queue is only roughly in order, so a node can spread again.
    std::vector<float> spread = costs;
    BucketQueue open(*std::ranges::min_element(cells_) / 2);
    const auto offer = [&](std::uint32_t node, float cost) {
        if (cost < costs[node])
            open.push(costs[node] = cost, node);
    };
    offer(from, 0);
    for (std::uint32_t node = open.pop(); node != none; node = open.pop()) {
        const float here = costs[node];
        if (std::exchange(spread[node], here) == here)
            continue;
        // The eikonal update: a front that passed `beside` before this node crosses the cell at an angle, and reaches
        // `ahead` sooner than a straight step would.
        const auto cross = [&](float cell, std::uint32_t ahead, std::uint32_t beside) {
            const float lead = here - costs[beside];
            offer(ahead,
                  here + (lead > 0 && 2 * lead * lead < cell * cell ? std::sqrt(cell * cell - lead * lead) : cell));
        };
        for (const int down : {-stride(), stride()})
            for (const int right : {-1, 1})
                if (const float cell = cells_[node + std::min(down, 0) + std::min(right, 0)]; cell < infinity) {
                    cross(cell, node + right, node + down);
                    cross(cell, node + down, node + right);
                    offer(node + down + right, here + cell * std::numbers::sqrt2_v<float>);
                }
        forEachHubAt(node, [&](std::size_t hub) {
            const Vec2 place = placeOf(node);
            for (const std::uint32_t other : hubs_[hub].nodes)
                if (costs[other] > here)
                    offer(other, here + static_cast<float>(hubs_[hub].rate * distance(place, placeOf(other))));
        });
    }
    return costs;
}

} // namespace waywright::detail
