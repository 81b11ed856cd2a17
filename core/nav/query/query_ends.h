#pragma once

#include "query/nearest_reachable.h"

namespace waywright::detail {

/// Locates a query's start and goals on the map, and finds where the agent stands at each.
class QueryEnds {
public:
    /// An end as the query gave it, and the nearby position that the search uses for it.
    struct End {
        PathEnd given;
        PathEnd planned;
    };
    struct Goal {
        Location location;
        std::size_t index = 0; ///< In PathQuery::goals.
        const Marker* marker = nullptr;
    };

    /// Checks the query's own fields, and forgets the last query's goals.
    Result<> begin(QueryContext& context, const PathQuery& query);
    /// These return false, and give the reason, if the start or every goal is off the map.
    bool locateStart(Reason& reason);
    bool locateTo(std::string_view role, Reason& reason);
    /// Locates `goals` and the tagged markers. The nearest to the start in a straight line comes first.
    bool locateGoals(Reason& reason);
    void setGoal(const Location& goal) { goals_.assign(1, {goal}); }

    const Location& start() const { return start_; }
    std::span<const Goal> goals() const { return goals_; }

    /// Returns nothing, and gives the reason, if the agent cannot start. Call it again if the welded seams change.
    std::optional<End> placeStart(Reason& reason);
    /// Whether the start fits only within the 1% allowance, and has no free position nearby.
    bool isWedged() const { return isWedged_; }
    void reportStartBlocked(Reason& reason);

    /// Lists the goals at which the agent fits. The three lists that follow are parallel.
    void placeGoals();
    std::span<const End> placedEnds() const { return placedEnds_; }
    std::span<const MeshLocation> placedPositions() const { return placedPositions_; }
    const Goal& placedGoal(std::size_t placed) const { return goals_[placedGoals_[placed]]; }

private:
    /// Returns nothing if the agent does not fit there.
    std::optional<End> placeEnd(const Location& location);
    PathEnd fitNear(const Location& location, double reach);

    QueryContext* context_ = nullptr;
    const PathQuery* query_ = nullptr;
    Location start_;
    bool isWedged_ = false;
    std::vector<Goal> goals_;
    std::vector<End> placedEnds_;
    std::vector<MeshLocation> placedPositions_;
    std::vector<std::size_t> placedGoals_;
};

} // namespace waywright::detail
