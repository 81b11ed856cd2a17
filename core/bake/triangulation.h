#pragma once

#include "outline.h"

#include <waywright/navmesh/tra_abstraction.h>

#include <memory>

namespace waywright::detail {

/// CGAL's constrained Delaunay triangulation of an outline, and the means to copy it to a flat mesh.
class Triangulation {
public:
    /// The outline's points keep their numbers. It must lie inside the frame.
    Triangulation(const Box& frame, const Outline& outline);
    ~Triangulation();

    /// `near` is any vertex close by. Returns the vertex that is there already, if one is.
    VertexId addVertex(Vec2 point, VertexId near);
    /// Does nothing while a border ends there.
    void removeVertexIfBare(VertexId vertex);
    void addBorder(const Border& border);
    void removeBorder(const Border& border);
    /// Adds a vertex on a border, to within rounding.
    VertexId splitBorder(const Border& border, Vec2 point);

    /// Fills the mesh, open ground first and neighbours near each other in memory.
    void writeAll(TriMesh& mesh);
    /// Call between the last writeAll() and the edits for the first writeChanges().
    void forgetEdits();
    /// Brings the mesh that was last written up to date, adding to `patch`. False if the edits did not leave a sound
    /// outline, after which this is of no more use.
    bool writeChanges(TriMesh& mesh, MeshPatch& patch);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace waywright::detail
