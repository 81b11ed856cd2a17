#include "edits/markers.h"

#include "edits/shapes.h"

#include <waywright/draw/markers.h>

namespace waywright::editor {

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
