#include "oracles/dijkstra.h"
#include "oracles/free_space.h"

#include <numbers>

namespace waywright::oracle {
namespace {

/// A circle that is gone round one way, or an end of the path.
struct Wheel {
    Vec2 centre;
    double radius;                                       ///< Negative when gone round clockwise.
    std::vector<std::pair<double, std::size_t>> touches; ///< Angles, growing in its direction, with their nodes.
};

class TangentGraph {
public:
    TangentGraph(const FreeSpace& space, Vec2 from, Vec2 to, double radius)
        : space_(space), least_(radius * (1 - 1e-6)) {
        wheels_ = {{from, 0, {}}, {to, 0, {}}};
        for (const Segment& wall : space.walls())
            for (const Vec2 corner : {wall.a, wall.b})
                if (std::none_of(wheels_.begin() + 2, wheels_.end(),
                                 [&](const Wheel& wheel) { return distance(wheel.centre, corner) < 1e-9; }))
                    wheels_.insert(wheels_.end(), {{corner, radius, {}}, {corner, -radius, {}}});
        for (std::size_t first = 0; first < wheels_.size(); ++first)
            for (std::size_t second = 1; second < wheels_.size(); ++second)
                if (first != 1 && (first == 0 || second == 1 || wheels_[first].centre != wheels_[second].centre))
                    addTangent(first, second);
        for (Wheel& wheel : wheels_)
            addArcs(wheel);
    }

    double shortest() const {
        return dijkstra(edges_.size(), [&](std::size_t node, const auto& visit) {
            for (const auto& edge : edges_[node])
                visit(edge.first, [&] { return edge.second; });
        });
    }

private:
    void addTangent(std::size_t first, std::size_t second) {
        const Vec2 span = wheels_[second].centre - wheels_[first].centre;
        const double sine = length(span) > 0 ? (wheels_[second].radius - wheels_[first].radius) / length(span) : 0;
        if (std::abs(sine) > 1 + 1e-9)
            return;
        const double angle = std::atan2(span.y, span.x) + std::asin(std::clamp(sine, -1.0, 1.0)) + std::numbers::pi / 2;
        const Segment line{rimPoint(wheels_[first], angle), rimPoint(wheels_[second], angle)};
        if (!space_.isClear(line, least_))
            return;
        const std::size_t arrival = touch(second, angle);
        const std::size_t departure = touch(first, angle);
        edges_[departure].emplace_back(arrival, distance(line.a, line.b));
    }

    std::size_t touch(std::size_t wheel, double angle) {
        if (wheel < 2)
            return wheel;
        const double turned = wheels_[wheel].radius > 0 ? -angle : angle;
        wheels_[wheel].touches.emplace_back(std::remainder(turned, 2 * std::numbers::pi), edges_.size());
        edges_.emplace_back();
        return edges_.size() - 1;
    }

    void addArcs(Wheel& wheel) {
        std::ranges::sort(wheel.touches);
        for (std::size_t index = 0; index < wheel.touches.size(); ++index) {
            const auto [start, node] = wheel.touches[index];
            const auto [end, next] = wheel.touches[(index + 1) % wheel.touches.size()];
            const double sweep = end - start + (index + 1 == wheel.touches.size() ? 2 * std::numbers::pi : 0);
            bool isOpen = true;
            for (int step = 1; step * 0.01 < sweep && isOpen; ++step)
                isOpen =
                    space_.clearance(rimPoint(wheel, (start + step * 0.01) * (wheel.radius > 0 ? -1 : 1))) >= least_;
            if (isOpen)
                edges_[node].emplace_back(next, sweep * std::abs(wheel.radius));
            if (sweep < 1e-7)
                edges_[next].emplace_back(node, 0);
        }
    }

    static Vec2 rimPoint(const Wheel& wheel, double angle) {
        return wheel.centre + Vec2{std::cos(angle), std::sin(angle)} * wheel.radius;
    }

    const FreeSpace& space_;
    double least_;
    std::vector<Wheel> wheels_;
    std::vector<std::vector<std::pair<std::size_t, double>>> edges_{2};
};

} // namespace

double shortestLength(const FreeSpace& space, Vec2 from, Vec2 to, double radius) {
    // A tiny disc stands for a point, since it cannot pass between walls that touch either.
    return TangentGraph(space, from, to, std::max(radius, 1e-5)).shortest();
}

} // namespace waywright::oracle
