#include "world/cost_raster.h"

#include <waywright/base/disjoint_sets.h>
#include <waywright/navmesh/landmarks.h>
#include <waywright/navmesh/seams.h>

#include <map>

namespace waywright::detail {
namespace {

constexpr float unreached = std::numeric_limits<float>::infinity();

/// Adds a hub for each group of connected surfaces other than the world, and for each portal within the world. Locks,
/// widths and directions can only raise costs, so a lower bound may ignore them.
void addHubs(const WorldData& world, const AreaCosts& areaCosts, CostRaster& raster) {
    const WorldLayout& layout = *world.layout;
    DisjointSets buildings(layout.surfaces.size());
    for (const EndpointId first : layout.firstEndpointOf)
        if (layout.endpoints[first].surface != layout.world && layout.endpoints[first + 1].surface != layout.world)
            buildings.join(layout.endpoints[first].surface, layout.endpoints[first + 1].surface);

    // All hubs get the cheapest rate, so that the landmarks stay valid whatever changes inside a lot.
    double rate = 1;
    for (const TerrainIndex terrain : world.terrainsUsed)
        rate = std::min(rate, areaCosts.costs[areaTypeOf(terrain)]);
    std::map<std::size_t, CostRaster::Hub> hubs;
    const auto hubOf = [&](EndpointId endpoint) -> CostRaster::Hub& {
        const LinkEndpoint& end =
            layout.endpoints[layout.endpoints[endpoint].surface == layout.world ? farSide(endpoint) : endpoint];
        const std::size_t key =
            end.surface == layout.world ? layout.surfaces.size() + end.portal : buildings.find(end.surface);
        return hubs.try_emplace(key, CostRaster::Hub{{}, rate}).first->second;
    };
    for (EndpointId endpoint = 0; endpoint < layout.endpoints.size(); ++endpoint)
        if (const LinkEndpoint& end = layout.endpoints[endpoint]; end.surface == layout.world)
            hubOf(endpoint).nodes.push_back(raster.nodeNear(end.at));
    for (const EndpointId endpoint : layout.shortcuts)
        hubOf(endpoint).rate = 0;
    for (auto& [key, hub] : hubs)
        if (hub.nodes.size() > 1)
            raster.add(std::move(hub));
}

std::vector<std::uint32_t> largestPartOf(const CostRaster& raster) {
    std::vector<float> costs(raster.nodeCount(), unreached);
    std::vector<std::uint32_t> largest;
    for (std::uint32_t node = 0; node < raster.nodeCount(); ++node)
        if (raster.isOpen(node) && costs[node] == unreached)
            if (std::vector<std::uint32_t> part = raster.march(node, costs); part.size() > largest.size())
                largest = std::move(part);
    return largest;
}

} // namespace

bool isSmallObstacle(const Map& map, const Surface& surface, const Shape& shape) {
    constexpr double maxCellsAcross = 12;
    return map.terrains[shape.terrain].costs.empty() &&
           length(Box::around(shape.polygon).size()) <= maxCellsAcross * surface.cellSize;
}

std::shared_ptr<const BakedSurface> bakeForLandmarks(const WorldData& world, std::uint32_t terrainSet) {
    if (!world.bakeSurface)
        return world.landmarkBakes[terrainSet];
    const Surface& surface = world.map.surfaces[world.layout->world];
    SharedList<Shape> kept;
    for (const Shape& shape : surface.shapes)
        if (!isSmallObstacle(world.map, surface, shape))
            kept.push_back(shape);
    if (kept.size() == surface.shapes.size())
        return nullptr;
    WorldData bare = world;
    bare.map.surfaces.edit(world.layout->world).shapes = kept;
    return world.bakeSurface(bare, world.layout->world, world.costTable->terrainSets[terrainSet]);
}

double Landmarks::spacingFor(const Box& bounds, std::size_t triangles) {
    constexpr double nodesPerTriangle = 3;
    const double nodes = nodesPerTriangle * static_cast<double>(triangles);
    // A power of two aligns the raster with the map's cells, and keeps a few more triangles from changing the spacing.
    return std::exp2(std::round(std::log2(bounds.size().x * bounds.size().y / nodes) / 2));
}

Landmarks::Landmarks(const WorldData& world, const AreaCosts& areaCosts) {
    const auto bare = bakeForLandmarks(world, areaCosts.terrainSet);
    const CostField field(bare ? *bare : world.baked(world.layout->world, areaCosts), areaCosts);
    const double spacing = spacingFor(field.mesh().bounds, field.mesh().triangles.size());
    CostRaster raster(field, spacing);
    // A search on the world's welded mesh reads the landmarks over these surfaces too.
    for (SurfaceIndex surface = 0; surface < world.map.surfaces.size(); ++surface)
        if (const WorldLayout::Node& node = world.layout->surfaces[surface];
            surface != world.layout->world && node.isFixed && world.seams().touches(surface))
            raster.draw(CostField(world.baked(surface, areaCosts), areaCosts), node.toWorld);
    addHubs(world, areaCosts, raster);
    perUnit_ = 1 / spacing;
    columns_ = raster.columns();
    rows_ = raster.rows();
    nodes_.resize(static_cast<std::size_t>(columns_) * rows_);

    const std::vector<std::uint32_t> part = largestPartOf(raster);
    constexpr std::array<Vec2, count> compass{{{0, 0}, {0.5, 0}, {1, 0}, {1, 0.5}, {1, 1}, {0.5, 1}, {0, 1}, {0, 0.5}}};
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 ideal{compass[index].x * field.mesh().bounds.max.x, compass[index].y * field.mesh().bounds.max.y};
        const auto miss = [&](std::uint32_t node) { return squaredDistance(raster.placeOf(node), ideal); };
        std::vector<float> costs(raster.nodeCount(), unreached);
        if (!part.empty())
            raster.march(*std::ranges::min_element(part, {}, miss), costs);
        for (int y = 0; y < rows_; ++y)
            for (int x = 0; x < columns_; ++x) {
                const float cost = costs[raster.nodeAt(x, y)];
                nodes_[static_cast<std::size_t>(y) * columns_ + x][index] = cost == unreached ? NAN : cost;
            }
    }
}

} // namespace waywright::detail
