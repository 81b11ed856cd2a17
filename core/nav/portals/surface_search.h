#pragma once

#include "weighted/radius_fitter.h"

namespace waywright::detail {

/// The lower level of the search: a path across one surface. It uses TraStar where the cost is uniform, and adds a
/// Wavefront where it is not. Costs between endpoints are cached for all queries in the EndpointTable.
class SurfaceSearch {
public:
    struct Outcome {
        double cost = infinity;
        bool proved = false;
        double lowerBound = 0;
    };

    struct Known {
        SurfaceIndex surface = 0;
        MeshPoint from;
        MeshPoint to;
        Outcome outcome;
        std::vector<Vec2> points;
    };

    /// Such a surface is crossed at cached costs between pairs of endpoints. It has no tolls and few endpoints.
    static bool isSmallOrUniform(const QueryContext& context, SurfaceIndex surface);

    void begin(QueryContext& context, SearchEffort effort);

    Task<Outcome> route(SurfaceIndex surface, MeshPoint from, MeshPoint to, std::vector<Vec2>& points);
    /// Works like route(), but searches only once in a query. The result is valid until the next call.
    Task<const Known*> routeOnce(SurfaceIndex surface, MeshPoint from, MeshPoint to);
    /// Takes the shortest path, whatever it costs, and so never fails while a path exists.
    Task<Outcome> routeShortest(SurfaceIndex surface, MeshPoint from, MeshPoint to, std::vector<Vec2>& points);
    /// Returns the cost between two endpoints of such a surface. The agent must fit at both.
    double between(EndpointId from, EndpointId to);

private:
    Task<Outcome> routeCheapest(SurfaceIndex surface, MeshPoint from, MeshPoint to, std::vector<Vec2>& points);
    /// Runs a Wavefront, and replaces the path if it finds a cheaper one. Returns the cost that the wave expected.
    Task<double> improve(SurfaceIndex surface, MeshPoint from, MeshPoint to, bool erodes, double& cost,
                         std::vector<Vec2>& points);

    QueryContext* context_ = nullptr;
    SearchEffort effort_;
    ReusedList<Known> known_;

    TraStar traStar_;
    Wavefront wavefront_;
    Tolls noTolls_;
    RadiusFitter radiusFitter_;
    LineWalker lineWalker_;
    std::vector<Waypoint> waypoints_;
    std::vector<Vec2> trial_;
    std::vector<Vec2> unused_;
};

} // namespace waywright::detail
