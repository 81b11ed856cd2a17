#pragma once

#include "portals/surface_search.h"

namespace waywright::detail {

/// Lower bounds on the cost from anywhere to one query's goal, which hold although teleports break straight lines.
class QueryHeuristic {
public:
    /// With `exact` it leaves out the landmarks, whose bounds may be slightly too high.
    void begin(QueryContext& context, SurfaceSearch& surfaceSearch, const MeshLocation& from, const MeshLocation& to,
               bool exact);

    double at(SurfaceIndex surface, Vec2 point) const;
    /// In the surface's own coordinates.
    void describe(SurfaceIndex surface, Heuristic& heuristic) const;

private:
    Vec2 inWorld(SurfaceIndex surface, Vec2 point) const;
    const Heuristic& heuristicOn(SurfaceIndex surface) const { return isInner_.has(surface) ? inner_ : outer_; }
    bool findEntrances(SurfaceSearch& surfaceSearch, const MeshLocation& goal);
    void addShortcuts(Heuristic& heuristic, Vec2 start);
    void aimLandmarks(Vec2 start);

    QueryContext* context_ = nullptr;
    /// A goal in a building is reached by its entrances, and what it costs from those is known. `inner_` is for the
    /// building's surfaces and `outer_` for the rest, both in the world's coordinates.
    Heuristic inner_;
    Heuristic outer_;
    VisitedSet isInner_;
    const Landmarks* landmarks_ = nullptr;

    MinHeap open_;
    StampedArray<double> rests_; ///< By the station at which an agent comes out.
    struct Shortcut {
        Vec2 entry;
        Vec2 exit;
        double cost;
        double rest;
    };
    std::vector<Shortcut> shortcuts_;
};

} // namespace waywright::detail
