#include "oracles/free_space.h"

#include <numeric>

namespace waywright::oracle {

double widestPassage(const FreeSpace& space, Vec2 from, Vec2 to) {
    struct Gap {
        double width;
        std::size_t first;
        std::size_t second;
        bool isOdd; ///< Whether the way from the start of one wall to the other's crosses between the points.
    };
    const std::vector<Segment>& walls = space.walls();
    // The bend keeps this line off the corners of walls that lie on a lattice.
    const Vec2 bend = lerp(from, to, 0.5) + Vec2{0.0123456789, 0.0314159265};
    const auto crosses = [&](Vec2 a, Vec2 b) {
        return crossing({a, b}, {from, bend}).has_value() != crossing({a, b}, {bend, to}).has_value();
    };
    std::vector<Gap> gaps;
    for (std::size_t first = 0; first < walls.size(); ++first)
        for (std::size_t second = 0; second < first; ++second) {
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

    std::vector<std::size_t> parents(walls.size());
    std::iota(parents.begin(), parents.end(), 0);
    std::vector<bool> isOddToParent(walls.size());
    for (auto [width, first, second, isOdd] : gaps) {
        for (std::size_t* wall : {&first, &second})
            for (; parents[*wall] != *wall; *wall = parents[*wall])
                isOdd = isOdd != isOddToParent[*wall];
        if (first == second && isOdd)
            return width < 1e-8 ? 0 : width / 2;
        if (first != second) {
            parents[first] = second;
            isOddToParent[first] = isOdd;
        }
    }
    return infinity;
}

} // namespace waywright::oracle
