#pragma once

#include "query/query_context.h"
#include "weighted/heuristic.h"
#include "weighted/narrow_gaps.h"
#include "weighted/refraction.h"

#include <waywright/navmesh/cost_field.h>

namespace waywright::detail {

/// A corner of a point's path, with the cost per unit of length of the stretch that leads to it.
struct Waypoint {
    Vec2 at;
    double weight = 0;
};

/// A* over the triangles of one surface, from any number of sources toward its stations and a goal. Each label is a
/// funnel, so costs on even ground are exact; at a border between costs the wave is refracted. It steers a point, and
/// knows of the agent's radius only that some gaps are closed.
class Wavefront {
public:
    static constexpr std::uint32_t goal = none - 1;

    struct Rules {
        bool exact = false;   ///< Trades no accuracy for speed.
        bool careful = false; ///< Finds every gap that is too narrow, not just those that are edges.
        bool withEndpoints = true;
    };

    /// A way to a station or the goal. A cheaper one may follow.
    struct Arrival {
        std::uint32_t target;
        double cost;
        std::uint32_t bend;
        std::uint32_t source;
    };

    /// Fill this in before begin().
    Heuristic& heuristic() { return heuristic_; }
    /// Spots are in the mesh of walls. An empty one is no goal.
    void begin(QueryContext& context, SurfaceIndex surface, MeshPoint goalAt, const Rules& rules);
    SurfaceIndex surface() const { return surface_; }
    bool isEven() const { return field_->isEven(); }

    /// `origin` is the caller's name for it.
    void addSource(MeshPoint from, double cost, std::uint32_t origin);
    /// No arrival to come leads to the goal for less.
    double nextKey() const { return open_.empty() ? infinity : open_.top().key; }
    /// Spreads until there are arrivals, or the next key is over the limit.
    void spreadUpTo(double limit);
    /// The caller clears it.
    std::vector<Arrival>& arrivals() { return arrivals_; }
    /// Lists the way to an arrival, which is at `end`, and returns its origin.
    std::uint32_t trace(const Arrival& arrival, Vec2 end, std::vector<Waypoint>& waypoints) const;

    /// How much a search may overrate the cost still to come, which keeps it from trying every route of equal cost.
    static double greedOf(const Rules& rules);

private:
    /// Where a wave sets out: a source proper, or a window in a border.
    struct Source {
        Window window;
        double weight;
        Funnel before;          ///< Of the wave that reached the window.
        std::uint32_t previous; ///< That wave's source, or `none`.
        std::uint32_t origin;
    };
    struct Label {
        Wave wave;
        std::uint32_t source;
        Edge entry;
        std::uint32_t rival; ///< The next label at the same gate.
        double left;         ///< The costs at the ends of its gate.
        double right;
        bool dropped;
    };
    struct Target {
        Vec2 at;
        std::uint32_t id;
    };

    Tracer* tracerHere() const;
    /// The same spot in the mesh that the wave runs over.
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
    double weightOf(TriangleId triangle) const { return isEven() ? field_->cheapest() : field_->weightOf(triangle); }

    QueryContext* context_ = nullptr;
    SurfaceIndex surface_ = 0;
    Rules rules_;
    Heuristic heuristic_;
    std::optional<CostField> field_;
    const TriMesh* mesh_ = nullptr;
    double squaredWidth_ = 0;
    MeshPoint goal_;
    double scale_ = 0; ///< About the whole route's cost, which sets what differences are too small to count.
    std::vector<const PlacedToll*> tolls_;

    FunnelTree tree_;
    std::vector<Source> sources_;
    std::vector<Label> labels_;
    std::vector<Arrival> arrivals_;
    MinHeap open_;
    StampedArray<std::uint32_t> gates_;                                  ///< The first label at each.
    StampedArray<float> landmarkBounds_;                                 ///< By vertex.
    StampedArray<std::pair<std::uint32_t, std::uint32_t>> targetRanges_; ///< By triangle.
    std::vector<Target> targets_;
    Refraction refraction_;
    NarrowGaps narrowGaps_;
    LineWalker lineWalker_;
};

} // namespace waywright::detail
