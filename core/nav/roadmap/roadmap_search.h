#pragma once

#include "query/query_context.h"
#include "roadmap/approaches.h"
#include "tra/tra_star.h"
#include "weighted/wave.h"

#include <waywright/base/min_heap.h>

namespace waywright::detail {

/// A* over the world surface's Roadmap, with the ALT heuristic. Like a Wavefront, it runs from any number of sources
/// toward the surface's endpoints and goals. Its costs are lower bounds.
///
/// The roadmap has no small obstacles. chargeDetours() adds their cost to the arcs of one path, and the search can then
/// run again. This is the LazySP algorithm.
class RoadmapSearch {
public:
    /// An endpoint that leads to the goal, and the cost from there.
    struct Entrance {
        EndpointId endpoint;
        double rest;
    };

    /// The heuristic is overrated by this share, so that the search does not try every route of equal cost.
    static constexpr double extraWeight = 0.003;

    /// Returns the agent type's roadmap if its costs are lower bounds for this query, and otherwise null.
    static const Roadmap* roadmapFor(const QueryContext& context);

    /// Joins the ends that are on the world surface to the roadmap. Routes that cost more than `range` may be missed.
    /// Returns false if the roadmap cannot serve.
    bool begin(QueryContext& context, const Roadmap& roadmap, const MeshLocation& from,
               std::span<const MeshLocation> goals, std::span<const Entrance> entrances, double range);
    /// Forgets the sources and all that followed from them, and gives up on routes that cost more than `limit`.
    void restart(double limit);

    /// `endpoint` is `none` for the query's start.
    void addSource(EndpointId endpoint, double cost, double tolls, std::uint32_t origin);
    double nextKey() const { return open_.empty() ? infinity : open_.top().key; }
    /// Returns false if the meter ran out first.
    bool spreadUpTo(double limit);
    /// Returns the heuristic at an endpoint that the search has reached.
    double restFrom(EndpointId endpoint) const { return restAt(roadmap_->nodeOfEndpoint[endpoint]); }
    std::vector<Arrival>& arrivals() { return arrivals_; }

    // These two return the origin of the arrival's source.
    std::uint32_t trace(const Arrival& arrival, std::vector<Waypoint>& waypoints);
    /// Measures the path's lines among the small obstacles, unless that has been done. Adds the extra cost to
    /// `charged`.
    Task<std::uint32_t> chargeDetours(const Arrival& arrival, double& charged);

private:
    /// A path begins with one of these in place of a node.
    static constexpr std::uint32_t firstSource = 0x40000000;
    static constexpr std::uint32_t firstApproach = 0x80000000; ///< Plus an index into `fromStart_`.
    /// These stand for nodes in `detours_`. A goal is the second plus its index in `goals_`.
    static constexpr NodeId startAsNode = Roadmap::maxNodes;
    static constexpr NodeId firstGoalAsNode = startAsNode + 1;

    struct Source {
        NodeId node;
        double tolls;
        std::uint32_t origin;
    };
    struct State {
        double cost = infinity; ///< It is minus infinity once the node is expanded.
        std::uint32_t parent = none;
        std::uint32_t firstExit = none;
    };
    /// An approach to a goal, in its node's list.
    struct Exit {
        std::uint32_t goal;
        std::uint32_t approach;
        std::uint32_t next;
    };
    struct Goal {
        std::uint32_t index;
        MeshPoint inWalls;
        Approaches approaches;
    };
    struct Stop {
        NodeId node;
        Vec2 at;
        double weight; ///< On the way to it.
    };
    struct Detour {
        NodeId from;
        NodeId to;
        double cost;
    };

    MeshPoint onSightMesh(const MeshLocation& position);
    void aimAt(NodeId node, double rest);
    double restAt(NodeId node) const;
    double offsetOf(EndpointId endpoint);
    void leaveStart(double cost);
    void offer(NodeId node, double cost, std::uint32_t parent);
    void refill();
    void expand(NodeId node);
    void leave(NodeId node, double cost, std::uint32_t parent);
    void arrive(std::uint32_t target, double cost, std::uint32_t last, std::uint32_t exit);
    double detourOf(NodeId from, NodeId to) const;

    void listStops(const Arrival& arrival);
    double weightBetween(NodeId from, NodeId to) const;
    bool isSlack(const Stop& before, const Stop& stop, const Stop& after);
    void pullStops();
    Segment borderAt(std::size_t stop) const;
    MeshPoint placeOf(const Stop& stop);
    bool isOutermost(const Stop& from, const Stop& to, double weight) const;
    void charge(const Detour& detour);

    QueryContext* context_ = nullptr;
    const Roadmap* roadmap_ = nullptr;
    /// In quanta. No goal is nearer to a landmark than `nearest_`, and a node that is farther than `farthest_` has the
    /// excess left to pay.
    Roadmap::LandmarkCosts nearest_{};
    Roadmap::LandmarkCosts farthest_{};
    double bound_ = infinity; ///< The limit, or the cost of the cheapest arrival at a goal.

    MeshPoint start_; ///< In the wall mesh.
    Approaches fromStart_;
    ReusedList<Goal> goals_;
    std::vector<Exit> exits_;
    std::vector<Detour> detours_; ///< Of every line that has been measured.
    StampedArray<State> states_;
    std::vector<Source> sources_;
    /// Most nodes are never expanded, so only those with keys below `horizon_` go into the heap.
    MinHeap open_;
    std::vector<MinHeap::Entry> later_;
    double horizon_ = 0;
    std::vector<Roadmap::Arc> better_;
    std::vector<Arrival> arrivals_;

    std::vector<Stop> stops_;
    std::vector<Vec2> points_;
    LineOfSight sight_;
    LineWalker lineWalker_;
    TraStar traStar_;
};

} // namespace waywright::detail
