#pragma once

#include <waywright/navmesh/baked_surface.h>
#include <waywright/navmesh/endpoint_table.h>
#include <waywright/navmesh/line_walker.h>
#include <waywright/navmesh/seam_joint.h>
#include <waywright/navmesh/world.h>

#include <map>

namespace waywright::detail {

/// What a triangle of a patchwork came from.
struct TriangleOrigin {
    SurfaceIndex surface = 0;
    TriangleId first = none; ///< The first piece of the triangle of that surface that it lies in.
    TriangleId next = none;  ///< The next piece of that.
    bool isFiller = false;   ///< It fills the gap at a seam, and lies on no surface. `surface` is one beside it.
};

/// A surface's part in a patchwork.
struct WeldedMember : PlacedMesh {
    std::vector<TriangleId> firstPieceOf; ///< By triangle of its own mesh; `none` for a blocked one.
};

/// Surfaces that seams join, welded into one BakedSurface in the coordinates of one of them, its root.
///
/// A sheet may lie over itself, as a bridge does over its banks, so a bare point does not say which triangle is meant.
/// Its meshes hold open ground alone and have no locator: start from meshPointAt() and go on by adjacency. A wall has
/// no twin. The terrain mesh is always there, and each of its triangles lies on one surface.
class WeldedMesh {
public:
    struct Member {
        SurfaceIndex surface;
        const BakedSurface* baked; ///< It must outlive the sheet.
        Transform toWelded;
    };

    /// The root comes first.
    WeldedMesh(std::span<const Member> members, std::vector<SeamJoint> joints);
    WeldedMesh(const WeldedMesh&) = delete;
    WeldedMesh& operator=(const WeldedMesh&) = delete;

    SurfaceIndex root() const { return root_; }
    const BakedSurface& baked() const { return baked_; }
    std::span<const SeamJoint> joints() const { return joints_; }
    /// The joint between two surfaces that is nearest to a point. There must be one.
    const SeamJoint& jointNear(SurfaceIndex one, SurfaceIndex other, Vec2 point) const;
    /// A member's place in the terrain mesh.
    const WeldedMember& memberOf(SurfaceIndex surface) const { return members_.at(surface); }
    /// From one member's coordinates to another's.
    Transform between(SurfaceIndex from, SurfaceIndex to) const {
        return memberOf(to).toWelded.inverse() * memberOf(from).toWelded;
    }
    /// Of a triangle of the terrain mesh.
    const TriangleOrigin& originOf(TriangleId triangle) const { return pieces_[triangle]; }
    const EndpointCache& endpoints() const { return endpoints_; }
    std::size_t bytes() const;

    /// The open ground under a member's point, in the mesh of walls.
    MeshPoint meshPointAt(const Location& location, FloodFill& flood, LineWalker& lineWalker) const;
    /// The same for a point just off the member, in the strip that fills the gap at a seam.
    MeshPoint meshPointInGap(const Location& location, FloodFill& flood, LineWalker& lineWalker) const;
    /// The same for a point off the member, on one that a seam joins it to.
    MeshPoint meshPointBeyond(const Location& location, FloodFill& flood, LineWalker& lineWalker) const;
    Location locationOf(MeshPoint inWalls, LineWalker& lineWalker) const;
    /// The same point in the other mesh.
    MeshPoint toTerrain(MeshPoint inWalls, LineWalker& lineWalker) const;
    MeshPoint toWalls(MeshPoint inTerrain, LineWalker& lineWalker) const;

private:
    MeshPoint terrainMeshPointAt(const WeldedMember& member, Vec2 local, FloodFill& flood) const;

    SurfaceIndex root_;
    BakedSurface baked_;
    std::vector<SeamJoint> joints_;
    std::multimap<SurfaceIndex, std::size_t> jointsOf_;
    std::multimap<SurfaceIndex, std::pair<Segment, Vec2>> slitsOf_; ///< Each cut, and the way to its welded side.
    std::map<SurfaceIndex, WeldedMember> members_;
    std::vector<TriangleOrigin> pieces_;
    /// For each triangle of one mesh, the other's triangle under its centroid.
    std::vector<TriangleId> terrainUnder_;
    std::vector<TriangleId> wallsUnder_;
    EndpointCache endpoints_;
};

} // namespace waywright::detail
