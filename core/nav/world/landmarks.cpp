#include "world/landmarks.h"

#include "cost/cost_raster.h"
#include "seam/seams.h"

#include <map>
#include <numeric>

namespace waywright::detail {
namespace {

constexpr float unreached = std::numeric_limits<float>::infinity();

/// Each set of other surfaces that portals join becomes a hub between its ways in, and so does each portal within the
/// world. Locks, widths and directions only make routes dearer, so they are left out.
void addHubs(const WorldData& world, const Tariff& tariff, CostRaster& raster) {
    const Layout& layout = *world.layout;
    std::vector<std::size_t> leaders(layout.surfaces.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leaderOf = [&](std::size_t surface) {
        while (leaders[surface] != surface)
            surface = leaders[surface] = leaders[leaders[surface]];
        return surface;
    };
    for (const StationId first : layout.firstStationOf)
        if (layout.stations[first].surface != layout.world && layout.stations[first + 1].surface != layout.world)
            leaders[leaderOf(layout.stations[first].surface)] = leaderOf(layout.stations[first + 1].surface);

    // One rate for all, so that the landmarks hold whatever changes inside a lot.
    double rate = 1;
    for (const TerrainIndex terrain : world.terrainsUsed)
        rate = std::min(rate, tariff.costs[materialOf(terrain)]);
    std::map<std::size_t, CostRaster::Hub> hubs;
    const auto hubOf = [&](StationId station) -> CostRaster::Hub& {
        const Station& end = layout.stations[layout.stations[station].surface == layout.world ? station ^ 1U : station];
        const std::size_t key = end.surface == layout.world ? leaders.size() + end.portal : leaderOf(end.surface);
        return hubs.try_emplace(key, CostRaster::Hub{{}, rate}).first->second;
    };
    for (StationId station = 0; station < layout.stations.size(); ++station)
        if (const Station& end = layout.stations[station]; end.surface == layout.world)
            hubOf(station).nodes.push_back(raster.nodeNear(end.at));
    for (const StationId station : layout.shortcuts)
        hubOf(station).rate = 0;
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

bool isFootprint(const Map& map, const Surface& surface, const Shape& shape) {
    constexpr double mostCellsAcross = 12;
    return map.terrains[shape.terrain].costs.empty() &&
           length(Box::around(shape.polygon).size()) <= mostCellsAcross * surface.cellSize;
}

std::shared_ptr<const Ground> groundWithoutFootprints(const WorldData& world, std::uint32_t footing) {
    if (!world.bakeGround)
        return world.bareGrounds[footing];
    const Surface& surface = world.map.surfaces[world.layout->world];
    SharedList<Shape> kept;
    for (const Shape& shape : surface.shapes)
        if (!isFootprint(world.map, surface, shape))
            kept.push_back(shape);
    if (kept.size() == surface.shapes.size())
        return nullptr;
    WorldData bare = world;
    bare.map.surfaces.edit(world.layout->world).shapes = kept;
    return world.bakeGround(bare, world.layout->world, world.tariffs->footings[footing]);
}

double Landmarks::spacingFor(const Box& bounds, std::size_t triangles) {
    constexpr double nodesPerTriangle = 3;
    const double nodes = nodesPerTriangle * static_cast<double>(triangles);
    // A power of two keeps cells' borders on the raster's, and a few more triangles from changing it.
    return std::exp2(std::round(std::log2(bounds.size().x * bounds.size().y / nodes) / 2));
}

Landmarks::Landmarks(const WorldData& world, const Tariff& tariff) {
    const auto bare = groundWithoutFootprints(world, tariff.footing);
    const CostField field(bare ? *bare : world.ground(world.layout->world, tariff), tariff);
    const double spacing = spacingFor(field.mesh().bounds, field.mesh().triangles.size());
    CostRaster raster(field, spacing);
    // A search over the world's sheet reads the landmarks on these too.
    for (SurfaceIndex surface = 0; surface < world.map.surfaces.size(); ++surface)
        if (const Layout::Node& node = world.layout->surfaces[surface];
            surface != world.layout->world && node.isFixed && world.seams().touches(surface))
            raster.draw(CostField(world.ground(surface, tariff), tariff), node.toWorld);
    addHubs(world, tariff, raster);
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
