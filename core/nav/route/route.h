#pragma once

#include "route/party.h"

namespace waywright::detail {

struct RouteLeg {
    SurfaceIndex surface = 0;
    Spot from;
    Spot to;
    std::vector<Vec2> points;
    StationId exit = none; ///< Where it enters a portal at its end.
    double fraction = 0;   ///< How far along that portal's span.
    double portalCost = 0;
};

struct Route {
    ReusedList<RouteLeg> legs;
    bool proved = false;
    double lowerBound = 0;
};

} // namespace waywright::detail
