#pragma once

#include <waywright/base/min_heap.h>
#include <waywright/geometry/funnel.h>
#include <waywright/navmesh/nav_mesh.h>

namespace waywright::detail {

class Tracer;

/// TRA*: finds channels of triangles wide enough for a disc, shortest first. It climbs out of the dead ends that hold
/// the two ends, then runs A* over junctions, carrying a funnel so that every distance is a real path's.
class ChannelSearch {
public:
    struct Rules {
        double radius = 0;
        /// The first channel may be longer than the shortest by this fraction, which saves most of the search.
        double greed = 0;
        /// Drops a way to a gate if another reaches both its ends sooner. That never loses the shortest path of a
        /// point, but may lose a disc's; without it, the ways through each lane are capped instead.
        bool dropDominated = true;
        Tracer* tracer = nullptr;
    };

    void begin(const NavMesh& mesh, MeshPoint from, MeshPoint to, const Rules& rules);
    /// Finds the next channel that may be shorter than `limit`, taking at most `steps`, which it counts down.
    bool next(double limit, int& steps);
    /// No channel that `next` has yet to return is shorter. Needs a greed of 0.
    double lowerBound() const;

    /// Of the channel just found: the path of a point through it, without its start.
    void appendPoints(std::vector<Vec2>& points) const;
    /// Of the channel just found: the side by which each triangle is left.
    void unroll(std::vector<Edge>& channel);

private:
    struct Label {
        Funnel funnel;
        Edge exit;            ///< By which it left its parent's triangle.
        Edge entry;           ///< Of the triangle that it is entering; `none` at the goal.
        std::uint32_t parent; ///< A label, or `none` at the start's root.
        std::uint32_t rival;  ///< The next label that came down the same lane.
        bool dropped;
    };

    bool climb();
    void traceClimb();
    void traceFunnel();
    bool crossGate(Funnel& funnel, Edge exit);
    void expand(std::uint32_t label);
    void leave(std::uint32_t label, Funnel funnel, Edge exit);
    void walk(std::uint32_t label, Funnel funnel, Edge exit);
    void passWallCorners(Funnel& funnel, const CornerRun& run);
    bool admit(DirectedCorridor directed, const Funnel& funnel, std::uint32_t& rival);
    void arrive(std::uint32_t parent, Funnel funnel, Edge exit, Edge entry, std::uint32_t rival);
    void finish(std::uint32_t parent, Funnel funnel);
    double boundVia(const Funnel& funnel) const { return tree_.distanceThrough(funnel, goal_); }

    const NavMesh* mesh_ = nullptr;
    Rules rules_;
    double squaredWidth_ = 0;
    Vec2 goal_;
    TriangleId startRoot_ = none;
    TriangleId goalRoot_ = none;
    std::uint32_t goalCorridor_ = none;
    std::vector<Edge> ascent_;  ///< From the start up to its root.
    std::vector<Edge> descent_; ///< From the goal up to its root.
    double cappedBound_ = infinity;
    std::uint32_t found_ = none;

    FunnelTree tree_;
    std::vector<Label> labels_;
    MinHeap open_;
    StampedArray<std::uint32_t> climbed_;
    StampedArray<std::uint32_t> labelsByCorridor_; ///< The first of a lane's labels, or how many have been expanded.
    std::vector<std::uint32_t> labelChain_;
};

} // namespace waywright::detail
