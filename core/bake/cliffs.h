#pragma once

#include "bake_input.h"

namespace waywright::detail {

/// A surface's cliffs for one set of usable terrains: walls, or strips of slope terrain if the agent can climb. They
/// apply on top of the shapes, wherever those leave walkable ground.
class Cliffs {
public:
    explicit Cliffs(const BakeInput& input);

    /// Returns the cliff edges in the range, or the outlines of their strips. Some may separate nothing.
    std::vector<Segment> linesIn(const CellRange& range) const;
    /// Returns the area type at a point, given the type that it would have without cliffs.
    AreaType areaTypeAt(AreaType ground, Vec2 point) const;
    /// Whether the line lies along an impassable cliff. The line must not pass the end of a cliff.
    bool blocks(const Segment& line) const;

private:
    bool mayHaveGround(Cell cell) const;

    const BakeInput& input_;
    SlopedCells cells_;
    AreaType climb_; ///< `blocked` if the agent cannot climb.
};

} // namespace waywright::detail
