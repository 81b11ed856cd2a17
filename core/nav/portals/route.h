#pragma once

#include "query/query_context.h"

namespace waywright::detail {

/// A route's path across one mesh, before it is split at seams and turned into Legs.
struct RouteLeg {
    SurfaceIndex surface = 0;
    MeshPoint from;
    MeshPoint to;
    std::vector<Vec2> points;
    EndpointId exit = none; ///< The endpoint at which it enters a portal, if it ends at one.
    double fraction = 0;    ///< The position along that portal's span, from 0 to 1.
    double portalCost = 0;
};

struct Route {
    ReusedList<RouteLeg> legs;
    std::uint32_t goal = 0; ///< The index of the goal that it leads to.
    bool proved = false;
    double lowerBound = 0;
    double estimate = 0; ///< What the search expected it to cost, with tolls.
    double excess = 0;   ///< How much more than that the agent's disc pays. It is infinite if the disc cannot follow.
    double tolls = 0;
};

} // namespace waywright::detail
