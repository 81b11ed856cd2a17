#pragma once

#include "query/query_context.h"

namespace waywright::detail {

/// Takes out each corner of a path over uneven ground whose neighbours are cheaper to join in a straight line. The
/// wavefront's windows are approximate, and can put a crossing of a border some way from its best place.
class PathShortcutter {
public:
    void drop(QueryContext& context, SurfaceIndex surface, MeshPoint from, MeshPoint to, std::vector<Vec2>& points);

private:
    std::vector<MeshPoint> meshPoints_; ///< Of the points, in the terrain mesh.
    LineWalker lineWalker_;
    FloodFill flood_;
};

} // namespace waywright::detail
