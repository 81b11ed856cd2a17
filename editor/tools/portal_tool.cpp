#include "edits/portals.h"
#include "tools/snapping.h"

namespace waywright::editor {
namespace {

/// Proposes a door in the nearest border of a lot or an object, if one is near the pointer.
std::optional<WorldEnds> doorNear(const OpenMap& open, const draw::PosedMap& posedMap, const Pointer& pointer) {
    std::optional<WorldEnds> ends;
    double nearest = grabPixels * pointer.pixel;
    for (const SurfaceIndex index : open.posedMap().drawn()) {
        const Surface& surface = posedMap.map().surfaces[index];
        const draw::PlacedSurface& placed = posedMap.placed(index);
        if (surface.kind == SurfaceKind::World || surface.kind == SurfaceKind::Floor || !placed.exposed ||
            !placed.bounds.grown(nearest).contains(pointer.at) || !open.canEditSurface(index))
            continue;
        const Polygon border = placed.toWorld.apply(surface.border());
        for (std::size_t corner = 0; corner < border.size(); ++corner) {
            const Segment edge = edgeOf(border, corner);
            const double run = distance(edge.a, edge.b);
            if (distance(edge, pointer.at) >= nearest || run == 0)
                continue;
            nearest = distance(edge, pointer.at);
            const double width = std::min(open.toolSettings().doorWidth, run);
            double from = nearestFraction(edge, pointer.at) * run - width / 2;
            if (open.toolSettings().snapToGrid && !pointer.ctrl)
                from = std::round(from / surface.cellSize) * surface.cellSize;
            from = std::clamp(from, 0.0, run - width);
            ends = endsThroughBorder(posedMap, index, {edge.at(from / run), edge.at((from + width) / run)});
        }
    }
    return ends;
}

std::optional<WorldEnd> endUnder(const OpenMap& open, const draw::PosedMap& posedMap, Pointer pointer) {
    pointer.shift = pointer.ctrl || !open.toolSettings().snapToGrid;
    const auto location = open.posedMap().pick(pointer.at);
    const auto place = standingPlace(open.posedMap(), pointer);
    if (!location || !place)
        return std::nullopt;
    const Vec2 point = posedMap.toWorld(*place);
    return WorldEnd{location->surface, {point, point}};
}

/// Adds a portal by a drag or by two clicks. The user may change storey between the clicks.
class PortalGesture : public PreviewedGesture {
public:
    PortalGesture(OpenMap& openMap, const Pointer& pointer, WorldEnd first)
        : PreviewedGesture(openMap, "Add Portal"), first_(first), pressed_(pointer.at),
          door_(doorNear(openMap, posedMap, pointer)) {}

    Result<> update(const Pointer& pointer) override {
        const auto second = endUnder(open, posedMap, pointer);
        const bool hasLeft = second && (second->surface != first_.surface || hasDragged(pointer, pressed_));
        if (hasDragged(pointer, pressed_))
            door_.reset();
        const std::optional<WorldEnds> ends = door_     ? door_
                                              : hasLeft ? std::optional(WorldEnds{first_, *second})
                                                        : std::nullopt;
        hasEnds_ = ends.has_value();
        return ends ? add(*ends) : show(posedMap.map());
    }

    Next release(const Pointer&) override {
        return std::exchange(isFirstPress_, false) && hasEnds_ ? Next::Finish : Next::Continue;
    }

    Next press(const Pointer& pointer) override {
        if (pointer.secondary || isFirstPress_ || !update(pointer))
            return Next::Cancel;
        if (hasEnds_)
            return Next::Finish;
        const auto flight = endsOfStairs(posedMap, first_.surface, first_.span.a);
        return flight && add(*flight) ? Next::Finish : Next::Cancel;
    }

    void draw(draw::DrawList& list, const Pointer& pointer) const override {
        if (door_)
            return;
        drawHandles(list, {first_.span.a}, HandleStyle::Corner, pointer.pixel);
        if (!isFirstPress_)
            drawHint(list, pointer.at, "Click the other end. PgUp and PgDown change storey.");
    }

private:
    Result<> add(const WorldEnds& ends) {
        const ToolSettings& settings = open.toolSettings();
        return show(addPortal(posedMap, ends, {settings.portalKind, settings.oneWay, settings.doorWidth}));
    }

    WorldEnd first_;
    Vec2 pressed_;
    std::optional<WorldEnds> door_;
    bool hasEnds_ = false;
    bool isFirstPress_ = true;
};

std::unique_ptr<Gesture> pressPortal(OpenMap& open, const Pointer& pointer) {
    const auto first = endUnder(open, open.posedMap(), pointer);
    return first && !pointer.secondary ? std::make_unique<PortalGesture>(open, pointer, *first) : nullptr;
}

void previewPortal(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    if (open.document().editing())
        return;
    if (const auto door = doorNear(open, open.posedMap(), pointer)) {
        list.emplace_back().items.emplace_back(draw::Lines{{colors::blue, 6}, {door->front().span}});
        drawHint(list, door->front().span.at(0.5), "Click for a door");
    } else if (const auto end = endUnder(open, open.posedMap(), pointer)) {
        drawHandles(list, {end->span.a}, HandleStyle::Corner, pointer.pixel);
    }
}

} // namespace

const Tool portalTool{
    .id = "portal",
    .name = "Portal",
    .key = "K",
    .hint = "Click a lot's edge for a door. Double-click inside for stairs. Or drag or click from end to end.",
    .family = ToolFamily::Town,
    .press = pressPortal,
    .preview = previewPortal};

} // namespace waywright::editor
