#include "export/mesh/covers.h"

#include <waywright/geometry/box_index.h>

namespace waywright::exports {
namespace {

class CoverMarker {
public:
    CoverMarker(HalfEdgeMesh& mesh, const Relief& relief, const CoverRules& rules, double snap)
        : mesh_(mesh), relief_(relief), rules_(rules), snap_(snap) {}

    void run(const Pace& pace) {
        if (std::ranges::count_if(rules_.standings, [](int standing) { return standing > 0; }) < 2)
            return;
        std::vector<Half> faces = mesh_.faces();
        std::erase_if(faces, [&](Half face) { return rules_.standings[mesh_.label(face).surface] == 0; });
        if (faces.empty())
            return;
        SurfaceIndex lowest = mesh_.label(faces.front()).surface;
        for (const Half face : faces)
            if (covers(lowest, mesh_.label(face).surface))
                lowest = mesh_.label(face).surface;
        for (const Half face : faces)
            if (mesh_.label(face).surface != lowest)
                addLid(face);
        if (lids_.empty())
            return;
        index_ = detail::BoxIndex(Box::around(mesh_.points), lids_.size());
        for (std::uint32_t lid = 0; lid < lids_.size(); ++lid)
            index_.set(lid, Box::around(lids_[lid].corners));
        for (std::size_t done = 0; done < faces.size(); ++done) {
            pace.step(done, faces.size());
            mark(faces[done]);
        }
    }

private:
    /// A face as it was before any was cut.
    struct Lid {
        SurfaceIndex surface;
        Polygon corners;
        std::vector<Segment> rim; ///< Its edges at which the surface ends.
    };

    bool covers(SurfaceIndex upper, SurfaceIndex lower) const {
        const int lead = rules_.standings[upper] - rules_.standings[lower];
        return lead > 0 || (lead == 0 && relief_.outranks(upper, lower));
    }

    void addLid(Half face) {
        Lid& lid = lids_.emplace_back(Lid{mesh_.label(face).surface});
        mesh_.cornersOf(face, lid.corners);
        mesh_.forEachSideOf(face, [&](Half side) {
            if (const Half twin = mesh_.twin(side); twin == none || mesh_.label(twin).surface != lid.surface)
                lid.rim.push_back(mesh_.segment(side));
        });
    }

    bool dependsOnPlace(SurfaceIndex upper, SurfaceIndex lower) const {
        return rules_.leastGap < infinity && !(relief_.isFlat(upper) && relief_.isFlat(lower));
    }

    bool areConfused(SurfaceIndex upper, SurfaceIndex lower, std::span<const Vec2> corners) const {
        double gap = 0;
        for (const SurfaceIndex surface : {upper, lower})
            gap += relief_.isFlat(surface) ? 0 : 1.5 * relief_.toleranceOf(surface);
        const bool isOneWeldedMesh = rules_.weldedMeshes[upper] == rules_.weldedMeshes[lower];
        gap = std::max({gap, rules_.leastGap, isOneWeldedMesh ? rules_.leastGapInWeldedMesh : 0});
        double least = infinity;
        double most = -infinity;
        const Vec2 centre = Box::around(corners).centre();
        for (const Vec2 corner : corners) {
            // A corner may lie on a cliff, and be read on the wrong side of it.
            const Vec2 at = lerp(corner, centre, 1e-3);
            const double rise = relief_.heightAt(upper, at) - relief_.heightAt(lower, at);
            least = std::min(least, rise);
            most = std::max(most, rise);
        }
        return least <= gap && most >= -gap;
    }

    void cutAlong(const Segment& line) {
        const Box reach = Box::around(line.a, line.b).grown(snap_);
        const HalfPlane plane = HalfPlane::rightOf(line);
        for (std::size_t index = pieces_.size(); index-- > 0;) {
            Box box;
            mesh_.forEachSideOf(pieces_[index], [&](Half side) { box.add(mesh_.at(side)); });
            if (!box.overlaps(reach))
                continue;
            if (const auto [inside, outside] = mesh_.cut(pieces_[index], plane, snap_);
                inside != none && outside != none) {
                pieces_[index] = inside;
                pieces_.push_back(outside);
            }
        }
    }

