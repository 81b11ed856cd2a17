#include "cost/cost_field.h"

#include "query/sightline.h"

namespace waywright::detail {

CostField::CostField(const Ground& ground, const Tariff& tariff)
    : mesh_(ground.terrainMesh ? ground.terrainMesh.get() : ground.mesh.get()), costs_(tariff.costs.data()) {
    for (const TerrainIndex terrain : ground.terrains) {
        cheapest_ = std::min(cheapest_, costs_[detail::materialOf(terrain)]);
        dearest_ = std::max(dearest_, costs_[detail::materialOf(terrain)]);
    }
    if (!ground.terrainMesh && !ground.terrains.empty())
        sole_ = detail::materialOf(ground.terrains.front());
}

double CostField::follow(Spot& from, Vec2 to, Flood& flood, std::vector<Stretch>* stretches) const {
    const Sightline line(*mesh_, from.at, to, mesh_->tolerance);
    if (line.run() <= mesh_->tolerance) {
        from.at = to;
        return line.run() * weightOf(from.triangle);
    }
    double cost = 0;
    flood.begin(mesh_->triangles.size(), from.triangle);
    from = {to, none};
    while (!flood.done()) {
        const TriangleId triangle = flood.take();
        double start = infinity;
        double end = -infinity;
        bool counts = true;
        line.forEachSideMet(triangle, [&](Edge edge, double first, double last) {
            start = std::min(start, first);
            end = std::max(end, last);
            if (!mesh_->isOpen(edge))
                return;
            const TriangleId beyond = mesh_->across(edge);
            if (last >= -mesh_->tolerance && first < line.run() - mesh_->tolerance)
                flood.add(beyond);
            if (first < last && std::pair(weightOf(beyond), beyond) < std::pair(weightOf(triangle), triangle))
                counts = false;
        });
        if (end >= line.run() - mesh_->tolerance)
            from.triangle = triangle;
        start = std::max(start, 0.0);
        end = std::min(end, line.run());
        if (counts && end > start) {
            cost += (end - start) * weightOf(triangle);
            if (stretches)
                stretches->push_back({start, end, materialOf(triangle)});
        }
    }
    return from ? cost : infinity;
}

double CostField::costOf(std::span<const Vec2> points, Flood& flood) const {
    if (isEven())
        return cheapest_ * polylineLength(points);
    double cost = 0;
    Spot at = mesh_->spotAt(points.front(), flood);
    for (const Vec2 next : points.subspan(1))
        cost += at ? follow(at, next, flood) : infinity;
    return cost;
}

} // namespace waywright::detail
