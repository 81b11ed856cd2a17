#pragma once

#include <waywright/base/disjoint_sets.h>
#include <waywright/navmesh/region_labels.h>

#include <span>

namespace waywright::detail {

/// Builds and repairs RegionLabels.
///
/// A repair may split a region or join several. Flood fills therefore start from all the old triangles round it, and
/// take turns, until no two that are still spreading disagree. That explores only the smaller side of a split or a
/// join, or the way round an obstacle.
class RegionLabeller {
public:
    RegionLabels build(const TriMesh& mesh, double squaredWidth);
    /// `fresh` lists the triangles that a repair added, walkable or not.
    void repair(const TriMesh& mesh, std::span<const TriangleId> fresh, RegionLabels& regions);

private:
    /// A breadth-first flood over old triangles, all of which have one label.
    struct Front {
        std::uint32_t label = none;
        std::vector<TriangleId> queue;
        std::size_t next = 0;

        bool isSpreading() const { return next < queue.size(); }
    };

    bool isPassable(Edge edge) const { return mesh_->isOpen(edge) && mesh_->squaredWidth(edge) >= squaredWidth_; }
    void claim(TriangleId triangle, std::uint32_t front);
    void startFronts(std::span<const TriangleId> fresh, const RegionLabels& regions);
    void spread(std::uint32_t front, std::size_t steps);
    bool frontsAgree();

    const TriMesh* mesh_ = nullptr;
    double squaredWidth_ = 0;
    std::vector<Front> fronts_;
    std::vector<std::uint32_t> spreading_;
    StampedArray<std::uint32_t> frontOf_;
    std::vector<TriangleId> claimed_;
    DisjointSets met_{0};       ///< Fronts that have met on old triangles. They go on as one.
    DisjointSets sites_{0};     ///< Fronts round one patch of fresh triangles, or round patches whose fronts have met.
    DisjointSets connected_{0}; ///< Fronts that are known to lie in one region.
};

} // namespace waywright::detail
