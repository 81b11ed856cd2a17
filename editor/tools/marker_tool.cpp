#include "edits/markers.h"
#include "tools/point_gesture.h"

namespace waywright::editor {
namespace {

/// A click places a point, and a drag a box.
class MarkerDrag : public PreviewedGesture {
public:
    MarkerDrag(OpenMap& openMap, const Pointer& pointer, SurfaceIndex surface, Vec2 point)
        : PreviewedGesture(openMap, "Add Marker"), surface_(surface), snapper_(openMap, surface), pressed_(pointer),
          point_(point) {}

    Result<> update(const Pointer& pointer) override {
        Polygon points{point_};
        // A drag that is too short to span an area makes a point marker.
        if (const Polygon box = boxOn(posedMap, surface_, snapper_.snap(pressed_), snapper_.snap(pointer));
            hasDragged(pointer, pressed_.at) && std::abs(signedArea(box)) > 1e-9)
            points = box;
        return show(addMarker(posedMap, points, open.toolSettings().markerName));
    }

private:
    SurfaceIndex surface_;
    Snapper snapper_;
    Pointer pressed_;
    Vec2 point_;
};

/// Returns the centre of the cell, where an agent would stand, unless grid snapping is off.
Vec2 markedPoint(const OpenMap& open, SurfaceIndex surface, const Pointer& pointer) {
    const auto place = standingPlace(open.posedMap(), pointer);
    return place && open.toolSettings().snapToGrid && !pointer.ctrl ? open.posedMap().toWorld(*place)
                                                                    : Snapper(open, surface).snap(pointer);
}

std::unique_ptr<Gesture> pressMarker(OpenMap& open, const Pointer& pointer) {
    const auto surface = surfaceToEdit(open, pointer.at);
    if (!surface || pointer.secondary)
        return nullptr;
    if (!open.toolSettings().polygonMarkers)
        return pointer.doubleClick
                   ? nullptr
                   : std::make_unique<MarkerDrag>(open, pointer, *surface, markedPoint(open, *surface, pointer));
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

const Tool markerTool{.id = "marker",
                      .name = "Marker",
                      .key = "Shift+M",
                      .hint = "Click a point or drag an area for your game to look up. Ctrl turns snapping off.",
                      .family = ToolFamily::Town,
                      .press = pressMarker,
                      .preview = previewMarker};

} // namespace waywright::editor
