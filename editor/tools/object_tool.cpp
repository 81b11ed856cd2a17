#include "edits/lots.h"
#include "edits/objects.h"
#include "tools/point_gesture.h"

namespace waywright::editor {
namespace {

/// A click places the object, and a drag rotates it.
class PlaceObjectGesture : public PreviewedGesture {
public:
    PlaceObjectGesture(OpenMap& openMap, SurfaceIndex ground, const Pointer& pointer)
        : PreviewedGesture(openMap, "Place Object"), ground_(ground), pressed_(pointer.at),
          centre_(Snapper(openMap, ground).snap(pointer)) {}

    Result<> update(const Pointer& pointer) override {
        if (!open.toolSettings().ownObject)
            return show(addLift(posedMap, buildingOf(posedMap, ground_), centre_));
        const double step = pointer.ctrl ? 1 : 15;
        const double degrees =
            hasDragged(pointer, pressed_) ? std::round(degreesOf(pointer.at - pressed_) / step) * step : 0;
        return show(addObject(posedMap, ground_, *open.toolSettings().ownObject, centre_, degrees));
    }

private:
    SurfaceIndex ground_;
    Vec2 pressed_;
    Vec2 centre_;
};

std::unique_ptr<Gesture> pressObject(OpenMap& open, const Pointer& pointer) {
    const auto ground = surfaceToEdit(open, pointer.at);
    if (!ground || pointer.secondary)
        return nullptr;
    const StockObject stock = open.toolSettings().stockObject;
    if (open.toolSettings().ownObject || stock == StockObject::Lift)
        return std::make_unique<PlaceObjectGesture>(open, *ground, pointer);
    const SurfaceIndex parent = surfaceOrWorld(open.posedMap(), open.selection().inside);
    const auto make = [&open, parent, stock](const draw::PosedMap& posedMap, const PointGesture::Points& points) {
        const Segment span{points.at.front(), points.at.back()};
        return stock == StockObject::Bridge ? addBridge(posedMap, parent, span, open.toolSettings().bandWidth)
                                            : addFerry(posedMap, parent, span);
    };
    return std::make_unique<PointGesture>(
        open, pointer,
        PointGesture::Style{.name = stock == StockObject::Bridge ? "Place Bridge" : "Place Ferry",
                            .make = make,
                            .maxPoints = 2,
                            .snap = snappingOn(open, parent)});
}

} // namespace

const Tool objectTool{.id = "object",
                      .name = "Object",
                      .key = "U",
                      .hint = "Drag a bridge or a ferry from shore to shore. Click to place a lift or your own object, "
                              "and drag to turn that.",
                      .family = ToolFamily::Library,
                      .press = pressObject,
                      .preview = previewSnap};

} // namespace waywright::editor
