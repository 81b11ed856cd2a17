#pragma once

#include "legs/leg_builder.h"
#include "portals/hierarchical_search.h"
#include "query/failure_explainer.h"
#include "query/seam_selector.h"

#include <waywright/nav/grid_search.h>

namespace waywright::detail {

/// Makes the path invalid and empty, and leaves its reason alone.
void clearPath(Path& path);

/// Runs one path query from start to finish. It validates the query, locates its ends, calls the HierarchicalSearch,
/// and builds the legs. If the goal cannot be reached, it gives a partial path and the reason.
class QueryRunner final : PathAttempt {
public:
    /// If `goal` is given, it replaces the query's goals.
    Result<> run(QueryContext& context, const World& world, const PathQuery& query, Path& path,
                 const Location* goal = nullptr);
    /// Works like run(), but pauses whenever the context's meter is spent. Any error comes before the first pause.
    Task<Result<>> start(QueryContext& context, const World& world, const PathQuery& query, Path& path,
                         const Location* goal = nullptr);

private:
    using End = QueryEnds::End;

    /// Validates the query and locates its ends. `isLocated` is false if the path is invalid.
    Result<> locate(const Location* goal, Path& path, bool& isLocated);
    Task<> preferFastIfCheaper(Path& path);
    Task<> attempt(Path& path, std::vector<std::uint32_t>& crossedBackward) override;
    Task<> explain(const End& from, const Location& end, bool goalFits, Reason& reason);
    void buildLegs(const Route& route, const End& from, const End& to, Path& path,
                   std::vector<std::uint32_t>& crossedBackward);
    /// If the leg ends at an unwelded seam, returns where the agent leaves this surface and where it enters the next.
    std::optional<std::array<PathEnd, 2>> seamEnding(const RouteLeg& leg);
    void addLegs(const RouteLeg& planned, std::span<const LegPart> parts, const DrawnEnds& ends, double portalCost,
                 Path& path);
    /// Searches for each goal in turn.
    Task<> findOnGrid(Path& path);
    Task<> findOnGridTo(const Location& goal, Path& path);

    QueryContext* context_ = nullptr;
    const PathQuery* query_ = nullptr;
    PathMode mode_ = PathMode::Fast;
    QueryEnds ends_;
    Path other_;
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
