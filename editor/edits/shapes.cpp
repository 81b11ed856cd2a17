#include "edits/shapes.h"

#include <waywright/draw/markers.h>

#include <numbers>

namespace waywright::editor {
namespace {

/// Returns the join on one side of a stroke. `side` is the signed offset, and `in` and `out` are unit directions.
Polygon joinAtCorner(Vec2 corner, Vec2 in, Vec2 out, double side) {
    const bool outer = cross(in, out) * side <= 0;
    const double straightness = dot(in, out);
    // A sharp mitre would extend far beyond the corner, so it is bevelled.
    if (straightness < (outer ? -0.2 : -0.999)) {
        const double lead = outer ? 0.5 * std::abs(side) : 0;
        return {corner + perpendicular(in) * side + in * lead, corner + perpendicular(out) * side - out * lead};
    }
    return {corner + perpendicular(in + out) * (side / (1 + straightness))};
}

/// Returns the outline of one piece of a stroke with half-width `half`. If it continues an earlier piece that ended in
/// the direction `lead`, it also fills the wedge between the two.
Polygon strokePiece(std::span<const Vec2> line, std::optional<Vec2> lead, double half) {
    const auto direction = [&](std::size_t from) { return normalized(line[from + 1] - line[from]); };
    std::array<Polygon, 2> sides;
    for (const double side : {half, -half}) {
        Polygon& points = sides[side > 0 ? 0 : 1];
        const auto append = [&](const Polygon& more) { points.insert(points.end(), more.begin(), more.end()); };
        if (lead && cross(*lead, direction(0)) * side < -1e-9) {
            append({line[0], line[0] + perpendicular(*lead) * side});
            append(joinAtCorner(line[0], *lead, direction(0), side));
        } else {
            append({line[0] + perpendicular(direction(0)) * side});
        }
        for (std::size_t index = 1; index + 1 < line.size(); ++index)
            append(joinAtCorner(line[index], direction(index - 1), direction(index), side));
        append({line.back() + perpendicular(direction(line.size() - 2)) * side});
    }
    sides[0].insert(sides[0].end(), sides[1].rbegin(), sides[1].rend());
    return sides[0];
}

bool touchesItself(const Polygon& polygon, double tolerance) {
    for (std::size_t first = 0; first < polygon.size(); ++first) {
        const Segment edge = edgeOf(polygon, first);
        const Box reach = Box::around(edge.a, edge.b).grown(tolerance);
        for (std::size_t second = first + 2; second < polygon.size() - (first == 0 ? 1 : 0); ++second)
            if (const Segment other = edgeOf(polygon, second);
                reach.overlaps(Box::around(other.a, other.b)) && squaredDistance(edge, other) < tolerance * tolerance)
                return true;
    }
    return false;
}

/// Whether the inner side of a join would extend past the previous or the next corner.
bool bendsTooTightly(std::span<const Vec2> line, double half) {
    const auto cutBack = [&](std::size_t corner) {
        if (corner == 0 || corner + 1 == line.size())
            return 0.0;
        const Vec2 in = normalized(line[corner] - line[corner - 1]);
        const Vec2 out = normalized(line[corner + 1] - line[corner]);
        return dot(in, out) < -0.999 ? infinity : half * cross(in, out) / (1 + dot(in, out));
    };
    for (std::size_t index = 0; index + 1 < line.size(); ++index)
        if (const double first = cutBack(index), second = cutBack(index + 1);
            std::max({std::abs(first), std::abs(second), std::abs(first + second)}) >=
            distance(line[index], line[index + 1]))
            return true;
    return false;
}

} // namespace

Result<EditResult> addShapes(const draw::PosedMap& posedMap, SurfaceIndex surface, std::span<const Polygon> polygons,
                             TerrainIndex terrain, const std::string& name) {
    EditResult edited{posedMap.map()};
    Surface& ground = edited.map.surfaces.edit(surface);
    IdAllocator ids(ground);
    bool isSeen = ground.kind == SurfaceKind::World;
    for (Polygon polygon : polygons) {
        for (Vec2& point : polygon)
            point = toLocal(posedMap, surface, point);
        polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
        if (convexHull(polygon).size() < 3)
            continue;
        isSeen = isSeen || Box::around(polygon).overlaps(ground.gridBounds());
        ground.shapes.push_back({ids.claim(name), terrain, std::move(polygon)});
        edited.made.insert({EntityKind::Shape, ground.shapes.back().id, ground.id});
    }
    if (!isSeen && !edited.made.empty())
        return Error{{}, {}, "a shape must reach onto " + ground.id + "; double-click outside it to edit the world"};
    return edited;
}

Map restackShapes(Map map, const EntityRefs& entities, Restack how) {
    editEach(map.surfaces, [&](Surface& surface) {
        const auto isChosen = [&](const Shape& shape) {
            return entities.contains({EntityKind::Shape, shape.id, surface.id});
        };
        if (std::ranges::none_of(surface.shapes, isChosen))
            return;
        std::vector<Shape> shapes(surface.shapes.begin(), surface.shapes.end());
        const bool upward = how == Restack::Up || how == Restack::ToTop;
        if (upward)
            std::ranges::reverse(shapes);
        if (how == Restack::ToTop || how == Restack::ToBottom)
            std::stable_partition(shapes.begin(), shapes.end(), isChosen);
        else
            for (std::size_t index = 1; index < shapes.size(); ++index)
                if (isChosen(shapes[index]) && !isChosen(shapes[index - 1]))
                    std::swap(shapes[index], shapes[index - 1]);
        if (upward)
            std::ranges::reverse(shapes);
        for (std::size_t index = 0; index < shapes.size(); ++index)
            if (shapes[index].id != surface.shapes[index].id)
                surface.shapes.edit(index) = std::move(shapes[index]);
    });
    return map;
}

std::vector<Polygon> strokePolyline(std::vector<Vec2> line, double width) {
    line.erase(std::unique(line.begin(), line.end()), line.end());
    const double half = width / 2;
    std::optional<Vec2> lead;
    if (line.size() > 3 && line.front() == line.back())
        lead = normalized(line.back() - line[line.size() - 2]);
    std::vector<Polygon> pieces;
    for (std::span<const Vec2> rest = line; rest.size() > 1;) {
        const auto isSimple = [&](std::size_t points) {
            return !bendsTooTightly(rest.first(points), half) &&
                   !touchesItself(strokePiece(rest.first(points), lead, half), half * 1e-4);
        };
        // Bisect for a long prefix whose outline is simple. That of a single segment always is.
        std::size_t simple = 2;
        for (std::size_t tried = rest.size(), notSimple = tried + 1; simple + 1 < notSimple;
             tried = (simple + notSimple) / 2)
            (isSimple(tried) ? simple : notSimple) = tried;
        pieces.push_back(strokePiece(rest.first(simple), lead, half));
        lead = normalized(rest[simple - 1] - rest[simple - 2]);
        rest = rest.subspan(simple - 1);
    }
    return pieces;
}

std::vector<Vec2> smoothed(std::vector<Vec2> line) {
    line.erase(std::unique(line.begin(), line.end()), line.end());
    for (int round = 0; round < 2 && line.size() > 2; ++round) {
        std::vector<Vec2> cut;
        for (std::size_t index = 0; index + 1 < line.size(); ++index)
            cut.insert(cut.end(), {lerp(line[index], line[index + 1], 0.25), lerp(line[index], line[index + 1], 0.75)});
        if (line.front() == line.back()) {
            cut.push_back(cut.front());
        } else {
            cut.front() = line.front();
            cut.back() = line.back();
        }
        line = std::move(cut);
    }
    return line;
}

Polygon regularPolygon(Vec2 centre, double radius, int corners) {
    Polygon polygon;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        polygon.push_back(centre + Vec2{std::cos(angle), std::sin(angle)} * radius);
    }
    return polygon;
}

