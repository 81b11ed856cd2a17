#pragma once

#include "query/query_context.h"

namespace waywright::detail {

struct RouteLeg {
    SurfaceIndex surface = 0;
    MeshPoint from;
    MeshPoint to;
    std::vector<Vec2> points;
    EndpointId exit = none; ///< Where it enters a portal at its end.
    double fraction = 0;    ///< How far along that portal's span.
    double portalCost = 0;
};

struct Route {
    ReusedList<RouteLeg> legs;
    bool proved = false;
    double lowerBound = 0;
};

} // namespace waywright::detail
