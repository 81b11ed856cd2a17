#pragma once

#include <waywright/base/function_ref.h>
#include <waywright/navmesh/world_data.h>
#include <waywright/repair/outline.h>

namespace waywright::detail {

/// Segments that meet only at their ends, inside a window, and what lies between and along them.
struct NodedGround {
    Box window;
    std::span<const Vec2> points;
    std::span<const std::pair<VertexId, VertexId>> links;
    FunctionRef<AreaType(Vec2)> areaTypeAt;
    FunctionRef<bool(const Segment&)> isCliff; ///< Is called for each link with ground on both sides.
};

/// The two steps of a bake that need a constrained Delaunay triangulation. bake() has CGAL take them, and edits use
/// ours.
struct Triangulator {
    /// Divides the window into regions along the links, samples the area type of each, and returns the cliffs and the
    /// borders between different types.
    Outline (*overlay)(const NodedGround& ground);
    /// Fills an empty mesh, whose tolerance is set, with walkable triangles first and neighbours close in memory. The
    /// outline must lie inside the frame.
    void (*triangulate)(const Box& frame, const Outline& outline, bool withFeet, TriMesh& mesh);
};

extern const Triangulator ownTriangulator;

/// Builds a surface's meshes whole.
std::shared_ptr<const BakedSurface> buildSurface(const WorldData& world, SurfaceIndex surface, const TerrainSet& usable,
                                                 const Triangulator& triangulator);

/// A foot that is to be added to a wall.
struct WallSplit {
    Border wall;
    Edge edge; ///< The wall's, until the mesh is edited.
    Vec2 at;
};

/// Returns the feet that these triangles' corners still need, in order along each wall.
std::vector<WallSplit> planFeet(const TriMesh& mesh, std::span<const TriangleId> triangles);
/// Likewise for all the ground of a mesh.
std::vector<WallSplit> planFeet(const TriMesh& mesh);

/// `triangulation.splitBorder()` must return the new vertex.
template <class Triangulation>
void addFeet(std::span<const WallSplit> feet, Triangulation& triangulation) {
    VertexId last = none;
    for (std::size_t index = 0; index < feet.size(); ++index) {
        const auto& [wall, edge, at] = feet[index];
        const bool continues = index > 0 && feet[index - 1].wall == wall;
        last = triangulation.splitBorder(continues ? wall.withEnds(last, wall.head) : wall, at);
    }
}

} // namespace waywright::detail
