#pragma once

#include "grid/crowd_state.h"
#include "grid/tile_relaxation.h"

namespace waywright::detail::grid {

/// Builds a flow field over some tiles, outward from those of its ends that are open and in the tiles. It works like
/// Dijkstra's algorithm, on whole tiles, and comes back to a tile if a cheaper way into it turns up. Each thread needs
/// its own.
class FlowFieldBuilder {
public:
    /// Fills in the charges of the tile that has this place in the list. They start at 0.
    using Charge = FunctionRef<void(std::size_t place, TileCharges&)>;

    explicit FlowFieldBuilder(const GridLayout& layout) : layout_(layout), slots_(layout.tileLimit(), 0) {}

    std::shared_ptr<FlowField> make(const NavGrid& navGrid, std::span<const int> tiles, std::span<const CellIndex> ends,
                                    const Charge& charge);
    /// Counts obstacles, standing agents and traffic. The field has the agent's route.
    std::shared_ptr<const FlowField> makeForAgent(const CrowdState& crowd, const SolverAgent& agent,
                                                  std::span<const int> tiles, std::span<const CellIndex> ends);

private:
    /// A tile of the field. The first slot stands for all other tiles.
    struct Slot {
        int tile = 0;
        float queuedAt = unreached; ///< The lowest cost that has reached its border since it was last relaxed.
        bool isRelaxed = false;
    };
    struct CachedSteps {
        int slot = 0;
        TileSteps steps;
    };

    const TileSteps& stepsOf(int slot);
    void enqueue(int slot, float cost);
    /// Relaxes a tile, and queues the neighbours that may gain by it.
    void relaxTile(int slot);
    void traceRoute(FlowField& flowField);
    /// Returns a field to fill in, which nobody else uses.
    std::shared_ptr<FlowField> fieldFor(std::size_t tiles);

    GridLayout layout_;
    const NavGrid* navGrid_ = nullptr;
    const Charge* charge_ = nullptr;
    TileArray<int> slots_; ///< For each tile of the grid, its slot, or 0.
    PooledVector<Slot> field_;
    PooledVector<float> costs_;
    PooledVector<std::pair<float, int>> open_; ///< A heap of slots.
    PooledVector<CachedSteps> cache_;
    /// The fields made here that are too large for the pool, so that their memory can be used again.
    PooledVector<std::shared_ptr<FlowField>> largeFields_;
};

} // namespace waywright::detail::grid
