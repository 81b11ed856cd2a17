#pragma once

#include "query/query_runner.h"
#include "reach/refuge_search.h"

namespace waywright::detail {

/// Answers the queries that have a greatest cost in place of a goal, by flooding from the start with no heuristic.
class ReachSearch {
public:
    Result<> findReach(QueryContext& context, const World& world, const PathQuery& query, double maxCost, Reach& reach);
    Result<> findFleePath(QueryContext& context, QueryRunner& runner, const World& world, const PathQuery& query,
                          double maxCost, Path& path);

private:
    using Refuge = RefugeSearch::Refuge;

    Result<> begin(QueryContext& context, const World& world, const PathQuery& query, double maxCost);
    void beginFlood(const MeshLocation& start, std::span<const MeshLocation> goals);
    /// Calls `visit(front, surface, area)` for each area within the cost.
    template <class Visit>
    void forEachArea(double maxCost, Visit visit);
    void listRefuges(const MeshLocation& start, const Location& threat, double maxCost);

    QueryContext* context_ = nullptr;
    QueryEnds ends_;
    Tolls tolls_;
    PortalGraphSearch flood_;
    RefugeSearch refugeSearch_;
    CostContour contour_;
    std::vector<Refuge> refuges_;
    Reason unused_;
};

} // namespace waywright::detail
