#pragma once

#include "weighted/convex_cells.h"
#include "weighted/heuristic.h"
#include "weighted/refraction.h"

#include <waywright/base/min_heap.h>
#include <waywright/base/sort.h>
#include <waywright/navmesh/cost_field.h>

namespace waywright::detail {

/// The search over weighted terrain: continuous Dijkstra with an A* heuristic, on one surface. It runs from any number
/// of sources toward the surface's endpoints and goals. Each label is a funnel, so costs within one terrain are exact,
/// and the wave is refracted at each border.
///
/// If it erodes the ground, it runs over the ConvexCells in which the disc's centre can be, and finds a real path.
/// Otherwise it runs over whole triangles, which is several times as fast. It then finds the path of a point that pays
/// for an arc at each wall's corner, and that cost is a lower bound for the disc.
class Wavefront {
public:
    struct Rules {
        bool exact = false; ///< Gives up no accuracy for speed.
        bool erodes = false;
        bool withEndpoints = true;
        bool keepsVisits = false; ///< Runs over cells, and records visits().
    };

    /// A wave that spread over a cell.
    struct Visit {
        std::uint32_t cell;
        Wave wave;
    };

    /// The caller fills this in before begin().
    Heuristic& heuristic() { return heuristic_; }
    void begin(QueryContext& context, SurfaceIndex surface, const Tolls& tolls, const Rules& rules);
    SurfaceIndex surface() const { return surface_; }
    bool isUniform() const { return isUniform_; }

    /// Goals come before sources. Both are points of the wall mesh.
    void addGoal(MeshPoint at, std::uint32_t index);
    /// `tolls` is part of `cost`. `origin` is the caller's id for this source, which trace() returns.
    void addSource(MeshPoint from, double cost, double tolls, std::uint32_t origin);
    /// Returns a lower bound on the cost to the goal through any later arrival.
    double nextKey() const { return open_.empty() ? infinity : open_.top().key; }
    /// Expands labels until there are arrivals, or until the next key is above the limit. Returns false if the
    /// meter ran out first.
    bool spreadUpTo(double limit);
    /// Returns the heuristic at a point of one of the mesh's triangles.
    double restFrom(Vec2 point, TriangleId triangle);
    /// The caller clears this list once it has read it.
    std::vector<Arrival>& arrivals() { return arrivals_; }
    /// Lists the path to an arrival, whose position is `end`, and returns the origin of its source.
    std::uint32_t trace(const Arrival& arrival, Vec2 end, std::vector<Waypoint>& waypoints) const;
    std::uint32_t originOf(const Arrival& arrival) const { return sources_[arrival.source].origin; }

    ConvexCells& cells() { return cells_; }
    /// Sorts the visits by cell, which visitsTo() needs.
    void sortVisits() { sortBy(visits_, &Visit::cell); }
    std::span<const Visit> visits() const { return visits_; }
    std::span<const Visit> visitsTo(std::uint32_t cell) const {
        return {std::ranges::lower_bound(visits_, cell, {}, &Visit::cell),
                std::ranges::upper_bound(visits_, cell, {}, &Visit::cell)};
    }
    /// Returns the cost of a point in the cell that these visits are to.
    double costAt(std::span<const Visit> visits, Vec2 point) const;
    /// A wave's cost is convex over a cell, so in a polygon it is highest at a corner.
    double highestCostIn(const Wave& wave, std::span<const Vec2> corners) const;
    double costAt(const Wave& wave, Vec2 point) const {
        return wave.base + wave.weight * tree_.distanceTo(wave.funnel, point);
    }

    /// Returns the heuristic's weight less 1. Overrating it keeps the search from trying every route of equal cost.
    static double extraHeuristicWeightOf(const Rules& rules);

private:
    /// Where a wave starts: a point given by the caller, or a window in a border.
    struct Source {
        Window window;
        double weight;
        double slideWeight; ///< The cost of running along the border, for a wave that turns back.
        double tolls;
        Funnel before;          ///< The funnel of the wave that reached the window.
        std::uint32_t previous; ///< That wave's source, or `none`.
        std::uint32_t origin;
    };
    struct Label {
        Wave wave;
        double left; ///< `left` and `right` are the costs at the ends of its gate.
        double right;
        std::uint32_t entry; ///< The gate, as the cell ahead knows it.
        std::uint32_t rival; ///< The next label at the same gate.
        bool dropped;
        double scale = 0; ///< A lower bound on the cost of a route through it, without tolls.
    };
    struct Target {
        Vec2 at;
        std::uint32_t id;
        std::uint32_t cell;
        std::uint32_t next; ///< The next target in the same triangle.
    };
    /// A gate with its unit direction and width.
    struct Span {
        Segment gate;
        Vec2 along;
        double width;
    };

