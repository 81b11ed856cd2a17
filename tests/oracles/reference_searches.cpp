#include "oracles/free_space.h"

#include <waywright/base/disjoint_sets.h>

#include <numbers>
#include <numeric>
#include <queue>

namespace waywright::oracle {
namespace {

/// Returns the lowest cost from node 0 to node 1. `forEachEdge(node, visit)` calls `visit(next, costOfEdge)`, where
/// `costOfEdge` is a function, so that edges to settled nodes are never evaluated.
template <class ForEachEdge>
double dijkstra(std::size_t nodeCount, ForEachEdge forEachEdge) {
    using Entry = std::pair<double, std::size_t>;
    std::vector<double> costs(nodeCount, infinity);
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (open.emplace(costs[0] = 0, 0); !open.empty() && open.top().second != 1;) {
        const Entry here = open.top();
        open.pop();
        if (here.first > costs[here.second])
            continue;
        forEachEdge(here.second, [&](std::size_t next, const auto& costOfEdge) {
            if (costs[next] <= here.first)
                return;
            if (const double total = here.first + costOfEdge(); total < costs[next])
                open.emplace(costs[next] = total, next);
        });
    }
    return costs[1];
}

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

double widestPassage(const FreeSpace& space, Vec2 from, Vec2 to) {
    struct Gap {
        double width;
        std::uint32_t first;
        std::uint32_t second;
        bool isOdd; ///< Whether the route between the two walls' starts crosses the line between the points.
    };
    const std::vector<Segment>& walls = space.walls();
    // The bend keeps this line off the corners of walls that lie on a lattice.
    const Vec2 bend = lerp(from, to, 0.5) + Vec2{0.0123456789, 0.0314159265};
    const auto crosses = [&](Vec2 a, Vec2 b) {
        return crossing({a, b}, {from, bend}).has_value() != crossing({a, b}, {bend, to}).has_value();
    };
    std::vector<Gap> gaps;
    for (std::uint32_t first = 0; first < walls.size(); ++first)
        for (std::uint32_t second = 0; second < first; ++second) {
            const Segment one = walls[first];
            const Segment other = walls[second];
            const std::array links{
                Segment{one.a, nearestPoint(other, one.a)}, Segment{one.b, nearestPoint(other, one.b)},
                Segment{nearestPoint(one, other.a), other.a}, Segment{nearestPoint(one, other.b), other.b}};
            const Segment link =
                std::ranges::min(links, {}, [](const Segment& each) { return distance(each.a, each.b); });
            gaps.push_back({distance(link.a, link.b), first, second,
                            (crosses(one.a, link.a) != crosses(link.a, link.b)) != crosses(link.b, other.a)});
        }
    std::ranges::sort(gaps, {}, &Gap::width);

    // Each wall has two nodes, one for each parity of crossings. A ring with an odd count joins them.
    detail::DisjointSets sets(2 * walls.size());
    for (const auto& [width, first, second, isOdd] : gaps) {
        sets.join(2 * first, 2 * second + (isOdd ? 1 : 0));
        sets.join(2 * first + 1, 2 * second + (isOdd ? 0 : 1));
        if (sets.find(2 * first) == sets.find(2 * first + 1))
            return width < 1e-8 ? 0 : width / 2;
    }
    return infinity;
}

} // namespace waywright::oracle