Polygon convexHull(Polygon points) {
    std::ranges::sort(points, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
    Polygon hull;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t start = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() >= start + 2 && orient(hull[hull.size() - 2], hull.back(), point) <= 1e-12)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

EditResult addMarker(const draw::PosedMap& posedMap, Polygon points, const std::string& name) {
    EditResult edited{posedMap.map()};
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() != 1 && convexHull(points).size() < 3)
        return edited;
    Marker marker{.id = IdAllocator(posedMap.map()).claim("marker-1"), .name = name};
    placeMarker(posedMap, marker, surfaceForMarker(posedMap, points), Box::around(points).centre(), points);
    edited.made = {{EntityKind::Marker, marker.id}};
    edited.map.markers.push_back(std::move(marker));
    return edited;
}

std::string surfaceForMarker(const draw::PosedMap& posedMap, const Polygon& points) {
    const Vec2 middle = Box::around(points).centre();
    std::string seen = posedMap.placeAt(middle).surface;
    if (points.size() == 1)
        return seen;
    const auto& surfaces = posedMap.map().surfaces;
    SurfaceIndex host = surfaceOrWorld(posedMap, seen);
    const auto isCovered = [&](Vec2 point) {
        return surfaces[host].covers(toLocal(posedMap, host, lerp(point, middle, 1e-4)));
    };
    // A marker that extends past a floor still belongs to that storey.
    while (!surfaces[host].parent.empty() && surfaces[host].kind != SurfaceKind::Floor &&
           !std::ranges::all_of(points, isCovered))
        host = surfaceOrWorld(posedMap, surfaces[host].parent);
    return surfaces[host].id;
}

void placeMarker(const draw::PosedMap& posedMap, Marker& marker, const std::string& surface, Vec2 anchor,
                 const Polygon& points) {
    const SurfaceIndex host = surfaceOrWorld(posedMap, surface);
    marker.place.surface = surface;
    marker.place.at = toLocal(posedMap, host, anchor);
    marker.area = points.size() == 1 ? Polygon() : points;
    for (Vec2& corner : marker.area)
        corner = tidy(toLocal(posedMap, host, corner) - marker.place.at);
}

void moveMarker(const draw::PosedMap& before, const draw::PosedMap& after, Marker& marker, const PointTransform& move) {
    Polygon points = draw::pointsOf(before, marker);
    std::ranges::transform(points, points.begin(), move);
    const Vec2 anchor = move(before.toWorld(marker.place));
    std::string surface = marker.place.surface;
    if (!staysOnItsSurface(before, after, marker.place, anchor))
        if (const std::string found = surfaceForMarker(after, points);
            surfaceOrWorld(after, found) != surfaceOrWorld(after, surface) || !after.find(surface))
            surface = found;
    placeMarker(after, marker, surface, anchor, points);
}

void reshapeMarker(const draw::PosedMap& posedMap, Marker& marker, const Polygon& points) {
    const Box bounds = Box::around(points);
    const Vec2 anchor = posedMap.toWorld(marker.place);
    placeMarker(posedMap, marker, std::string(marker.place.surface),
                bounds.grown(1e-6).contains(anchor) ? anchor : bounds.centre(), points);
}

} // namespace waywright::editor
