#include "oracles/dijkstra.h"
#include "oracles/free_space.h"

#include <numbers>

namespace waywright::oracle {
namespace {

/// A circle round a wall's corner that the path follows in one direction, or an end of the path.
struct Circle {
    Vec2 centre;
    double radius;                                       ///< Negative for clockwise.
    std::vector<std::pair<double, std::size_t>> touches; ///< Tangent points, as angles and nodes.
};

/// The visibility graph of a disc: tangents between the corners' circles, and arcs along them.
class TangentGraph {
public:
    TangentGraph(const FreeSpace& space, Vec2 from, Vec2 to, double radius)
        : space_(space), minClearance_(radius * (1 - 1e-6)) {
        circles_ = {{from, 0, {}}, {to, 0, {}}};
        for (const Segment& wall : space.walls())
            for (const Vec2 corner : {wall.a, wall.b})
                if (std::none_of(circles_.begin() + 2, circles_.end(),
                                 [&](const Circle& circle) { return distance(circle.centre, corner) < 1e-9; }))
                    circles_.insert(circles_.end(), {{corner, radius, {}}, {corner, -radius, {}}});
        for (std::size_t first = 0; first < circles_.size(); ++first)
            for (std::size_t second = 1; second < circles_.size(); ++second)
                if (first != 1 && (first == 0 || second == 1 || circles_[first].centre != circles_[second].centre))
                    addTangent(first, second);
        for (Circle& circle : circles_)
            addArcs(circle);
    }

    double shortest() const {
        return dijkstra(edges_.size(), [&](std::size_t node, const auto& visit) {
            for (const auto& edge : edges_[node])
                visit(edge.first, [&] { return edge.second; });
        });
    }

private:
    void addTangent(std::size_t first, std::size_t second) {
        const Vec2 span = circles_[second].centre - circles_[first].centre;
        const double sine = length(span) > 0 ? (circles_[second].radius - circles_[first].radius) / length(span) : 0;
        if (std::abs(sine) > 1 + 1e-9)
            return;
        const double angle = std::atan2(span.y, span.x) + std::asin(std::clamp(sine, -1.0, 1.0)) + std::numbers::pi / 2;
        const Segment line{rimPoint(circles_[first], angle), rimPoint(circles_[second], angle)};
        if (!space_.isClear(line, minClearance_))
            return;
        const std::size_t arrival = touch(second, angle);
        const std::size_t departure = touch(first, angle);
        edges_[departure].emplace_back(arrival, distance(line.a, line.b));
    }

    std::size_t touch(std::size_t circle, double angle) {
        if (circle < 2)
            return circle;
        const double turned = circles_[circle].radius > 0 ? -angle : angle;
        circles_[circle].touches.emplace_back(std::remainder(turned, 2 * std::numbers::pi), edges_.size());
        edges_.emplace_back();
        return edges_.size() - 1;
    }

    void addArcs(Circle& circle) {
        std::ranges::sort(circle.touches);
        for (std::size_t index = 0; index < circle.touches.size(); ++index) {
            const auto [start, node] = circle.touches[index];
            const auto [end, next] = circle.touches[(index + 1) % circle.touches.size()];
            const double sweep = end - start + (index + 1 == circle.touches.size() ? 2 * std::numbers::pi : 0);
            bool isOpen = true;
            for (int step = 1; step * 0.01 < sweep && isOpen; ++step)
                isOpen = space_.clearance(rimPoint(circle, (start + step * 0.01) * (circle.radius > 0 ? -1 : 1))) >=
                         minClearance_;
            if (isOpen)
                edges_[node].emplace_back(next, sweep * std::abs(circle.radius));
            if (sweep < 1e-7)
                edges_[next].emplace_back(node, 0);
        }
    }

    static Vec2 rimPoint(const Circle& circle, double angle) {
        return circle.centre + Vec2{std::cos(angle), std::sin(angle)} * circle.radius;
    }

    const FreeSpace& space_;
    double minClearance_;
    std::vector<Circle> circles_;
    std::vector<std::vector<std::pair<std::size_t, double>>> edges_{2};
};

} // namespace

double shortestLength(const FreeSpace& space, Vec2 from, Vec2 to, double radius) {
    // A tiny disc stands in for a point, which cannot pass between touching walls either.
    return TangentGraph(space, from, to, std::max(radius, 1e-5)).shortest();
}

} // namespace waywright::oracle
