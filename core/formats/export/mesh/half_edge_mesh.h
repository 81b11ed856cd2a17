#pragma once

#include <waywright/map/map.h>
#include <waywright/navmesh/tri_mesh.h>

namespace waywright::exports {

using detail::none;
using detail::VertexId;
/// One side of one face. Any side of a face also stands for the face.
using Half = std::uint32_t;

/// What sets a face apart from its neighbours. Faces with unlike labels are never merged.
struct Label {
    SurfaceIndex surface = 0;
    std::uint16_t tile = 0;
    TerrainIndex terrain = 0;
    bool isCovered = false; ///< An engine could not tell it from another surface's ground that lies on it.

    bool operator==(const Label&) const = default;
};

/// The points p with dot(normal, p) <= offset. The normal has length 1.
struct HalfPlane {
    Vec2 normal;
    double offset = 0;

    static HalfPlane rightOf(const Segment& line) {
        const Vec2 normal = -perpendicular(normalized(line.b - line.a));
        return {normal, dot(normal, line.a)};
    }
    double excess(Vec2 point) const { return dot(normal, point) - offset; }
};

/// Convex faces that turn from +x toward +y and meet edge to edge. Every edit goes by adjacency, so the mesh may lie
/// over itself in plan.
class HalfEdgeMesh {
public:
    struct Side {
        VertexId tail = none; ///< `none` once it is removed.
        Half next = none;
        Half previous = none;
        Half twin = none; ///< `none` at a wall.
        Label label;
    };
    /// The parts of a face. Either may be `none`.
    struct Parts {
        Half inside = none;
        Half outside = none;
    };

    std::vector<Vec2> points;
    std::vector<Side> sides;

    Half size() const { return static_cast<Half>(sides.size()); }
    bool isLive(Half half) const { return sides[half].tail != none; }
    Half next(Half half) const { return sides[half].next; }
    Half previous(Half half) const { return sides[half].previous; }
    Half twin(Half half) const { return sides[half].twin; }
    VertexId tail(Half half) const { return sides[half].tail; }
    VertexId head(Half half) const { return tail(next(half)); }
    Vec2 at(Half half) const { return points[tail(half)]; }
    Segment segment(Half half) const { return {at(half), at(next(half))}; }
    const Label& label(Half half) const { return sides[half].label; }
    /// Whether it is a wall or lies between unlike faces.
    bool isBorder(Half half) const { return twin(half) == none || label(twin(half)) != label(half); }

    template <class Visit>
    void forEachSideOf(Half face, Visit visit) const {
        Half half = face;
        do {
            const Half following = next(half);
            visit(half);
            half = following;
        } while (half != face);
    }

    /// One side of each face.
    std::vector<Half> faces() const;
    void cornersOf(Half face, Polygon& corners) const;

    /// Drops the sides that were removed and the points that none uses, and numbers the rest anew.
    void compact();

    VertexId addPoint(Vec2 point);
    /// Its sides are numbered in a row, and are walls until they are paired.
    Half addFace(std::span<const VertexId> corners, Label label);
    /// Makes twins of them. Either may be `none`.
    void pair(Half one, Half other);
    void relabel(Half face, Label label);
    /// Its neighbours get walls. Until compact(), later splits use its sides again.
    void removeFace(Half face);

    /// The side then ends at the point. Returns the rest of it.
    Half splitEdge(Half half, Vec2 point);
    /// Divides a face between the tails of two of its sides, which then stand for the two parts.
    void splitFace(Half one, Half other);
    /// Divides a face along the plane's border. Corners within `snap` of that are on it.
    Parts cut(Half face, const HalfPlane& plane, double snap);
    /// Returns the part of a face that is inside all the planes, or `none`, and adds the other parts to `left`.
    Half carve(Half face, std::span<const HalfPlane> planes, double snap, std::vector<Half>& left);
    /// Makes one face of the two beside the edge.
    void dissolve(Half half);
    /// Swaps the edge between two triangles for the other diagonal.
    void flip(Half half);
    /// Makes three triangles of one. Each keeps one of its sides.
    void poke(Half triangle, Vec2 point);

private:
    void chain(Half first, Half second) {
        sides[first].next = second;
        sides[second].previous = first;
    }
    Half addSide(VertexId tail, Label label);

    std::vector<Half> spare_;
};

} // namespace waywright::exports
