#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Adds world polygons to a surface as shapes, with ids based on `name`. Polygons with no area are skipped. Fails if
/// they all lie outside a lot or object, where they would be invisible.
Result<EditResult> addShapes(const draw::PosedMap& posedMap, SurfaceIndex surface, std::span<const Polygon> polygons,
                             TerrainIndex terrain, const std::string& name);

enum class Restack { ToBottom, Down, Up, ToTop };

/// Changes the drawing order of the given shapes on their surfaces. Their order among themselves is kept.
Map restackShapes(Map map, const EntityRefs& entities, Restack how);

/// Returns the outline of a polyline stroked at `width`, with mitred joins. An outline that would intersect itself is
/// split into simple polygons. A line that ends at its start is joined there.
std::vector<Polygon> strokePolyline(std::vector<Vec2> line, double width);
/// Rounds a polyline's corners by Chaikin's corner cutting. The ends stay in place, unless the line is closed.
std::vector<Vec2> smoothed(std::vector<Vec2> line);
Polygon regularPolygon(Vec2 centre, double radius, int corners);
/// Computes the hull by Andrew's monotone chain. The result is clockwise and has no collinear corners.
Polygon convexHull(Polygon points);

/// Adds a point marker for one world point, or an area marker for several. A polygon with no area adds nothing.
EditResult addMarker(const draw::PosedMap& posedMap, Polygon points, const std::string& name);
/// Returns the id of the surface for a marker on these world points: the visible one, or an ancestor if the points
/// extend past it. The id is empty for a single point on the world.
std::string surfaceForMarker(const draw::PosedMap& posedMap, const Polygon& points);
/// Puts a marker on a surface, with its place at `anchor` and its area on `points`, both in world coordinates.
void placeMarker(const draw::PosedMap& posedMap, Marker& marker, const std::string& surface, Vec2 anchor,
                 const Polygon& points);
/// Applies `move` to a marker of `before`, and attaches it to the surface of `after` that it then lies on.
void moveMarker(const draw::PosedMap& before, const draw::PosedMap& after, Marker& marker, const PointTransform& move);
/// Sets an area marker's corners to these world points. Its place is centred if it would fall outside their bounds.
void reshapeMarker(const draw::PosedMap& posedMap, Marker& marker, const Polygon& points);

} // namespace waywright::editor
