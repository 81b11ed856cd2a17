#include "export/mesh/steps.h"

#include <waywright/geometry/box_index.h>

namespace waywright::exports {
namespace {

/// Cuts each face along the outlines of the surfaces that cover it, and labels the pieces underneath.
class CoverMarker {
public:
    CoverMarker(HalfEdgeMesh& mesh, const HeightSampler& sampler, const CoverRules& rules, double snap)
        : mesh_(mesh), sampler_(sampler), rules_(rules), snap_(snap) {}

    void run(const ProgressRange& progress) {
        assert(rules_.priorities.size() == rules_.weldedMeshes.size());
        if (std::ranges::count_if(rules_.priorities, [](int priority) { return priority > 0; }) < 2)
            return;
        std::vector<HalfEdge> faces = mesh_.faces();
        std::erase_if(faces, [&](HalfEdge face) { return rules_.priorities[mesh_.label(face).surface] == 0; });
        if (faces.empty())
            return;
        SurfaceIndex lowest = mesh_.label(faces.front()).surface;
        for (const HalfEdge face : faces)
            if (covers(lowest, mesh_.label(face).surface))
                lowest = mesh_.label(face).surface;
        for (const HalfEdge face : faces)
            if (mesh_.label(face).surface != lowest)
                addUpperFace(face);
        if (upperFaces_.empty())
            return;
        index_ = detail::BoxIndex(Box::around(mesh_.points), upperFaces_.size());
        for (std::uint32_t upper = 0; upper < upperFaces_.size(); ++upper)
            index_.set(upper, Box::around(upperFaces_[upper].corners));
        for (std::size_t done = 0; done < faces.size(); ++done) {
            progress.step(done, faces.size());
            mark(faces[done]);
        }
    }

private:
    /// A copy, made before any cutting, of a face that may cover others.
    struct UpperFace {
        SurfaceIndex surface;
        Polygon corners;
        std::vector<Segment> outline; ///< The face's edges at which its surface ends.
    };

    bool covers(SurfaceIndex upper, SurfaceIndex lower) const {
        const int lead = rules_.priorities[upper] - rules_.priorities[lower];
        return lead > 0 || (lead == 0 && sampler_.outranks(upper, lower));
    }

    void addUpperFace(HalfEdge face) {
        UpperFace& upper = upperFaces_.emplace_back(UpperFace{mesh_.label(face).surface});
        mesh_.cornersOf(face, upper.corners);
        mesh_.forEachSideOf(face, [&](HalfEdge side) {
            if (const HalfEdge twin = mesh_.twin(side); twin == none || mesh_.label(twin).surface != upper.surface)
                upper.outline.push_back(mesh_.segment(side));
        });
    }

    bool dependsOnPlace(SurfaceIndex upper, SurfaceIndex lower) const {
        return rules_.minGap < infinity && !(sampler_.isFlat(upper) && sampler_.isFlat(lower));
    }

    bool areAmbiguous(SurfaceIndex upper, SurfaceIndex lower, std::span<const Vec2> corners) const {
        double gap = 0;
        for (const SurfaceIndex surface : {upper, lower})
            gap += sampler_.isFlat(surface) ? 0 : 1.5 * sampler_.toleranceOf(surface);
        const bool isOneWeldedMesh = rules_.weldedMeshes[upper] == rules_.weldedMeshes[lower];
        gap = std::max({gap, rules_.minGap, isOneWeldedMesh ? rules_.minWeldedGap : 0});
        double smallest = infinity;
        double largest = -infinity;
        const Vec2 centre = Box::around(corners).centre();
        for (const Vec2 corner : corners) {
            // A corner may lie on a cliff, and be read on the wrong side of it.
            const Vec2 at = lerp(corner, centre, 1e-3);
            const double rise = sampler_.heightAt(upper, at) - sampler_.heightAt(lower, at);
            smallest = std::min(smallest, rise);
            largest = std::max(largest, rise);
        }
        return smallest <= gap && largest >= -gap;
    }

    void cutAlong(const Segment& line) {
        const Box reach = Box::around(line.a, line.b).grown(snap_);
        const HalfPlane plane = HalfPlane::rightOf(line);
        for (std::size_t index = pieces_.size(); index-- > 0;) {
            Box box;
            mesh_.forEachSideOf(pieces_[index], [&](HalfEdge side) { box.add(mesh_.at(side)); });
            if (!box.overlaps(reach))
                continue;
            if (const auto [inside, outside] = mesh_.cut(pieces_[index], plane, snap_);
                inside != none && outside != none) {
                pieces_[index] = inside;
                pieces_.push_back(outside);
            }
        }
    }

    /// Cuts along a surface's cell borders, so that each piece's corners show its range of heights.
    void cutAlongCells(SurfaceIndex surface, const Box& area) {
        const double size = sampler_.cellSizeOf(surface);
        Box cells;
        for (const Vec2 corner : cornersOf(area))
            cells.add(sampler_.toLocal(surface, corner) / size);
        for (const auto axis : {&Vec2::x, &Vec2::y}) {
            Segment line{cells.min, cells.max};
            for (auto at = std::lround(std::ceil(cells.min.*axis)); static_cast<double>(at) < cells.max.*axis; ++at) {
                line.a.*axis = line.b.*axis = static_cast<double>(at);
                cutAlong(
                    {sampler_.toWorld(surface).apply(line.a * size), sampler_.toWorld(surface).apply(line.b * size)});
            }
        }
    }

