#pragma once

#include <waywright/navmesh/mesh_points.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// What one surface's ground costs one kind of agent.
class CostField {
public:
    CostField(const BakedSurface& baked, const AreaCosts& areaCosts);

    /// The terrain mesh, or the mesh of walls if there is one terrain.
    const TriMesh& mesh() const { return *mesh_; }
    bool isEven() const { return cheapest_ >= dearest_; }
    double cheapest() const { return cheapest_; }
    AreaType areaTypeOf(TriangleId triangle) const {
        return sole_ != blocked ? sole_ : mesh_->triangles[triangle].areaType;
    }
    /// Of an open triangle.
    double weightOf(TriangleId triangle) const { return costs_[areaTypeOf(triangle)]; }

    /// By AreaType, for a LineWalker over mesh(). Null if all cost the same.
    const double* costs() const { return isEven() ? nullptr : costs_; }

    /// Of a line between two spots of the mesh of walls; on a border, the cheaper side's. Infinity if it is blocked,
    /// which on even ground is not looked into.
    double costOf(MeshPoint from, std::span<const Vec2> points, MeshPoint to, LineWalker& lineWalker) const;

private:
    const BakedSurface* baked_;
    const TriMesh* mesh_;
    const double* costs_;
    AreaType sole_ = blocked;
    double cheapest_ = infinity;
    double dearest_ = 0;
};

} // namespace waywright::detail
