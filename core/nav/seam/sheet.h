#pragma once

#include "query/trail.h"
#include "seam/patchwork.h"
#include "world/ground.h"
#include "world/station_table.h"

#include <waywright/nav/world.h>

namespace waywright::detail {

/// Surfaces that seams join, welded into one Ground in the coordinates of one of them, its root.
///
/// A sheet may lie over itself, as a bridge does over its banks, so a bare point does not say which triangle is meant.
/// Its meshes hold open ground alone and have no locator: start from spotAt() and go on by adjacency. A wall has no
/// twin. The terrain mesh is always there, and each of its triangles lies on one surface.
class Sheet {
public:
    struct Member {
        SurfaceIndex surface;
        const Ground* ground; ///< It must outlive the sheet.
        Transform toSheet;
    };

    /// The root comes first.
    Sheet(std::span<const Member> members, std::vector<Joint> joints);
    Sheet(const Sheet&) = delete;
    Sheet& operator=(const Sheet&) = delete;

    SurfaceIndex root() const { return root_; }
    const Ground& ground() const { return ground_; }
    std::span<const Joint> joints() const { return joints_; }
    /// The joint between two surfaces that is nearest to a point. There must be one.
    const Joint& jointNear(SurfaceIndex one, SurfaceIndex other, Vec2 point) const;
    /// A member's place in the terrain mesh.
    const Patch& patchOf(SurfaceIndex surface) const { return patches_.at(surface); }
    /// From one member's coordinates to another's.
    Transform between(SurfaceIndex from, SurfaceIndex to) const {
        return patchOf(to).toSheet.inverse() * patchOf(from).toSheet;
    }
    /// Of a triangle of the terrain mesh.
    const Piece& pieceOf(TriangleId triangle) const { return pieces_[triangle]; }
    const StationCache& stations() const { return stations_; }
    std::size_t bytes() const;

    /// The open ground under a member's point, in the mesh of walls.
    Spot spotAt(const Location& location, Flood& flood, Trail& trail) const;
    /// The same for a point just off the member, in the strip that fills the gap at a seam.
    Spot spotInGap(const Location& location, Flood& flood, Trail& trail) const;
    /// The same for a point off the member, on one that a seam joins it to.
    Spot spotBeyond(const Location& location, Flood& flood, Trail& trail) const;
    Location locationOf(Spot inWalls, Trail& trail) const;
    /// The same point in the other mesh.
    Spot toTerrain(Spot inWalls, Trail& trail) const;
    Spot toWalls(Spot inTerrain, Trail& trail) const;

private:
    Spot terrainSpotAt(const Patch& patch, Vec2 local, Flood& flood) const;

    SurfaceIndex root_;
    Ground ground_;
    std::vector<Joint> joints_;
    std::multimap<SurfaceIndex, std::size_t> jointsOf_;
    std::multimap<SurfaceIndex, std::pair<Segment, Vec2>> slitsOf_; ///< Each cut, and the way to its welded side.
    std::map<SurfaceIndex, Patch> patches_;
    std::vector<Piece> pieces_;
    /// For each triangle of one mesh, the other's triangle under its centroid.
    std::vector<TriangleId> terrainUnder_;
    std::vector<TriangleId> wallsUnder_;
    StationCache stations_;
};

} // namespace waywright::detail
