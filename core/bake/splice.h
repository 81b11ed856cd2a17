#pragma once

#include "pinches.h"

namespace waywright::detail {

/// Swaps the borders of a mesh inside a window for new ones. The old borders that cross the window's edge are joined
/// to the new ones that end there, so the window leaves no trace.
class Splice {
public:
    /// `fresh` is the outline inside the window. `pinches` is null for a mesh without feet.
    Splice(const TriMesh& mesh, const Box& window, const Outline& fresh, Pinches* pinches, FloodFill& flood);

    /// False, with the triangulation untouched, if old and new do not meet up along the window's edge.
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
    Pinches* pinches_;
    FloodFill& flood_;
    std::vector<Border> old_;      ///< In the mesh's numbering.
    Outline fresh_;                ///< In its own, which grows to take in old vertices outside the window.
    std::vector<VertexId> inMesh_; ///< For each of those, the mesh's vertex, or `none` for a new one.
    std::vector<bool> mustGo_;
    std::map<VertexId, VertexId> locals_;
};

} // namespace waywright::detail
