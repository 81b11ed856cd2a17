#pragma once

#include "portals/surface_search.h"
#include "roadmap/roadmap_search.h"

namespace waywright::detail {

/// The A* heuristic of one query: a lower bound on the cost from any point to the goal. It stays admissible on maps
/// with teleports, where the straight-line distance does not.
class QueryHeuristic {
public:
    /// With `exact` it leaves out the landmarks, whose bounds can be slightly too high.
    Task<> begin(QueryContext& context, SurfaceSearch& surfaceSearch, const MeshLocation& from,
                 std::span<const MeshLocation> goals, bool exact);
    /// Makes the bound 0 everywhere, for a search with no goal.
    void beginAimless(QueryContext& context);

    double at(SurfaceIndex surface, Vec2 point) const;
    /// Gives the heuristic for one surface, in that surface's coordinates.
    void describe(SurfaceIndex surface, Heuristic& heuristic) const;
    /// Adds the raster's landmarks to the heuristic of the world surface, if they give a bound for this query.
    void aimLandmarks(Heuristic& heuristic) const;
    /// Whether every goal is on the world surface, or is reached through one of entrances().
    bool isAimedAtWorld() const { return isAimedAtWorld_; }
    std::span<const RoadmapSearch::Entrance> entrances() const { return entrances_; }

private:
    Vec2 inWorld(SurfaceIndex surface, Vec2 point) const;
    const Heuristic& heuristicOn(SurfaceIndex surface) const { return isInner_.has(surface) ? inner_ : outer_; }
    Task<bool> findEntrances(SurfaceSearch& surfaceSearch, const MeshLocation& goal);
    void addShortcuts(Heuristic& heuristic, Vec2 start);

    QueryContext* context_ = nullptr;
    /// A goal in a building is reached through its entrances, and the cost from each of those is known. `inner_` serves
    /// the building's surfaces and `outer_` all others. Both are in world coordinates.
    Heuristic inner_;
    Heuristic outer_;
    std::vector<RoadmapSearch::Entrance> entrances_;
    VisitedSet isInner_;
    bool hasEntranceOnObject_ = false;
    bool isAimedAtWorld_ = false;
    Vec2 start_;
    std::size_t aimedAt_ = 0; ///< The landmarks aim at this many of the outer subgoals. The rest are shortcuts.

    MinHeap open_;
    StampedArray<double> rests_; ///< The remaining cost from each endpoint.
    struct Shortcut {
        Vec2 entry;
        Vec2 exit;
        double cost;
        double rest;
    };
    std::vector<Shortcut> shortcuts_;
};

} // namespace waywright::detail
