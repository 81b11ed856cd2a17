#include "seam/retriangulation.h"

#include "seam/mesh_edits.h"

#include <waywright/base/random.h>
#include <waywright/navmesh/feet.h>
#include <waywright/navmesh/line_walker.h>
#include <waywright/navmesh/tra_abstraction.h>

namespace waywright::detail {
namespace {

class Retriangulation {
public:
    explicit Retriangulation(NavMesh& mesh) : mesh_(mesh) {}
    Retriangulation(NavMesh& mesh, const TriMesh& terrain, std::vector<TriangleId>& under)
        : mesh_(mesh), terrain_(&terrain), under_(&under) {}

    void run(std::span<const TriangleId> touched) {
        for (const TriangleId triangle : touched)
            queueEdges(triangle);
        // Removing a vertex rewrites only the triangles around it, and appends them to the list.
        for (std::size_t index = 0; index < queuedEdges_.size(); ++index)
            if (mesh_.isGround(triangleOf(queuedEdges_[index])))
                removeTailIfInterior(queuedEdges_[index]);
        finish();
    }

    /// Most vertices may have to go. Removing them in random order from a Delaunay mesh keeps every hole small.
    void runWhole() {
        std::vector<TriangleId> order = openTriangles();
        std::vector<bool> stays(mesh_.vertices.size());
        Random random(1);
        for (std::size_t index = 0; index < order.size(); ++index) {
            for (const Edge edge : edgesOf(order[index]))
                if (!mesh_.isOpen(edge))
                    stays[mesh_.tail(edge)] = true;
            queueEdges(order[index]);
            std::swap(order[index], order[random.below(index + 1)]);
        }
        flipQueued();
        for (bool hasChanged = true; std::exchange(hasChanged, false);)
            for (const TriangleId triangle : order)
                for (const Edge edge : edgesOf(triangle))
                    if (mesh_.isGround(triangle) && !stays[mesh_.tail(edge)]) {
                        stays[mesh_.tail(edge)] = hasChanged = true;
                        removeTailIfInterior(edge);
                        flipQueued();
                    }
        finish();
    }

private:
    /// An edge of the hole that removing a vertex leaves.
    struct Side {
        VertexId tail;
        Edge outside;
    };

    void finish() {
        flipQueued();
        // Each round splits one wall of a triangle. Three rounds would be enough if the flips between them changed
        // nothing.
        for (int round = 0; round < 8 && addFeet(); ++round)
            flipQueued();
        TraAbstraction().repair(mesh_, {{}, openTriangles()});
    }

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

    MeshPoint anchorOf(TriangleId triangle) const {
        return under_ ? MeshPoint{mesh_.centroidOf(triangle), (*under_)[triangle]} : MeshPoint{};
    }

    MeshPoint walkTerrain(MeshPoint from, Vec2 to) { return terrain_ ? lineWalker_.walk(*terrain_, from, to) : from; }

    /// Updates `under_` for a changed triangle, and queues its edges. All of it must be visible from `anchor`.
    void settle(TriangleId triangle, MeshPoint anchor) {
        if (under_) {
            under_->resize(mesh_.triangles.size(), none);
            (*under_)[triangle] = walkTerrain(anchor, mesh_.centroidOf(triangle)).triangle;
        }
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
        if (ears.empty() && !mesh_.isWelded)
            return;
        if (ears.empty()) {
            linkEdges(mesh_, mesh_.twin(first), none);
            return linkEdges(mesh_, first, none);
        }
        const MeshPoint centre = walkTerrain(anchorOf(triangleOf(first)), mesh_.vertices[mesh_.tail(first)]);
        for (const TriangleId slot : slots)
            mesh_.triangles.edit(slot) = {};
        for (std::size_t index = 0; index < ears.size(); ++index) {
            const std::size_t tip = ears[index];
            Side& before = hole[(tip + hole.size() - 1) % hole.size()];
            const Side& after = hole[(tip + 1) % hole.size()];
            const TriangleId ear = slots[index];
            mesh_.triangles.edit(ear) = {.corners = {before.tail, hole[tip].tail, after.tail}, .areaType = 1};
            relinkEdge(mesh_, edgeAt(ear, 0), before.outside);
            relinkEdge(mesh_, edgeAt(ear, 1), hole[tip].outside);
            if (hole.size() == 3)
                relinkEdge(mesh_, edgeAt(ear, 2), after.outside);
            else // The next ear along this diagonal will find it open.
                mesh_.triangles.edit(ear).open |= bitOf(edgeAt(ear, 2));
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
        const MeshPoint anchor = anchorOf(anchorOf(both[0]) ? both[0] : both[1]);
        flipEdge(mesh_, edge);
        for (const TriangleId triangle : both)
            settle(triangle, anchor);
    }

    bool addFeet() {
        const std::vector<Foot> feet = missingFeet(mesh_, openTriangles());
        std::vector<Split> splits;
        std::vector<bool> isSplit(mesh_.triangles.size());
        const Foot* last = nullptr;
        Edge rest = none;
        for (const Foot& foot : feet) {
            const bool isSameWall = last && last->wall == foot.wall;
            // A split renumbers the edges of the triangles on both sides, so their other walls wait for the next round.
            if (isSameWall ? distance(last->at, foot.at) < 64 * mesh_.tolerance : isSplit[triangleOf(foot.wall)])
                continue;
            if (!isSameWall)
                rest = foot.wall;
            last = &foot;
            const MeshPoint anchor = anchorOf(triangleOf(rest));
            rest = splitEdge(mesh_, rest, foot.at, splits);
            isSplit.resize(mesh_.triangles.size());
            for (const auto [added, from] : splits) {
                isSplit[from] = true;
                settle(added, anchor);
                settle(from, anchor);
            }
            splits.clear();
        }
        return !feet.empty();
    }

    NavMesh& mesh_;
    const TriMesh* terrain_ = nullptr; ///< This and `under_` are null for an unwelded mesh, which has a locator.
    std::vector<TriangleId>* under_ = nullptr;
    std::vector<Edge> queuedEdges_;
    LineWalker lineWalker_;
};

} // namespace

void retriangulate(NavMesh& mesh, std::span<const TriangleId> touched, const TriMesh& terrain,
                   std::vector<TriangleId>& under) {
    Retriangulation(mesh, terrain, under).run(touched);
}

void retriangulateWhole(NavMesh& mesh) {
    Retriangulation(mesh).runWhole();
}

} // namespace waywright::detail
