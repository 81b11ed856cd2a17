#pragma once

#include "query/query_context.h"

#include <waywright/base/random.h>
#include <waywright/nav/ground.h>

namespace waywright::detail {

/// Answers the Navigator's questions about the ground itself. Each takes a context that has just begun.
class GroundSearch {
public:
    Ground at(QueryContext& context, const Location& location);
    std::optional<Ground> nearest(QueryContext& context, Vec3 point, double maxDistance);
    std::optional<Ground> anywhere(QueryContext& context, Random random);
    void listWalls(QueryContext& context, const Location& from, double range, std::vector<Segment>& walls);

private:
    /// Looks at the surface's own mesh, and leaves `fits` false.
    Ground describe(const QueryContext& context, const Location& location);
    void listSurfacesNear(const QueryContext& context, Vec2 point, double range);

    FloodFill flood_;
    std::vector<SurfaceIndex> surfaces_;
    std::vector<std::pair<SurfaceIndex, TriangleId>> triangles_;
    std::vector<double> areas_; ///< The running total of the areas of the surfaces, or of `triangles_`.
};

} // namespace waywright::detail
