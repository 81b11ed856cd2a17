#include <waywright/navmesh/cost_field.h>

namespace waywright::detail {

CostField::CostField(const BakedSurface& baked, const AreaCosts& areaCosts)
    : baked_(&baked), mesh_(baked.terrainMesh ? baked.terrainMesh.get() : baked.mesh.get()),
      costs_(areaCosts.costs.data()) {
    for (const TerrainIndex terrain : baked.terrains) {
        cheapest_ = std::min(cheapest_, costs_[detail::areaTypeOf(terrain)]);
        highestCost_ = std::max(highestCost_, costs_[detail::areaTypeOf(terrain)]);
    }
    if (!baked.terrainMesh && !baked.terrains.empty())
        sole_ = detail::areaTypeOf(baked.terrains.front());
}

double CostField::costOf(MeshPoint from, std::span<const Vec2> points, MeshPoint to, LineWalker& lineWalker) const {
    if (isUniform())
        return cheapest_ * polylineLength(points);
    const TriangleId first = inTerrainMesh(*baked_, from, lineWalker).triangle;
    const TriangleId last = inTerrainMesh(*baked_, to, lineWalker).triangle;
    return lineWalker.follow(*mesh_, first, points, last, costs_);
}

} // namespace waywright::detail
