#pragma once

#include "weighted/radius_fitter.h"

namespace waywright::detail {

/// Routes across single surfaces, and shares what it costs between stations with all other queries.
class SurfaceSearch {
public:
    struct Outcome {
        double cost = infinity;
        bool proved = false;
        double lowerBound = 0;
    };

    /// Whether the surface is small or plain enough to be crossed a pair of stations at a time.
    static bool isTabulated(const QueryContext& context, SurfaceIndex surface);

    void begin(QueryContext& context, const MeshLocation& goal, SearchEffort effort);

    Outcome route(SurfaceIndex surface, MeshPoint from, MeshPoint to, std::vector<Vec2>& points);
    /// Takes the shortest way, whatever it costs, and so never fails while there is one.
    Outcome routeShortest(SurfaceIndex surface, MeshPoint from, MeshPoint to, std::vector<Vec2>& points);
    /// For two stations of a tabulated surface, at both of which the agent can stand.
    double between(EndpointId from, EndpointId to);
    /// For such a station on the goal's surface.
    Outcome toGoal(EndpointId from);

private:
    QueryContext* context_ = nullptr;
    MeshLocation goal_;
    SearchEffort effort_;
    StampedArray<Outcome> toGoal_; ///< By slot.

    TraStar traStar_;
    Wavefront wavefront_;
    RadiusFitter radiusFitter_;
    LineWalker lineWalker_;
    std::vector<Waypoint> waypoints_;
    std::vector<Vec2> trial_;
    std::vector<Vec2> unused_;
};

} // namespace waywright::detail
