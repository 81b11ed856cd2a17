#pragma once

#include <waywright/navmesh/mesh_points.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// A view of a surface's terrain costs for one agent type.
class CostField {
public:
    CostField(const BakedSurface& baked, const AreaCosts& areaCosts);

    /// Returns the terrain mesh, or the wall mesh if the surface has only one terrain.
    const TriMesh& mesh() const { return *mesh_; }
    bool isUniform() const { return cheapest_ >= highestCost_; }
    double cheapest() const { return cheapest_; }
    AreaType areaTypeOf(TriangleId triangle) const {
        return sole_ != blocked ? sole_ : mesh_->triangles[triangle].areaType;
    }
    /// Returns the cost per unit of length in a walkable triangle.
    double weightOf(TriangleId triangle) const { return costs_[areaTypeOf(triangle)]; }

    /// Returns the costs by AreaType, for a LineWalker over mesh(), or null if the cost is uniform.
    const double* costs() const { return isUniform() ? nullptr : costs_; }

    /// Returns the cost of a polyline between two points of the wall mesh. Along a border the cheaper side counts. A
    /// blocked line costs infinity, but that is only checked where costs are not uniform.
    double costOf(MeshPoint from, std::span<const Vec2> points, MeshPoint to, LineWalker& lineWalker) const;

private:
    const BakedSurface* baked_;
    const TriMesh* mesh_;
    const double* costs_;
    AreaType sole_ = blocked;
    double cheapest_ = infinity;
    double highestCost_ = 0;
};

} // namespace waywright::detail
