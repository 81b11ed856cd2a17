#pragma once

#include "outline.h"

#include <waywright/navmesh/tra_abstraction.h>

#include <memory>

namespace waywright::detail {

/// An editable constrained Delaunay triangulation of an outline, by CGAL, which can be copied to a flat TriMesh.
class Triangulation {
public:
    /// The outline must lie inside the frame. Its points keep their indices as vertex ids.
    Triangulation(const Box& frame, const Outline& outline);
    ~Triangulation();

    /// Point location starts at the vertex `near`. If there is already a vertex at the point, it is returned.
    VertexId addVertex(Vec2 point, VertexId near);
    /// Removes the vertex, unless a border ends there.
    void removeVertexIfUnused(VertexId vertex);
    void addBorder(const Border& border);
    void removeBorder(const Border& border);
    /// Inserts a vertex into a border. The point must lie on the border, to within rounding.
    VertexId splitBorder(const Border& border, Vec2 point);

    /// Fills the mesh with walkable triangles first, in an order that keeps neighbours close in memory.
    void writeAll(TriMesh& mesh);
    /// Call between the last writeAll() and the edits for the first writeChanges().
    void forgetEdits();
    /// Updates the mesh that was last written, and adds the changes to `patch`. Returns false if the edits left an
    /// inconsistent outline, after which this object must be discarded.
    bool writeChanges(TriMesh& mesh, MeshPatch& patch);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace waywright::detail
