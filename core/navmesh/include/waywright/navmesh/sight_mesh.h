#pragma once

#include <waywright/navmesh/packed_bins.h>
#include <waywright/navmesh/tri_mesh.h>
#include <waywright/navmesh/world.h>

namespace waywright::detail {

using NodeId = std::uint32_t;

/// The walkable triangles of a terrain mesh, with the roadmap nodes that lie on them. A gap that is too narrow for the
/// roadmap's radius is closed. It may overlap itself, like a welded mesh.
struct SightMesh {
    struct Vertex {
        NodeId node = none;
        /// Its two neighbours along a wall or a border. They are `none` unless it is a plain corner, with a node at it
        /// or round it.
        std::array<VertexId, 2> neighbours{none, none};
        bool isOnWall = false;
    };
    /// Consecutive nodes.
    struct Run {
        NodeId first = 0;
        NodeId end = 0;
    };
    struct Face {
        std::array<Run, 3> onSides;
        Run inside;
        std::uint16_t surface = 0;
        std::uint8_t borders = 0;  ///< A bit for each side beyond which the ground has another cost.
        std::uint8_t cutShort = 0; ///< A bit for each border on which a wall leaves a node with only one neighbour.
    };

    /// Marks the borders. `costs` is indexed by AreaType.
    void markBorders(const double* costs);
    /// Marks the walls and corners, once the vertices have their nodes, and builds the point locator.
    void finish();
    /// Returns the triangle under a point, or `none`. Where several are, it prefers one on this surface.
    TriangleId locate(Vec2 point, SurfaceIndex surface) const;
    bool isBorder(Edge edge) const { return (faces[triangleOf(edge)].borders & bitOf(edge)) != 0; }

    TriMesh mesh;
    std::vector<Vertex> vertices;
    std::vector<Face> faces; ///< Indexed by triangle.
    PackedBins byPlace;
};

} // namespace waywright::detail
