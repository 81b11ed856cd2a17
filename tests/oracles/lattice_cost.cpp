#include "oracles/dijkstra.h"
#include "oracles/free_space.h"

#include <numeric>

namespace waywright::oracle {

double latticeCost(const FreeSpace& space, Vec2 from, Vec2 to, double radius, double spacing) {
    constexpr int reach = 4;
    constexpr int fine = 8;
    const int columns = static_cast<int>(space.bounds().size().x / spacing) + 1;
    const int rows = static_cast<int>(space.bounds().size().y / spacing) + 1;
    const auto pointOf = [&](std::size_t node) {
        const auto [y, x] = std::div(static_cast<int>(node) - 2, columns);
        return node == 0 ? from : node == 1 ? to : Vec2{x * spacing, y * spacing};
    };
    std::vector<double> room(2 + static_cast<std::size_t>(columns) * rows);
    for (std::size_t node = 0; node < room.size(); ++node)
        room[node] = space.clearance(pointOf(node));

    // Costs are read from a finer raster, each sample of which is worked out once.
    std::vector<float> raster(room.size() * fine * fine, -1);
    const auto costAt = [&](Vec2 point) {
        const Vec2 nearest{std::round(point.x / spacing * fine), std::round(point.y / spacing * fine)};
        float& cost = raster[static_cast<std::size_t>(nearest.y * columns * fine + nearest.x)];
        if (cost < 0)
            cost = static_cast<float>(space.costAt(nearest * (spacing / fine)));
        return cost;
    };
    const double least = std::max(radius, 1e-6);
    const auto costBetween = [&](std::size_t a, std::size_t b) {
        const Segment line{pointOf(a), pointOf(b)};
        const double run = distance(line.a, line.b);
        if (room[b] < least || (room[a] + room[b] < run + 2 * least && !space.isClear(line, least)))
            return infinity;
        const int samples = static_cast<int>(run / spacing * fine) + 1;
        double total = 0;
        for (int sample = 0; sample < samples; ++sample)
            total += costAt(line.at((sample + 0.5) / samples));
        return total * run / samples;
    };
    return dijkstra(room.size(), [&](std::size_t node, const auto& visit) {
        const Cell here = cellAt(pointOf(node) + Vec2{spacing, spacing} / 2, spacing);
        if (distance(pointOf(node), to) <= reach * spacing)
            visit(1, [&] { return costBetween(node, 1); });
        for (int y = std::max(here.y - reach, 0); y <= std::min(here.y + reach, rows - 1); ++y)
            for (int x = std::max(here.x - reach, 0); x <= std::min(here.x + reach, columns - 1); ++x)
                if (const std::size_t next = 2 + y * columns + x; node == 0 || std::gcd(x - here.x, y - here.y) == 1)
                    visit(next, [&] { return costBetween(node, next); });
    });
}

} // namespace waywright::oracle
