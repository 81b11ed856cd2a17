#include "edits/copies.h"
#include "edits/lots.h"
#include "edits/moves.h"
#include "edits/portals.h"
#include "tools/handles.h"

#include <waywright/base/text.h>
#include <waywright/draw/markers.h>

namespace waywright::editor {
namespace {

std::vector<PickShape> pickShapesOf(const draw::PosedMap& posedMap, const EntityRefs& entities) {
    std::vector<PickShape> pickShapes;
    forEachPickShape(posedMap, entities, [&](const PickShape& pickShape) { pickShapes.push_back(pickShape); });
    return pickShapes;
}

Result<EditResult> withOutline(const draw::PosedMap& posedMap, const PickShape& pickShape, const Polygon& outline) {
    const SurfaceIndex surface = pickShape.surface.value_or(0);
    if (outline.size() < 3)
        return Error{{}, {}, "an outline needs three corners"};
    if (pickShape.entity.kind == EntityKind::Surface) {
        Result<Map> map = reshapeSurface(posedMap, surface, outline);
        return map ? Result(EditResult{*std::move(map)}) : map.error();
    }
    Map map = posedMap.map();
    if (pickShape.entity.kind == EntityKind::Marker) {
        reshapeMarker(posedMap, map.markers.edit(indexOf(map, pickShape.entity).value_or(0)), outline);
        return EditResult{std::move(map)};
    }
    Polygon& polygon = map.surfaces.edit(surface).shapes.edit(indexOf(map, pickShape.entity).value_or(0)).polygon;
    polygon = outline;
    for (Vec2& point : polygon)
        point = toLocal(posedMap, surface, point);
    return EditResult{std::move(map)};
}

/// Moves a corner of a rectangle, and its two neighbours so that it stays a rectangle.
void stretch(Polygon& box, std::size_t corner, Vec2 point) {
    const Vec2 opposite = box[(corner + 2) % 4];
    for (const std::size_t turn : {1, 3}) {
        Vec2& neighbour = box[(corner + turn) % 4];
        const Vec2 side = normalized(neighbour - opposite);
        neighbour = opposite + side * dot(point - opposite, side);
    }
    box[corner] = point;
}

/// Returns the surface whose grid an entity snaps to: the one that it lies on, or a surface's parent.
SurfaceIndex groundOf(const draw::PosedMap& posedMap, const PickShape& pickShape) {
    const SurfaceIndex own = pickShape.surface.value_or(posedMap.map().worldIndex());
    return pickShape.entity.kind == EntityKind::Surface ? surfaceOrWorld(posedMap, posedMap.map().surfaces[own].parent)
                                                        : own;
}

/// Moves or inserts a corner of a shape, an area marker or a surface's border.
std::unique_ptr<Gesture> dragCorner(OpenMap& open, const PickShape& pickShape, const Handle& handle, Vec2 pressed) {
    const Snapper snapper(open, groundOf(open.posedMap(), pickShape), {pickShape.entity});
    const auto make = [=, isDragged = false](const draw::PosedMap& posedMap, const Pointer& pointer) mutable {
        isDragged = isDragged || hasDragged(pointer, pressed);
        if (!isDragged)
            return Result<EditResult>(EditResult{posedMap.map()});
        Polygon outline = pickShape.points;
        const Vec2 point = snapper.snap(pointer);
        if (handle.style == HandleStyle::Insert)
            outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(handle.index) + 1, point);
        else if (pointer.shift && outline.size() == 4)
            stretch(outline, handle.index, point);
        else
            outline[handle.index] = point;
        return withOutline(posedMap, pickShape, outline);
    };
    return std::make_unique<PreviewedDrag>(open, handle.style == HandleStyle::Insert ? "Add Corner" : "Move Corner",
                                           make);
}

/// Moves one end of a portal onto the surface that is visible under it.
std::unique_ptr<Gesture> dragPortalEnd(OpenMap& open, const EntityRef& entity, std::size_t side, Vec2 pressed) {
    const std::size_t portal = indexOf(open.map(), entity).value_or(0);
    const WorldEnds before = endsOf(open.posedMap(), open.map().portals[portal]);
    const Snapper snapper(open, before[side].surface);
    const auto make = [=, &open](const draw::PosedMap& posedMap, const Pointer& pointer) {
        WorldEnds ends = before;
        WorldEnd& end = ends[side];
        const Vec2 shift = snapper.snapShift(pointer, pressed, end.span.a);
        end.span = {end.span.a + shift, end.span.b + shift};
        if (const auto under = open.posedMap().pick(end.span.at(0.5)); under && shift != Vec2{})
            end.surface = under->surface;
        return EditResult{setEnds(posedMap, portal, ends)};
    };
    return std::make_unique<PreviewedDrag>(open, "Move Portal End", make);
}

/// Rotates the selection in steps of 15 degrees, or of 1 degree with Ctrl.
class RotateDrag : public PreviewedGesture {
public:
    RotateDrag(OpenMap& openMap, Vec2 pressed)
        : PreviewedGesture(openMap, "Rotate"), entities_(movableEntities(openMap)),
          pressed_(pressed), movement_{.pivot = boundsOf(posedMap, entities_).centre()} {}

