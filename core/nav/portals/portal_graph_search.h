#pragma once

#include "portals/query_heuristic.h"
#include "portals/route.h"

namespace waywright::detail {

/// The upper level of planning: A* over the stations of portals. A small or plain surface is crossed at its cached
/// cost, looked up only when the straight line promises well. Any other has a Wavefront, which shares the queue.
class PortalGraphSearch {
public:
    enum class Pass {
        Quick,
        Careful, ///< Finds every gap that is too narrow.
        Plain,   ///< Takes the shortest way over each surface. It is slow, and cannot miss a way.
    };

    /// Fills in the route, whose legs the disc may not all be able to follow. Nothing if there is no way.
    std::optional<RadiusFitter::Verdict> search(QueryContext& context, SurfaceSearch& surfaceSearch,
                                                const MeshLocation& from, const MeshLocation& to, bool exact, Pass pass,
                                                Route& route);

private:
    static constexpr std::uint32_t goal = Wavefront::goal;

    /// Where the agent begins to cross a surface: the start, or the far end of a portal.
    struct Landing {
        MeshLocation position;
        EndpointId endpoint;
        double cost;
        double key;
        std::uint32_t via; ///< The walk to that portal.
    };
    /// From a landing to a station or the goal.
    struct Walk {
        std::uint32_t landing; ///< Not known in a wavefront until it is traced.
        std::uint32_t front;   ///< Or `none`.
        Wavefront::Arrival arrival;
        bool isMeasured; ///< Otherwise its cost is the straight line's.
    };

    void land(const Landing& landing);
    void offerWalks(std::uint32_t landing);
    void measure(std::uint32_t walk);
    void enterPortal(std::uint32_t walk, double key);
    std::uint32_t frontOn(SurfaceIndex surface);
    void collect(std::uint32_t front, double key);
    void queue(std::uint32_t walk, double rest, double leastKey);
    MeshPoint meshPointOf(std::uint32_t target) { return target == goal ? goal_.meshPoint : context_->standAt(target); }
    double& bestAt(std::uint32_t target) { return target == goal ? bestAtGoal_ : bestAt_.at(target, infinity); }
    double restFrom(std::uint32_t target, SurfaceIndex surface);
    SurfaceSearch::Outcome cross(SurfaceIndex surface, MeshPoint from, MeshPoint to, std::vector<Vec2>& points);
    RadiusFitter::Verdict unroll(std::uint32_t walk, Route& route);

    QueryContext* context_ = nullptr;
    SurfaceSearch* surfaceSearch_ = nullptr;
    MeshLocation goal_;
    Wavefront::Rules rules_;
    Pass pass_ = Pass::Quick;
    bool isProved_ = false;
    double directBound_ = 0; ///< On the walk from the start to the goal.

    QueryHeuristic heuristic_;
    MinHeap open_;
    std::vector<Landing> landings_;
    std::vector<Walk> walks_;
    StampedArray<double> bestAt_; ///< The least cost of standing at each station.
    double bestAtGoal_ = infinity;
    ReusedList<Wavefront> fronts_;
    RadiusFitter radiusFitter_;
    std::vector<Waypoint> waypoints_;
    std::vector<Vec2> unused_;
};

} // namespace waywright::detail
