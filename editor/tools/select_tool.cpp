#include "edits/copies.h"
#include "edits/lots.h"
#include "edits/moves.h"
#include "tools/handles.h"

#include <waywright/draw/markers.h>

namespace waywright::editor {
namespace {

/// Returns the topmost editable entity under the pointer. Points and lines have a wider tolerance than areas.
std::optional<PickShape> entityUnder(const OpenMap& open, const Pointer& pointer) {
    const auto seen = open.posedMap().pick(pointer.at);
    std::optional<PickShape> found;
    forEachPickShape(open.posedMap(), [&](const PickShape& pickShape) {
        const bool isArea = pickShape.points.size() > 2;
        const bool isMarker = pickShape.entity.kind == EntityKind::Marker;
        const bool isInSight = isArea && !isMarker ? seen && pickShape.surface == seen->surface : pickShape.exposed;
        if (!isInSight || pickShape.distanceTo(pointer.at) > (isArea ? 2 : 7) * pointer.pixel ||
            !canEdit(open, pickShape))
            return;
        // An area marker is transparent, so a smaller entity under it wins unless the pointer is on its border.
        if (isArea && isMarker && found &&
            std::abs(signedArea(found->points)) < std::abs(signedArea(pickShape.points)) &&
            distance(nearestOnBorder(pickShape.points, pointer.at), pointer.at) > 4 * pointer.pixel)
            return;
        found = pickShape;
    });
    return found;
}

/// Selects by a rubber band. A click with Shift toggles one entity.
class Marquee : public Gesture {
public:
    Marquee(OpenMap& open, const Pointer& pointer) : open_(open), pressed_(pointer), now_(pointer.at) {}

    Result<> update(const Pointer& pointer) override {
        now_ = hasDragged(pointer, pressed_.at) ? pointer.at : pressed_.at;
        return {};
    }

    void finish() override {
        EntityRefs entities = pressed_.shift ? open_.selection().chosen : EntityRefs();
        const Box box = Box::around(pressed_.at, now_);
        // An area must lie wholly in the box, or boxing a few agents would also select the shapes under them.
        forEachPickShape(open_.posedMap(), [&](const PickShape& pickShape) {
            const bool isCaught = pickShape.points.size() > 2
                                      ? box.contains(pickShape.bounds().min) && box.contains(pickShape.bounds().max)
                                      : pickShape.touches(box);
            const bool isShown =
                pickShape.exposed || (pickShape.entity.kind == EntityKind::Surface &&
                                      std::ranges::count(open_.posedMap().drawn(), pickShape.surface) > 0);
            if (now_ != pressed_.at && isCaught && isShown && canEdit(open_, pickShape))
                entities.insert(pickShape.entity);
        });
        if (const auto clicked = entityUnder(open_, pressed_);
            clicked && now_ == pressed_.at && !entities.insert(clicked->entity).second)
            entities.erase(clicked->entity);
        open_.select(std::move(entities));
    }

    void draw(draw::DrawList& list, const Pointer&) const override {
        drawGuide(list, cornersOf(Box::around(pressed_.at, now_)), true);
    }

private:
    OpenMap& open_;
    Pointer pressed_;
    Vec2 now_;
};

/// Moves the selection. If Alt was held at the press, it moves copies instead.
class MoveDrag : public PreviewedGesture {
public:
    MoveDrag(OpenMap& openMap, const Pointer& pointer, const PickShape& held)
        : PreviewedGesture(openMap, pointer.alt ? "Duplicate" : "Move"), entities_(movableEntities(openMap)),
          pressed_(pointer), held_(held.entity),
          grip_(std::ranges::min(held.points, {}, [&](Vec2 corner) { return distance(corner, pointer.at); })),
          snapper_(openMap, groundOf(held), entities_) {}

    Result<> update(const Pointer& pointer) override {
        if (!(isDragged_ = isDragged_ || hasDragged(pointer, pressed_.at)))
            return {};
        const Vec2 shift = snapper_.snapShift(pointer, pressed_.at, grip_);
        if (std::exchange(shift_, shift) == shift)
            return {};
        return pressed_.alt ? show(pasteEntities(posedMap, entities_, posedMap, shift))
                            : show(moveEntities(posedMap, entities_, {shift}));
    }

