#include "erosion.h"

#include <cmath>
#include <numbers>

#include "ground_source.h"
#include "triangulation.h"

namespace waywright::detail {
namespace {

/// No map has this many terrains, so nobody can use it.
constexpr TerrainIndex marginTerrain = 254;

Edge nextWall(const TriMesh& mesh, Edge wall) {
    Edge edge = nextEdge(wall);
    while (mesh.isOpen(edge))
        edge = nextEdge(mesh.twin(edge));
    return edge;
}

Vec2 inward(const Segment& wall) {
    return perpendicular(wall.b - wall.a) / distance(wall.a, wall.b);
}

/// The strip beside a wall, and the fan round its end if the next wall turns away from the ground.
Polygon marginOf(const Segment& wall, const Segment& next, double width) {
    constexpr double widestStep = std::numbers::pi / 6;
    const Vec2 own = inward(wall);
    const Vec2 following = inward(next);
    Polygon polygon{wall.a, wall.b};
    if (const double turn = std::atan2(cross(following, own), dot(following, own)); turn > 1e-6) {
        const int steps = static_cast<int>(std::ceil(turn / widestStep - 1e-6));
        for (int step = 0; step < steps; ++step)
            polygon.push_back(wall.b + (following * std::cos(turn * step / steps) +
                                        perpendicular(following) * std::sin(turn * step / steps)) *
                                           width);
    }
    polygon.insert(polygon.end(), {wall.b + own * width, wall.a + own * width});
    return polygon;
}

void addMargins(const TriMesh& mesh, double width, SharedList<Shape>& shapes) {
    const auto runsOn = [&](Edge wall) {
        const Segment next = mesh.segment(nextWall(mesh, wall));
        return squaredDistance(Segment{mesh.segment(wall).a, next.b}, next.a) <= mesh.tolerance * mesh.tolerance;
    };
    // Each straight run of walls is taken from the corner before it.
    for (TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        for (const Edge before : edgesOf(triangle)) {
            if (!mesh.isGround(triangle) || mesh.isOpen(before) || runsOn(before))
                continue;
            Edge last = nextWall(mesh, before);
            while (runsOn(last))
                last = nextWall(mesh, last);
            const Segment run{mesh.segment(before).b, mesh.segment(last).b};
            if (run.a != run.b)
                shapes.push_back({{}, marginTerrain, marginOf(run, mesh.segment(nextWall(mesh, last)), width)});
        }
}

} // namespace

TriMesh erodedGround(const WorldData& world, SurfaceIndex surface, std::size_t agentType) {
    const Tariff& tariff = world.tariffs->byType[agentType];
    Surface narrowed = world.map.surfaces[surface];
    if (const double radius = world.map.agentTypes[agentType].radius; radius > 0)
        addMargins(*world.ground(surface, tariff).mesh, 0.99 * radius, narrowed.shapes);
    const BoxIndex shapes = indexShapes(narrowed);
    const std::vector<Cut> cuts = cutsInto(world, surface);
    const GroundSource source{world.map, narrowed, shapes, cuts, world.tariffs->footings[tariff.footing]};
    TriMesh mesh;
    mesh.bounds = narrowed.gridBounds();
    mesh.tolerance = source.tolerance();
    Triangulation(source.frame(), traceGround(source, source.frame())).writeAll(mesh);
    return mesh;
}

} // namespace waywright::detail
