#include "export/mesh/erosion.h"

#include <waywright/geometry/box_index.h>

#include <map>
#include <numeric>

namespace waywright::exports {
namespace {

using detail::Edge;
using detail::TriangleId;
using detail::TriMesh;

/// For each triangle, the margins that reach into it.
class MarginLists {
public:
    MarginLists(const TriMesh& ground, std::span<const MarginSet::Overlap> overlaps)
        : starts_(ground.triangles.size() + 1) {
        for (const auto& [triangle, index] : overlaps)
            ++starts_[triangle];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        margins_.resize(overlaps.size());
        for (const auto& [triangle, index] : overlaps)
            margins_[--starts_[triangle]] = index;
    }

    std::span<const std::uint32_t> of(TriangleId triangle) const {
        return std::span(margins_).subspan(starts_[triangle], starts_[triangle + 1] - starts_[triangle]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> margins_;
};

/// Copies the walkable triangles into `mesh`, and returns the face of each, or `none`.
std::vector<HalfEdge> copyOpenTriangles(const TriMesh& ground, const std::function<Label(TriangleId)>& labelOf,
                                        HalfEdgeMesh& mesh) {
    std::vector<HalfEdge> faces(ground.triangles.size(), none);
    std::vector<VertexId> copies(ground.vertices.size(), none);
    for (TriangleId triangle = 0; triangle < faces.size(); ++triangle) {
        if (!ground.isGround(triangle))
            continue;
        std::array<VertexId, 3> corners = ground.triangles[triangle].corners;
        for (VertexId& corner : corners) {
            if (copies[corner] == none)
                copies[corner] = mesh.addPoint(ground.vertices[corner]);
            corner = copies[corner];
        }
        faces[triangle] = mesh.addFace(corners, labelOf(triangle));
        for (const Edge edge : detail::edgesOf(triangle))
            if (ground.isOpen(edge) && ground.across(edge) < triangle)
                mesh.pair(faces[triangle] + detail::sideOf(edge),
                          faces[ground.across(edge)] + detail::sideOf(ground.twin(edge)));
    }
    return faces;
}

/// Returns the part of a face that is in the margin, or `none`, and lists the other parts.
HalfEdge carveOut(const Margin& margin, HalfEdge face, double snap, HalfEdgeMesh& mesh, std::vector<HalfEdge>& left) {
    Box extent;
    mesh.forEachSideOf(face, [&](HalfEdge side) { extent.add(margin.local(mesh.at(side))); });
    Box box = margin.box;
    box.min.y -= 4 * snap;
    if (!extent.overlaps(box.grown(-snap))) {
        left.push_back(face);
        return none;
    }
    const auto bound = [&](Vec2 normal, double limit) { return HalfPlane{normal, dot(normal, margin.origin) + limit}; };
    const std::array planes{bound(margin.normal, box.max.y), bound(margin.along(), box.max.x),
                            bound(-margin.along(), -box.min.x), bound(-margin.normal, -box.min.y)};
    return mesh.carve(face, planes, snap, left);
}

constexpr double slitTolerance = 4 * detail::weldSnap;

/// The open parts of the slits, each with the covered ground on its right.
std::vector<Segment> occludersOf(std::span<const detail::SeamJoint* const> slitJoints, SurfaceIndex surface) {
    std::vector<Segment> occluders;
    for (const detail::SeamJoint* joint : slitJoints) {
        const std::size_t side = joint->surfaces[0] == surface ? 0 : 1;
        const double size = distance(joint->cuts[0].a, joint->cuts[0].b);
        for (const auto& [start, end] : joint->openings) {
            Segment& occluder =
                occluders.emplace_back(Segment{joint->cuts[side].at(start / size), joint->cuts[side].at(end / size)});
            if (side == 0)
                std::swap(occluder.a, occluder.b);
        }
    }
    return occluders;
}

/// The range along the margin that the occluder hides.
std::optional<std::pair<double, double>> shadowOn(const Margin& margin, const Segment& occluder) {
    const Segment local{margin.local(occluder.a), margin.local(occluder.b)};
    const auto inside = clip(local, margin.box);
    if (!inside)
        return std::nullopt;
    const double start = std::min(local.at(inside->first).x, local.at(inside->second).x);
    const double end = std::max(local.at(inside->first).x, local.at(inside->second).x);
    const Vec2 base = margin.origin + margin.along() * ((start + end) / 2);
    if (end - start < slitTolerance ||
        orient(occluder.a, occluder.b, base) < slitTolerance * distance(occluder.a, occluder.b))
        return std::nullopt;
    return std::pair(start, end);
}

/// Shortens the margin to the part of its wall that is in front of the occluder's line.
void keepInFront(Margin& margin, const Segment& occluder) {
    const auto depthAt = [&](double along) {
        return -HalfPlane::rightOf(occluder).signedDistance(margin.origin + margin.along() * along) - slitTolerance;
    };
    const double first = depthAt(margin.box.min.x);
    const double last = depthAt(margin.box.max.x);
    if (first > 0 && last > 0)
        margin.box.max.x = margin.box.min.x;
    else if (first > 0 || last > 0)
        (first > 0 ? margin.box.min : margin.box.max).x =
            std::lerp(margin.box.min.x, margin.box.max.x, first / (first - last));
}

} // namespace

void addEroded(const TriMesh& ground, const MarginSet& marginSet, const AlternativeMargins& alternative,
               const Transform& toWorld, const std::function<Label(TriangleId)>& labelOf, double snap,
               HalfEdgeMesh& mesh, const ProgressRange& progress) {
    const MarginLists lists(ground, marginSet.overlaps);
    const MarginLists otherLists(ground, alternative.overlaps);
    const std::size_t firstPoint = mesh.points.size();
    const std::vector<HalfEdge> faces = copyOpenTriangles(ground, labelOf, mesh);

    std::vector<HalfEdge> pieces;
    std::vector<HalfEdge> left;
    std::vector<HalfEdge> carved;
    const auto carveAll = [&](std::span<const std::uint32_t> margins) {
        carved.clear();
        for (const std::uint32_t margin : margins) {
            left.clear();
            for (const HalfEdge piece : pieces)
                if (const HalfEdge inside = carveOut(marginSet.margins[margin], piece, snap, mesh, left);
                    inside != none)
                    carved.push_back(inside);
            pieces.swap(left);
        }
    };
    for (TriangleId triangle = 0; triangle < faces.size(); ++triangle) {
        progress.step(triangle, faces.size());
        pieces.assign(1, faces[triangle]);
        carveAll(lists.of(triangle));
        if (!alternative.appliesTo.empty() && alternative.appliesTo[triangle]) {
            pieces = carved;
            carveAll(otherLists.of(triangle));
        }
        for (const HalfEdge piece : carved)
            mesh.removeFace(piece);
    }
    for (Vec2& point : std::span(mesh.points).subspan(firstPoint))
        point = toWorld.apply(point);
}

void cutShadows(MarginSet& marginSet, std::span<const detail::SeamJoint* const> slitJoints, SurfaceIndex surface,
                const std::function<SurfaceIndex(detail::TriangleId)>& surfaceOf, const Erosion& erosion) {
    const std::vector<Segment> occluders = occludersOf(slitJoints, surface);
    Box bounds;
    for (const Segment& occluder : occluders)
        bounds.add(Box::around(occluder.a, occluder.b));
    if (bounds.empty())
        return;
    detail::BoxIndex index(bounds, occluders.size());
    for (std::uint32_t occluder = 0; occluder < occluders.size(); ++occluder)
        index.set(occluder, Box::around(occluders[occluder].a, occluders[occluder].b));

    std::multimap<std::uint32_t, std::uint32_t> fragments;
    std::map<std::uint32_t, std::uint32_t> onDecks;
    const auto count = static_cast<std::uint32_t>(marginSet.margins.size());
    for (std::uint32_t number = 0; number < count; ++number) {
        const Margin whole = marginSet.margins[number];
        if (surfaceOf(whole.start) != surface)
            continue;
        std::vector<std::pair<double, double>> shadows;
        const Segment wall{whole.origin, whole.origin + whole.along() * whole.box.max.x};
        Margin onDeck = whole;
        for (const std::uint32_t near : index.overlapping(Box::around(wall.a, wall.b).grown(2 * erosion.reach))) {
            const Segment& occluder = occluders[near];
            const bool roundsItsEnd =
                distance(occluder, whole.origin) < slitTolerance && whole.box.max.x <= erosion.reach;
            if (roundsItsEnd || squaredDistance(wall, occluder) > erosion.reach * erosion.reach)
                continue;
            keepInFront(onDeck, occluder);
            if (const auto shadow = shadowOn(whole, occluder))
                shadows.push_back(*shadow);
        }
        if (onDeck.box != whole.box) {
            onDecks.emplace(number, marginSet.margins.size());
            marginSet.margins.push_back(onDeck);
        }
        std::ranges::sort(shadows);
        std::uint32_t last = number;
        for (const auto& [start, end] : shadows) {
            Margin rest = marginSet.margins[last];
            marginSet.margins[last].box.max.x = start;
            rest.box.min.x = std::max(rest.box.min.x, end);
            last = static_cast<std::uint32_t>(marginSet.margins.size());
            marginSet.margins.push_back(rest);
            fragments.emplace(number, last);
        }
    }
    for (MarginSet::Overlap& overlap : marginSet.overlaps)
        if (const auto found = onDecks.find(overlap.margin);
            found != onDecks.end() && surfaceOf(overlap.triangle) != surface)
            overlap.margin = found->second;
    for (std::size_t overlap = marginSet.overlaps.size(); overlap-- > 0;)
        for (auto [fragment, end] = fragments.equal_range(marginSet.overlaps[overlap].margin); fragment != end;
             ++fragment)
            marginSet.overlaps.push_back({marginSet.overlaps[overlap].triangle, fragment->second});
    std::erase_if(marginSet.overlaps, [&](const MarginSet::Overlap& overlap) {
        return marginSet.margins[overlap.margin].box.size().x <= 0;
    });
}

} // namespace waywright::exports