    // Without cells, a triangle stands for a cell and a half-edge for a gate.
    std::uint32_t cellOf(std::uint32_t gate) const { return hasCells_ ? cells_.gate(gate).cell : triangleOf(gate); }
    std::uint32_t twinOf(std::uint32_t gate) const { return hasCells_ ? gate ^ 1U : mesh_->twin(gate); }
    TriangleId triangleUnder(std::uint32_t cell) const { return hasCells_ ? cells_.cell(cell).triangle : cell; }
    double weightOf(TriangleId triangle) const {
        return isUniform_ ? uniformWeight_ : weights_[mesh_->triangles[triangle].areaType];
    }

    Tracer* tracerHere() const;
    /// Converts a point of the wall mesh to the mesh that the wave runs on.
    MeshPoint onMesh(MeshPoint inWalls);
    void addTarget(MeshPoint at, std::uint32_t id);
    std::uint32_t& firstTargetIn(TriangleId triangle);
    void addEndpointsIn(TriangleId triangle);
    void expand(const Label& label);
    void refract(const Label& label, double beyond);
    void spread(std::uint32_t cell, std::uint32_t entry, const Wave& wave);
    void reachTargets(TriangleId triangle, std::uint32_t cell, const Wave& wave);
    void spreadOverTriangle(TriangleId triangle, unsigned sides, const Wave& wave);
    void spreadOverCell(std::uint32_t cell, std::uint32_t entry, const Wave& wave);
    void passEdge(Edge exit, Wave wave);
    Span spanOf(const Wave& wave) const;
    bool admit(const Wave& wave, const Span& span, std::uint32_t entry, bool isBorder, std::uint32_t& first);
    bool dominatesInside(const Label& a, const Label& b, const Span& span, double slack) const;
    bool staysBelow(const Wave& a, const Wave& b, const Span& span, Sample left, Sample right, double slack,
                    int splitsLeft) const;
    void queueLast(const Span& span);
    double leastAlong(const Wave& wave, const Span& span, Heuristic::Line rest) const;
    bool hasLandmarksOn(TriangleId triangle);
    double restAt(Vec2 point, double weight) const;
    double leastByLandmarks(const Wave& wave, const Span& span);
    double leastBetween(const Wave& wave, const Span& span, Sample left, Sample right, double known) const;

    QueryContext* context_ = nullptr;
    SurfaceIndex surface_ = 0;
    Rules rules_;
    Heuristic heuristic_;
    const TriMesh* mesh_ = nullptr;
    const WeldedMesh* weldedMesh_ = nullptr;
    bool isUniform_ = false;
    bool hasCells_ = false;
    double uniformWeight_ = 0;
    const double* weights_ = nullptr;
    double squaredWidth_ = 0;
    float arcRadius_ = 0;
    double coarseness_ = 1; ///< It scales the errors that are allowed.
    double scale_ = 0;      ///< Roughly the whole route's cost. It sets which differences are too small to count.

    StampedArray<bool> isOnObject_; ///< Indexed by surface.
    StampedArray<float> radii_;     ///< The radius of the arc round each vertex.
    WaveTree tree_;
    std::vector<Source> sources_;
    std::vector<Label> labels_;
    std::vector<Arrival> arrivals_;
    MinHeap open_;
    /// Four for each triangle: the first label at each side, and then its first target.
    StampedArray<std::uint32_t> heads_;
    std::vector<std::uint32_t> gateHeads_; ///< The first label at each pair of the cells' gates.
    std::vector<Target> targets_;
    std::vector<Visit> visits_;
    Refraction refraction_;
    ConvexCells cells_;
    LineWalker lineWalker_;
};

} // namespace waywright::detail
