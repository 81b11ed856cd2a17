#include "grid/flow_field_builder.h"

namespace waywright::detail::grid {
namespace {

/// The tile, relative to the present one, and the cell in it that a step leads to.
struct StepTarget {
    std::uint8_t tileDirection;
    std::uint8_t offset;
};

constexpr auto stepTargets = [] {
    std::array<std::array<StepTarget, 8>, tileCells> table{};
    for (int offset = 0; offset < tileCells; ++offset)
        for (int direction = 0; direction < stay; ++direction) {
            const Cell cell = neighbour({offset % tileSide + tileSide, offset / tileSide + tileSide}, direction);
            table[offset][direction] = {
                static_cast<std::uint8_t>(directionBetween({1, 1}, {cell.x / tileSide, cell.y / tileSide})),
                static_cast<std::uint8_t>(cell.y % tileSide * tileSide + cell.x % tileSide)};
        }
    return table;
}();

} // namespace

template <class AddPenalties>
void FlowFieldBuilder::buildNodes(const NavGrid& navGrid, std::span<const int> tiles, AddPenalties addPenalties) {
    for (const int tile : tiles_)
        slots_.edit(tile) = 0;
    tiles_.assign(tiles.begin(), tiles.end());
    int slot = 0;
    for (const int tile : tiles)
        slots_.edit(tile) = ++slot;
    neighbours_.resize(slot + 1);
    nodes_.resize(neighbours_.size() * tileCells);

    for (const int tile : tiles) {
        for (int direction = 0; direction <= stay; ++direction) {
            const int other = layout_.neighbourTile(tile, direction);
            neighbours_[slots_[tile]][direction] = other < 0 ? 0 : slots_[other] * tileCells;
        }
        Node* node = &nodes_[slots_[tile] * tileCells];
        const Cell corner = GridLayout::cornerOf(tile);
        for (int y = 0; y < tileSide; ++y) {
            const CellIndex first = GridLayout::indexOf({corner.x, corner.y + y});
            // A row of a tile lies in one page.
            const NavGrid::CellInfo* row = &navGrid.at(first);
            for (int x = 0; x < tileSide; ++x, ++node) {
                *node = {.halfCost = navGrid.costOf(row[x]) / 2, .exits = row[x].exits, .climbs = row[x].climbs};
                addPenalties(*node, first + x, row[x]);
            }
        }
    }
}

std::shared_ptr<const FlowField> FlowFieldBuilder::makeForAgent(const CrowdState& crowd, const SolverAgent& agent,
                                                                std::span<const int> tiles,
                                                                std::span<const CellIndex> ends) {
    const NavGrid& navGrid = crowd.navGridOf(agent);
    const StampedDensity& standing = crowd.occupancy().standing;
    const Traffic& traffic = crowd.traffic();
    const float trafficWeight = crowd.trafficWeight();
    buildNodes(navGrid, tiles, [&](Node& node, CellIndex index, const NavGrid::CellInfo& cell) {
        node.trafficPenalty = Traffic::penaltyOf(traffic.flowAt(index), cell.isNarrow, trafficWeight);
        node.penalty = crowd.densityWeight * standing.at(index) +
                       (traffic.isEnd(index) ? trafficWeight * navGrid.costOf(cell) : 0);
    });
    std::shared_ptr<FlowField> flowField = solve(navGrid, tiles, ends);
    flowField->start = agent.cell;
    for (int node = nodeOf(agent.index); nodes_[node].onward != stay; node = neighbourNode(node, nodes_[node].onward))
        flowField->route.push_back(nodes_[node].onward);
    return flowField;
}

std::shared_ptr<const FlowField> FlowFieldBuilder::makeOverGround(const CrowdState& crowd, const NavGrid& navGrid,
                                                                  std::span<const int> tiles,
                                                                  std::span<const CellIndex> ends) {
    const StampedDensity& soft = crowd.occupancy().soft;
    buildNodes(navGrid, tiles, [&](Node& node, CellIndex index, const NavGrid::CellInfo& /*cell*/) {
        node.penalty = crowd.densityWeight * soft.at(index);
    });
    return solve(navGrid, tiles, ends);
}

std::shared_ptr<const FlowField> FlowFieldBuilder::makeOverCells(const NavGrid& navGrid, std::span<const int> tiles,
                                                                 std::span<const Toll> tolls,
                                                                 std::span<const CellIndex> ends) {
    buildNodes(navGrid, tiles, [](Node& node, CellIndex, const NavGrid::CellInfo&) { node.penalty = unreached; });
    for (const Toll& toll : tolls)
        nodes_[nodeOf(toll.cell)].penalty = toll.cost;
    return solve(navGrid, tiles, ends);
}

int FlowFieldBuilder::nodeOf(CellIndex index) const {
    const Cell cell = GridLayout::cellOf(index);
    return slots_[GridLayout::tileOf(cell)] * tileCells + offsetInTile(cell);
}

std::shared_ptr<FlowField> FlowFieldBuilder::solve(const NavGrid& navGrid, std::span<const int> tiles,
                                                   std::span<const CellIndex> ends) {
    std::vector<float> costs(nodes_.size(), unreached);
    // The first tile stands for all cells outside the corridor. No cost is under 0, so the search stays out of it.
    std::fill_n(costs.begin(), tileCells, 0.0F);
    overflow_.clear();
    for (const CellIndex end : ends)
        if (const int node = nodeOf(end); node >= tileCells && navGrid.isOpen(end)) {
            costs[node] = 0;
            overflow_.push_back({0, node});
        }
    runDijkstra(navGrid, costs);
    std::fill_n(costs.begin(), tileCells, unreached);
    return std::make_shared<FlowField>(tiles, std::move(costs));
}

int FlowFieldBuilder::neighbourNode(int node, int direction) const {
    const StepTarget target = stepTargets[static_cast<unsigned>(node) % tileCells][direction];
    return neighbours_[static_cast<unsigned>(node) / tileCells][target.tileDirection] + target.offset;
}

void FlowFieldBuilder::runDijkstra(const NavGrid& navGrid, std::vector<float>& costs) {
    // Keeps a step from being lost in rounding, which would leave a cell with no lower neighbour.
    constexpr float minGrowth = 1 + 0x1p-21F;
    const float bucketsPerCost = 1 / navGrid.cheapest();
    float base = 0;
    const auto enter = [&](Entry entry) {
        const float bucket = (entry.cost - base) * bucketsPerCost;
        (bucket < static_cast<float>(buckets_.size()) ? buckets_[static_cast<int>(bucket)] : overflow_)
            .push_back(entry);
    };
    const auto relax = [&](Entry entry) {
        const float halfCost = nodes_[entry.node].halfCost;
        const float minNextCost = entry.cost * minGrowth;
        Exits exits = nodes_[entry.node].exits;
        for (; exits != 0; exits &= exits - 1) {
            const int direction = std::countr_zero(exits);
            const int other = neighbourNode(entry.node, direction);
            Node& node = nodes_[other];
            const int back = opposite(direction);
            const float level = lengthOf(back) * (halfCost + node.halfCost);
            const float step = ((node.climbs >> back & 1U) != 0 ? navGrid.withClimb(level) : level) *
                               (1 + node.trafficPenalty.on(back));
            const float cost = std::max(entry.cost + step + node.penalty, minNextCost);
            if (cost < costs[other]) {
                costs[other] = cost;
                node.onward = static_cast<std::uint8_t>(back);
                enter({cost, other});
            }
        }
    };

    for (std::vector<Entry> waiting; !overflow_.empty(); waiting.clear()) {
        waiting.swap(overflow_);
        base = std::ranges::min(waiting, {}, &Entry::cost).cost;
        for (const Entry entry : waiting)
            enter(entry);
        for (std::vector<Entry>& bucket : buckets_)
            while (!bucket.empty()) {
                const Entry entry = bucket.back();
                bucket.pop_back();
                if (entry.cost == costs[entry.node])
                    relax(entry);
            }
    }
}

} // namespace waywright::detail::grid
