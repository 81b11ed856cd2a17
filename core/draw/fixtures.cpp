#include "glyphs.h"

#include <waywright/base/text.h>
#include <waywright/draw/fixtures.h>

namespace waywright::draw {
namespace {

struct PortalLook {
    const char* name;
    Glyph glyph;
    Color color;
};

/// Indexed by PortalKind.
constexpr std::array<PortalLook, 5> portalLooks{{
    {"walkway", Glyph::Walk, colors::green},
    {"door", Glyph::Door, colors::green},
    {"stairs", Glyph::Stairs, rgb(0x8a5a00)},
    {"teleport", Glyph::Teleport, rgb(0x8e4a9e)},
    {"shore", Glyph::Shore, colors::blue},
}};

bool isListed(const std::vector<std::string>& ids, std::string_view id) {
    return std::ranges::find(ids, id) != ids.end();
}

bool isClosed(const World* world, std::size_t index, const Portal& portal, double time) {
    if (!world || !portal.maxGap)
        return false;
    const auto& baked = world->map().portals;
    const auto found = index < baked.size() && baked[index].id == portal.id ? index : indexOfId(baked, portal.id);
    return found && !world->isOpen(*found, time);
}

struct PlacedEnd {
    Segment span;
    bool exposed = false;
};

PlacedEnd placeEnd(const PosedMap& posedMap, const PortalEnd& end) {
    const Place first{end.surface, end.span.a};
    return {{posedMap.toWorld(first), posedMap.toWorld({end.surface, end.span.b})}, posedMap.isExposed(first)};
}

/// The direction through a portal whose ends coincide: the normal of the nested surface's nearest edge, in or out.
Vec2 crossingDirection(const PosedMap& posedMap, const Portal& portal, Vec2 at) {
    const SurfaceIndex from = posedMap.find(portal.from.surface).value_or(0);
    const SurfaceIndex to = posedMap.find(portal.to.surface).value_or(0);
    const bool inward = posedMap.placed(to).depth > posedMap.placed(from).depth;
    const SurfaceIndex nested = inward ? to : from;
    const Polygon border = posedMap.placed(nested).toWorld.apply(posedMap.map().surfaces[nested].border());
    Segment edge = edgeOf(border, 0);
    for (std::size_t index = 1; index < border.size(); ++index)
        if (distance(edgeOf(border, index), at) < distance(edge, at))
            edge = edgeOf(border, index);
    return perpendicular(edge.b - edge.a) * ((signedArea(border) > 0) == inward ? 1 : -1);
}

void drawPortal(const GlyphPen& pen, const PosedMap& posedMap, const Portal& portal,
                const std::array<PlacedEnd, 2>& ends, bool closed, bool isLocked) {
    const PortalLook& look = portalLooks[static_cast<std::size_t>(portal.kind)];
    const Color color = isLocked ? colors::vermilion : closed ? colors::grey : look.color;
    const double radius = std::clamp(0.9 / pen.pixel, 2.5, 9.0);
    const Vec2 from = ends[0].span.at(0.5);
    const Vec2 to = ends[1].span.at(0.5);
    const bool apart = distance(from, to) > 2 * radius * pen.pixel;
    auto& items = pen.layer.items;

    // A door into a covered storey would seem to lead into the floor that covers it.
    if (!apart && portal.kind != PortalKind::Stairs && !(ends[0].exposed && ends[1].exposed))
        return;
    if (apart && !closed)
        items.emplace_back(Polyline{{color.withOpacity(0.55), 1, true}, {from, to}});
    for (const PlacedEnd& end : ends)
        if (end.exposed && end.span.a != end.span.b)
            items.emplace_back(Lines{{color, 3, closed}, {end.span}});
    if (portal.oneWay) {
        const Vec2 direction =
            normalized(distance(from, to) < pen.pixel ? crossingDirection(posedMap, portal, to) : to - from);
        const double beyond = apart ? -radius : radius + 9;
        pen.arrowhead(to + direction * (beyond * pen.pixel), direction, color, 10);
    }
    const auto mark = [&](Vec2 at) {
        if (radius < 5)
            return pen.dot(at, color, radius);
        pen.badge(at, look.glyph, color, radius);
        const Vec2 corner = at + Vec2{radius, -radius} * pen.pixel;
        if (isLocked || !portal.lockedFor.empty())
            pen.badge(corner, Glyph::Lock, isLocked ? colors::vermilion : colors::ink, 6.5);
        else if (closed)
            pen.badge(corner, Glyph::Cross, colors::ink, 5);
    };
    if (!apart)
        return mark(lerp(from, to, 0.5));
    for (const PlacedEnd& end : ends)
        if (end.exposed)
            mark(end.span.at(0.5));
}

} // namespace

void drawTracks(DrawList& list, const PosedMap& posedMap, const Viewport& viewport) {
    for (const SurfaceIndex index : posedMap.drawn()) {
        const Surface& surface = posedMap.map().surfaces[index];
        const auto parent = surface.moves() ? posedMap.find(surface.parent) : std::nullopt;
        if (!parent)
            continue;
        const Vec2 centre = Box::around(surface.border()).centre();
        Polyline track{{colors::ink.withOpacity(0.55), 1.5, true}};
        Discs keys{colors::white, {colors::ink}, 3 * viewport.pixel};
        double previous = surface.motion.keys.front().time;
        for (const MotionKey& key : surface.motion.keys) {
            // The centre swings round the origin while the object turns. The last sample stops short of a loop's wrap.
            for (const double fraction : {0.2, 0.4, 0.6, 0.8, 1 - 1e-9})
                track.points.push_back(
                    Transform(surface.poseAt(std::lerp(previous, key.time, fraction))).apply(centre));
            keys.centres.push_back(track.points.back());
            previous = key.time;
        }
        list.emplace_back(posedMap.layerOn(*parent)).items = {std::move(track), std::move(keys)};
    }
}

void drawPortals(DrawList& list, const PosedMap& posedMap, const World* world, const LockContext& access,
                 const Viewport& viewport) {
    const GlyphPen pen{list.emplace_back(), viewport.pixel};
    for (std::size_t index = 0; index < posedMap.map().portals.size(); ++index) {
        const Portal& portal = posedMap.map().portals[index];
        const std::array ends{placeEnd(posedMap, portal.from), placeEnd(posedMap, portal.to)};
        const Box bounds = Box::around(std::array{ends[0].span.a, ends[0].span.b, ends[1].span.a, ends[1].span.b});
        if ((ends[0].exposed || ends[1].exposed) && bounds.grown(20 * viewport.pixel).overlaps(viewport.box))
            drawPortal(pen, posedMap, portal, ends, isClosed(world, index, portal, posedMap.time()),
                       isListed(access.locked, portal.id) || isListed(portal.lockedFor, access.agent));
    }
}

void drawSurfaceNames(DrawList& list, const PosedMap& posedMap, const LockContext& access, const Viewport& viewport) {
    const GlyphPen pen{list.emplace_back(), viewport.pixel};
    for (const SurfaceIndex index : posedMap.drawn()) {
        const Surface& surface = posedMap.map().surfaces[index];
        const PlacedSurface& placed = posedMap.placed(index);
        if (surface.kind == SurfaceKind::World || !placed.exposed ||
            !placed.bounds.grown(100 * viewport.pixel).overlaps(viewport.box))
            continue;
        if (isListed(access.locked, surface.id)) {
            pen.layer.items.emplace_back(Area{
                colors::vermilion.withOpacity(0.35), {colors::vermilion, 2}, placed.toWorld.apply(surface.border())});
            pen.badge(placed.bounds.centre(), Glyph::Lock, colors::vermilion, 9);
        }
        if (std::max(placed.bounds.size().x, placed.bounds.size().y) > 44 * viewport.pixel)
            pen.layer.items.emplace_back(Label{{placed.bounds.centre().x, placed.bounds.min.y}, surface.id, 10});
    }
}

const Portal* portalNear(const PosedMap& posedMap, Vec2 point, double reach) {
    for (const Portal& portal : posedMap.map().portals)
        for (const PortalEnd* end : {&portal.from, &portal.to})
            if (const Place middle{end->surface, end->span.at(0.5)};
                distance(posedMap.toWorld(middle), point) < reach && posedMap.isExposed(middle))
                return &portal;
    return nullptr;
}

std::string describePortal(const Portal& portal) {
    std::string text = portalLooks[static_cast<std::size_t>(portal.kind)].name + (" " + inQuotes(portal.id));
    if (portal.oneWay)
        text += ", one way";
    if (portal.width)
        text += ", " + formatNumber(*portal.width) + " wide";
    for (std::size_t index = 0; index < portal.lockedFor.size(); ++index)
        text += (index == 0 ? ", locked for " : " and ") + portal.lockedFor[index];
    return text;
}

} // namespace waywright::draw
