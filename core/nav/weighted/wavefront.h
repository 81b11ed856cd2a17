#pragma once

#include "query/query_context.h"
#include "weighted/heuristic.h"
#include "weighted/narrow_gaps.h"
#include "weighted/refraction.h"

#include <waywright/navmesh/cost_field.h>

namespace waywright::detail {

/// A corner of a point's path, with the cost per unit of length of the segment that leads to it.
struct Waypoint {
    Vec2 at;
    double weight = 0;
};

/// The search over weighted terrain: continuous Dijkstra with an A* heuristic, on the triangles of one surface. It runs
/// from any number of sources toward the surface's endpoints and a goal.
///
/// Each label is a funnel, so costs within one terrain are exact, and the wave is refracted at each border. It finds
/// the path of a point. The agent's radius only closes gaps that are too narrow; RadiusFitter does the rest.
class Wavefront {
public:
    static constexpr std::uint32_t goal = none - 1;

    struct Rules {
        bool exact = false;   ///< Gives up no accuracy for speed.
        bool careful = false; ///< Finds every gap that is too narrow, not only those that are edges.
        bool withEndpoints = true;
    };

    /// A path to an endpoint or the goal. A cheaper one may follow.
    struct Arrival {
        std::uint32_t target;
        double cost;
        std::uint32_t bend;
        std::uint32_t source;
    };

    /// The caller fills this in before begin().
    Heuristic& heuristic() { return heuristic_; }
    /// All mesh points are in the wall mesh. If `goalAt` is empty, the goal is on another surface.
    void begin(QueryContext& context, SurfaceIndex surface, MeshPoint goalAt, const Rules& rules);
    SurfaceIndex surface() const { return surface_; }
    bool isUniform() const { return field_->isUniform(); }

    /// `origin` is the caller's id for this source, which trace() returns.
    void addSource(MeshPoint from, double cost, std::uint32_t origin);
    /// Returns a lower bound on the cost to the goal through any later arrival.
    double nextKey() const { return open_.empty() ? infinity : open_.top().key; }
    /// Expands labels until there are arrivals, or until the next key is above the limit.
    void spreadUpTo(double limit);
    /// The caller clears this list once it has read it.
    std::vector<Arrival>& arrivals() { return arrivals_; }
    /// Lists the path to an arrival, whose position is `end`, and returns the origin of its source.
    std::uint32_t trace(const Arrival& arrival, Vec2 end, std::vector<Waypoint>& waypoints) const;

    /// Returns the heuristic's weight less 1. Overrating it keeps the search from trying every route of equal cost.
    static double extraHeuristicWeightOf(const Rules& rules);

private:
    /// Where a wave starts: a point given by the caller, or a window in a border.
    struct Source {
        Window window;
        double weight;
        Funnel before;          ///< The funnel of the wave that reached the window.
        std::uint32_t previous; ///< That wave's source, or `none`.
        std::uint32_t origin;
    };
    struct Label {
        Wave wave;
        std::uint32_t source;
        Edge entry;
        std::uint32_t rival; ///< The next label at the same gate.
        double left;         ///< `left` and `right` are the costs at the ends of its gate.
        double right;
        bool dropped;
    };
    struct Target {
        Vec2 at;
        std::uint32_t id;
    };

    Tracer* tracerHere() const;
    /// Converts a point of the wall mesh to the mesh that the wave runs on.
    MeshPoint onMesh(MeshPoint inWalls);
    void expand(const Label& label);
    void spread(TriangleId triangle, Edge entry, const Segment& gate, const Wave& wave, std::uint32_t source);
    void pass(Edge exit, const Segment& behind, Wave wave, std::uint32_t source);
    bool isTooNarrow(Edge edge) const;
    double tollBetween(const Segment& behind, const Segment& gate) const;
    bool admit(Label& label, Edge exit);
    bool dominates(const Label& a, const Label& b, double slack) const;
    Vec2 cheapestPointOf(const Label& label, double& length) const;
    double keyOf(const Label& label, Edge exit);
    double boundByLandmarks(const Label& label, Edge exit);
    double boundAlongWideGate(const Wave& wave, const Segment& gate) const;
    std::span<const Target> targetsIn(TriangleId triangle);
    double weightOf(TriangleId triangle) const { return isUniform() ? field_->cheapest() : field_->weightOf(triangle); }

    QueryContext* context_ = nullptr;
    SurfaceIndex surface_ = 0;
    Rules rules_;
    Heuristic heuristic_;
    std::optional<CostField> field_;
    const TriMesh* mesh_ = nullptr;
    double squaredWidth_ = 0;
    MeshPoint goal_;
    double scale_ = 0; ///< Roughly the whole route's cost. It sets which differences are too small to count.
    std::vector<const PlacedToll*> tolls_;

    FunnelTree tree_;
    std::vector<Source> sources_;
    std::vector<Label> labels_;
    std::vector<Arrival> arrivals_;
    MinHeap open_;
    StampedArray<std::uint32_t> gates_;                                  ///< The first label at each gate.
    StampedArray<float> landmarkBounds_;                                 ///< Indexed by vertex.
    StampedArray<std::pair<std::uint32_t, std::uint32_t>> targetRanges_; ///< Each triangle's range of `targets_`.
    std::vector<Target> targets_;
    Refraction refraction_;
    NarrowGaps narrowGaps_;
    LineWalker lineWalker_;
};

} // namespace waywright::detail
