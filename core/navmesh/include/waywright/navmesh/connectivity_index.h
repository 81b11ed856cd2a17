#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// Tells whether two triangles are connected for any agent radius, in logarithmic time.
///
/// It is the union-find forest of Kruskal's algorithm, run with the longest edges first and without path compression.
/// The edges therefore get narrower on the way from a triangle up to its root.
class ConnectivityIndex {
public:
    /// The narrowest edge on the widest route between two triangles.
    struct Bottleneck {
        double squaredWidth = infinity; ///< 0 if they are not connected.
        Edge edge = none;
    };

    ConnectivityIndex() = default;
    explicit ConnectivityIndex(const TriMesh& mesh);

    Bottleneck between(TriangleId a, TriangleId b) const;

    /// Returns an id that is shared by all triangles connected through edges of at least this width.
    TriangleId regionOf(TriangleId triangle, double squaredWidth) const {
        while (nodes_[triangle].squaredWidth >= squaredWidth)
            triangle = nodes_[triangle].parent;
        return triangle;
    }

    std::uint32_t groupOf(TriangleId triangle) const { return nodes_[regionOf(triangle, narrowest_)].edge; }
    std::uint32_t groupCount() const { return groupCount_; }
    std::size_t bytes() const { return nodes_.capacity() * sizeof(Node); }

private:
    friend class MeshCodec;

    struct Node {
        double squaredWidth = 0; ///< 0 at a root.
        TriangleId parent = none;
        Edge edge = none; ///< The edge that joined this node to its parent. A root stores its group number here.
    };

    std::vector<Node> nodes_;
    double narrowest_ = 0;
    std::uint32_t groupCount_ = 0;
};

} // namespace waywright::detail