    void mark(HalfEdge face) {
        Label label = mesh_.label(face);
        mesh_.cornersOf(face, corners_);
        const Box box = Box::around(corners_);
        std::vector<std::uint32_t> over = index_.overlapping(box);
        std::erase_if(over, [&](std::uint32_t index) {
            const UpperFace& upper = upperFaces_[index];
            return !covers(upper.surface, label.surface) ||
                   !(dependsOnPlace(upper.surface, label.surface) ||
                     areAmbiguous(upper.surface, label.surface, corners_)) ||
                   !convexOverlap(upper.corners, corners_, snap_);
        });
        pieces_.assign(1, face);
        for (const std::uint32_t index : over) {
            const UpperFace& upper = upperFaces_[index];
            for (const Segment& line : upper.outline)
                cutAlong(line);
            if (const Box own = Box::around(upper.corners); dependsOnPlace(upper.surface, label.surface))
                cutAlongCells(sampler_.isFlat(label.surface) ? upper.surface : label.surface,
                              {box.clamp(own.min), box.clamp(own.max)});
        }
        label.isCovered = true;
        for (const HalfEdge piece : pieces_) {
            mesh_.cornersOf(piece, corners_);
            Vec2 centre;
            for (const Vec2 corner : corners_)
                centre += corner / static_cast<double>(corners_.size());
            if (std::ranges::any_of(over, [&](std::uint32_t index) {
                    const UpperFace& upper = upperFaces_[index];
                    return (contains(upper.corners, centre) ||
                            distance(nearestOnBorder(upper.corners, centre), centre) < snap_ / 8) &&
                           areAmbiguous(upper.surface, label.surface, corners_);
                }))
                mesh_.relabel(piece, label);
        }
    }

    HalfEdgeMesh& mesh_;
    const HeightSampler& sampler_;
    const CoverRules& rules_;
    double snap_;
    std::vector<UpperFace> upperFaces_;
    detail::BoxIndex index_;
    std::vector<HalfEdge> pieces_;
    Polygon corners_;
};

/// Calls `visit(index, slice)` for the part of a face in each of `count` columns or rows.
template <class Visit>
void slice(HalfEdgeMesh& mesh, HalfEdge face, const Tiling& tiling, Vec2 axis, int count, double snap, Visit visit) {
    const double start = dot(axis, tiling.origin);
    double smallest = infinity;
    mesh.forEachSideOf(face, [&](HalfEdge side) { smallest = std::min(smallest, dot(axis, mesh.at(side))); });
    int index = static_cast<int>(std::clamp((smallest - start) / tiling.side, 0.0, count - 1.0));
    for (; face != none && index + 1 < count; ++index) {
        const auto [inside, outside] = mesh.cut(face, {axis, start + (index + 1) * tiling.side}, snap);
        if (inside != none)
            visit(index, inside);
        face = outside;
    }
    if (face != none)
        visit(index, face);
}

} // namespace

void markCovered(HalfEdgeMesh& mesh, const HeightSampler& sampler, const CoverRules& rules, double snap,
                 const ProgressRange& progress) {
    CoverMarker(mesh, sampler, rules, snap).run(progress);
}

bool punchHoles(HalfEdgeMesh& mesh, const std::vector<bool>& surfaces, std::span<const Vec2> centres, double size,
                double snap) {
    detail::BoxIndex holes(Box::around(mesh.points), centres.size());
    for (std::uint32_t index = 0; index < centres.size(); ++index)
        holes.set(index, Box{centres[index], centres[index]}.grown(size / 2));
    bool hasPunched = false;
    Polygon corners;
    for (const HalfEdge face : mesh.faces()) {
        if (!surfaces[mesh.label(face).surface])
            continue;
        mesh.cornersOf(face, corners);
        std::vector<HalfEdge> pieces{face};
        for (const std::uint32_t index : holes.overlapping(Box::around(corners))) {
            const Polygon hole = cornersOf(Box{centres[index], centres[index]}.grown(size / 2));
            std::array<HalfPlane, 4> planes;
            for (std::size_t side = 0; side < planes.size(); ++side)
                planes[side] = HalfPlane::rightOf(edgeOf(hole, side));
            for (const HalfEdge piece : std::exchange(pieces, {})) {
                mesh.cornersOf(piece, corners);
                if (convexOverlap(corners, hole, snap)) {
                    if (const HalfEdge inside = mesh.carve(piece, planes, snap, pieces); inside != none)
                        mesh.removeFace(inside);
                    hasPunched = true;
                } else {
                    pieces.push_back(piece);
                }
            }
        }
    }
    return hasPunched;
}

void cutIntoTiles(HalfEdgeMesh& mesh, const Tiling& tiling, double snap, const ProgressRange& progress) {
    assert(tiling.count() <= 0x10000);
    if (tiling.count() == 1)
        return;
    const std::vector<HalfEdge> faces = mesh.faces();
    for (std::size_t done = 0; done < faces.size(); ++done) {
        progress.step(done, faces.size());
        slice(mesh, faces[done], tiling, {1, 0}, tiling.columns, snap, [&](int column, HalfEdge strip) {
            slice(mesh, strip, tiling, {0, 1}, tiling.rows, snap, [&](int row, HalfEdge piece) {
                Label label = mesh.label(piece);
                label.tile = static_cast<std::uint16_t>(row * tiling.columns + column);
                mesh.relabel(piece, label);
            });
        });
    }
}

} // namespace waywright::exports
