#pragma once

#include "portals/query_heuristic.h"
#include "portals/route.h"
#include "roadmap/roadmap_search.h"

namespace waywright::detail {

/// The upper level of the search: A* over link endpoints. A small or uniform surface is crossed at a cached cost, which
/// is evaluated lazily, once its straight-line bound reaches the top of the open list. Any other surface gets a
/// Wavefront, which runs interleaved with this search.
class PortalGraphSearch {
public:
    enum class Pass {
        Roadmap,     ///< Like Point, but a RoadmapSearch serves the world surface.
        Detours,     ///< Like Roadmap, but the arcs of each route found are charged for small obstacles, until none is.
        Point,       ///< Wavefronts find the path of a point, which is then fitted to the disc.
        Disc,        ///< Wavefronts run over the ground on which the disc fits.
        IgnoreCosts, ///< Takes the shortest path over each surface, whatever it costs. It is slow, but never fails.
    };
    struct Request {
        MeshLocation from;
        std::span<const MeshLocation> goals;
        const Tolls* tolls = nullptr;
        bool exact = false;
        Pass pass = Pass::Point;
        double limit = infinity; ///< A search of the roadmap gives up on routes that cost more.
    };

    /// Begins a query, whose passes must all have these ends. Returns the roadmap if it may be used.
    Task<const Roadmap*> aim(QueryContext& context, SurfaceSearch& surfaceSearch, const Request& request);
    /// Fills in the route to the cheapest goal. If there is none, its excess is infinite.
    Task<> search(const Request& request, Route& route);
    /// Begins a search that has a Wavefront on every surface, keeps their visits, and goes on past the goals. With
    /// `aimWith` it has a heuristic, and otherwise it spreads evenly.
    void beginFlood(QueryContext& context, const Request& request, SurfaceSearch* aimWith);
    /// Goes on to the next goal and returns its index, or returns `none` once the next key is above the limit.
    std::uint32_t floodUpTo(double limit);
    double costToGoal(std::uint32_t goal) const { return bestAtGoals_[goal]; }
    std::span<Wavefront> fronts() { return fronts_; }
    Wavefront* frontIfAny(SurfaceIndex surface) {
        return frontBySurface_.has(surface) ? &fronts_[frontBySurface_.get(surface, 0)] : nullptr;
    }

private:
    /// Stands for the RoadmapSearch among the indices of the wavefronts.
    static constexpr std::uint32_t onRoadmap = none - 1;

    /// A point from which the agent crosses a surface: the start, or the far end of a portal.
    struct Landing {
        MeshLocation position;
        EndpointId endpoint;
        double cost;
        double tolls;
        double key;
        std::uint32_t via; ///< The index of the walk that led to that portal.
    };
    /// An edge of the graph: a walk from a landing to an endpoint or the goal.
    struct Walk {
        std::uint32_t landing; ///< For a wavefront, this is unknown until the path is traced back.
        std::uint32_t front;   ///< The index of its wavefront, or `none`.
        Arrival arrival;
        bool isMeasured; ///< If false, its cost is still the straight-line bound.
    };

    void begin(QueryContext& context, const Request& request, bool floods);
    /// Returns the walk that next reaches a goal, or `none`.
    Task<std::uint32_t> advance(double limit);
    bool usesRoadmap() const { return request_.pass == Pass::Roadmap || request_.pass == Pass::Detours; }
    void joinRoadmap(const Request& request, double range);
    Task<std::uint32_t> searchRoadmap(const Request& request);
    Task<bool> chargeDetours(std::uint32_t walk);
    bool needsFront(SurfaceIndex surface) const;
    void land(const Landing& landing);
    void offerWalks(std::uint32_t index);
    Task<> measure(std::uint32_t walk);
    void enterPortal(std::uint32_t walk, double key);
    std::uint32_t frontOn(SurfaceIndex surface);
    void collect(std::uint32_t front, double key);
    void queue(std::uint32_t walk, double rest, double minKey);
    MeshPoint meshPointOf(std::uint32_t target) {
        return target >= firstGoal ? request_.goals[target - firstGoal].meshPoint : context_->standAt(target);
    }
    double& bestAt(std::uint32_t target) {
        return target >= firstGoal ? bestAtGoals_[target - firstGoal] : bestAt_.at(target, infinity);
    }
    double restFrom(std::uint32_t target, SurfaceIndex surface);
    Task<SurfaceSearch::Outcome> cross(SurfaceIndex surface, MeshPoint from, MeshPoint to, std::vector<Vec2>& points);
    Task<> unroll(std::uint32_t walk, Route& route);

    QueryContext* context_ = nullptr;
    SurfaceSearch* surfaceSearch_ = nullptr;
    Request request_;
    Wavefront::Rules rules_;
    bool isProved_ = false;
    double directBound_ = 0; ///< A lower bound on the walk straight from the start to the goal.

    QueryHeuristic heuristic_;
    MinHeap open_;
    std::vector<Landing> landings_;
    std::vector<Walk> walks_;
    StampedArray<double> bestAt_; ///< The lowest known cost of reaching each endpoint.
    std::vector<double> bestAtGoals_;
    ReusedList<Wavefront> fronts_;
    StampedArray<std::uint32_t> frontBySurface_;
    const Roadmap* roadmap_ = nullptr;
    double range_ = infinity; ///< The ends are joined to the roadmap for routes that cost up to this.
    RoadmapSearch roadmapSearch_;
    RadiusFitter radiusFitter_;
    std::vector<Waypoint> waypoints_;
    std::vector<Vec2> unused_;
};

} // namespace waywright::detail
