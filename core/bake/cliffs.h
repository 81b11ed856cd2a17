#pragma once

#include "bake_input.h"

namespace waywright::detail {

/// A surface's cliffs as one kind of agent meets them: as walls, or as strips of the slope terrain if it may use that.
/// They lie over the shapes, wherever those leave ground.
class Cliffs {
public:
    explicit Cliffs(const BakeInput& source);

    /// The cliffs among these cells, or the outlines of their strips. Some may divide nothing.
    std::vector<Segment> linesIn(const CellRange& range) const;
    /// What a point of the grid is made of, given what lies there without them.
    AreaType over(AreaType ground, Vec2 point) const;
    /// Whether a line that crosses the end of no cliff lies along one that is a wall.
    bool blocks(const Segment& line) const;

private:
    bool mayHold(Cell cell) const;

    const BakeInput& source_;
    SlopedCells cells_;
    AreaType climb_; ///< `blocked` if the agent cannot climb.
};

} // namespace waywright::detail
