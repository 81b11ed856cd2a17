#pragma once

#include <waywright/base/min_heap.h>
#include <waywright/geometry/funnel.h>
#include <waywright/navmesh/nav_mesh.h>

namespace waywright::detail {

class Tracer;

/// The search at the heart of TRA*. It finds channels (sequences of triangles) that are wide enough for a disc,
/// shortest first. It climbs out of the dead ends that contain the start and the goal, then runs A* over the junctions.
/// Each search node, or label, carries a funnel, so its G is the length of a real path. A gate is an edge that a
/// channel crosses.
class ChannelSearch {
public:
    struct Rules {
        double radius = 0;
        /// Weighted A*: the heuristic's weight is 1 plus this. The first channel may be longer than the shortest by
        /// this fraction, which saves most of the search.
        double extraHeuristicWeight = 0;
        /// Drops a label if another reaches both ends of its gate sooner. That never loses the shortest path of a
        /// point, but may lose that of a disc. If false, the labels through each corridor are capped instead.
        bool dropDominated = true;
        /// Takes the radius off both ends of every gate, as the disc's centre cannot pass there. That is slower than
        /// skipping through corridors, but counts the swerves around corners that a point just misses.
        bool insetsGates = false;
        Tracer* tracer = nullptr;
    };

    void begin(const NavMesh& mesh, MeshPoint from, MeshPoint to, const Rules& rules);
    /// Finds the next channel that may be shorter than `limit`. It takes at most `steps` steps, and counts them down.
    bool next(double limit, int& steps);
    /// Drops the heuristic's extra weight, and every label that cannot lead to a channel shorter than `limit`.
    void dropWeight(double limit);
    /// Whether the ends are in one dead-end tree, so that there is no other channel.
    bool isOnlyChannel() const { return startRoot_ == goalRoot_; }
    /// Returns a lower bound on every channel that next() has yet to find. The heuristic weight must be 1.
    double lowerBound() const;

    /// A lower bound on the length of the path through the channel just found. It is exact at radius 0, unless the
    /// search skips past a thin wall.
    double estimate() const { return labels_[found_].bound; }
    /// Lists the corners at which a point's path through that channel bends, last first. Gates must not be inset.
    void listBends(std::vector<VertexId>& bends) const;
    /// Appends the path of a point through the channel just found, without its start.
    void appendPoints(std::vector<Vec2>& points) const;
    /// Lists the gates of the channel just found.
    void unroll(std::vector<Edge>& channel);

private:
    /// The path lengths from the start to the two ends of a gate.
    struct Distances {
        double left = 0;
        double right = 0;
    };
    struct Label {
        Funnel funnel;
        Edge exit;            ///< The side by which it left its parent's triangle.
        Edge entry;           ///< The side by which it enters its triangle; `none` at the goal.
        std::uint32_t parent; ///< The index of a label, or `none` at the start's root.
        std::uint32_t rival;  ///< The next label in the same directed corridor.
        bool isWaiting;       ///< False once it is expanded or dominated.
        double bound;         ///< The F of A*, without the extra weight.
        Distances entered;    ///< At `exit`, if it went through a whole corridor.
    };

    bool climb();
    void traceClimb();
    void traceFunnel();
    bool isWideEnough(Edge exit) const;
    void crossGate(Funnel& funnel, Edge exit);
    void crossInsetGate(Funnel& funnel, Edge exit);
    void expand(std::uint32_t label);
    void leave(std::uint32_t label, Funnel funnel, Edge exit);
    void walk(std::uint32_t label, Funnel funnel, Edge exit);
    void passWallCorners(Funnel& funnel, const CornerRun& run);
    bool isDominatedOnEntry(DirectedCorridor directed, Distances own) const;
    bool admit(DirectedCorridor directed, const Funnel& funnel, std::uint32_t& rival);
    void arrive(std::uint32_t parent, Funnel funnel, Edge exit, Edge entry, std::uint32_t rival, Distances entered);
    void finish(std::uint32_t parent, Funnel funnel);
    Distances distancesOf(const Funnel& funnel) const {
        return {tree_[funnel.left].distance, tree_[funnel.right].distance};
    }
    double boundVia(const Funnel& funnel) const { return tree_.distanceThrough(funnel, goal_); }

    const NavMesh* mesh_ = nullptr;
    Rules rules_;
    double squaredWidth_ = 0;
    Vec2 goal_;
    TriangleId startRoot_ = none;
    TriangleId goalRoot_ = none;
    std::uint32_t goalCorridor_ = none;
    std::vector<Edge> ascent_;  ///< The gates from the start up to its root.
    std::vector<Edge> descent_; ///< The gates from the goal up to its root.
    double cappedBound_ = infinity;
    std::uint32_t found_ = none;

    FunnelTree tree_;
    std::vector<Label> labels_;
    MinHeap open_;
    VisitedSet climbed_;
    /// For each directed corridor, its first label or, without `dropDominated`, how many have been expanded.
    StampedArray<std::uint32_t> labelsByCorridor_;
    std::vector<std::uint32_t> labelChain_;
};

} // namespace waywright::detail
