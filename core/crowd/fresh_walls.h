#pragma once

#include <waywright/map/cost_grid.h>

namespace waywright::detail {

class Archive;

/// The cells that edits have blocked under and round agents, each with the straight moves that it had until then.
/// Agents step out along those moves, so they never pass through a wall that was there before.
class FreshWalls {
public:
    struct Wall {
        Cell cell;
        std::uint8_t exits = 0; ///< A bit for each of `sideSteps`.
    };

    /// Adds the walls that agents on these cells can walk through, after an edit from `before` to `now`. `earlier` is
    /// what they could walk through in `before`.
    void addRound(std::span<const Cell> cells, const CostGrid& before, const FreshWalls& earlier, const CostGrid& now);

    /// Row by row.
    std::span<const Wall> all() const { return walls_; }
    bool empty() const { return walls_.empty(); }
    /// Returns null for any other cell.
    const Wall* find(Cell cell) const;
    /// Whether the move starts in one of these walls, and takes one of its exits.
    bool allowsMove(Cell from, Cell to) const;

    void transferWith(Archive& archive, const CostGrid& grid);

private:
    std::vector<Wall> walls_;
};

} // namespace waywright::detail
