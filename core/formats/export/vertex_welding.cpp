#include "export/verification.h"

namespace waywright::exports {
namespace {

/// Gives each point a number that it shares with the other points in its cell.
std::vector<std::uint32_t> cellNumbers(std::span<const Point> points, float cell) {
    std::vector<std::pair<Point, std::uint32_t>> keys;
    keys.reserve(points.size());
    for (const auto& [x, y, z] : points)
        keys.emplace_back(Point{std::floor(x / cell), std::floor(y / cell), std::floor(z / cell)}, keys.size());
    std::ranges::sort(keys);
    std::vector<std::uint32_t> numbers(points.size());
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const bool isRepeat = index > 0 && keys[index].first == keys[index - 1].first;
        numbers[keys[index].second] = isRepeat ? numbers[keys[index - 1].second] : keys[index].second;
    }
    return numbers;
}

/// The cell numbers of an edge's two ends, packed into one key, and the edge's poly.
using KeyedEdge = std::pair<std::uint64_t, PolyId>;

void pairUp(std::vector<KeyedEdge>& edges, std::vector<std::array<PolyId, 2>>& pairs, std::vector<KeyedEdge>& single) {
    std::ranges::stable_sort(edges, {}, &KeyedEdge::first);
    for (auto first = edges.begin(); first != edges.end();) {
        const auto last =
            std::find_if(first, edges.end(), [&](const KeyedEdge& edge) { return edge.first != first->first; });
        if (last - first == 1)
            single.push_back(*first);
        else
            pairs.push_back({first[0].second, first[1].second});
        first = last;
    }
}

} // namespace

std::vector<std::array<PolyId, 2>> weldByCells(const PolyMesh& mesh, std::span<const Region> regions,
                                               std::span<const Point> points, float cell) {
    const std::vector<std::uint32_t> numbers = cellNumbers(points, cell);
    std::vector<std::array<PolyId, 2>> pairs;
    std::vector<KeyedEdge> outer;
    std::vector<KeyedEdge> edges;
    for (const Region& region : regions) {
        edges.clear();
        for (const PolyId poly : region.polys)
            for (std::size_t side = 0; side < mesh.polys[poly].count; ++side) {
                const auto [tail, head] = mesh.endsOf(poly, side);
                const auto [low, high] = std::minmax(numbers[tail], numbers[head]);
                edges.emplace_back(std::uint64_t{low} << 32U | high, poly);
            }
        pairUp(edges, pairs, outer);
    }
    if (regions.size() > 1)
        pairUp(outer, pairs, edges);
    return pairs;
}

} // namespace waywright::exports
