#include "oracles/free_space.h"

#include <waywright/base/disjoint_sets.h>

namespace waywright::oracle {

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
