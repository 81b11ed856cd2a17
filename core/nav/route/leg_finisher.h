#pragma once

#include "cost/cost_field.h"
#include "query/steering_room.h"
#include "route/leg_splitter.h"

namespace waywright::detail {

/// Adds an empty leg on a surface to the path.
Leg& addLeg(Path& path, const Surface& surface);

/// Where the map has the two ends of a leg, in its surface's coordinates: each is a point, or on the span of a portal.
using DrawnEnds = std::array<Segment, 2>;

/// Works out everything about a leg that follows from its points, and adds it to the path's totals.
class LegFinisher {
public:
    void finish(const Party& party, const LegPart& part, const DrawnEnds& ends, double corridorWidth, Leg& leg,
                Path& path);
    /// For a leg through the centres of these cells.
    void finishOnGrid(const Party& party, SurfaceIndex surface, std::span<const Cell> cells, double corridorWidth,
                      Leg& leg, Path& path);

private:
    void addStretch(const Party& party, TerrainIndex terrain, Vec2 start, double length, Leg& leg, Path& path);
    void addStretches(const Party& party, const LegPart& part, Leg& leg, Path& path);
    void close(const Party& party, SurfaceIndex surface, Leg& leg, Path& path);

    SteeringRoom room_;
    Flood flood_;
    Trail trail_;
};

} // namespace waywright::detail
