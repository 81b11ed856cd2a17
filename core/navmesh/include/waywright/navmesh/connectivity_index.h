#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// Says for any radius whether two triangles are connected, in logarithmic time. It is the union-find forest left by
/// joining triangles across their edges, longest first, so edges narrow on the way up to a root.
class ConnectivityIndex {
public:
    /// The narrowest edge on the widest way between two triangles.
    struct Bottleneck {
        double squaredWidth = infinity; ///< 0 if there is no way.
        Edge edge = none;
    };

    ConnectivityIndex() = default;
    explicit ConnectivityIndex(const TriMesh& mesh);

    Bottleneck between(TriangleId a, TriangleId b) const;

    /// The same for all triangles that edges of at least this width connect.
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
        Edge edge = none; ///< At a root, its group.
    };

    std::vector<Node> nodes_;
    double narrowest_ = 0;
    std::uint32_t groupCount_ = 0;
};

} // namespace waywright::detail
