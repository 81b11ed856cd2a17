#pragma once

#include "grid/corridor_search.h"

namespace waywright::detail::grid {

/// Builds a flow field with Dijkstra's algorithm, outward from the corridor's end. Each thread needs its own.
class FlowFieldBuilder {
public:
    explicit FlowFieldBuilder(const GridLayout& layout) : slots_(layout.tileLimit(), 0) {}

    std::shared_ptr<const FlowField> make(const CrowdState& crowd, const SolverAgent& agent,
                                          const TileCorridor& corridor);

private:
    /// A cell of the corridor. Nodes are in the same order as the flow field's costs.
    struct Node {
        Traffic::Penalty trafficPenalty;
        float halfCost = 0;
        float penalty = 0; ///< The cost of being in the cell.
        std::uint8_t exits = 0;
        std::uint8_t climbs = 0;
        std::uint8_t onward = stay;
    };
    struct Entry {
        float cost;
        int node;
    };

    void buildNodes(const CrowdState& crowd, const SolverAgent& agent, const TileCorridor& corridor);
    int neighbourNode(int node, int direction) const;
    void runDijkstra(const NavGrid& navGrid, std::vector<float>& costs, int end);

    TileArray<int> slots_;                       ///< For each tile of the grid, its slot in the corridor, or 0.
    std::vector<std::array<int, 9>> neighbours_; ///< For each slot, the first node of each neighbouring tile.
    std::vector<Node> nodes_;
    /// A bucket queue (Dial's algorithm). No step costs less than a bucket is wide, so order within one is irrelevant.
    std::array<std::vector<Entry>, 128> buckets_;
    std::vector<Entry> overflow_; ///< The entries beyond the last bucket.
};

} // namespace waywright::detail::grid
