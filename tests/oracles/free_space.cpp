#include "oracles/free_space.h"

namespace waywright::oracle {
namespace {

constexpr double nudge = 1e-7;
/// Moves a point off the edge of a polygon that has no area.
constexpr Vec2 offBorder{1.7e-9, 0.7e-9};

/// The fractions at which other edges meet the line, with 0 and 1, in order.
std::vector<double> cutsAlong(const Segment& line, const std::vector<Segment>& edges) {
    std::vector<double> cuts{0, 1};
    for (const Segment& edge : edges) {
        if (const auto fraction = crossing(line, edge))
            cuts.push_back(*fraction);
        for (const Vec2 end : {edge.a, edge.b})
            if (distance(line, end) < 1e-9)
                cuts.push_back(nearestFraction(line, end));
    }
    std::ranges::sort(cuts);
    return cuts;
}

} // namespace

FreeSpace::FreeSpace(const Map& map, SurfaceIndex surface, std::size_t agentType)
    : surface_(map.surfaces[surface]), bounds_(surface_.gridBounds()) {
    for (const Terrain& terrain : map.terrains)
        costs_.push_back(terrain.costFor(map.agentTypes[agentType].modes));
    for (const Shape& shape : surface_.shapes)
        patches_.emplace_back(shape.polygon, costs_[shape.terrain]);
    for (const Surface& child : map.surfaces)
        if (child.parent == surface_.id && child.cutsParent())
            patches_.emplace_back(Transform(child.pose).apply(child.border()), infinity);

    std::vector<Segment> edges;
    const auto addEdges = [&](const Polygon& polygon) {
        for (std::size_t index = 0; index < polygon.size(); ++index)
            edges.push_back(edgeOf(polygon, index));
    };
    addEdges(cornersOf(bounds_));
    addEdges(surface_.outline);
    for (const auto& [polygon, cost] : patches_)
        addEdges(polygon);
    const double size = surface_.cellSize;
    const auto isOpen = [&](int x, int y) { return costs_[surface_.cells.at({x, y})] < infinity; };
    for (int y = 0; y < surface_.cells.height(); ++y)
        for (int x = 0; x < surface_.cells.width(); ++x) {
            if (x > 0 && isOpen(x - 1, y) != isOpen(x, y))
                edges.push_back({{x * size, y * size}, {x * size, (y + 1) * size}});
            if (y > 0 && isOpen(x, y - 1) != isOpen(x, y))
                edges.push_back({{x * size, y * size}, {(x + 1) * size, y * size}});
        }
    findWalls(edges);
}

void FreeSpace::findWalls(const std::vector<Segment>& edges) {
    for (const Segment& edge : edges) {
        const std::vector<double> cuts = cutsAlong(edge, edges);
        const Vec2 aside = normalized(perpendicular(edge.b - edge.a)) * nudge;
        for (std::size_t index = 1; index < cuts.size(); ++index) {
            const Segment piece{edge.at(cuts[index - 1]), edge.at(cuts[index])};
            if (distance(piece.a, piece.b) > 1e-8 &&
                (costInside(piece.at(0.5) + aside) < infinity) != (costInside(piece.at(0.5) - aside) < infinity))
                walls_.push_back(piece);
        }
    }
}

double FreeSpace::costInside(Vec2 point) const {
    const Cell cell = cellAt(point, surface_.cellSize);
    if (!surface_.cells.contains(cell) || (!surface_.outline.empty() && !contains(surface_.outline, point)))
        return infinity;
    for (auto patch = patches_.rbegin(); patch != patches_.rend(); ++patch)
        if (contains(patch->first, point))
            return patch->second;
    return costs_[surface_.cells.at(cell)];
}

double FreeSpace::costAt(Vec2 point) const {
    double least = infinity;
    for (const Vec2 way : {Vec2{3, 1}, Vec2{-1, 3}, Vec2{-3, -1}, Vec2{1, -3}})
        least = std::min(least, costInside(point + way * nudge));
    return least;
}

double FreeSpace::costAlong(const Segment& line, int samplesPerUnit) const {
    const double run = distance(line.a, line.b);
    const int samples = static_cast<int>(run * samplesPerUnit) + 1;
    double total = 0;
    for (int sample = 0; sample < samples && run > 1e-6; ++sample)
        total += costAt(line.at((sample + 0.5) / samples));
    return total * run / samples;
}

double FreeSpace::clearance(Vec2 point) const {
    double least = infinity;
    for (const Segment& wall : walls_)
        least = std::min(least, squaredDistance(wall, point));
    return least < 1e-12 || costInside(point + offBorder) < infinity ? std::sqrt(least) : -1;
}

bool FreeSpace::isClear(const Segment& line, double radius) const {
    if (radius > 0) {
        const Box near = Box::around(line.a, line.b).grown(radius);
        return std::ranges::none_of(walls_,
                                    [&](const Segment& wall) {
                                        return near.overlaps(Box::around(wall.a, wall.b)) &&
                                               squaredDistance(wall, line) < radius * radius;
                                    }) &&
               costInside(line.a + offBorder) < infinity;
    }
    const std::vector<double> cuts = cutsAlong(line, walls_);
    for (std::size_t index = 1; index < cuts.size(); ++index)
        if (clearance(line.at((cuts[index - 1] + cuts[index]) / 2)) < 0)
            return false;
    return true;
}

} // namespace waywright::oracle
