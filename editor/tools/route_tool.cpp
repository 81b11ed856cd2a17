#include "edits/motion.h"
#include "tools/snapping.h"

#include <waywright/base/text.h>

namespace waywright::editor {
namespace {

std::optional<SurfaceIndex> selectedObject(const OpenMap& open) {
    for (const std::string& id : idsOf(open.selection().chosen, EntityKind::Surface))
        if (const auto index = open.posedMap().find(id);
            index && open.map().surfaces[*index].kind == SurfaceKind::Object && open.canEditSurface(*index))
            return index;
    return std::nullopt;
}

/// Drags a group of motion keys. If Shift was held at the press, it rotates the object at those keys instead.
class KeyGroupDrag : public PreviewedGesture {
public:
    /// The map `start` already includes the keys, even if they are new.
    KeyGroupDrag(OpenMap& openMap, const char* name, SurfaceIndex object, Map start, Vec2 centre,
                 const Pointer& pointer)
        : PreviewedGesture(openMap, name), object_(object),
          start_(std::move(start), posedMap.time(), posedMap.storey()), pressed_(pointer),
          snapper_(openMap, surfaceOrWorld(posedMap, posedMap.map().surfaces[object].parent),
                   {{EntityKind::Surface, posedMap.map().surfaces[object].id}}),
          group_(std::ranges::min(keyGroupsOf(start_, object), {},
                                  [&](const KeyGroup& group) { return distance(group.centre, centre); })) {}

    Result<> update(const Pointer& pointer) override {
        Movement movement{.pivot = group_.centre};
        if (hasDragged(pointer, pressed_.at) && pressed_.shift)
            movement.degrees = std::round(degreesOf(pointer.at - group_.centre) / 5) * 5;
        else if (hasDragged(pointer, pressed_.at))
            movement.shift = snapper_.snapShift(pointer, pressed_.at, group_.centre);
        return show(moveKeyGroup(start_, object_, group_, movement));
    }

private:
    SurfaceIndex object_;
    draw::PosedMap start_;
    Pointer pressed_;
    Snapper snapper_;
    KeyGroup group_;
};

std::unique_ptr<Gesture> pressRoute(OpenMap& open, const Pointer& pointer) {
    const auto object = selectedObject(open);
    const draw::PosedMap posedMap = open.posedMapWithHidden();
    for (const KeyGroup& group : object ? keyGroupsOf(posedMap, *object) : std::vector<KeyGroup>()) {
        if (!isNear(pointer, group.centre) || group.keys.empty())
            continue;
        if (pointer.secondary)
            return std::make_unique<InstantEdit>(open, "Delete Key", deleteKeyGroup(posedMap, *object, group));
        return std::make_unique<KeyGroupDrag>(open, "Move Key", *object, open.map(), group.centre, pointer);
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
    return std::make_unique<KeyGroupDrag>(open, "Add Key", *object, std::move(map), centre, pointer);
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
