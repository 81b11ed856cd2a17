#pragma once

#include "seam/mesh_edits.h"

#include <waywright/navmesh/welded_mesh.h>

#include <map>

namespace waywright::detail {

/// Copies the walkable triangles of several surfaces into one mesh, cuts them along seams and joins the cuts. Each
/// resulting triangle lies within one original triangle, and so on one surface.
class MeshStitcher {
public:
    explicit MeshStitcher(TriMesh& mesh) : mesh_(mesh) {}

    /// Adds a surface. Its triangles all get `areaType`, unless that is `blocked`, in which case they keep their own.
    void add(SurfaceIndex surface, const PlacedMesh& placed, AreaType areaType);
    void join(const SeamJoint& joint);
    /// Must be called after the last join().
    void mergeVertices();

    std::map<SurfaceIndex, WeldedMember> members;
    std::vector<TriangleOrigin> pieces; ///< Indexed by triangle.
    std::vector<TriangleId> touched;    ///< The triangles that were cut or joined.

private:
    /// An edge that lies along a cut, and its interval as distances along the cut.
    struct Rim {
        Edge edge;
        double start;
        double end;
    };

    std::vector<TriangleId> piecesNear(SurfaceIndex surface, const Segment& line);
    void insertPoint(SurfaceIndex surface, Vec2 point);
    void cut(SurfaceIndex surface, const Segment& line);
    std::vector<Rim> rimsOf(const SeamJoint& joint, std::size_t side);
    /// Splits a rim at `along`, and returns the first part. `rim` keeps the rest.
    Rim takeUpTo(Rim& rim, double along, bool runsBack);
    /// Joins two facing rims, with filler triangles if they are apart. `loose` is the filler edge that the previous
    /// pair left open. Returns the edge that this pair leaves open.
    Edge sew(Edge first, Edge second, Edge loose);
    /// Flips edges between pieces of the same original triangle, so that later cuts cross few slivers.
    void relax(std::size_t firstTouched);
    void recordSplits();
    VertexId leaderOf(VertexId vertex);

    TriMesh& mesh_;
    std::vector<Split> splits_;
    std::map<VertexId, VertexId> mergedInto_;
    FloodFill flood_;
};

} // namespace waywright::detail
