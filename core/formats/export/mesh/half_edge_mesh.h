#pragma once

#include <waywright/geometry/half_plane.h>
#include <waywright/map/map.h>
#include <waywright/navmesh/tri_mesh.h>

#include <cassert>

namespace waywright::exports {

using detail::none;
using detail::VertexId;
/// The index of a half-edge, which is one side of one face. Any side of a face also identifies that face.
using HalfEdge = std::uint32_t;

/// A face's attributes. Faces with different labels are never merged.
struct Label {
    SurfaceIndex surface = 0;
    std::uint16_t tile = 0;
    TerrainIndex terrain = 0;
    bool isCovered = false; ///< Another surface lies so close that an engine could not tell the two apart.

    bool operator==(const Label&) const = default;
};

/// A half-edge mesh of convex faces, wound from +x toward +y. Edits follow adjacency rather than position, so the mesh
/// may overlap itself when seen from above.
class HalfEdgeMesh {
public:
    struct Side {
        VertexId tail = none; ///< `none` once it is removed.
        HalfEdge next = none;
        HalfEdge previous = none;
        HalfEdge twin = none; ///< `none` at a wall.
        Label label;
    };
    /// The two parts of a face that was cut. Either may be `none`.
    struct Parts {
        HalfEdge inside = none;
        HalfEdge outside = none;
    };

    std::vector<Vec2> points;
    std::vector<Side> sides;

    HalfEdge size() const { return static_cast<HalfEdge>(sides.size()); }
    bool isLive(HalfEdge half) const { return sides[half].tail != none; }
    HalfEdge next(HalfEdge half) const { return sides[half].next; }
    HalfEdge previous(HalfEdge half) const { return sides[half].previous; }
    HalfEdge twin(HalfEdge half) const { return sides[half].twin; }
    VertexId tail(HalfEdge half) const { return sides[half].tail; }
    VertexId head(HalfEdge half) const { return tail(next(half)); }
    Vec2 at(HalfEdge half) const { return points[tail(half)]; }
    Segment segment(HalfEdge half) const { return {at(half), at(next(half))}; }
    double squaredLength(HalfEdge half) const { return squaredDistance(at(half), at(next(half))); }
    const Label& label(HalfEdge half) const { return sides[half].label; }
    /// Whether the edge is a wall or lies between faces with different labels.
    bool isBorder(HalfEdge half) const { return twin(half) == none || label(twin(half)) != label(half); }

    template <class Visit>
    void forEachSideOf(HalfEdge face, Visit visit) const {
        HalfEdge half = face;
        do {
            const HalfEdge following = next(half);
            visit(half);
            half = following;
        } while (half != face);
    }

    /// One side of each face.
    std::vector<HalfEdge> faces() const;
    void cornersOf(HalfEdge face, Polygon& corners) const;

    /// Drops removed sides and unused points, and renumbers the rest.
    void compact();

    VertexId addPoint(Vec2 point);
    /// The new face's sides have consecutive indices, and are walls until they are paired.
    HalfEdge addFace(std::span<const VertexId> corners, Label label);
    /// Makes two sides each other's twin. Either may be `none`.
    void pair(HalfEdge one, HalfEdge other);
    void relabel(HalfEdge face, Label label);
    /// The neighbours' shared edges become walls. Until compact(), later splits reuse the face's sides.
    void removeFace(HalfEdge face);

    /// Splits a side and its twin at the point, where `half` then ends. Returns the side that continues it.
    HalfEdge splitEdge(HalfEdge half, Vec2 point);
    /// Splits a face between the tails of two of its sides, which then identify the two parts.
    void splitFace(HalfEdge one, HalfEdge other);
    /// Splits a face along the half-plane's border. Corners within `snap` of the border count as on it.
    Parts cut(HalfEdge face, const HalfPlane& plane, double snap);
    /// Returns the part of a face that is inside all the planes, or `none`, and adds the other parts to `left`.
    HalfEdge carve(HalfEdge face, std::span<const HalfPlane> planes, double snap, std::vector<HalfEdge>& left);
    /// Removes an edge, merging the two faces beside it.
    void removeEdge(HalfEdge half);
    /// Swaps the edge between two triangles for the other diagonal.
    void flip(HalfEdge half);
    /// Splits a triangle into three at a point inside it. Each keeps one of the original sides.
    void splitTriangle(HalfEdge triangle, Vec2 point);

private:
    void chain(HalfEdge first, HalfEdge second) {
        sides[first].next = second;
        sides[second].previous = first;
    }
    HalfEdge addSide(VertexId tail, Label label);

    std::vector<HalfEdge> freeSides_;
};

} // namespace waywright::exports
