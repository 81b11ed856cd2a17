#pragma once

#include <waywright/navmesh/cost_field.h>

namespace waywright::detail {

/// A surface's ground as square cells, each as cheap as the cheapest ground in it, with a node at every corner.
class CostRaster {
public:
    /// Nodes between any two of which there is a way off the raster, for `rate` times their distance.
    struct Hub {
        std::vector<std::uint32_t> nodes;
        double rate = 0;
    };

    CostRaster(const CostField& field, double spacing);

    /// Adds the ground of another surface, placed by the transform.
    void draw(const CostField& field, const Transform& placement);

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    Vec2 placeOf(std::uint32_t node) const;
    std::uint32_t nodeNear(Vec2 point) const;
    std::uint32_t nodeAt(int x, int y) const { return static_cast<std::uint32_t>((y + 1) * stride() + x + 1); }
    std::uint32_t nodeCount() const { return static_cast<std::uint32_t>(cells_.size()); }
    bool isOpen(std::uint32_t node) const { return cells_[node] < infinity; }
    void add(Hub hub);

    /// Spreads costs from a node by fast marching, into `costs`, which must be infinite wherever they get.
    /// Returns the nodes reached.
    std::vector<std::uint32_t> march(std::uint32_t from, std::vector<float>& costs) const;

private:
    int stride() const { return columns_ + 2; }
    void draw(const std::array<Vec2, 3>& corners, double weight);

    double spacing_;
    int columns_; ///< Of nodes.
    int rows_;
    std::vector<float> cells_; ///< The cost of a side of each cell, by its top left node; blocked round the edge.
    std::vector<Hub> hubs_;
    std::vector<bool> isInHub_;
    std::unordered_multimap<std::uint32_t, std::size_t> hubsByNode_;
};

} // namespace waywright::detail
