#include "inspection.h"
#include "overlap_search.h"

#include <waywright/base/text.h>

namespace waywright::detail {
namespace {

/// A point at which two edges of a polygon cross.
struct SelfCrossing {
    std::size_t firstEdge = 0;
    std::size_t secondEdge = 0; ///< Greater than `firstEdge`.
    Vec2 at;
};

/// Returns the side of the polyline a-b-c that a point is on: 1 or -1, or 0 if it lies along either arm.
int sideOfBend(Vec2 a, Vec2 b, Vec2 c, Vec2 point) {
    for (const Vec2 arm : {a, c})
        if (orient(b, arm, point) == 0 && dot(arm - b, point - b) > 0)
            return 0;
    const bool rightOfFirst = orient(a, b, point) > 0;
    const bool rightOfSecond = orient(b, c, point) > 0;
    return (orient(a, b, c) > 0 ? rightOfFirst && rightOfSecond : rightOfFirst || rightOfSecond) ? 1 : -1;
}

/// Whether the border crosses an edge at a corner that lies exactly on it. Grid snapping makes this common.
bool crossesAtCorner(const Polygon& polygon, std::size_t corner, std::size_t edge) {
    const auto before = [&](std::size_t index) { return polygon[(index + polygon.size() - 1) % polygon.size()]; };
    const Vec2 point = polygon[corner];
    const Segment other = edgeOf(polygon, edge);
    if (point == other.b || orient(other.a, other.b, point) != 0 || dot(point - other.a, point - other.b) > 0)
        return false;
    const Vec2 from = point == other.a ? before(edge) : other.a;
    return sideOfBend(from, point, other.b, before(corner)) *
               sideOfBend(from, point, other.b, edgeOf(polygon, corner).b) <
           0;
}

std::optional<SelfCrossing> crossingOf(const Polygon& polygon, std::size_t first, std::size_t second) {
    if (const auto fraction = crossing(edgeOf(polygon, first), edgeOf(polygon, second)))
        return SelfCrossing{first, second, edgeOf(polygon, first).at(*fraction)};
    for (const auto& [corner, edge] : {std::pair(first, second), {second, first}})
        if (crossesAtCorner(polygon, corner, edge))
            return SelfCrossing{first, second, polygon[corner]};
    return std::nullopt;
}

Polygon withoutRepeats(Polygon polygon) {
    polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
    if (polygon.size() > 1 && polygon.front() == polygon.back())
        polygon.pop_back();
    return polygon;
}

std::optional<SelfCrossing> findSelfCrossing(const Polygon& polygon, const Inspection& inspection) {
    std::vector<Box> boxes;
    boxes.reserve(polygon.size());
    for (std::size_t edge = 0; edge < polygon.size(); ++edge)
        boxes.push_back(Box::around(polygon[edge], edgeOf(polygon, edge).b));
    const OverlapSearch search(boxes);
    for (std::size_t edge = 0; edge < polygon.size() && !inspection.cancelled(); ++edge) {
        const auto crosses = [&](std::size_t other) { return other > edge && crossingOf(polygon, edge, other); };
        if (const auto other = search.findFirst(boxes[edge], crosses))
            return crossingOf(polygon, edge, *other);
    }
    return std::nullopt;
}

/// Removes the crossings by 2-opt moves, which reverse the loop between two edges. It gives up after a few.
std::optional<Polygon> untangled(Polygon polygon, const Inspection& inspection) {
    constexpr std::size_t effort = 20000;
    for (std::size_t round = 0; round < std::min<std::size_t>(64, effort / polygon.size()); ++round) {
        const auto selfCrossing = findSelfCrossing(polygon, inspection);
        if (!selfCrossing)
            return polygon;
        // Where the crossing is a corner, the loop begins at that corner.
        const std::size_t first =
            selfCrossing->firstEdge + (selfCrossing->at == polygon[selfCrossing->firstEdge] ? 0 : 1);
        std::ranges::reverse(std::span(polygon).subspan(first, selfCrossing->secondEdge + 1 - first));
        polygon = withoutRepeats(std::move(polygon));
    }
    return std::nullopt;
}

/// `shape` is null for the surface's own outline.
void checkPolygon(Inspection& inspection, const Surface& surface, const Shape* shape) {
    const Polygon& drawn = shape ? shape->polygon : surface.outline;
    if (drawn.size() < 4 || isConvex(drawn))
        return;
    const Polygon polygon = withoutRepeats(drawn);
    const auto selfCrossing = findSelfCrossing(polygon, inspection);
    if (!selfCrossing)
        return;
    Problem problem{
        Severity::Warning,
        ProblemKind::ShapeCrossesItself,
        (shape ? "Shape " + inQuotes(shape->id) : "The outline of " + inQuotes(surface.id)) + " crosses itself.",
        {shape ? Subject{Subject::Kind::Shape, shape->id, surface.id} : Subject{Subject::Kind::Surface, surface.id}},
        {surface.id, selfCrossing->at}};
    if (const auto fixed = untangled(polygon, inspection))
        problem.fix = fixOf("Untangle the corners", &Map::surfaces, inspection.surfaceOf(surface.id),
                            [corners = *fixed, id = shape ? shape->id : std::string()](Surface& changed) {
                                if (id.empty())
                                    changed.outline = corners;
                                else if (const auto index = indexOfId(changed.shapes, id))
                                    changed.shapes.edit(*index).polygon = corners;
                            });
    inspection.problems.push_back(std::move(problem));
}

void checkArea(Inspection& inspection, std::size_t index, const Place& place) {
    const Marker& marker = inspection.map.markers[index];
    const Polygon polygon = withoutRepeats(marker.area);
    const auto selfCrossing =
        polygon.size() < 4 || isConvex(polygon) ? std::nullopt : findSelfCrossing(polygon, inspection);
    if (!selfCrossing)
        return;
    Problem problem{Severity::Warning,
                    ProblemKind::ShapeCrossesItself,
                    "The area of marker " + inQuotes(marker.id) + " crosses itself.",
                    {{Subject::Kind::Marker, marker.id}},
                    {place.surface, place.at + selfCrossing->at}};
    if (const auto fixed = untangled(polygon, inspection))
        problem.fix = fixOf("Untangle the corners", &Map::markers, index,
                            [corners = *fixed](Marker& changed) { changed.area = corners; });
    inspection.problems.push_back(std::move(problem));
}

/// An area may extend past the surface, as a trigger at the map's edge does, as long as part of it is on the surface.
void checkOnMap(Inspection& inspection, std::size_t index, const Surface& surface) {
    const Marker& marker = inspection.map.markers[index];
    const Box offsets = Box::around(marker.area);
    const Vec2 at = marker.place.at;
    if (inspection.world.locate(marker.place) ||
        (!marker.area.empty() && Box{at + offsets.min, at + offsets.max}.overlaps(Box::around(surface.border()))))
        return;
    Problem problem{Severity::Warning,
                    ProblemKind::MarkerOffMap,
                    "Marker " + inQuotes(marker.id) + " is off " +
                        (marker.place.surface.empty() ? "the map" : inQuotes(surface.id)) + ".",
                    {{Subject::Kind::Marker, marker.id}},
                    {surface.id, at}};
    const Vec2 nearest = surface.covers(at) ? at : nearestOnBorder(surface.border(), at);
    problem.fix = fixOf("Move it onto the map", &Map::markers, index, [nearest](Marker& changed) {
        changed.place.at = nearest;
        changed.place.z.reset();
    });
    inspection.problems.push_back(std::move(problem));
}

} // namespace

void checkMarkers(Inspection& inspection) {
    const Map& map = inspection.map;
    for (std::size_t index = 0; index < map.markers.size() && inspection.reportProgress(index, map.markers.size());
         ++index) {
        const Place& place = map.markers[index].place;
        const Surface& surface =
            place.surface.empty() ? map.world() : map.surfaces[inspection.surfaceOf(place.surface)];
        checkOnMap(inspection, index, surface);
        checkArea(inspection, index, {surface.id, place.at});
    }
}

void checkShapes(Inspection& inspection) {
    const auto& surfaces = inspection.map.surfaces;
    for (std::size_t index = 0; index < surfaces.size() && inspection.reportProgress(index, surfaces.size()); ++index) {
        checkPolygon(inspection, surfaces[index], nullptr);
        for (const Shape& shape : surfaces[index].shapes)
            checkPolygon(inspection, surfaces[index], &shape);
    }
}

} // namespace waywright::detail
