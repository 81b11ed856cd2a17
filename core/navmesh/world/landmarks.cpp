#include "world/cost_raster.h"
#include "world/hubs.h"

#include <waywright/navmesh/landmarks.h>
#include <waywright/navmesh/roadmap.h>
#include <waywright/navmesh/seams.h>

namespace waywright::detail {
namespace {

/// Below this many triangles, a search is over before landmarks would pay.
constexpr std::uint32_t minTrianglesForLandmarks = 500;
constexpr double rasterNodesPerTriangle = 3;
constexpr double maxRasterNodes = 1 << 21;
constexpr double trianglesPerObstacle = 6;
constexpr double trianglesInSmallMap = 5000;

/// A power of two times the cell size aligns the raster with the cells.
double rasterSpacingFor(const Surface& surface, double triangles) {
    const Vec2 size = surface.gridBounds().size();
    const double wanted = std::min(rasterNodesPerTriangle * triangles, maxRasterNodes);
    double spacing = surface.cellSize;
    while (size.x * size.y > 2 * wanted * spacing * spacing)
        spacing *= 2;
    return spacing;
}

} // namespace

bool isSmallObstacle(const Map& map, const Surface& surface, const Shape& shape) {
    constexpr double maxCellsAcross = 12;
    return map.terrains[shape.terrain].costs.empty() &&
           length(Box::around(shape.polygon).size()) <= maxCellsAcross * surface.cellSize;
}

bool isOnObject(const WorldData& world, SurfaceIndex surface) {
    for (; surface != world.layout->world; surface = world.layout->surfaces[surface].parent)
        if (world.map.surfaces[surface].kind == SurfaceKind::Object)
            return true;
    return false;
}

std::shared_ptr<const BakedSurface> bakeBare(const WorldData& world, const AreaCosts& areaCosts) {
    const Surface& surface = world.map.surfaces[world.layout->world];
    SharedList<Shape> kept;
    for (const Shape& shape : surface.shapes)
        if (!isSmallObstacle(world.map, surface, shape))
            kept.push_back(shape);
    if (kept.size() == surface.shapes.size())
        return nullptr;
    WorldData bare = world;
    bare.map.surfaces.edit(world.layout->world).shapes = kept;
    return world.bakeSurface(bare, world.layout->world, world.costTable->terrainSets[areaCosts.terrainSet]);
}

bool Landmarks::areWorthBuilding(const WorldData& world, std::size_t agentType) {
    const AreaCosts& areaCosts = world.costTable->byType[agentType];
    const SurfaceIndex surface = world.layout->world;
    const std::shared_ptr<const WeldedWorld> welded = world.weldFixedSeams(agentType);
    const WeldedMesh* const weldedMesh = welded ? welded->weldedMeshOf(surface) : nullptr;
    const CostField field(weldedMesh ? weldedMesh->baked() : world.baked(surface, areaCosts), areaCosts);
    const std::size_t endpoints = (welded ? welded->layout() : *world.layout).surfaces[surface].endpoints.size();
    return field.mesh().triangles.size() >= minTrianglesForLandmarks &&
           (!field.isUniform() || endpoints > EndpointTable::maxEndpoints);
}

Landmarks::Landmarks(const WorldData& world, std::size_t agentType, const std::shared_ptr<const BakedSurface>& bare)
    : roadmap_(Roadmap::of(world, agentType, bare)) {
    const AreaCosts& areaCosts = world.costTable->byType[agentType];
    const WorldLayout& layout = *world.layout;
    const Surface& ground = world.map.surfaces[layout.world];
    const CostField field(bare ? *bare : world.baked(layout.world, areaCosts), areaCosts);
    const double triangles = field.mesh().triangles.size();
    double hidden = 0;
    for (const Shape& shape : ground.shapes)
        hidden += isSmallObstacle(world.map, ground, shape) ? trianglesPerObstacle : 0;
    // A roadmap answers most queries, so a large map can do with a coarser raster beside one.
    const double size = triangles + hidden;
    const double spacing =
        rasterSpacingFor(ground, roadmap_ ? std::max(size / 4, std::min(size, trianglesInSmallMap)) : size);
    CostRaster raster(field, spacing);
    // A search on the world's welded mesh reads the landmarks over these surfaces too.
    for (SurfaceIndex surface = 0; surface < world.map.surfaces.size(); ++surface)
        if (surface != layout.world && world.seams().touches(surface) && !isOnObject(world, surface))
            raster.draw(CostField(world.baked(surface, areaCosts), areaCosts), layout.surfaces[surface].toWorld);
    for (const Hub& hub : listHubs(world, layout, areaCosts)) {
        CostRaster::Hub placed{{}, hub.isRide ? 0 : hub.rate};
        for (const EndpointId endpoint : hub.endpoints)
            raster.appendNodesAround(layout.endpoints[endpoint].at, placed.nodes);
        raster.add(std::move(placed));
    }
    const std::vector<std::uint32_t> part = raster.largestPart();
    if (part.empty())
        return;

    constexpr std::array<Vec2, count> compass{{{0, 0}, {0.5, 0}, {1, 0}, {1, 0.5}, {1, 1}, {0.5, 1}, {0, 1}, {0, 0.5}}};
    std::array<std::vector<float>, count> costs;
    float cap = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 ideal{compass[index].x * field.mesh().bounds.max.x, compass[index].y * field.mesh().bounds.max.y};
        costs[index] = raster.march(raster.nearestOf(part, ideal));
        cap = std::max(cap, costCapOf(costs[index]));
    }
    if (!(cap > 1e-20 && cap < 1e20))
        return;
    perUnit_ = 1 / spacing;
    quantum_ = cap / (unreached - 1.0);
    columns_ = raster.columns();
    rows_ = raster.rows();
    nodes_.resize(static_cast<std::size_t>(columns_) * rows_);
    const auto perQuantum = static_cast<float>(1 / quantum_);
    for (int y = 0; y < rows_; ++y)
        for (int x = 0; x < columns_; ++x)
            for (std::size_t index = 0; index < count; ++index) {
                const float cost = costs[index][raster.nodeAt(x, y)];
                nodes_[static_cast<std::size_t>(y) * columns_ + x][index] =
                    cost < infinity ? static_cast<std::uint16_t>(std::min(cost * perQuantum, unreached - 1.0F))
                                    : unreached;
            }
}

float Landmarks::slopeAt(Vec2 point) const {
    const Node* const top = patchAt(point).top;
    const Node* const bottom = top + columns_;
    int steepest = 0;
    for (std::size_t index = 0; index < count; ++index)
        steepest =
            std::max({steepest, std::abs(top[0][index] - top[1][index]), std::abs(bottom[0][index] - bottom[1][index]),
                      std::abs(top[0][index] - bottom[0][index]), std::abs(top[1][index] - bottom[1][index])});
    return static_cast<float>(steepest);
}

} // namespace waywright::detail
