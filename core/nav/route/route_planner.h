#pragma once

#include "query/mesh_router.h"
#include "route/explorer.h"

namespace waywright::detail {

struct RouteLeg {
    SurfaceIndex surface = 0;
    Spot from;
    Spot to;
    std::vector<Vec2> points;
    double cost = 0;
    StationId exit = none; ///< Where it enters a portal at its end.
    double fraction = 0;   ///< How far along that portal's span.
    double portalCost = 0;
};

struct Route {
    ReusedList<RouteLeg> legs;
    bool proved = false;
    double lowerBound = 0;
};

/// Plans between two positions at which the agent fits.
class RoutePlanner {
public:
    /// Null if there is no way. The route holds until the next call.
    const Route* plan(Party& party, const Position& from, const Position& to, Effort effort);

private:
    MeshRouter router_;
    Route route_;
};

} // namespace waywright::detail
