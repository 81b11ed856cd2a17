#pragma once

#include "seam/mesh_edits.h"

#include <waywright/navmesh/welded_mesh.h>

#include <map>

namespace waywright::detail {

/// Copies the open triangles of several surfaces into one mesh, cuts them along seams and joins the cuts. Each
/// triangle stays within one of the triangles that were copied, and so on one surface.
class MeshStitcher {
public:
    explicit MeshStitcher(TriMesh& mesh) : mesh_(mesh) {}

    /// All its triangles take `areaType`, unless that is `blocked`.
    void add(SurfaceIndex surface, const PlacedMesh& placed, AreaType areaType);
    void join(const SeamJoint& joint);
    /// Call it after the last join.
    void mergeVertices();

    std::map<SurfaceIndex, WeldedMember> members;
    std::vector<TriangleOrigin> pieces; ///< By triangle.
    std::vector<TriangleId> touched;    ///< Those that were cut or joined.

private:
    /// An edge that lies along a cut, and the distances between which it does.
    struct Rim {
        Edge edge;
        double start;
        double end;
    };

    std::vector<TriangleId> piecesNear(SurfaceIndex surface, const Segment& line);
    void insertPoint(SurfaceIndex surface, Vec2 point);
    void cut(SurfaceIndex surface, const Segment& line);
    std::vector<Rim> rimsOf(const SeamJoint& joint, std::size_t side);
    /// Splits the rim, which keeps the part from `along` on. Returns the part before.
    Rim takeUpTo(Rim& rim, double along, bool runsBack);
    /// Takes the strip's edge that the last pair of rims left open, and returns the one that this pair does.
    Edge sew(Edge first, Edge second, Edge loose);
    /// Flips edges between pieces of one triangle, so that later cuts meet few of them.
    void relax(std::size_t firstTouched);
    void noteOffcuts();
    VertexId leaderOf(VertexId vertex);

    TriMesh& mesh_;
    std::vector<Offcut> offcuts_;
    std::map<VertexId, VertexId> mergedInto_;
    FloodFill flood_;
};

} // namespace waywright::detail
