#pragma once

#include "route/approach.h"
#include "route/explainer.h"
#include "route/leg_finisher.h"
#include "route/route_planner.h"

#include <waywright/nav/grid_search.h>

namespace waywright::detail {

/// Answers a path query: places its ends, plans, and falls back to a partial path with its reason.
class PathFinder {
public:
    Result<> answer(Party& party, const World& world, const PathQuery& query, Path& path);

private:
    Result<> find(Party& party, const PathQuery& query, Path& path);
    std::optional<Position> placeStart(Party& party, const Location& start, double snap);
    bool plan(Party& party, const PathQuery& query, const Position& from, const Position& to, Path& path);
    void findOnGrid(Party& party, const PathQuery& query, const Location& start, const Location& goal, Path& path);

    /// A start that fits only by the 1% allowed, and from which the path first steps clear.
    std::optional<Spot> squeezedStart_;
    bool isWedged_ = false; ///< It is squeezed and cannot step clear.
    Connectivity connectivity_;
    RoutePlanner planner_;
    Approach approach_;
    Explainer explainer_;
    LegFinisher finisher_;
    GridSearch gridSearch_;
    std::vector<Cell> cells_;
};

} // namespace waywright::detail
