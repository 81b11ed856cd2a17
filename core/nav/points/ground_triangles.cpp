#include <waywright/map/height_field.h>
#include <waywright/nav/ground.h>
#include <waywright/navmesh/cost_field.h>

namespace waywright {
namespace {

/// Halves a triangle across its longest side until each piece lies on the ground.
struct TriangleDraper {
    const Surface& surface;
    HeightField heights;
    Box box;
    FunctionRef<void(const GroundTriangle&)> visit;

    void drape(std::array<Vec2, 3> corners, std::array<bool, 3> isWall, TerrainIndex terrain) const {
        for (int turn = 0; turn < 2 && !startsWithLongestSide(corners); ++turn) {
            corners = {corners[1], corners[2], corners[0]};
            isWall = {isWall[1], isWall[2], isWall[0]};
        }
        const auto [a, b, c] = corners;
        const Vec2 centroid = (a + b + c) / 3;
        const GroundTriangle flat{{lifted(a, centroid), lifted(b, centroid), lifted(c, centroid)}, isWall, terrain};
        if (surface.heights.empty() || distance(a, b) < surface.cellSize / 4 || followsGround(flat, centroid))
            return visit(flat);
        const Vec2 middle = lerp(a, b, 0.5);
        if (const std::array half{a, middle, c}; Box::around(half).overlaps(box))
            drape(half, {isWall[0], false, isWall[2]}, terrain);
        if (const std::array half{middle, b, c}; Box::around(half).overlaps(box))
            drape(half, {isWall[0], isWall[1], false}, terrain);
    }

    static bool startsWithLongestSide(const std::array<Vec2, 3>& corners) {
        const auto [a, b, c] = corners;
        return squaredDistance(a, b) >= std::max(squaredDistance(b, c), squaredDistance(c, a));
    }

    /// A cliff is an edge of the mesh, so a step toward the centroid picks the triangle's side of it.
    Vec3 lifted(Vec2 point, Vec2 centroid) const {
        if (surface.heights.empty())
            return {point.x, point.y, 0};
        const Cell cell = heights.cellUnder(lerp(point, centroid, 1e-4));
        return {point.x, point.y, heights.quarterOf(cell, point).heightAt(point)};
    }

    /// Samples the triangle in rows along its first side.
    bool followsGround(const GroundTriangle& flat, Vec2 centroid) const {
        const auto& [a, b, c] = flat.corners;
        const auto stepsOver = [&](double span) { return 2 + static_cast<int>(3 * span / surface.cellSize); };
        const int columns = stepsOver(distance(a.xy(), b.xy()));
        const int rows = stepsOver(distance(Segment{a.xy(), b.xy()}, c.xy()));
        for (int row = 0; row < rows; ++row)
            for (int column = 0; column <= columns; ++column) {
                const double along = static_cast<double>(column) / columns;
                const double up = static_cast<double>(row) / rows;
                const double base = a.z + (b.z - a.z) * along;
                const Vec2 point = lerp(lerp(a.xy(), b.xy(), along), c.xy(), up);
                if (std::abs(lifted(point, centroid).z - (base + (c.z - base) * up)) > 0.07 * surface.cellSize)
                    return false;
            }
        return true;
    }
};

} // namespace

void forEachGroundTriangle(const World& world, SurfaceIndex surface, std::size_t agentType, const Box& box,
                           FunctionRef<void(const GroundTriangle&)> visit) {
    const detail::AreaCosts& areaCosts = world.data().costTable->byType[agentType];
    const detail::CostField field(world.data().baked(surface, areaCosts), areaCosts);
    const detail::TriMesh& mesh = field.mesh();
    const Surface& own = world.map().surfaces[surface];
    const TriangleDraper draper{own, HeightField(own, world.map().maxSlope), box, visit};
    detail::FloodFill flood;
    mesh.forEachIn(box, flood, [&](detail::TriangleId triangle) {
        const auto [a, b, c] = detail::edgesOf(triangle);
        if (mesh.isGround(triangle))
            draper.drape(mesh.cornersOf(triangle), {!mesh.isOpen(a), !mesh.isOpen(b), !mesh.isOpen(c)},
                         detail::terrainOf(field.areaTypeOf(triangle)));
    });
}

} // namespace waywright
