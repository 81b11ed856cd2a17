#pragma once

#include <waywright/navmesh/cost_field.h>

#include <map>

namespace waywright::detail {

/// A surface's costs on a square grid, with a node at every cell corner. Each cell has the cost of the cheapest terrain
/// in it, so that distances on the raster are lower bounds.
class CostRaster {
public:
    /// Nodes that are connected off the raster, through portals. Travel between two costs `rate` times their distance.
    struct Hub {
        std::vector<std::uint32_t> nodes;
        double rate = 0;
    };

    CostRaster(const CostField& field, double spacing);

    /// Rasterises another surface, placed by the transform.
    void draw(const CostField& field, const Transform& placement);

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    /// Appends the corners of the cell at this point.
    void appendNodesAround(Vec2 point, std::vector<std::uint32_t>& nodes) const;
    std::uint32_t nearestOf(std::span<const std::uint32_t> nodes, Vec2 point) const;
    std::uint32_t nodeAt(int x, int y) const { return static_cast<std::uint32_t>((y + 1) * stride() + x + 1); }
    void add(Hub hub);

    /// Returns the nodes of the largest connected part.
    std::vector<std::uint32_t> largestPart() const;
    /// Returns the cost from one node to every node, by the fast marching method.
    std::vector<float> march(std::uint32_t from) const;

private:
    int stride() const { return columns_ + 2; }
    Vec2 placeOf(std::uint32_t node) const;
    template <class Visit>
    void forEachHubAt(std::uint32_t node, Visit visit) const;
    void draw(const std::array<Vec2, 3>& corners, double weight);

    double spacing_;
    int columns_; ///< Counts nodes, not cells.
    int rows_;
    /// The cost of walking one side of each cell, indexed by its top left node. A blocked border surrounds the cells.
    std::vector<float> cells_;
    std::vector<Hub> hubs_;
    std::vector<std::uint8_t> isInHub_;
    std::multimap<std::uint32_t, std::size_t> hubsByNode_;
};

} // namespace waywright::detail
