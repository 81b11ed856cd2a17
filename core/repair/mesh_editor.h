#pragma once

#include <waywright/navmesh/tra_abstraction.h>
#include <waywright/repair/outline.h>

namespace waywright::detail {

/// Edits a TriMesh in place, and keeps it a constrained Delaunay triangulation whose constraints are its borders.
///
/// A finished mesh shows its borders only by its area types and open sides, which make no sense halfway through an
/// edit. Each triangle that an edit touches therefore becomes a draft, which marks its borders explicitly. commit()
/// works out the drafts' area types from those marks. Between begin() and commit(), only corners and twins may be read.
class MeshEditor {
public:
    /// Finds the unused slots of a mesh that another editor made. Returns false if it is not an exact triangulation of
    /// a box round its bounds, which only a damaged file can cause.
    bool adopt(const TriMesh& mesh);
    /// The mesh must be the one that was last adopted or committed, or a copy of it.
    void begin(TriMesh& mesh);
    /// Begins with two triangles that cover the box, in an empty mesh. Its corners are the vertices 0 to 3.
    void beginWithBox(TriMesh& mesh, const Box& box, std::size_t verticesToCome);
    /// Introduces the ends of an edge. Every old vertex that is passed below must be introduced before the first edit.
    void introduce(Edge edge);

    /// Point location starts at the vertex `near`. If there is already a vertex at the point, it is returned.
    VertexId addVertex(Vec2 point, VertexId near);
    /// Removes the vertex, unless a border ends there.
    void removeVertexIfUnused(VertexId vertex);
    /// A border is split at any vertex that lies on it, and where it crosses another.
    void addBorder(const Border& border);
    void removeBorder(const Border& border);
    /// Inserts a vertex into a border. The point must lie on the border, to within rounding.
    VertexId splitBorder(const Border& border, Vec2 point);
    /// Removes a vertex at which exactly two borders meet, and joins them.
    void joinBordersAt(VertexId vertex);

    /// The edge must belong to a draft, as all do after beginWithBox().
    bool isBorder(Edge edge) const { return (mesh_->triangles[triangleOf(edge)].open & bitOf(edge)) != 0; }

    /// Finishes the mesh but for its locator, and adds the changes to `patch`. Returns false if the borders disagree
    /// about the area type of some region, which then has one of those types.
    bool commit(MeshPatch& patch);

private:
    /// One side of a draft.
    struct Side {
        Edge twin = none;
        bool isBorder = false;
        bool isCliff = false;
        AreaType areaType = blocked; ///< If it is a border, the type on this side.
    };
    /// A side of a hole that is being filled. `holder` is an edge of a triangle that is to go, and holds its Side.
    struct Rim {
        VertexId tail;
        Edge holder;
    };

    // A draft has this level. Its `open` and `links` have a bit for each border and cliff, and its `node` a byte for
    // the area type at each side.
    static constexpr std::uint8_t draftLevel = 255;

    Vec2 pointOf(VertexId vertex) const { return mesh_->vertices[vertex]; }
    bool isDraft(TriangleId triangle) const { return mesh_->triangles[triangle].level == draftLevel; }
    void draft(TriangleId triangle);
    void draftAround(VertexId vertex);
    Side sideAt(Edge edge) const;
    void setSide(Edge edge, const Side& side);
    Border borderAt(Edge edge) const;
    void markBorder(Edge edge, const Border& border);
    void unmarkBorder(Edge edge);
    TriangleId newTriangle();
    VertexId newVertex(Vec2 point);
    void write(TriangleId triangle, const std::array<VertexId, 3>& corners, const std::array<Side, 3>& sides);
    void discard(TriangleId triangle);
    bool assignAreaTypes();

    /// Visits the edges that leave a vertex until `visit` returns true, and returns that edge, or `none`.
    template <class Visit>
    Edge findSpoke(VertexId vertex, Visit visit) const {
        const TriangleId triangle = triangleAt_[vertex];
        if (triangle == none)
            return none;
        const auto& corners = mesh_->triangles[triangle].corners;
        const Edge first = edgeAt(triangle, corners[0] == vertex ? 0 : corners[1] == vertex ? 1 : 2);
        Edge spoke = first;
        do {
            if (visit(spoke))
                return spoke;
            spoke = mesh_->twin(previousEdge(spoke));
        } while (spoke != first && spoke != none);
        // On the mesh's outer edge, the rest lie the other way round.
        for (Edge back = spoke == none ? mesh_->twin(first) : none; back != none; back = mesh_->twin(nextEdge(back)))
            if (visit(nextEdge(back)))
                return nextEdge(back);
        return none;
    }
    Edge edgeBetween(VertexId tail, VertexId head) const {
        return findSpoke(tail, [&](Edge spoke) { return mesh_->head(spoke) == head; });
    }

    // delaunay.cpp
    bool breaksDelaunay(Edge edge) const;
    void restoreDelaunay(bool afterInsertion = false);
    TriangleId walkTo(Vec2 point, TriangleId from) const;
    void fanOut(VertexId vertex, std::span<const Edge> rim);
    VertexId splitEdge(Edge edge, Vec2 point);
    TriangleId cutEar(const Rim& first, const Rim& second, VertexId head);
    Edge fillBeside(std::span<const Edge> chain, VertexId end);
    Edge addBorderUpToCrossing(Border& border);

    TriMesh* mesh_ = nullptr;
    FreeSlots freeTriangles_;
    FreeSlots freeVertices_;
    std::vector<TriangleId> triangleAt_; ///< One at each vertex that is introduced or is on a draft; else stale.
    std::vector<TriangleId> drafts_;
    std::vector<Triangle> originals_;   ///< What the drafts were.
    std::vector<TriangleId> discarded_; ///< Drafts that may be used again.
    std::vector<VertexId> removedVertices_;
    std::vector<Edge> suspects_; ///< Edges of drafts that may break the Delaunay condition.
    std::vector<Rim> rim_;
    std::vector<TriangleId> hole_;
    std::array<std::vector<Edge>, 2> chains_;
    std::vector<std::pair<TriangleId, AreaType>> claims_;
};

} // namespace waywright::detail