    /// Cuts along the cells of a surface, so that the corners of each piece tell its heights.
    void diceBy(SurfaceIndex surface, const Box& area) {
        const double size = relief_.cellSizeOf(surface);
        Box cells;
        for (const Vec2 corner : cornersOf(area))
            cells.add(relief_.toLocal(surface, corner) / size);
        for (const auto axis : {&Vec2::x, &Vec2::y}) {
            Segment line{cells.min, cells.max};
            for (auto at = std::lround(std::ceil(cells.min.*axis)); static_cast<double>(at) < cells.max.*axis; ++at) {
                line.a.*axis = line.b.*axis = static_cast<double>(at);
                cutAlong(
                    {relief_.toWorld(surface).apply(line.a * size), relief_.toWorld(surface).apply(line.b * size)});
            }
        }
    }

    void mark(Half face) {
        Label label = mesh_.label(face);
        mesh_.cornersOf(face, corners_);
        const Box box = Box::around(corners_);
        std::vector<std::uint32_t> over = index_.overlapping(box);
        std::erase_if(over, [&](std::uint32_t index) {
            const Lid& lid = lids_[index];
            return !covers(lid.surface, label.surface) ||
                   !(dependsOnPlace(lid.surface, label.surface) || areConfused(lid.surface, label.surface, corners_)) ||
                   !convexOverlap(lid.corners, corners_, snap_);
        });
        pieces_.assign(1, face);
        for (const std::uint32_t index : over) {
            const Lid& lid = lids_[index];
            for (const Segment& line : lid.rim)
                cutAlong(line);
            if (const Box own = Box::around(lid.corners); dependsOnPlace(lid.surface, label.surface))
                diceBy(relief_.isFlat(label.surface) ? lid.surface : label.surface,
                       {box.clamp(own.min), box.clamp(own.max)});
        }
        label.isCovered = true;
        for (const Half piece : pieces_) {
            mesh_.cornersOf(piece, corners_);
            Vec2 centre;
            for (const Vec2 corner : corners_)
                centre += corner / static_cast<double>(corners_.size());
            if (std::ranges::any_of(over, [&](std::uint32_t index) {
                    const Lid& lid = lids_[index];
                    return (contains(lid.corners, centre) ||
                            distance(nearestOnBorder(lid.corners, centre), centre) < snap_ / 8) &&
                           areConfused(lid.surface, label.surface, corners_);
                }))
                mesh_.relabel(piece, label);
        }
    }

    HalfEdgeMesh& mesh_;
    const Relief& relief_;
    const CoverRules& rules_;
    double snap_;
    std::vector<Lid> lids_;
    detail::BoxIndex index_;
    std::vector<Half> pieces_;
    Polygon corners_;
};

} // namespace

void markCovered(HalfEdgeMesh& mesh, const Relief& relief, const CoverRules& rules, double snap, const Pace& pace) {
    CoverMarker(mesh, relief, rules, snap).run(pace);
}

bool punchHoles(HalfEdgeMesh& mesh, const std::vector<bool>& surfaces, std::span<const Vec2> centres, double size,
                double snap) {
    detail::BoxIndex holes(Box::around(mesh.points), centres.size());
    for (std::uint32_t index = 0; index < centres.size(); ++index)
        holes.set(index, Box{centres[index], centres[index]}.grown(size / 2));
    bool hasPunched = false;
    Polygon corners;
    for (const Half face : mesh.faces()) {
        if (!surfaces[mesh.label(face).surface])
            continue;
        mesh.cornersOf(face, corners);
        std::vector<Half> pieces{face};
        for (const std::uint32_t index : holes.overlapping(Box::around(corners))) {
            const Polygon hole = cornersOf(Box{centres[index], centres[index]}.grown(size / 2));
            std::array<HalfPlane, 4> planes;
            for (std::size_t side = 0; side < planes.size(); ++side)
                planes[side] = HalfPlane::rightOf(edgeOf(hole, side));
            for (const Half piece : std::exchange(pieces, {})) {
                mesh.cornersOf(piece, corners);
                if (convexOverlap(corners, hole, snap)) {
                    if (const Half inside = mesh.carve(piece, planes, snap, pieces); inside != none)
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

} // namespace waywright::exports