    Result<> update(const Pointer& pointer) override {
        const double step = pointer.ctrl ? 1 : 15;
        const double turned = degreesOf(pointer.at - movement_.pivot) - degreesOf(pressed_ - movement_.pivot);
        movement_.degrees = std::remainder(std::round(turned / step) * step, 360);
        return show(moveEntities(posedMap, entities_, movement_));
    }

    void draw(draw::DrawList& list, const Pointer& pointer) const override {
        drawGuide(list, {movement_.pivot, pointer.at}, false);
        drawHint(list, pointer.at, formatNumber(movement_.degrees) + "°");
    }

private:
    EntityRefs entities_;
    Vec2 pressed_;
    Movement movement_;
};

/// Starts to drag a handle. With the secondary button, it deletes a corner instead.
std::unique_ptr<Gesture> pressHandle(OpenMap& open, const Handle& handle, const Pointer& pointer) {
    PickShape pickShape = pickShapesOf(open.posedMap(), movableEntities(open)).front();
    if (pointer.secondary) {
        if (handle.style != HandleStyle::Corner || pickShape.entity.kind == EntityKind::Portal)
            return nullptr;
        pickShape.points.erase(pickShape.points.begin() + static_cast<std::ptrdiff_t>(handle.index));
        return std::make_unique<PreviewedDrag>(open, "Delete Corner",
                                               withOutline(open.posedMapWithHidden(), pickShape, pickShape.points));
    }
    if (handle.style == HandleStyle::Rotate)
        return std::make_unique<RotateDrag>(open, pointer.at);
    if (pickShape.entity.kind == EntityKind::Portal)
        return dragPortalEnd(open, pickShape.entity, handle.index, pointer.at);
    return dragCorner(open, pickShape, handle, pointer.at);
}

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
          snapper_(openMap, groundOf(posedMap, held), entities_) {}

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

bool canEdit(const OpenMap& open, const PickShape& pickShape) {
    const Selection& selection = open.selection();
    const bool isGround = pickShape.entity.kind == EntityKind::Surface &&
                          (pickShape.entity.id == open.map().world().id || pickShape.entity.id == selection.inside);
    return !isGround && !selection.locked.contains(pickShape.entity) &&
           (pickShape.surface ? open.canEditSurface(*pickShape.surface) : selection.inside.empty());
}

EntityRefs movableEntities(const OpenMap& open) {
    EntityRefs entities;
    forEachPickShape(open.posedMap(), open.selection().chosen, [&](const PickShape& pickShape) {
        if (canEdit(open, pickShape))
            entities.insert(pickShape.entity);
    });
    return entities;
}

std::vector<Handle> handlesOf(const OpenMap& open, double pixel) {
    const EntityRefs entities = movableEntities(open);
    std::vector<Handle> handles;
    if (entities.empty())
        return handles;
    const std::vector<PickShape> pickShapes = pickShapesOf(open.posedMap(), entities);
    const Box bounds = boundsOf(open.posedMap(), entities);
    if (entities.size() > 1 || pickShapes.front().points.size() > 2)
        handles.push_back({HandleStyle::Rotate, {bounds.centre().x, bounds.min.y - rotateHandlePixels * pixel}});
    // Handles would cover a small entity and leave nothing to drag it by.
    if (entities.size() > 1 || length(bounds.size()) < 3 * grabPixels * pixel)
        return handles;
    if (entities.begin()->kind == EntityKind::Portal) {
        if (distance(pickShapes.front().bounds().centre(), pickShapes.back().bounds().centre()) > grabPixels * pixel)
            for (std::size_t end = 0; end < pickShapes.size(); ++end)
                handles.push_back({HandleStyle::Corner, pickShapes[end].bounds().centre(), end});
        return handles;
    }
    const Polygon& outline = pickShapes.front().points;
    for (std::size_t corner = 0; outline.size() > 2 && corner < outline.size(); ++corner) {
        handles.push_back({HandleStyle::Corner, outline[corner], corner});
        if (const Segment edge = edgeOf(outline, corner); distance(edge.a, edge.b) > 4 * grabPixels * pixel)
            handles.push_back({HandleStyle::Insert, edge.at(0.5), corner});
    }
    return handles;
}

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
