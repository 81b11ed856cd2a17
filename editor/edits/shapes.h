#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Adds polygons of the world to a surface as shapes, named after `name`. Those without an area are left out.
/// Fails if all lie beside a lot or object, where they could not be seen.
Result<Edited> addShapes(const draw::PosedMap& posedMap, SurfaceIndex surface, std::span<const Polygon> polygons,
                         TerrainIndex terrain, const std::string& name);

enum class Restack { ToBottom, Down, Up, ToTop };

/// Changes the order in which the chosen shapes are drawn on their surfaces. They keep their own order.
Map restackShapes(Map map, const Refs& things, Restack how);

/// The outline of a band along a line. A band that would cross itself comes in pieces, none of which does. A line that
/// ends where it began is joined there.
std::vector<Polygon> thicken(std::vector<Vec2> line, double width);
/// Rounds a line's corners off. Its ends stay, unless they meet.
std::vector<Vec2> smoothed(std::vector<Vec2> line);
Polygon regularPolygon(Vec2 centre, double radius, int corners);
/// Clockwise, without straight corners.
Polygon convexHull(Polygon points);

} // namespace waywright::editor
