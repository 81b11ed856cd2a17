#include "oracles/lattice.h"

#include <numeric>
#include <queue>

namespace waywright::oracle {

Lattice::Lattice(const FreeSpace& space, double radius) {
    constexpr int perUnit = 4;
    constexpr int longest = 4;
    const double minClearance = std::max(radius, 1e-6);
    const int columns = static_cast<int>(space.bounds().max.x * perUnit) + 1;
    const int rows = static_cast<int>(space.bounds().max.y * perUnit) + 1;
    std::vector<std::optional<std::size_t>> nodeAt(static_cast<std::size_t>(columns) * rows);
    std::vector<double> room;
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x) {
            const Vec2 point = Vec2{1.0 * x, 1.0 * y} / perUnit;
            const double clearance = space.clearance(point);
            if (clearance < minClearance)
                continue;
            const std::size_t node = points_.size();
            nodeAt[y * columns + x] = node;
            points_.push_back(point);
            room.push_back(clearance);
            moves_.emplace_back();
            for (int otherY = std::max(y - longest, 0); otherY <= y; ++otherY)
                for (int otherX = std::max(x - longest, 0); otherX <= std::min(x + longest, columns - 1); ++otherX) {
                    const auto other = nodeAt[otherY * columns + otherX];
                    if (!other || std::gcd(otherX - x, otherY - y) != 1)
                        continue;
                    const Segment line{points_[*other], point};
                    if (clearance + room[*other] < distance(line.a, line.b) + 2 * minClearance &&
                        !space.isClear(line, minClearance))
                        continue;
                    const double cost = space.costAlong({line.a, line.b});
                    moves_[node].push_back({*other, cost});
                    moves_[*other].push_back({node, cost});
                }
        }
}

std::vector<double> Lattice::costsFrom(std::size_t start, const std::function<double(const Segment&)>& extra) const {
    using Entry = std::pair<double, std::size_t>;
    std::vector<double> costs(points_.size(), infinity);
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (open.emplace(costs[start] = 0, start); !open.empty();) {
        const auto [cost, node] = open.top();
        open.pop();
        if (cost > costs[node])
            continue;
        for (const Move& move : moves_[node])
            if (const double total = cost + move.cost + (extra ? extra({points_[node], points_[move.to]}) : 0);
                total < costs[move.to])
                open.emplace(costs[move.to] = total, move.to);
    }
    return costs;
}

} // namespace waywright::oracle
