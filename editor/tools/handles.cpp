#include "tools/handles.h"

#include "edits/lots.h"
#include "edits/moves.h"
#include "edits/portals.h"

#include <waywright/base/text.h>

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

/// Moves or inserts a corner of a shape, an area marker or a surface's border.
class CornerDrag : public PreviewedGesture {
public:
    CornerDrag(OpenMap& openMap, PickShape pickShape, const Handle& handle, Vec2 pressed)
        : PreviewedGesture(openMap, handle.style == HandleStyle::Insert ? "Add Corner" : "Move Corner"),
          pickShape_(std::move(pickShape)), handle_(handle), pressed_(pressed),
          snapper_(openMap,
                   pickShape_.entity.kind != EntityKind::Surface
                       ? pickShape_.surface.value_or(posedMap.map().worldIndex())
                       : surfaceOrWorld(posedMap, posedMap.map().surfaces[pickShape_.surface.value_or(0)].parent),
                   {pickShape_.entity}) {}

    Result<> update(const Pointer& pointer) override {
        if (!(isDragged_ = isDragged_ || hasDragged(pointer, pressed_)))
            return {};
        Polygon outline = pickShape_.points;
        const Vec2 point = snapper_.snap(pointer);
        if (handle_.style == HandleStyle::Insert)
            outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(handle_.index) + 1, point);
        else if (pointer.shift && outline.size() == 4)
            stretch(outline, point);
        else
            outline[handle_.index] = point;
        return show(withOutline(posedMap, pickShape_, outline));
    }

private:
    /// Moves the two neighbouring corners too, so that a rectangle stays a rectangle.
    void stretch(Polygon& box, Vec2 point) const {
        const Vec2 opposite = box[(handle_.index + 2) % 4];
        for (const std::size_t turn : {1, 3}) {
            Vec2& neighbour = box[(handle_.index + turn) % 4];
            const Vec2 side = normalized(neighbour - opposite);
            neighbour = opposite + side * dot(point - opposite, side);
        }
        box[handle_.index] = point;
    }

    PickShape pickShape_;
    Handle handle_;
    Vec2 pressed_;
    Snapper snapper_;
    bool isDragged_ = false;
};

/// Moves one end of a portal onto the surface that is visible under it.
class PortalEndDrag : public PreviewedGesture {
public:
    PortalEndDrag(OpenMap& openMap, const EntityRef& portal, std::size_t end, Vec2 pressed)
        : PreviewedGesture(openMap, "Move Portal End"), portal_(indexOf(openMap.map(), portal).value_or(0)), end_(end),
          pressed_(pressed), ends_(endsOf(posedMap, posedMap.map().portals[portal_])),
          snapper_(openMap, ends_[end].surface) {}

    Result<> update(const Pointer& pointer) override {
        WorldEnds ends = ends_;
        WorldEnd& end = ends[end_];
        const Vec2 shift = snapper_.snapShift(pointer, pressed_, end.span.a);
        end.span = {end.span.a + shift, end.span.b + shift};
        if (const auto under = open.posedMap().pick(end.span.at(0.5)); under && shift != Vec2{})
            end.surface = under->surface;
        return show(setEnds(posedMap, portal_, ends));
    }

private:
    std::size_t portal_;
    std::size_t end_;
    Vec2 pressed_;
    WorldEnds ends_;
    Snapper snapper_;
};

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

std::unique_ptr<Gesture> pressHandle(OpenMap& open, const Handle& handle, const Pointer& pointer) {
    PickShape pickShape = pickShapesOf(open.posedMap(), movableEntities(open)).front();
    if (pointer.secondary) {
        if (handle.style != HandleStyle::Corner || pickShape.entity.kind == EntityKind::Portal)
            return nullptr;
        pickShape.points.erase(pickShape.points.begin() + static_cast<std::ptrdiff_t>(handle.index));
        return std::make_unique<InstantEdit>(open, "Delete Corner",
                                             withOutline(open.posedMapWithHidden(), pickShape, pickShape.points));
    }
    if (handle.style == HandleStyle::Rotate)
        return std::make_unique<RotateDrag>(open, pointer.at);
    if (pickShape.entity.kind == EntityKind::Portal)
        return std::make_unique<PortalEndDrag>(open, pickShape.entity, handle.index, pointer.at);
    return std::make_unique<CornerDrag>(open, std::move(pickShape), handle, pointer.at);
}

} // namespace waywright::editor
