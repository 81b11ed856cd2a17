#pragma once

#include <waywright/navmesh/baked_surface.h>
#include <waywright/navmesh/endpoint_table.h>
#include <waywright/navmesh/line_walker.h>
#include <waywright/navmesh/seam_joint.h>
#include <waywright/navmesh/world.h>

#include <map>

namespace waywright::detail {

/// Says where a triangle of a welded mesh came from. Cutting along a seam splits an original triangle into pieces,
/// which form a linked list.
struct TriangleOrigin {
    SurfaceIndex surface = 0;
    TriangleId first = none; ///< The first piece of the same original triangle.
    TriangleId next = none;  ///< The next piece of it.
    bool isFiller = false;   ///< It fills the gap at a seam. `surface` is then one beside it.
};

/// One surface's part of a welded mesh.
struct WeldedMember : PlacedMesh {
    std::vector<TriangleId> firstPieceOf; ///< Indexed by original triangle; `none` for a blocked one.
};

/// Surfaces that seams join, welded into one BakedSurface in the coordinates of one of them, the root.
///
/// A welded mesh may overlap itself, as a bridge overlaps its banks, so a bare point does not identify a triangle. It
/// holds only walkable triangles, its walls have no twin, and it has no point locator: start from meshPointAt() and
/// move by adjacency. It always has a terrain mesh, each triangle of which lies on one surface.
class WeldedMesh {
public:
    struct Member {
        SurfaceIndex surface;
        const BakedSurface* baked; ///< Must outlive the welded mesh.
        Transform toWelded;

        bool operator==(const Member&) const = default;
    };

    /// The first member is the root.
    WeldedMesh(std::span<const Member> members, std::vector<SeamJoint> joints);
    WeldedMesh(const WeldedMesh&) = delete;
    WeldedMesh& operator=(const WeldedMesh&) = delete;

    SurfaceIndex root() const { return root_; }
    const BakedSurface& baked() const { return baked_; }
    std::span<const SeamJoint> joints() const { return joints_; }
    /// Returns the joint between two surfaces that is nearest to a point. The surfaces must have one.
    const SeamJoint& jointNear(SurfaceIndex one, SurfaceIndex other, Vec2 point) const;
    bool has(SurfaceIndex surface) const { return members_.contains(surface); }
    const WeldedMember& memberOf(SurfaceIndex surface) const { return members_.at(surface); }
    /// Returns the transform from one member's coordinates to another's.
    Transform between(SurfaceIndex from, SurfaceIndex to) const {
        return memberOf(to).toWelded.inverse() * memberOf(from).toWelded;
    }
    /// Takes a triangle of the terrain mesh.
    const TriangleOrigin& originOf(TriangleId triangle) const { return pieces_[triangle]; }
    const EndpointCache& endpoints() const { return endpoints_; }
    std::size_t bytes() const;

    /// Locates a point of a member surface in the wall mesh.
    MeshPoint meshPointAt(const Location& location, FloodFill& flood, LineWalker& lineWalker) const;
    /// Locates a point just off the member, in the strip that fills the gap at a seam.
    MeshPoint meshPointInGap(const Location& location, FloodFill& flood, LineWalker& lineWalker) const;
    /// Locates a point that is off the member and on a surface beyond one of its seams.
    MeshPoint meshPointBeyond(const Location& location, FloodFill& flood, LineWalker& lineWalker) const;
    Location locationOf(MeshPoint inWalls, LineWalker& lineWalker) const;
    /// These two convert a point between the wall mesh and the terrain mesh.
    MeshPoint toTerrain(MeshPoint inWalls, LineWalker& lineWalker) const;
    MeshPoint toWalls(MeshPoint inTerrain, LineWalker& lineWalker) const;

private:
    MeshPoint terrainMeshPointAt(const WeldedMember& member, Vec2 local, FloodFill& flood) const;

    SurfaceIndex root_;
    BakedSurface baked_;
    std::vector<SeamJoint> joints_;
    std::multimap<SurfaceIndex, std::size_t> jointsOf_;
    /// Each cut with ground behind it, and the direction of its welded side.
    std::multimap<SurfaceIndex, std::pair<Segment, Vec2>> slitsOf_;
    std::map<SurfaceIndex, WeldedMember> members_;
    std::vector<TriangleOrigin> pieces_;
    /// For each triangle of one mesh, the triangle of the other mesh that lies under its centroid.
    std::vector<TriangleId> terrainUnder_;
    std::vector<TriangleId> wallsUnder_;
    EndpointCache endpoints_;
};

} // namespace waywright::detail
