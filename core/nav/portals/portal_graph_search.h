#pragma once

#include "portals/query_heuristic.h"
#include "portals/route.h"

namespace waywright::detail {

/// The upper level of the search: A* over link endpoints. A small or uniform surface is crossed at a cached cost, which
/// is evaluated lazily, once its straight-line bound reaches the top of the open list. Any other surface gets a
/// Wavefront, which runs interleaved with this search.
class PortalGraphSearch {
public:
    enum class Pass {
        Quick,       ///< May miss a narrow gap that is not an edge of the terrain mesh.
        Careful,     ///< Finds every gap that is too narrow.
        IgnoreCosts, ///< Takes the shortest path over each surface, whatever it costs. It is slow, but never fails.
    };

    /// Fills in the route, and returns how well the agent's disc can follow it. Returns nothing if there is no route.
    std::optional<RadiusFitter::Verdict> search(QueryContext& context, SurfaceSearch& surfaceSearch,
                                                const MeshLocation& from, const MeshLocation& to, bool exact, Pass pass,
                                                Route& route);

private:
    static constexpr std::uint32_t goal = Wavefront::goal;

    /// A point from which the agent crosses a surface: the start, or the far end of a portal.
    struct Landing {
        MeshLocation position;
        EndpointId endpoint;
        double cost;
        double key;
        std::uint32_t via; ///< The index of the walk that led to that portal.
    };
    /// An edge of the graph: a walk from a landing to an endpoint or the goal.
    struct Walk {
        std::uint32_t landing; ///< For a wavefront, this is unknown until the path is traced back.
        std::uint32_t front;   ///< The index of its wavefront, or `none`.
        Wavefront::Arrival arrival;
        bool isMeasured; ///< If false, its cost is still the straight-line bound.
    };

    void land(const Landing& landing);
    void offerWalks(std::uint32_t landing);
    void measure(std::uint32_t walk);
    void enterPortal(std::uint32_t walk, double key);
    std::uint32_t frontOn(SurfaceIndex surface);
    void collect(std::uint32_t front, double key);
    void queue(std::uint32_t walk, double rest, double minKey);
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
    double directBound_ = 0; ///< A lower bound on the walk straight from the start to the goal.

    QueryHeuristic heuristic_;
    MinHeap open_;
    std::vector<Landing> landings_;
    std::vector<Walk> walks_;
    StampedArray<double> bestAt_; ///< The lowest known cost of reaching each endpoint.
    double bestAtGoal_ = infinity;
    ReusedList<Wavefront> fronts_;
    RadiusFitter radiusFitter_;
    std::vector<Waypoint> waypoints_;
    std::vector<Vec2> unused_;
};

} // namespace waywright::detail
