#include "tools/snapping.h"

#include "document/pick_shape.h"

namespace waywright::editor {

std::optional<SurfaceIndex> surfaceToEdit(const OpenMap& open, Vec2 point) {
    if (const auto location = open.pick(point))
        return location->surface;
    const SurfaceIndex surface = surfaceOrWorld(open.posedMap(), open.selection().inside);
    const bool isOnLocked = open.selection().inside.empty() && open.posedMap().pick(point);
    return open.canEditSurface(surface) && !isOnLocked ? std::optional(surface) : std::nullopt;
}

bool hasDragged(const Pointer& pointer, Vec2 pressed) {
    return distance(pointer.at, pressed) > 4 * pointer.pixel;
}

bool isNear(const Pointer& pointer, Vec2 point) {
    return distance(pointer.at, point) <= cornerPixels * pointer.pixel;
}

std::optional<Place> standingPlace(const draw::PosedMap& posedMap, const Pointer& pointer) {
    const auto location = posedMap.pick(pointer.at);
    if (!location)
        return std::nullopt;
    const Surface& surface = posedMap.map().surfaces[location->surface];
    Place place = posedMap.placeAt(pointer.at);
    const Vec2 middle = centreOf(cellAt(place.at, surface.cellSize), surface.cellSize);
    if (!pointer.shift && surface.covers(middle))
        place.at = middle;
    return place;
}

Snapper::Snapper(const OpenMap& open, SurfaceIndex surface, const EntityRefs& moving)
    : toWorld_(open.posedMap().placed(surface).toWorld),
      pitch_(open.toolSettings().snapToGrid ? open.map().surfaces[surface].cellSize : 0) {
    if (!open.toolSettings().snapToPoints)
        return;
    const std::set<std::string> subtree = surfacesWithDescendants(open.posedMap(), moving);
    forEachPickShape(open.posedMap(), [&](const PickShape& pickShape) {
        if (pickShape.exposed && pickShape.points.size() > 2 && !moving.contains(pickShape.entity) &&
            !(pickShape.surface && subtree.contains(open.map().surfaces[*pickShape.surface].id)))
            corners_.insert(corners_.end(), pickShape.points.begin(), pickShape.points.end());
    });
}

std::optional<Vec2> Snapper::cornerNear(Vec2 point, double pixel) const {
    const auto nearest =
        std::ranges::min_element(corners_, {}, [&](Vec2 corner) { return squaredDistance(corner, point); });
    // When zoomed far out, a corner must not attract from much farther away than the grid does.
    const double reach = std::min(cornerPixels * pixel, pitch_ > 0 ? std::max(0.7 * pitch_, 3 * pixel) : infinity);
    return nearest != corners_.end() && distance(*nearest, point) <= reach ? std::optional(*nearest) : std::nullopt;
}

Vec2 Snapper::snap(const Pointer& pointer) const {
    return toWorld_.origin() + snapShift(pointer, toWorld_.origin(), toWorld_.origin());
}

Vec2 Snapper::snapShift(const Pointer& pointer, Vec2 pressed, Vec2 grip) const {
    const Vec2 shift = pointer.at - pressed;
    if (const auto corner = pointer.ctrl ? std::nullopt : cornerNear(grip + shift, pointer.pixel))
        return *corner - grip;
    // Without a grid, round to a power of ten below the pixel size, which keeps the numbers in the file short.
    const double step = pitch_ > 0 && !pointer.ctrl ? pitch_ : std::pow(10, std::floor(std::log10(pointer.pixel)));
    const Vec2 local = toWorld_.unapply(toWorld_.origin() + shift) / step;
    return toWorld_.rotate(Vec2{std::round(local.x), std::round(local.y)} * step);
}

void drawHandles(draw::DrawList& list, std::vector<Vec2> points, HandleStyle style, double pixel) {
    using namespace colors;
    const bool isSmall = style == HandleStyle::Insert;
    list.emplace_back().items.emplace_back(
        draw::Discs{style == HandleStyle::Rotate ? orange : white.withOpacity(isSmall ? 0.7 : 1),
                    {isSmall ? grey : ink, 1.2},
                    (isSmall ? 3 : 4.5) * pixel,
                    std::move(points)});
}

void drawHint(draw::DrawList& list, Vec2 point, std::string text) {
    list.emplace_back().items.emplace_back(draw::Label{point, std::move(text), 24});
}

void drawGuide(draw::DrawList& list, Polygon points, bool closed) {
    auto& items = list.emplace_back().items;
    const draw::Stroke stroke{colors::blue, 1.5};
    if (closed)
        items.emplace_back(draw::Area{colors::sky.withOpacity(0.25), stroke, std::move(points)});
    else
        items.emplace_back(draw::Polyline{stroke, std::move(points)});
}

void previewSnap(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    if (const auto surface = surfaceToEdit(open, pointer.at); surface && !open.document().editing())
        drawHandles(list, {Snapper(open, *surface).snap(pointer)}, HandleStyle::Corner, pointer.pixel);
}

} // namespace waywright::editor
