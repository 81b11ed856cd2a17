#pragma once

#include "legs/corridor_measurer.h"
#include "query/query_context.h"

#include <waywright/nav/leg_splitter.h>
#include <waywright/navmesh/cost_field.h>

namespace waywright::detail {

/// Appends an empty leg on this surface to the path.
Leg& addLeg(Path& path, const Surface& surface);

CorridorMeasurer::Size corridorSize(const QueryContext& context, SurfaceIndex surface, double width);

/// Where the map has a leg's two ends, in its surface's coordinates. Each is a point, or the span of a portal.
using DrawnEnds = std::array<Segment, 2>;

/// Completes a leg from its points: length, cost, mode changes, heights and corridor. It also adds to the path's
/// totals.
class LegBuilder {
public:
    void finish(const QueryContext& context, const LegPart& part, const DrawnEnds& ends, double corridorWidth, Leg& leg,
                Path& path);
    /// Does the same for a leg through the centres of these cells.
    void finishOnGrid(const QueryContext& context, SurfaceIndex surface, std::span<const Cell> cells,
                      double corridorWidth, Leg& leg, Path& path);

private:
    void addStretch(const QueryContext& context, TerrainIndex terrain, Vec2 start, double length, Leg& leg, Path& path);
    /// Adds a stretch for each terrain that the leg crosses. Returns false if the line is blocked.
    bool followTerrain(const QueryContext& context, const BakedSurface& baked, const LegPart& part, Leg& leg,
                       Path& path);
    void close(const QueryContext& context, SurfaceIndex surface, Leg& leg, Path& path);

    CorridorMeasurer corridorMeasurer_;
    FloodFill flood_;
    LineWalker lineWalker_;
};

} // namespace waywright::detail
