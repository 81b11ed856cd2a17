#pragma once

#include "query/query_context.h"

namespace waywright::detail {

/// Smooths a path over weighted terrain: it drops each corner whose neighbours are cheaper to join by a straight line.
/// The Wavefront's refraction is approximate, so it can cross a border some way from the best point.
class PathShortcutter {
public:
    void shorten(QueryContext& context, SurfaceIndex surface, MeshPoint from, MeshPoint to, std::vector<Vec2>& points);

private:
    std::vector<MeshPoint> meshPoints_; ///< The path's points in the terrain mesh.
    LineWalker lineWalker_;
    FloodFill flood_;
};

} // namespace waywright::detail
