#include "tools/handles.h"

#include "edits/lots.h"
#include "edits/moves.h"
#include "edits/portals.h"

#include <waywright/base/text.h>

namespace waywright::editor {
namespace {

std::vector<Footprint> footprintsOf(const draw::Stage& stage, const Refs& things) {
    std::vector<Footprint> prints;
    forEachFootprint(stage, things, [&](const Footprint& print) { prints.push_back(print); });
    return prints;
}

Result<Edited> withOutline(const draw::Stage& stage, const Footprint& print, const Polygon& outline) {
    const SurfaceIndex surface = print.surface.value_or(0);
    if (outline.size() < 3)
        return Error{{}, {}, "an outline needs three corners"};
    if (print.thing.kind == ThingKind::Surface) {
        Result<Map> map = reshapeSurface(stage, surface, outline);
        return map ? Result(Edited{*std::move(map)}) : map.error();
    }
    Map map = stage.map();
    if (print.thing.kind == ThingKind::Marker) {
        reshapeMarker(stage, map.markers.edit(indexOf(map, print.thing).value_or(0)), outline);
        return Edited{std::move(map)};
    }
    Polygon& polygon = map.surfaces.edit(surface).shapes.edit(indexOf(map, print.thing).value_or(0)).polygon;
    polygon = outline;
    for (Vec2& point : polygon)
        point = toLocal(stage, surface, point);
    return Edited{std::move(map)};
}

class CornerDrag : public StagedGesture {
public:
    CornerDrag(OpenMap& openMap, Footprint print, const Handle& handle, Vec2 pressed)
        : StagedGesture(openMap, handle.style == HandleStyle::Insert ? "Add Corner" : "Move Corner"),
          print_(std::move(print)), handle_(handle), pressed_(pressed),
          snapper_(openMap,
                   print_.thing.kind != ThingKind::Surface
                       ? print_.surface.value_or(stage.map().worldIndex())
                       : surfaceNamed(stage, stage.map().surfaces[print_.surface.value_or(0)].parent),
                   {print_.thing}) {}

    Result<> update(const Pointer& pointer) override {
        if (!(isDragged_ = isDragged_ || hasDragged(pointer, pressed_)))
            return {};
        Polygon outline = print_.points;
        const Vec2 point = snapper_.snap(pointer);
        if (handle_.style == HandleStyle::Insert)
            outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(handle_.index) + 1, point);
        else if (pointer.shift && outline.size() == 4)
            stretch(outline, point);
        else
            outline[handle_.index] = point;
        return show(withOutline(stage, print_, outline));
    }

private:
    /// Takes the two neighbours along, so that a box stays a box.
    void stretch(Polygon& box, Vec2 point) const {
        const Vec2 opposite = box[(handle_.index + 2) % 4];
        for (const std::size_t turn : {1, 3}) {
            Vec2& neighbour = box[(handle_.index + turn) % 4];
            const Vec2 side = normalized(neighbour - opposite);
            neighbour = opposite + side * dot(point - opposite, side);
        }
        box[handle_.index] = point;
    }

    Footprint print_;
    Handle handle_;
    Vec2 pressed_;
    Snapper snapper_;
    bool isDragged_ = false;
};

class PortalEndDrag : public StagedGesture {
public:
    PortalEndDrag(OpenMap& openMap, const Ref& portal, std::size_t end, Vec2 pressed)
        : StagedGesture(openMap, "Move Portal End"), portal_(indexOf(openMap.map(), portal).value_or(0)), end_(end),
          pressed_(pressed), ends_(endsOf(stage, stage.map().portals[portal_])), snapper_(openMap, ends_[end].surface) {
    }

    Result<> update(const Pointer& pointer) override {
        WorldEnds ends = ends_;
        WorldEnd& end = ends[end_];
        const Vec2 shift = snapper_.snapShift(pointer, pressed_, end.span.a);
        end.span = {end.span.a + shift, end.span.b + shift};
        if (const auto under = open.stage().pick(end.span.at(0.5)); under && shift != Vec2{})
            end.surface = under->surface;
        return show(setEnds(stage, portal_, ends));
    }

private:
    std::size_t portal_;
    std::size_t end_;
    Vec2 pressed_;
    WorldEnds ends_;
    Snapper snapper_;
};

class TurnDrag : public StagedGesture {
public:
    TurnDrag(OpenMap& openMap, Vec2 pressed)
        : StagedGesture(openMap, "Rotate"), things_(movableThings(openMap)),
          pressed_(pressed), movement_{.pivot = boundsOf(stage, things_).centre()} {}

