#include "edits/lots.h"
#include "edits/objects.h"
#include "tools/point_gesture.h"
#include "tools/snapping.h"

#include <waywright/base/text.h>

namespace waywright::editor {
namespace {

/// A click places the object, and a drag rotates it.
std::unique_ptr<Gesture> dragObject(OpenMap& open, SurfaceIndex ground, const Pointer& pressed) {
    const Vec2 centre = Snapper(open, ground).snap(pressed);
    const auto make = [=, &open](const draw::PosedMap& posedMap, const Pointer& pointer) {
        if (!open.toolSettings().ownObject)
            return addLift(posedMap, buildingOf(posedMap, ground), centre);
        const double step = pointer.ctrl ? 1 : 15;
        const double degrees =
            hasDragged(pointer, pressed.at) ? std::round(degreesOf(pointer.at - pressed.at) / step) * step : 0;
        return addObject(posedMap, ground, *open.toolSettings().ownObject, centre, degrees);
    };
    return std::make_unique<PreviewedDrag>(open, "Place Object", make);
}

std::unique_ptr<Gesture> pressObject(OpenMap& open, const Pointer& pointer) {
    const auto ground = surfaceToEdit(open, pointer.at);
    if (!ground || pointer.secondary)
        return nullptr;
    const StockObject stock = open.toolSettings().stockObject;
    if (open.toolSettings().ownObject || stock == StockObject::Lift)
        return dragObject(open, *ground, pointer);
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

std::optional<SurfaceIndex> selectedObject(const OpenMap& open) {
    for (const std::string& id : idsOf(open.selection().chosen, EntityKind::Surface))
        if (const auto index = open.posedMap().find(id);
            index && open.map().surfaces[*index].kind == SurfaceKind::Object && open.canEditSurface(*index))
            return index;
    return std::nullopt;
}

/// Drags a group of motion keys. If Shift was held at the press, it rotates the object at those keys instead.
/// `map` already includes the keys, even if they are new.
std::unique_ptr<Gesture> dragKeyGroup(OpenMap& open, const char* name, SurfaceIndex object, Map map, Vec2 centre,
                                      const Pointer& pressed) {
    const draw::PosedMap start(std::move(map), open.posedMap().time(), open.posedMap().storey());
    const Surface& surface = open.map().surfaces[object];
    const Snapper snapper(open, surfaceOrWorld(start, surface.parent), {{EntityKind::Surface, surface.id}});
    const KeyGroup group = std::ranges::min(keyGroupsOf(start, object), {},
                                            [&](const KeyGroup& each) { return distance(each.centre, centre); });
    return std::make_unique<PreviewedDrag>(open, name, [=](const draw::PosedMap&, const Pointer& pointer) {
        Movement movement{.pivot = group.centre};
        if (hasDragged(pointer, pressed.at) && pressed.shift)
            movement.degrees = std::round(degreesOf(pointer.at - group.centre) / 5) * 5;
        else if (hasDragged(pointer, pressed.at))
            movement.shift = snapper.snapShift(pointer, pressed.at, group.centre);
        return EditResult{moveKeyGroup(start, object, group, movement)};
    });
}

std::unique_ptr<Gesture> pressRoute(OpenMap& open, const Pointer& pointer) {
    const auto object = selectedObject(open);
    const draw::PosedMap posedMap = open.posedMapWithHidden();
    for (const KeyGroup& group : object ? keyGroupsOf(posedMap, *object) : std::vector<KeyGroup>()) {
        if (!isNear(pointer, group.centre) || group.keys.empty())
            continue;
        if (pointer.secondary)
            return std::make_unique<PreviewedDrag>(open, "Delete Key",
                                                   EditResult{deleteKeyGroup(posedMap, *object, group)});
        return dragKeyGroup(open, "Move Key", *object, open.map(), group.centre, pointer);
    }
    if (pointer.secondary)
        return nullptr;
    if (const auto under = open.pick(pointer.at);
        under && under->surface != object && open.map().surfaces[under->surface].kind == SurfaceKind::Object) {
        open.select({{EntityKind::Surface, open.map().surfaces[under->surface].id}});
        return nullptr;
    }
    if (!object)
        return nullptr;
    Map map = splitRoute(posedMap, *object, pointer.at, cornerPixels * pointer.pixel);
    const Vec2 centre = map == open.map() ? Snapper(open, map.worldIndex()).snap(pointer) : pointer.at;
    if (map == open.map())
        map = extendRoute(posedMap, *object, centre, 2 * map.world().cellSize);
    return dragKeyGroup(open, "Add Key", *object, std::move(map), centre, pointer);
}

void drawKeyGroups(draw::DrawList& list, const OpenMap& open, double pixel) {
    const auto object = selectedObject(open);
    if (!object)
        return;
    for (const KeyGroup& group : keyGroupsOf(open.posedMap(), *object)) {
        std::string times;
        for (const std::size_t key : group.keys)
            times += (times.empty() ? "" : ", ") + formatNumber(open.map().surfaces[*object].motion.keys[key].time, 1);
        drawGuide(list, group.outline, true);
        drawHandles(list, {group.centre}, HandleStyle::Corner, pixel);
        if (!times.empty())
            list.back().items.emplace_back(draw::Label{group.centre, times + " s", -18});
    }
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

const Tool routeTool{
    .id = "route",
    .name = "Motion Keys",
    .key = "M",
    .hint =
        "Click an object, then where it goes. Drag a key to move it, Shift-drag to turn it. Right-click deletes one.",
    .family = ToolFamily::Town,
    .press = pressRoute,
    .handles = drawKeyGroups};

} // namespace waywright::editor
