#include "oracles/free_space.h"

#include <numbers>

namespace waywright::oracle {
namespace {

constexpr double nudge = 1e-7;
/// Moves a point off the edge of a polygon that has no area.
constexpr Vec2 offBorder{1.7e-9, 0.7e-9};

void addCuts(const Segment& line, const Segment& edge, std::vector<double>& cuts) {
    if (const auto fraction = crossing(line, edge))
        cuts.push_back(*fraction);
    for (const Vec2 end : {edge.a, edge.b})
        if (distance(line, end) < 1e-9)
            cuts.push_back(nearestFraction(line, end));
}

/// Returns the sorted fractions at which other edges meet the line, including 0 and 1.
std::vector<double> cutsAlong(const Segment& line, const std::vector<Segment>& edges) {
    std::vector<double> cuts{0, 1};
    for (const Segment& edge : edges)
        addCuts(line, edge, cuts);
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

    if (!surface_.heights.empty())
        findCliffs(map);

    std::vector<Segment> edges = cliffs_;
    const auto addEdges = [&](const Polygon& polygon) {
        for (std::size_t index = 0; index < polygon.size(); ++index)
            edges.push_back(edgeOf(polygon, index));
    };
    addEdges(cornersOf(bounds_));
    addEdges(surface_.outline);
    for (const auto& [polygon, cost] : patches_)
        addEdges(polygon);
    borders_ = edges;
    for (const Box& strip : climbs_)
        for (std::size_t side = 0; side < 4; ++side)
            borders_.push_back(edgeOf(cornersOf(strip), side));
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

/// Also turns the cells of hillsides into the slope terrain, which the map must have.
void FreeSpace::findCliffs(const Map& map) {
    const auto slope = static_cast<TerrainIndex>(*indexOfId(map.terrains, map.slopeTerrain));
    climbCost_ = costs_[slope];
    const double size = surface_.cellSize;
    const auto painted = surface_.cells;
    const auto isWall = [&](Cell cell) { return map.terrains[painted.at(cell)].costs.empty(); };
    for (int y = 0; y < painted.height(); ++y)
        for (int x = 0; x < painted.width(); ++x)
            for (const Cell direction : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
                const auto ahead = [&](int steps) { return Cell{x + steps * direction.x, y + steps * direction.y}; };
                const auto isCliffUpTo = [&](int steps) {
                    return painted.contains(ahead(steps)) &&
                           surface_.heights.at(ahead(steps)) - surface_.heights.at(ahead(steps - 1)) >
                               1.0001 * size * std::tan(map.maxSlope * std::numbers::pi / 180);
                };
                if (!isCliffUpTo(1))
                    continue;
                if (isCliffUpTo(2) && isCliffUpTo(3) && isCliffUpTo(4))
                    for (const int steps : {1, 2, 3})
                        if (!isWall(ahead(steps)))
                            surface_.cells.set(ahead(steps), slope);
                const Vec2 up = centreOf(ahead(1), size) - centreOf(ahead(0), size);
                const Vec2 middle = centreOf(ahead(0), size) + up / 2;
                const Segment cliff{middle - perpendicular(up) / 2, middle + perpendicular(up) / 2};
                if (climbCost_ == infinity)
                    cliffs_.push_back(cliff);
                for (const int steps : {0, 1})
                    if (climbCost_ < infinity && (isWall(ahead(steps)) || !isWall(ahead(1 - steps))))
                        climbs_.push_back(Box::around(cliff.a, cliff.b + up * (steps - 0.5) / 2));
            }
}

void FreeSpace::findWalls(const std::vector<Segment>& edges) {
    for (const Segment& edge : edges) {
        const std::vector<double> cuts = cutsAlong(edge, edges);
        const Vec2 aside = normalized(perpendicular(edge.b - edge.a)) * nudge;
        for (std::size_t index = 1; index < cuts.size(); ++index) {
            const Segment piece{edge.at(cuts[index - 1]), edge.at(cuts[index])};
            const bool isOpenRight = costInside(piece.at(0.5) + aside) < infinity;
            const bool isOpenLeft = costInside(piece.at(0.5) - aside) < infinity;
            // The cliffs come first among the edges.
            const bool isCliff = &edge - edges.data() < std::ssize(cliffs_);
            if (distance(piece.a, piece.b) > 1e-8 && (isCliff ? isOpenLeft && isOpenRight : isOpenLeft != isOpenRight))
                walls_.push_back(piece);
        }
    }
}

double FreeSpace::costInside(Vec2 point) const {
    const Cell cell = cellAt(point, surface_.cellSize);
    if (!surface_.cells.contains(cell) || (!surface_.outline.empty() && !contains(surface_.outline, point)))
        return infinity;
    const auto top = std::find_if(patches_.rbegin(), patches_.rend(),
                                  [&](const auto& patch) { return contains(patch.first, point); });
    const double cost = top != patches_.rend() ? top->second : costs_[surface_.cells.at(cell)];
    const bool isClimbed = std::ranges::any_of(climbs_, [&](const Box& strip) { return strip.contains(point); });
    return cost < infinity && isClimbed ? climbCost_ : cost;
}

double FreeSpace::costAt(Vec2 point) const {
    double least = infinity;
    for (const Vec2 direction : {Vec2{3, 1}, Vec2{-1, 3}, Vec2{-3, -1}, Vec2{1, -3}})
        least = std::min(least, costInside(point + direction * nudge));
    return least;
}

double FreeSpace::costAlong(const std::vector<Vec2>& points) const {
    const double size = surface_.cellSize;
    double cost = 0;
    std::vector<double> cuts;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const Segment line{points[index - 1], points[index]};
        const Box box = Box::around(line.a, line.b).grown(nudge);
        cuts = {0, 1};
        for (const Segment& edge : borders_)
            if (box.overlaps(Box::around(edge.a, edge.b)))
                addCuts(line, edge, cuts);
        for (const auto axis : {&Vec2::x, &Vec2::y})
            for (int cell = static_cast<int>(box.min.*axis / size) + 1; cell * size < box.max.*axis; ++cell)
                if (line.a.*axis != line.b.*axis)
                    cuts.push_back(std::clamp((cell * size - line.a.*axis) / (line.b.*axis - line.a.*axis), 0.0, 1.0));
        std::ranges::sort(cuts);
        for (std::size_t cut = 1; cut < cuts.size(); ++cut)
            if (const double run = (cuts[cut] - cuts[cut - 1]) * distance(line.a, line.b); run > 1e-6)
                cost += run * costAt(line.at((cuts[cut - 1] + cuts[cut]) / 2));
    }
    return cost;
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
    const auto straddles = [](const Segment& one, const Segment& other) {
        const double a = orient(other.a, other.b, one.a) / distance(other.a, other.b);
        const double b = orient(other.a, other.b, one.b) / distance(other.a, other.b);
        return std::min(a, b) < -nudge && std::max(a, b) > nudge;
    };
    if (std::ranges::any_of(cliffs_,
                            [&](const Segment& cliff) { return straddles(line, cliff) && straddles(cliff, line); }))
        return false;
    const std::vector<double> cuts = cutsAlong(line, walls_);
    for (std::size_t index = 1; index < cuts.size(); ++index)
        if (clearance(line.at((cuts[index - 1] + cuts[index]) / 2)) < 0)
            return false;
    return true;
}

} // namespace waywright::oracle
