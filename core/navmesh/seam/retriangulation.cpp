#include "seam/retriangulation.h"

#include "seam/mesh_edits.h"

#include <waywright/navmesh/feet.h>
#include <waywright/navmesh/line_walker.h>
#include <waywright/navmesh/tra_abstraction.h>

namespace waywright::detail {
namespace {

class Retriangulation {
public:
    Retriangulation(NavMesh& mesh, const TriMesh& terrain, std::vector<TriangleId>& under)
        : mesh_(mesh), terrain_(terrain), under_(under) {}

    void run(std::span<const TriangleId> touched) {
        for (const TriangleId triangle : touched)
            queueEdges(triangle);
        // Removing a vertex rewrites only the triangles around it, and appends them to the list.
        for (std::size_t index = 0; index < queuedEdges_.size(); ++index)
            if (mesh_.isGround(triangleOf(queuedEdges_[index])))
                removeTailIfInterior(queuedEdges_[index]);
        flipQueued();
        // Each round splits one wall of a triangle. Three rounds would be enough if the flips between them changed
        // nothing.
        for (int round = 0; round < 8 && addFeet(); ++round)
            flipQueued();
        TraAbstraction().repair(mesh_, {{}, openTriangles()});
    }

private:
    /// An edge of the hole that removing a vertex leaves.
    struct Side {
        VertexId tail;
        Edge outside;
    };

    void queueEdges(TriangleId triangle) {
        for (const Edge edge : edgesOf(triangle))
            queuedEdges_.push_back(edge);
    }

    std::vector<TriangleId> openTriangles() const {
        std::vector<TriangleId> open;
        for (TriangleId triangle = 0; triangle < mesh_.triangles.size(); ++triangle)
            if (mesh_.isGround(triangle))
                open.push_back(triangle);
        return open;
    }

    MeshPoint anchorOf(TriangleId triangle) const { return {mesh_.centroidOf(triangle), under_[triangle]}; }

    /// Updates `under_` for a changed triangle, and queues its edges. All of it must be visible from `anchor`.
    void settle(TriangleId triangle, MeshPoint anchor) {
        under_.resize(mesh_.triangles.size(), none);
        under_[triangle] = lineWalker_.walk(terrain_, anchor, mesh_.centroidOf(triangle)).triangle;
        queueEdges(triangle);
    }

    void removeTailIfInterior(Edge first) {
        std::vector<Side> hole;
        std::vector<TriangleId> slots;
        for (Edge spoke = first; hole.empty() || spoke != first; spoke = mesh_.twin(previousEdge(spoke))) {
            if (!mesh_.isOpen(previousEdge(spoke)))
                return;
            hole.push_back({mesh_.head(spoke), mesh_.twin(nextEdge(spoke))});
            slots.push_back(triangleOf(spoke));
        }
        const std::vector<std::size_t> ears = earsOf(hole);
        // Ground that winds twice around a vertex cannot be triangulated flat, so it gets a wall there.
        if (ears.empty()) {
            linkEdges(mesh_, mesh_.twin(first), none);
            return linkEdges(mesh_, first, none);
        }
        const MeshPoint centre =
            lineWalker_.walk(terrain_, anchorOf(triangleOf(first)), mesh_.vertices[mesh_.tail(first)]);
        for (const TriangleId slot : slots)
            mesh_.triangles.edit(slot) = {};
        for (std::size_t index = 0; index < ears.size(); ++index) {
            const std::size_t tip = ears[index];
            Side& before = hole[(tip + hole.size() - 1) % hole.size()];
            const Side& after = hole[(tip + 1) % hole.size()];
            const TriangleId ear = slots[index];
            mesh_.triangles.edit(ear) = {.corners = {before.tail, hole[tip].tail, after.tail}, .areaType = 1};
            linkEdges(mesh_, edgeAt(ear, 0), before.outside);
            linkEdges(mesh_, edgeAt(ear, 1), hole[tip].outside);
            if (hole.size() == 3)
                linkEdges(mesh_, edgeAt(ear, 2), after.outside);
            before.outside = edgeAt(ear, 2);
            hole.erase(hole.begin() + static_cast<std::ptrdiff_t>(tip));
            settle(ear, centre);
        }
    }

    /// Plans an ear clipping of the hole, best-shaped ear first. Each result is an index among the corners that remain.
    std::vector<std::size_t> earsOf(std::span<const Side> hole) const {
        std::vector<Vec2> ring;
        for (const Side& side : hole)
            ring.push_back(mesh_.vertices[side.tail]);
        std::vector<std::size_t> ears;
        while (ring.size() > 2) {
            const std::size_t count = ring.size();
            std::size_t best = count;
            double bestQuality = minQuality;
            for (std::size_t tip = 0; tip < count; ++tip) {
                const std::array ear{ring[(tip + count - 1) % count], ring[tip], ring[(tip + 1) % count]};
                const double quality = qualityOf(ear[0], ear[1], ear[2]);
                bool isBetter = quality > bestQuality;
                for (std::size_t step = 2; isBetter && step + 1 < count; ++step) {
                    const Vec2 other = ring[(tip + step) % count];
                    isBetter = std::min({qualityOf(ear[0], ear[1], other), qualityOf(ear[1], ear[2], other),
                                         qualityOf(ear[2], ear[0], other)}) < -2 * minQuality;
                }
                if (isBetter) {
                    bestQuality = quality;
                    best = tip;
                }
            }
            if (best == count)
                return {};
            ears.push_back(best);
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(best));
        }
        return ears;
    }

    /// Restores the Delaunay condition by Lawson's flip algorithm.
    void flipQueued() {
        while (!queuedEdges_.empty()) {
            const Edge edge = queuedEdges_.back();
            queuedEdges_.pop_back();
            if (mesh_.isOpen(edge) && needsFlip(mesh_, edge))
                flip(edge);
        }
    }

    void flip(Edge edge) {
        const std::array both{triangleOf(edge), mesh_.across(edge)};
        const MeshPoint anchor = anchorOf(under_[both[0]] != none ? both[0] : both[1]);
        flipEdge(mesh_, edge);
        for (const TriangleId triangle : both)
            settle(triangle, anchor);
    }

    bool addFeet() {
        const std::vector<Foot> feet = missingFeet(mesh_, openTriangles());
        std::vector<Split> splits;
        const Foot* last = nullptr;
        Edge rest = none;
        for (const Foot& foot : feet) {
            if (!last || triangleOf(last->wall) != triangleOf(foot.wall))
                rest = foot.wall;
            else if (last->wall != foot.wall || distance(last->at, foot.at) < 64 * mesh_.tolerance)
                continue;
            last = &foot;
            const MeshPoint anchor = anchorOf(triangleOf(rest));
            rest = splitEdge(mesh_, rest, foot.at, splits);
            settle(splits.back().added, anchor);
            settle(splits.back().from, anchor);
        }
        return !feet.empty();
    }

    NavMesh& mesh_;
    const TriMesh& terrain_;
    std::vector<TriangleId>& under_;
    std::vector<Edge> queuedEdges_;
    LineWalker lineWalker_;
};

} // namespace

void retriangulate(NavMesh& mesh, std::span<const TriangleId> touched, const TriMesh& terrain,
                   std::vector<TriangleId>& under) {
    Retriangulation(mesh, terrain, under).run(touched);
}

} // namespace waywright::detail
