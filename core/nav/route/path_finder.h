#pragma once

#include "route/approach.h"
#include "route/explainer.h"
#include "route/leg_finisher.h"
#include "route/route_planner.h"
#include "route/seam_chooser.h"

#include <waywright/nav/grid_search.h>

namespace waywright::detail {

/// Answers a path query: places its ends, plans, and falls back to a partial path with its reason.
class PathFinder final : PathAttempt {
public:
    Result<> answer(Party& party, const World& world, const PathQuery& query, Path& path);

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
    void findOnGrid(Party& party, const PathQuery& query, const Location& start, const Location& goal, Path& path);

    Party* party_ = nullptr;
    const PathQuery* query_ = nullptr;
    Location start_;
    Location goal_;
    bool isWedged_ = false; ///< The start fits only by the 1% allowed, and cannot step clear.
    SeamChooser seams_;
    LegSplitter splitter_;
    std::vector<Vec2> points_;
    Connectivity connectivity_;
    RoutePlanner planner_;
    Approach approach_;
    Explainer explainer_;
    LegFinisher finisher_;
    GridSearch gridSearch_;
    std::vector<Cell> cells_;
};

} // namespace waywright::detail
