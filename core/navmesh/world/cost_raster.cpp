#include "world/cost_raster.h"

#include <waywright/base/min_heap.h>

#include <numbers>

namespace waywright::detail {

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

std::uint32_t CostRaster::nodeNear(Vec2 point) const {
    return nodeAt(static_cast<int>(std::clamp(std::round(point.x / spacing_), 0.0, columns_ - 1.0)),
                  static_cast<int>(std::clamp(std::round(point.y / spacing_), 0.0, rows_ - 1.0)));
}

void CostRaster::add(Hub hub) {
    std::ranges::sort(hub.nodes);
    hub.nodes.erase(std::unique(hub.nodes.begin(), hub.nodes.end()), hub.nodes.end());
    for (const std::uint32_t node : hub.nodes) {
        isInHub_[node] = true;
        hubsByNode_.emplace(node, hubs_.size());
    }
    hubs_.push_back(std::move(hub));
}

std::vector<std::uint32_t> CostRaster::march(std::uint32_t from, std::vector<float>& costs) const {
    std::vector<std::uint32_t> reached;
    MinHeap open;
    const auto offer = [&](std::uint32_t node, float cost) {
        if (cost < costs[node])
            open.push(costs[node] = cost, node);
    };
    for (offer(from, 0); !open.empty();) {
        const MinHeap::Entry next = open.pop();
        const std::uint32_t node = next.index;
        const float here = costs[node];
        if (next.key > here)
            continue;
        reached.push_back(node);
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
        if (!isInHub_[node])
            continue;
        for (auto [entry, end] = hubsByNode_.equal_range(node); entry != end; ++entry)
            for (const Hub& hub = hubs_[entry->second]; const std::uint32_t other : hub.nodes)
                offer(other, here + static_cast<float>(hub.rate * distance(placeOf(node), placeOf(other))));
    }
    return reached;
}

} // namespace waywright::detail
