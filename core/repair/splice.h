#pragma once

#include "mesh_editor.h"

namespace waywright::detail {

/// Replaces the borders of a mesh inside a window. Old borders that cross the window's edge are joined to the new ones
/// that end there, so that no vertex is left on the edge.
class Splice {
public:
    /// Compares the mesh with `fresh`, the new outline inside the window. Returns false if they do not match along the
    /// window's edge.
    bool plan(const TriMesh& mesh, const Box& window, const Outline& fresh, FloodFill& flood);
    bool changesAnything() const { return wanted_ != old_; }
    /// The editor must have begun on that mesh, or on a copy of it.
    void applyTo(MeshEditor& editor);

private:
    bool joinAtWindowEdge(const TriMesh& mesh, const Box& window);
    VertexId localOf(const TriMesh& mesh, VertexId vertex);
    void matchVertices(const TriMesh& mesh);
    void listWanted();

    std::vector<Border> old_;       ///< The borders to replace, with the mesh's vertex ids.
    std::vector<Edge> oldEdges_;    ///< Those borders' edges, and first any edge near the window.
    VertexId near_ = none;          ///< The tail of that first edge.
    Outline fresh_;                 ///< The new borders, with local ids. Old vertices outside the window are added.
    std::vector<bool> isTemporary_; ///< By local id: whether to merge the borders through this point.
    std::vector<VertexId> inMesh_;  ///< From a local id to the mesh's vertex, or `none` for a new vertex.
    std::vector<Border> wanted_;    ///< The new borders, with the mesh's vertex ids.

    struct OldVertex {
        std::pair<double, double> at;
        VertexId id;
        bool isKept = false;
    };
    std::vector<OldVertex> oldVertices_; ///< Sorted by place.
};

} // namespace waywright::detail
