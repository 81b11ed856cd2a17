#pragma once

#include "route/explorer.h"
#include "support/min_heap.h"

namespace waywright::detail {

/// An end of a path, as the map has it and as a search does.
struct PathEnd {
    Location location;
    Position position;
};

/// Finds where a partial path ends. It looks outward from the goal, so a goal in a wall costs little in a large town.
class Approach {
public:
    /// The position nearest to the goal, in three dimensions, that the agent can reach.
    PathEnd nearest(Party& party, const PathEnd& from, const Location& goal);

private:
    Vec2 targetOn(SurfaceIndex surface) const;
    void tryOn(SurfaceIndex surface);
    void listRegionsReachedOn(SurfaceIndex surface);

    Party* party_ = nullptr;
    Position from_;
    Location goal_;
    Vec3 target_;
    PathEnd best_;
    double miss_ = 0;
    bool isExplored_ = false;
    Connectivity connectivity_;
    Explorer explorer_;
    MinHeap surfaces_;
    std::vector<TriangleId> regionIds_;
};

} // namespace waywright::detail
