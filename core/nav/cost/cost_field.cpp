#include "cost/cost_field.h"

namespace waywright::detail {

CostField::CostField(const Ground& ground, const Tariff& tariff)
    : ground_(&ground), mesh_(ground.terrainMesh ? ground.terrainMesh.get() : ground.mesh.get()),
      costs_(tariff.costs.data()) {
    for (const TerrainIndex terrain : ground.terrains) {
        cheapest_ = std::min(cheapest_, costs_[detail::materialOf(terrain)]);
        dearest_ = std::max(dearest_, costs_[detail::materialOf(terrain)]);
    }
    if (!ground.terrainMesh && !ground.terrains.empty())
        sole_ = detail::materialOf(ground.terrains.front());
}

double CostField::costOf(Spot from, std::span<const Vec2> points, Spot to, Trail& trail) const {
    if (isEven())
        return cheapest_ * polylineLength(points);
    const TriangleId first = inTerrainMesh(*ground_, from, trail).triangle;
    const TriangleId last = inTerrainMesh(*ground_, to, trail).triangle;
    return trail.follow(*mesh_, first, points, last, costs_);
}

} // namespace waywright::detail
