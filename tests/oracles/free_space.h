#pragma once

#include <waywright/map/map.h>

namespace waywright::oracle {

/// A brute-force model of where an agent may stand on one surface, as a reference for the navmesh.
class FreeSpace {
public:
    explicit FreeSpace(const Map& map, SurfaceIndex surface = 0, std::size_t agentType = 0);

    /// The cost per unit of length, or infinity where it is blocked. On a border, the cheaper side counts.
    double costAt(Vec2 point) const;
    /// The cost of a polyline, from its pieces between the edges of cells and shapes.
    double costAlong(const std::vector<Vec2>& points) const;
    bool isFree(Vec2 point) const { return costAt(point) < infinity; }
    /// The distance to the nearest wall, or -1 inside one.
    double clearance(Vec2 point) const;
    /// At radius 0, a line may graze walls.
    bool isClear(const Segment& line, double radius) const;

    /// The pieces of cell and polygon edges that have open ground on one side only, and the cliffs that the
    /// agent cannot climb.
    const std::vector<Segment>& walls() const { return walls_; }
    const Box& bounds() const { return bounds_; }

private:
    double costInside(Vec2 point) const;
    void findCliffs(const Map& map);
    void findWalls(const std::vector<Segment>& edges);

    Surface surface_;
    Box bounds_;
    std::vector<double> costs_;
    std::vector<std::pair<Polygon, double>> patches_;
    std::vector<Segment> walls_;
    std::vector<Segment> borders_; ///< The edges of shapes and of climbed strips.
    std::vector<Segment> cliffs_;
    std::vector<Box> climbs_;
    double climbCost_ = infinity;
};

/// Returns the largest radius that can travel between the points, or 0 if none can. As in Kruskal's algorithm, it joins
/// walls across their narrowest gaps first, until they close a ring round just one of the points.
double widestPassage(const FreeSpace& space, Vec2 from, Vec2 to);

/// The length of a disc's shortest path, by Dijkstra over all tangents and arcs. Infinity if there is none.
double shortestLength(const FreeSpace& space, Vec2 from, Vec2 to, double radius);

} // namespace waywright::oracle
