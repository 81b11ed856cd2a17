#pragma once

#include "grid/corridor_search.h"

namespace waywright::detail::grid {

/// Builds a flow field over some tiles with Dijkstra's algorithm, outward from those of its ends that are open and in
/// the tiles. Each thread needs its own.
class FlowFieldBuilder {
public:
    /// What it costs to pass through a cell, beyond its terrain.
    struct Toll {
        CellIndex cell;
        float cost;
    };

    explicit FlowFieldBuilder(const GridLayout& layout) : layout_(layout), slots_(layout.tileLimit(), 0) {}

    /// Counts obstacles, standing agents and traffic. The field has the agent's route.
    std::shared_ptr<const FlowField> makeForAgent(const CrowdState& crowd, const SolverAgent& agent,
                                                  std::span<const int> tiles, std::span<const CellIndex> ends);
    /// Counts obstacles, but no agents.
    std::shared_ptr<const FlowField> makeOverGround(const CrowdState& crowd, const NavGrid& navGrid,
                                                    std::span<const int> tiles, std::span<const CellIndex> ends);
    /// Enters only the cells that have a toll, which may be 0.
    std::shared_ptr<const FlowField> makeOverCells(const NavGrid& navGrid, std::span<const int> tiles,
                                                   std::span<const Toll> tolls, std::span<const CellIndex> ends);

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

    /// Calls `addPenalties(Node&, CellIndex, const NavGrid::CellInfo&)` for each node.
    template <class AddPenalties>
    void buildNodes(const NavGrid& navGrid, std::span<const int> tiles, AddPenalties addPenalties);
    /// A cell that is in none of the tiles has a node under `tileCells`.
    int nodeOf(CellIndex index) const;
    int neighbourNode(int node, int direction) const;
    std::shared_ptr<FlowField> solve(const NavGrid& navGrid, std::span<const int> tiles,
                                     std::span<const CellIndex> ends);
    /// Starts from the entries in `overflow_`.
    void runDijkstra(const NavGrid& navGrid, std::vector<float>& costs);

    GridLayout layout_;
    std::vector<int> tiles_;                     ///< Those of the last field.
    TileArray<int> slots_;                       ///< For each tile of the grid, its slot in the corridor, or 0.
    std::vector<std::array<int, 9>> neighbours_; ///< For each slot, the first node of each neighbouring tile.
    std::vector<Node> nodes_;
    /// A bucket queue (Dial's algorithm). No step costs less than a bucket is wide, so order within one is irrelevant.
    std::array<std::vector<Entry>, 128> buckets_;
    std::vector<Entry> overflow_; ///< The entries beyond the last bucket.
};

} // namespace waywright::detail::grid
