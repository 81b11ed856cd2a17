#include "edits/markers.h"

#include "edits/shapes.h"

#include <waywright/draw/markers.h>

namespace waywright::editor {

Edited addMarker(const draw::Stage& stage, Polygon points, const std::string& name) {
    Edited edited{stage.map()};
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() != 1 && convexHull(points).size() < 3)
        return edited;
    Marker marker{.id = IdSource(stage.map()).claim("marker-1"), .name = name};
    layMarker(stage, marker, surfaceForMarker(stage, points), Box::around(points).centre(), points);
    edited.made = {{ThingKind::Marker, marker.id}};
    edited.map.markers.push_back(std::move(marker));
    return edited;
}

std::string surfaceForMarker(const draw::Stage& stage, const Polygon& points) {
    const Vec2 middle = Box::around(points).centre();
    std::string seen = stage.placeAt(middle).surface;
    if (points.size() == 1)
        return seen;
    const auto& surfaces = stage.map().surfaces;
    SurfaceIndex host = surfaceNamed(stage, seen);
    const auto isCovered = [&](Vec2 point) {
        return surfaces[host].covers(toLocal(stage, host, lerp(point, middle, 1e-4)));
    };
    // What reaches past a floor still belongs to that storey.
    while (!surfaces[host].parent.empty() && surfaces[host].kind != SurfaceKind::Floor &&
           !std::ranges::all_of(points, isCovered))
        host = surfaceNamed(stage, surfaces[host].parent);
    return surfaces[host].id;
}

void layMarker(const draw::Stage& stage, Marker& marker, const std::string& surface, Vec2 anchor,
               const Polygon& points) {
    const SurfaceIndex host = surfaceNamed(stage, surface);
    marker.place.surface = surface;
    marker.place.at = toLocal(stage, host, anchor);
    marker.area = points.size() == 1 ? Polygon() : points;
    for (Vec2& corner : marker.area)
        corner = tidy(toLocal(stage, host, corner) - marker.place.at);
}

void moveMarker(const draw::Stage& before, const draw::Stage& after, Marker& marker, const PointMap& move) {
    Polygon points = draw::pointsOf(before, marker);
    std::ranges::transform(points, points.begin(), move);
    const Vec2 anchor = move(before.toWorld(marker.place));
    std::string surface = marker.place.surface;
    if (!staysOnItsSurface(before, after, marker.place, anchor))
        if (const std::string found = surfaceForMarker(after, points);
            surfaceNamed(after, found) != surfaceNamed(after, surface) || !after.find(surface))
            surface = found;
    layMarker(after, marker, surface, anchor, points);
}

void reshapeMarker(const draw::Stage& stage, Marker& marker, const Polygon& points) {
    const Box bounds = Box::around(points);
    const Vec2 anchor = stage.toWorld(marker.place);
    layMarker(stage, marker, std::string(marker.place.surface),
              bounds.grown(1e-6).contains(anchor) ? anchor : bounds.centre(), points);
}

} // namespace waywright::editor