    void finish() override {
        PreviewedGesture::finish();
        if (!isDragged_)
            open.select({held_});
    }

private:
    SurfaceIndex groundOf(const PickShape& pickShape) const {
        const SurfaceIndex own = pickShape.surface.value_or(posedMap.map().worldIndex());
        return pickShape.entity.kind == EntityKind::Surface
                   ? surfaceOrWorld(posedMap, posedMap.map().surfaces[own].parent)
                   : own;
    }

    EntityRefs entities_;
    Pointer pressed_;
    EntityRef held_;
    Vec2 grip_;
    Snapper snapper_;
    Vec2 shift_;
    bool isDragged_ = false;
};

/// Enters the lot, floor or object under the pointer, or leaves the one that is being edited.
void enterOrLeave(OpenMap& open, const Pointer& pointer) {
    const auto under = open.pick(pointer.at);
    Selection selection = open.selection();
    selection.chosen.clear();
    const bool isOnWorld = !under || under->surface == open.map().worldIndex();
    // Enter the whole building, so that its other floors stay editable when the storey changes.
    selection.inside = isOnWorld ? "" : open.map().surfaces[buildingOf(open.posedMap(), under->surface)].id;
    open.set(std::move(selection));
}

std::unique_ptr<Gesture> pressSelect(OpenMap& open, const Pointer& pointer) {
    std::optional<Handle> nearest;
    for (const Handle& handle : handlesOf(open, pointer.pixel))
        if (isNear(pointer, handle.at) &&
            (!nearest || distance(handle.at, pointer.at) < distance(nearest->at, pointer.at)))
            nearest = handle;
    if (nearest)
        return pressHandle(open, *nearest, pointer);
    if (pointer.secondary)
        return nullptr;
    if (pointer.doubleClick && !pointer.shift) {
        enterOrLeave(open, pointer);
        return nullptr;
    }
    open.set(&ToolSettings::cells, nullptr);
    auto held = entityUnder(open, pointer);
    if (!held || pointer.shift)
        return std::make_unique<Marquee>(open, pointer);
    // From outside a building, clicking one of its floors selects the whole building.
    if (const Surface& surface = open.map().surfaces[held->surface.value_or(0)];
        held->entity.kind == EntityKind::Surface && surface.kind == SurfaceKind::Floor &&
        open.selection().inside.empty() && !open.selection().chosen.contains(held->entity)) {
        held->entity.id = surface.parent;
        held->surface = open.posedMap().find(surface.parent);
    }
    if (!open.selection().chosen.contains(held->entity))
        open.select({held->entity});
    return std::make_unique<MoveDrag>(open, pointer, *held);
}

void previewSelect(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    const auto pickShape = open.document().editing() ? std::nullopt : entityUnder(open, pointer);
    if (!pickShape)
        return;
    if (!open.selection().chosen.contains(pickShape->entity))
        drawOutlines(list, open.posedMap(), {pickShape->entity}, colors::sky,
                     {pickShape->bounds().grown(10 * pointer.pixel), pointer.pixel});
    // Show the hovered marker's name, because names are not drawn where markers are dense.
    if (pickShape->entity.kind == EntityKind::Marker)
        draw::drawMarkerName(list, open.posedMap(),
                             open.map().markers[indexOf(open.map(), pickShape->entity).value_or(0)], pointer.pixel);
}

void drawSelectionHandles(draw::DrawList& list, const OpenMap& open, double pixel) {
    std::map<HandleStyle, std::vector<Vec2>> points;
    for (const Handle& handle : handlesOf(open, pixel))
        points[handle.style].push_back(handle.at);
    for (const Vec2 rotateHandle : points[HandleStyle::Rotate])
        drawGuide(list, {rotateHandle, rotateHandle + Vec2{0, rotateHandlePixels * pixel}}, false);
    for (auto& [style, places] : points)
        drawHandles(list, std::move(places), style, pixel);
}

} // namespace

const Tool selectTool{.id = "select",
                      .name = "Select",
                      .key = "S",
                      .hint = "Drag things or their handles. Shift adds, Alt copies, Ctrl frees from snapping. "
                              "Double-click a lot to edit inside.",
                      .family = ToolFamily::Town,
                      .press = pressSelect,
                      .preview = previewSelect,
                      .handles = drawSelectionHandles};

} // namespace waywright::editor
