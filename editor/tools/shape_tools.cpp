#include "document/point_info.h"
#include "edits/lots.h"
#include "edits/shapes.h"
#include "tools/point_gesture.h"

#include <waywright/map/slopes.h>

namespace waywright::editor {
namespace {

using Points = PointGesture::Points;
using Outlines = std::function<std::vector<Polygon>(const draw::PosedMap&, SurfaceIndex, const Points&)>;

std::unique_ptr<Gesture> beginShape(OpenMap& open, const Pointer& pointer, PointGesture::Style style,
                                    Outlines outlines) {
    const auto surface = surfaceToEdit(open, pointer.at);
    if (!surface)
        return nullptr;
    if (pointer.secondary) {
        if (const TerrainIndex seen = terrainAt(open.map(), {*surface, toLocal(open.posedMap(), *surface, pointer.at)});
            seen != noTerrain)
            open.set(&ToolSettings::terrain, seen);
        return nullptr;
    }
    style.snap = snappingOn(open, *surface);
    style.make = [&open, index = *surface, outlines = std::move(outlines)](const draw::PosedMap& posedMap,
                                                                           const Points& points) {
        const TerrainIndex terrain = open.toolSettings().terrain;
        return addShapes(posedMap, index, outlines(posedMap, index, points), terrain,
                         posedMap.map().terrains[terrain].id);
    };
    return std::make_unique<PointGesture>(open, pointer, std::move(style));
}

std::unique_ptr<Gesture> pressPolygon(OpenMap& open, const Pointer& pointer) {
    return beginShape(
        open, pointer, {.name = "Draw Polygon", .minPoints = 3, .endsOnDrag = false},
        [](const draw::PosedMap&, SurfaceIndex, const Points& points) { return std::vector<Polygon>{points.at}; });
}

std::unique_ptr<Gesture> pressBox(OpenMap& open, const Pointer& pointer) {
    return beginShape(open, pointer, {.name = "Draw Box", .maxPoints = 2},
                      [&open](const draw::PosedMap& posedMap, SurfaceIndex surface, const Points& points) {
                          constexpr int corners = 12;
                          const Vec2 first = points.at.front();
                          return std::vector<Polygon>{
                              open.toolSettings().roundBoxes
                                  ? regularPolygon(first, distance(first, points.at.back()), corners)
                                  : boxOn(posedMap, surface, first, points.at.back())};
                      });
}

std::unique_ptr<Gesture> pressRoad(OpenMap& open, const Pointer& pointer) {
    return beginShape(open, pointer, {.name = "Draw Road or Wall", .repeatsFirst = true},
                      [&open](const draw::PosedMap&, SurfaceIndex, const Points& points) {
                          return strokePolyline(open.toolSettings().curved ? smoothed(points.at) : points.at,
                                                open.toolSettings().bandWidth);
                      });
}

std::unique_ptr<Gesture> pressLot(OpenMap& open, const Pointer& pointer) {
    // A lot goes on the world, unless it is a room drawn inside the surface that is being edited.
    const SurfaceIndex parent = surfaceOrWorld(open.posedMap(), open.selection().inside);
    if (pointer.secondary)
        return nullptr;
    const auto make = [&open, parent](const draw::PosedMap& posedMap, const Points& points) {
        return addLot(posedMap, parent,
                      points.isDrag ? boxOn(posedMap, parent, points.at.front(), points.at.back()) : points.at,
                      open.toolSettings().lotWalls);
    };
    return std::make_unique<PointGesture>(
        open, pointer,
        PointGesture::Style{.name = "Draw Lot", .make = make, .minPoints = 3, .snap = snappingOn(open, parent)});
}

/// Returns the centre of the cell, where an agent would stand, unless grid snapping is off.
Vec2 markedPoint(const OpenMap& open, SurfaceIndex surface, const Pointer& pointer) {
    const auto place = standingPlace(open.posedMap(), pointer);
    return place && open.toolSettings().snapToGrid && !pointer.ctrl ? open.posedMap().toWorld(*place)
                                                                    : Snapper(open, surface).snap(pointer);
}

/// A click places a point, and a drag a box.
std::unique_ptr<Gesture> dragMarker(OpenMap& open, SurfaceIndex surface, const Pointer& pressed) {
    const Vec2 point = markedPoint(open, surface, pressed);
    const Snapper snapper(open, surface);
    const auto make = [=, &open](const draw::PosedMap& posedMap, const Pointer& pointer) {
        const Polygon box = boxOn(posedMap, surface, snapper.snap(pressed), snapper.snap(pointer));
        // A drag that is too short to span an area makes a point marker.
        const bool isArea = hasDragged(pointer, pressed.at) && std::abs(signedArea(box)) > 1e-9;
        return addMarker(posedMap, isArea ? box : Polygon{point}, open.toolSettings().markerName);
    };
    return std::make_unique<PreviewedDrag>(open, "Add Marker", make);
}

std::unique_ptr<Gesture> pressMarker(OpenMap& open, const Pointer& pointer) {
    const auto surface = surfaceToEdit(open, pointer.at);
    if (!surface || pointer.secondary)
        return nullptr;
    if (!open.toolSettings().polygonMarkers)
        return pointer.doubleClick ? nullptr : dragMarker(open, *surface, pointer);
    const auto make = [&open](const draw::PosedMap& posedMap, const PointGesture::Points& points) {
        return addMarker(posedMap, points.at, open.toolSettings().markerName);
    };
    return std::make_unique<PointGesture>(open, pointer,
                                          PointGesture::Style{.name = "Add Marker",
                                                              .make = make,
                                                              .minPoints = 3,
                                                              .endsOnDrag = false,
                                                              .snap = snappingOn(open, *surface)});
}

void previewMarker(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    if (open.toolSettings().polygonMarkers)
        return previewSnap(list, open, pointer);
    if (const auto surface = surfaceToEdit(open, pointer.at); surface && !open.document().editing())
        drawHandles(list, {markedPoint(open, *surface, pointer)}, HandleStyle::Insert, pointer.pixel);
}

} // namespace

const Tool polygonTool{.id = "polygon",
                       .name = "Polygon",
                       .key = "G",
                       .hint = "Click each corner. Enter or a double click ends it, and Backspace takes one back.",
                       .press = pressPolygon,
                       .preview = previewSnap};
const Tool boxTool{.id = "box",
                   .name = "Box or Disc",
                   .key = "Shift+G",
                   .hint = "Drag a box from corner to corner, or a disc from its middle. Ctrl turns snapping off.",
                   .press = pressBox,
                   .preview = previewSnap};
const Tool roadTool{.id = "road",
                    .name = "Road or Wall",
                    .key = "D",
                    .hint = "Drag a straight one, or click along its way and end with Enter or a double click.",
                    .press = pressRoad,
                    .preview = previewSnap};
const Tool lotTool{.id = "lot",
                   .name = "Lot",
                   .key = "T",
                   .hint = "Drag a building's box, or click its corners and end with Enter. It is kept convex.",
                   .family = ToolFamily::Town,
                   .press = pressLot,
                   .preview = previewSnap};

const Tool markerTool{.id = "marker",
                      .name = "Marker",
                      .key = "Shift+M",
                      .hint = "Click a point or drag an area for your game to look up. Ctrl turns snapping off.",
                      .family = ToolFamily::Town,
                      .press = pressMarker,
                      .preview = previewMarker};

} // namespace waywright::editor
