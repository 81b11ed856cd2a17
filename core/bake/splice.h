#pragma once

#include "clearance_refiner.h"

namespace waywright::detail {

/// Replaces the borders of a mesh inside a window. Old borders that cross the window's edge are joined to the new ones
/// that end there, so that no vertex is left on the edge.
class Splice {
public:
    /// `fresh` is the new outline inside the window. `refiner` is null for the terrain mesh, which has no feet.
    Splice(const TriMesh& mesh, const Box& window, const Outline& fresh, ClearanceRefiner* refiner, FloodFill& flood);

    /// Returns false, and changes nothing, if the old and new borders do not match along the window's edge.
    bool applyTo(Triangulation& triangulation);

private:
    template <class Wanted>
    void gatherOldBorders(const Box& box, Wanted wanted);
    VertexId localOf(VertexId vertex);
    bool joinAtWindowEdge();
    void dropOrphanedFeet();
    void edit(Triangulation& triangulation);

    const TriMesh& mesh_;
    Box window_;
    ClearanceRefiner* refiner_;
    FloodFill& flood_;
    std::vector<Border> old_;       ///< The borders to replace, with the mesh's vertex ids.
    Outline fresh_;                 ///< The new borders, with local ids. Old vertices outside the window are added.
    std::vector<VertexId> inMesh_;  ///< From a local id to the mesh's vertex, or `none` for a new vertex.
    std::vector<bool> isTemporary_; ///< By local id: whether to merge the borders through this point.
    std::map<VertexId, VertexId> locals_; ///< From the mesh's vertex to its local id.
};

} // namespace waywright::detail
