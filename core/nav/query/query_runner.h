#pragma once

#include "legs/leg_builder.h"
#include "portals/hierarchical_search.h"
#include "query/failure_explainer.h"
#include "query/nearest_reachable.h"
#include "query/seam_selector.h"

#include <waywright/nav/grid_search.h>

namespace waywright::detail {

/// Runs one path query from start to finish. It validates the query, locates its ends, calls the HierarchicalSearch,
/// and builds the legs. If the goal cannot be reached, it gives a partial path and the reason.
class QueryRunner final : PathAttempt {
public:
    Result<> run(QueryContext& context, const World& world, const PathQuery& query, Path& path);

private:
    /// An end as the query gave it, and the nearby position that the search uses for it.
    struct End {
        PathEnd given;
        PathEnd planned;
    };

    Result<> locateAndSearch(Path& path);
    void attempt(Path& path, std::vector<std::uint32_t>& crossedBackward) override;
    void explain(const End& from, const Location& end, bool goalFits, Reason& reason);
    std::optional<End> placeStart();
    /// Returns nothing if the agent does not fit there.
    std::optional<End> placeEnd(const Location& location);
    PathEnd fitNear(const Location& location, double reach);
    bool routeAndBuildLegs(const End& from, const End& to, Path& path, std::vector<std::uint32_t>& crossedBackward);
    /// If the leg ends at an unwelded seam, returns where the agent leaves this surface and where it enters the next.
    std::optional<std::array<PathEnd, 2>> seamEnding(const RouteLeg& leg);
    void addLegs(const RouteLeg& planned, std::span<const LegPart> parts, const DrawnEnds& ends, double portalCost,
                 Path& path);
    void findOnGrid(QueryContext& context, const PathQuery& query, const Location& start, const Location& goal,
                    Path& path);

    QueryContext* context_ = nullptr;
    const PathQuery* query_ = nullptr;
    Location start_;
    Location goal_;
    bool isWedged_ = false; ///< The start fits only within the 1% allowance, and has no free position nearby.
    SeamSelector seamSelector_;
    LegSplitter splitter_;
    std::vector<Vec2> points_;
    ReachabilityTest reachability_;
    HierarchicalSearch search_;
    NearestReachable nearestReachable_;
    FailureExplainer explainer_;
    LegBuilder legBuilder_;
    GridSearch gridSearch_;
    std::vector<Cell> cells_;
};

} // namespace waywright::detail
