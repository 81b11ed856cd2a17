#pragma once

#include "legs/leg_builder.h"
#include "portals/hierarchical_search.h"
#include "query/failure_explainer.h"
#include "query/nearest_reachable.h"
#include "query/seam_selector.h"

#include <waywright/nav/grid_search.h>

namespace waywright::detail {

/// Answers a path query: places its ends, plans, and falls back to a partial path with its reason.
class QueryRunner final : PathAttempt {
public:
    Result<> answer(QueryContext& context, const World& world, const PathQuery& query, Path& path);

private:
    /// An end as the query gave it, and the position nearby that the search takes for it.
    struct End {
        PathEnd given;
        PathEnd planned;

        bool isMoved() const { return given.location != planned.location; }
    };

    Result<> find(Path& path);
    void attempt(Path& path, std::vector<std::uint32_t>& crossedBackward) override;
    void explain(const End& from, const Location& end, bool goalFits, Reason& reason);
    std::optional<End> placeStart();
    /// Nothing if the agent does not fit there.
    std::optional<End> placeEnd(const Location& location);
    PathEnd fitNear(const Location& location, double reach);
    bool plan(const End& from, const End& to, Path& path, std::vector<std::uint32_t>& crossedBackward);
    /// Where the agent leaves the leg's ground and enters the next one's, if the leg ends at a seam that is not welded.
    std::optional<std::array<PathEnd, 2>> seamEnding(const RouteLeg& leg);
    void addLegs(const RouteLeg& planned, std::span<const LegPart> parts, const DrawnEnds& ends, double portalCost,
                 Path& path);
    void findOnGrid(QueryContext& context, const PathQuery& query, const Location& start, const Location& goal,
                    Path& path);

    QueryContext* context_ = nullptr;
    const PathQuery* query_ = nullptr;
    Location start_;
    Location goal_;
    bool isWedged_ = false; ///< The start fits only by the 1% allowed, and cannot step clear.
    SeamSelector seams_;
    LegSplitter splitter_;
    std::vector<Vec2> points_;
    ReachabilityTest reachability_;
    HierarchicalSearch planner_;
    NearestReachable nearestReachable_;
    FailureExplainer explainer_;
    LegBuilder legBuilder_;
    GridSearch gridSearch_;
    std::vector<Cell> cells_;
};

} // namespace waywright::detail