    Result<> update(const Pointer& pointer) override {
        const double step = pointer.ctrl ? 1 : 15;
        const double turned = degreesOf(pointer.at - movement_.pivot) - degreesOf(pressed_ - movement_.pivot);
        movement_.degrees = std::remainder(std::round(turned / step) * step, 360);
        return show(moveThings(stage, things_, movement_));
    }

    void draw(draw::DrawList& list, const Pointer& pointer) const override {
        drawGuide(list, {movement_.pivot, pointer.at}, false);
        drawHint(list, pointer.at, formatNumber(movement_.degrees) + "°");
    }

private:
    Refs things_;
    Vec2 pressed_;
    Movement movement_;
};

} // namespace

bool isFree(const OpenMap& open, const Footprint& print) {
    const Selection& selection = open.selection();
    const bool isGround = print.thing.kind == ThingKind::Surface &&
                          (print.thing.id == open.map().world().id || print.thing.id == selection.inside);
    return !isGround && !selection.locked.contains(print.thing) &&
           (print.surface ? open.isReachable(*print.surface) : selection.inside.empty());
}

Refs movableThings(const OpenMap& open) {
    Refs things;
    forEachFootprint(open.stage(), open.selection().chosen, [&](const Footprint& print) {
        if (isFree(open, print))
            things.insert(print.thing);
    });
    return things;
}

std::vector<Handle> handlesOf(const OpenMap& open, double pixel) {
    const Refs things = movableThings(open);
    std::vector<Handle> handles;
    if (things.empty())
        return handles;
    const std::vector<Footprint> prints = footprintsOf(open.stage(), things);
    const Box bounds = boundsOf(open.stage(), things);
    if (things.size() > 1 || prints.front().points.size() > 2)
        handles.push_back({HandleStyle::Turn, {bounds.centre().x, bounds.min.y - knobPixels * pixel}});
    // Handles on something small would leave nothing to drag it by.
    if (things.size() > 1 || length(bounds.size()) < 3 * grabPixels * pixel)
        return handles;
    if (things.begin()->kind == ThingKind::Portal) {
        if (distance(prints.front().bounds().centre(), prints.back().bounds().centre()) > grabPixels * pixel)
            for (std::size_t end = 0; end < prints.size(); ++end)
                handles.push_back({HandleStyle::Corner, prints[end].bounds().centre(), end});
        return handles;
    }
    const Polygon& outline = prints.front().points;
    for (std::size_t corner = 0; outline.size() > 2 && corner < outline.size(); ++corner) {
        handles.push_back({HandleStyle::Corner, outline[corner], corner});
        if (const Segment edge = edgeOf(outline, corner); distance(edge.a, edge.b) > 4 * grabPixels * pixel)
            handles.push_back({HandleStyle::Insert, edge.at(0.5), corner});
    }
    return handles;
}

std::unique_ptr<Gesture> pressHandle(OpenMap& open, const Handle& handle, const Pointer& pointer) {
    Footprint print = footprintsOf(open.stage(), movableThings(open)).front();
    if (pointer.secondary) {
        if (handle.style != HandleStyle::Corner || print.thing.kind == ThingKind::Portal)
            return nullptr;
        print.points.erase(print.points.begin() + static_cast<std::ptrdiff_t>(handle.index));
        return std::make_unique<InstantEdit>(open, "Delete Corner",
                                             withOutline(open.wholeStage(), print, print.points));
    }
    if (handle.style == HandleStyle::Turn)
        return std::make_unique<TurnDrag>(open, pointer.at);
    if (print.thing.kind == ThingKind::Portal)
        return std::make_unique<PortalEndDrag>(open, print.thing, handle.index, pointer.at);
    return std::make_unique<CornerDrag>(open, std::move(print), handle, pointer.at);
}

} // namespace waywright::editor
