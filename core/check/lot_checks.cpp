#include "inspection.h"
#include "overlap_search.h"

#include <waywright/base/text.h>

#include <map>

namespace waywright::detail {
namespace {

constexpr double touchTolerance = 1e-6; ///< Lots that overlap by less than this only touch.

/// The lots of one parent, with their borders in its coordinates.
struct LotGroup {
    std::vector<const Surface*> lots;
    std::vector<Polygon> borders;
    std::vector<Box> boxes;
};

/// Returns the shifts along each edge normal that just separate `moved` from `still`, shortest first.
std::vector<Vec2> separatingShifts(const Polygon& moved, const Polygon& still) {
    constexpr std::size_t maxEdges = 32;
    const auto reach = [](const Polygon& polygon, Vec2 direction) {
        return dot(std::ranges::max(polygon, {}, [&](Vec2 corner) { return dot(corner, direction); }), direction);
    };
    std::vector<Vec2> shifts;
    for (const Polygon* polygon : {&moved, &still})
        for (std::size_t edge = 0; edge < polygon->size(); edge += 1 + polygon->size() / maxEdges) {
            const Vec2 normal = normalized(perpendicular(edgeOf(*polygon, edge).b - (*polygon)[edge]));
            if (normal != Vec2{})
                for (const Vec2 direction : {normal, -normal})
                    shifts.push_back(direction * (reach(still, direction) + reach(moved, -direction)));
        }
    std::ranges::stable_sort(shifts, {}, [](Vec2 shift) { return squaredLength(shift); });
    return shifts;
}

/// Moves a lot together with the outer ends of its doors.
void moveLot(Map& map, SurfaceIndex index, Vec2 shift) {
    Surface& lot = map.surfaces.edit(index);
    const Transform toParent(lot.pose);
    lot.pose.position += shift;
    for (std::size_t portal = 0; portal < map.portals.size(); ++portal)
        for (const auto& [inner, outer] : {std::pair(&Portal::from, &Portal::to), {&Portal::to, &Portal::from}}) {
            const Portal& door = map.portals[portal];
            if ((door.*inner).surface != lot.id || (door.*outer).surface != lot.parent ||
                distance(toParent.apply((door.*inner).span.a), (door.*outer).span.a) > 2 * lot.cellSize)
                continue;
            Segment& span = (map.portals.edit(portal).*outer).span;
            span = {span.a + shift, span.b + shift};
        }
}

/// Returns a point in both convex polygons, by Sutherland-Hodgman clipping.
Vec2 pointInCommon(const Polygon& first, const Polygon& second) {
    Polygon common = first;
    const double winding = signedArea(second);
    for (std::size_t edge = 0; edge < second.size(); ++edge) {
        const Segment line = edgeOf(second, edge);
        Polygon kept;
        for (std::size_t index = 0; index < common.size(); ++index) {
            const Segment side = edgeOf(common, index);
            const double a = winding * orient(line.a, line.b, side.a);
            const double b = winding * orient(line.a, line.b, side.b);
            if (a >= 0)
                kept.push_back(side.a);
            if (a * b < 0)
                kept.push_back(side.at(a / (a - b)));
        }
        common = std::move(kept);
    }
    return Box::around(common.empty() ? first : common).centre();
}

void checkLotGroup(Inspection& inspection, const Surface& parent, const LotGroup& group) {
    const OverlapSearch search(group.boxes);
    std::vector<Polygon> claimed; // Where other fixes put their lots.
    const auto isFree = [&](std::size_t lot, const Polygon& border) {
        const auto overlaps = [&](const Polygon& other) { return convexOverlap(border, other, touchTolerance); };
        return std::ranges::all_of(border, [&](Vec2 corner) { return parent.covers(corner); }) &&
               std::ranges::none_of(claimed, overlaps) &&
               !search.findFirst(Box::around(border),
                                 [&](std::size_t other) { return other != lot && overlaps(group.borders[other]); });
    };
    for (std::size_t later = 0; later < group.lots.size() && !inspection.cancelled(); ++later) {
        const Polygon& border = group.borders[later];
        // Report each lot once, or a pile of lots would give a problem for every pair.
        const auto earlier = search.findFirst(group.boxes[later], [&](std::size_t other) {
            return other < later && convexOverlap(border, group.borders[other], touchTolerance);
        });
        if (!earlier)
            continue;
        const std::string& id = group.lots[later]->id;
        const std::string& otherId = group.lots[*earlier]->id;
        Problem problem{Severity::Error,
                        ProblemKind::LotsOverlap,
                        "Lot " + inQuotes(id) + " overlaps " + inQuotes(otherId) + ".",
                        {{Subject::Kind::Surface, id}, {Subject::Kind::Surface, otherId}},
                        {parent.id, pointInCommon(border, group.borders[*earlier])}};
        for (const Vec2 shift : separatingShifts(border, group.borders[*earlier]))
            if (Polygon moved = Transform({shift}).apply(border); isFree(later, moved)) {
                problem.fix = {"Move " + inQuotes(id) + " clear",
                               [index = inspection.surfaceOf(id), shift](Map& map) { moveLot(map, index, shift); }};
                claimed.push_back(std::move(moved));
                break;
            }
        inspection.problems.push_back(std::move(problem));
    }
}

} // namespace

void checkLots(Inspection& inspection) {
    std::map<SurfaceIndex, LotGroup> groups;
    for (const Surface& surface : inspection.map.surfaces)
        if (surface.kind == SurfaceKind::Lot) {
            LotGroup& group = groups[inspection.surfaceOf(surface.parent)];
            group.lots.push_back(&surface);
            group.borders.push_back(Transform(surface.pose).apply(surface.border()));
            group.boxes.push_back(Box::around(group.borders.back()));
        }
    for (const auto& [parent, group] : groups)
        checkLotGroup(inspection, inspection.map.surfaces[parent], group);
}

} // namespace waywright::detail
