#pragma once

#include "world/world_data.h"

namespace waywright::detail {

/// What one surface's ground costs one kind of agent.
class CostField {
public:
    /// A part of a straight line that lies on one terrain.
    struct Stretch {
        double start; ///< As distances along the line.
        double end;
        Material material;
    };

    CostField(const Ground& ground, const Tariff& tariff);

    /// The terrain mesh, or the mesh of walls if there is one terrain.
    const TriMesh& mesh() const { return *mesh_; }
    bool isEven() const { return cheapest_ >= dearest_; }
    double cheapest() const { return cheapest_; }
    Material materialOf(TriangleId triangle) const {
        return sole_ != blocked ? sole_ : mesh_->triangles[triangle].material;
    }
    /// Of an open triangle.
    double weightOf(TriangleId triangle) const { return costs_[materialOf(triangle)]; }

    /// Lists the stretches of the line from `from` to `to`, in no order. Returns its cost, which on a border is the
    /// cheaper side's; infinity if it is blocked. Moves `from` to the end.
    double follow(Spot& from, Vec2 to, Flood& flood, std::vector<Stretch>* stretches = nullptr) const;
    /// Of a path that keeps to open ground.
    double costOf(std::span<const Vec2> points, Flood& flood) const;

private:
    const TriMesh* mesh_;
    const double* costs_;
    Material sole_ = blocked;
    double cheapest_ = infinity;
    double dearest_ = 0;
};

} // namespace waywright::detail
