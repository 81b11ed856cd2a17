#pragma once

#include "portals/region_flood.h"

#include <waywright/base/min_heap.h>

namespace waywright::detail {

/// An end of a path, both on its map surface and in the mesh that is searched.
struct PathEnd {
    Location location;
    MeshLocation position;
};

/// Finds where a partial path ends. It searches outward from the goal, so a goal in a wall is cheap even in a large
/// town.
class NearestReachable {
public:
    /// Returns the reachable position that is nearest to the goal in three dimensions.
    PathEnd nearest(QueryContext& context, const PathEnd& from, const Location& goal);

private:
    Vec2 targetOn(SurfaceIndex surface) const;
    void tryOn(SurfaceIndex surface);
    void listRegionsReachedOn(SurfaceIndex surface);

    QueryContext* context_ = nullptr;
    MeshLocation from_;
    Location goal_;
    Vec3 target_;
    PathEnd best_;
    double bestDistance_ = 0;
    bool isExplored_ = false;
    ReachabilityTest reachability_;
    RegionFlood regionFlood_;
    MinHeap surfaces_;
    std::vector<TriangleId> regionIds_;
};

} // namespace waywright::detail
