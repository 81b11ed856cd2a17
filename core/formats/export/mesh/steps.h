#pragma once

#include "export/mesh/heights.h"

/// The steps that turn eroded ground into convex polygons. buildNavmesh() runs them.
namespace waywright::exports {

/// The conditions under which an engine cannot tell which of two overlapping surfaces a point is on.
struct CoverRules {
    /// Flat surfaces that are closer in height than this are ambiguous. It is infinite in 2D.
    double minGap = 0;
    /// By surface; 0 is ignored. A higher priority covers a lower, and HeightSampler::outranks() breaks ties.
    std::vector<int> priorities;
    /// Replaces `minGap`, if larger, within one welded mesh. A seam's vertices have one height for both sides, which
    /// pulls the ground under a deck up toward it.
    double minWeldedGap = 0;
    /// By surface: an id that all surfaces of one welded mesh share.
    std::vector<std::uint32_t> weldedMeshes;
};

/// Cuts out and labels the ground that another surface covers, such as the bank under the end of a bridge.
void markCovered(HalfEdgeMesh& mesh, const HeightSampler& sampler, const CoverRules& rules, double snap,
                 const ProgressRange& progress);

/// Cuts a square hole of this size around each centre, in the chosen surfaces. Returns whether the mesh changed.
bool punchHoles(HalfEdgeMesh& mesh, const std::vector<bool>& surfaces, std::span<const Vec2> centres, double size,
                double snap);

/// Triangulates a convex face, which may have collinear corners, by ear clipping.
void triangulate(HalfEdgeMesh& mesh, HalfEdge face);

/// Lawson's algorithm: flips edges until the triangles are Delaunay, starting from `edges`, which it empties. Borders
/// are never flipped. Each flipped edge is added to `flipped`, if that is given.
void makeDelaunay(HalfEdgeMesh& mesh, std::vector<HalfEdge>& edges, std::vector<HalfEdge>* flipped = nullptr);

/// Reduces the mesh to a constrained Delaunay triangulation of its borders' corners. A border may move by `tolerance`.
void simplify(HalfEdgeMesh& mesh, double tolerance, const ProgressRange& progress);

/// A grid of square tiles, numbered row by row.
struct Tiling {
    Vec2 origin;
    double side = 0;
    int columns = 1;
    int rows = 1;

    int count() const { return columns * rows; }
    Cell placeOf(int tile) const { return {tile % columns, tile / columns}; }
    Vec2 cornerOf(Cell place) const { return origin + Vec2{place.x * side, place.y * side}; }
};

/// Cuts the faces along the tiles' borders, and labels each with its tile.
void cutIntoTiles(HalfEdgeMesh& mesh, const Tiling& tiling, double snap, const ProgressRange& progress);

struct MergeLimits {
    std::size_t maxCorners = 32;
    bool keepsPlanar = true; ///< For an engine that knows a polygon's heights from its corners alone.
};

/// Merges triangles with equal labels into convex polygons, removing the longest edges first (Hertel-Mehlhorn).
void mergeTriangles(HalfEdgeMesh& mesh, std::span<const double> heights, const HeightSampler& sampler,
                    const MergeLimits& limits, const ProgressRange& progress);

} // namespace waywright::exports
