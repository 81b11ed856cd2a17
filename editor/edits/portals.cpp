#include "edits/portals.h"

#include "document/point_info.h"
#include "edits/lots.h"
#include "edits/moves.h"

#include <waywright/map/slopes.h>

namespace waywright::editor {
namespace {

bool isOnWater(const draw::PosedMap& posedMap, const WorldEnd& end) {
    const TerrainIndex terrain =
        terrainAt(posedMap.map(), {end.surface, toLocal(posedMap, end.surface, end.span.at(0.5))});
    return terrain != noTerrain &&
           posedMap.map().terrains[terrain].cheapest(std::array<std::string, 3>{"wade", "swim", "sail"}) != nullptr;
}

/// Returns the nearest of this surface and its ancestors that has its own motion.
std::optional<SurfaceIndex> movingAncestorOf(const draw::PosedMap& posedMap, SurfaceIndex surface) {
    std::optional at = surface;
    while (at && !posedMap.map().surfaces[*at].moves())
        at = posedMap.find(posedMap.map().surfaces[*at].parent);
    return at;
}

double gapBetween(const draw::PosedMap& posedMap, const WorldEnds& ends) {
    const auto inSpace = [&](const WorldEnd& end) {
        const Vec2 at = toLocal(posedMap, end.surface, end.span.at(0.5));
        const HeightField ground(posedMap.map().surfaces[end.surface], posedMap.map().maxSlope);
        return posedMap.placed(end.surface).toWorld.apply(at, ground.heightAt(at));
    };
    return distance(inSpace(ends[0]), inSpace(ends[1]));
}

PortalKind kindBetween(const draw::PosedMap& posedMap, const WorldEnds& ends) {
    const auto either = [&](SurfaceKind kind) {
        return std::ranges::any_of(
            ends, [&](const WorldEnd& end) { return posedMap.map().surfaces[end.surface].kind == kind; });
    };
    const bool isClose = distance(ends[0].span.at(0.5), ends[1].span.at(0.5)) <= 4 * posedMap.map().world().cellSize;
    if (ends[0].surface != ends[1].surface && either(SurfaceKind::Object) && isClose)
        return PortalKind::Walk;
    if (posedMap.placed(ends[0].surface).storey != posedMap.placed(ends[1].surface).storey)
        return PortalKind::Stairs;
    if (!isClose)
        return PortalKind::Teleport;
    if (either(SurfaceKind::Lot) || either(SurfaceKind::Floor))
        return PortalKind::Door;
    return isOnWater(posedMap, ends[0]) != isOnWater(posedMap, ends[1]) ? PortalKind::Shore : PortalKind::Walk;
}

} // namespace

WorldEnds endsOf(const draw::PosedMap& posedMap, const Portal& portal) {
    return {WorldEnd{surfaceOrWorld(posedMap, portal.from.surface), spanInWorld(posedMap, portal.from)},
            WorldEnd{surfaceOrWorld(posedMap, portal.to.surface), spanInWorld(posedMap, portal.to)}};
}

WorldEnds endsThroughBorder(const draw::PosedMap& posedMap, SurfaceIndex surface, const Segment& span) {
    const auto& surfaces = posedMap.map().surfaces;
    const Vec2 middle = span.at(0.5);
    SurfaceIndex outside = groundAt(posedMap, surfaceOrWorld(posedMap, surfaces[surface].parent), middle, surface);
    // An object may also adjoin a floor, as a lift does, or another object.
    if (surfaces[surface].kind == SurfaceKind::Object)
        for (const SurfaceIndex index : posedMap.drawn())
            if (!isWithin(posedMap, index, surface) && surfaces[index].covers(toLocal(posedMap, index, middle)))
                outside = index;
    return {WorldEnd{outside, span}, WorldEnd{surface, span}};
}

std::optional<WorldEnds> endsOfStairs(const draw::PosedMap& posedMap, SurfaceIndex surface, Vec2 point) {
    const auto& surfaces = posedMap.map().surfaces;
    const SurfaceIndex building = buildingOf(posedMap, surface);
    for (const int step : {1, -1})
        for (SurfaceIndex index = 0; index < surfaces.size(); ++index) {
            const Surface& other = surfaces[index];
            if (buildingOf(posedMap, index) == building &&
                posedMap.placed(index).storey == posedMap.placed(surface).storey + step &&
                other.covers(toLocal(posedMap, index, point)))
                return WorldEnds{WorldEnd{surface, {point, point}}, WorldEnd{index, {point, point}}};
        }
    return std::nullopt;
}

EditResult addPortal(const draw::PosedMap& posedMap, const WorldEnds& ends, const PortalStyle& style) {
    constexpr std::array names{"walkway", "door", "stairs", "teleport", "shore"};
    Portal portal{.kind = style.kind.value_or(kindBetween(posedMap, ends)), .oneWay = style.oneWay};
    placeEnd(posedMap, portal.from, ends[0].surface, ends[0].span);
    placeEnd(posedMap, portal.to, ends[1].surface, ends[1].span);
    if ((portal.kind == PortalKind::Door || portal.kind == PortalKind::Stairs) && portal.from.isPoint() &&
        style.width > 0)
        portal.width = style.width;
    if (portal.kind != PortalKind::Teleport &&
        movingAncestorOf(posedMap, ends[0].surface) != movingAncestorOf(posedMap, ends[1].surface))
        portal.maxGap = tidy(gapBetween(posedMap, ends) + posedMap.map().world().cellSize / 2);

    const SurfaceIndex inner =
        ends[posedMap.placed(ends[0].surface).depth > posedMap.placed(ends[1].surface).depth ? 0 : 1].surface;
    const std::string owner = posedMap.placed(inner).depth > 0 ? posedMap.map().surfaces[inner].id + "-" : "";
    portal.id = IdAllocator(posedMap.map()).claim(owner + names[static_cast<std::size_t>(portal.kind)]);
    EditResult edited{posedMap.map(), {{EntityKind::Portal, portal.id}}};
    edited.map.portals.push_back(std::move(portal));
    updateDoorways(posedMap.map(), edited.map);
    return edited;
}

Map setEnds(const draw::PosedMap& posedMap, std::size_t portal, const WorldEnds& ends) {
    Map map = posedMap.map();
    placeEnd(posedMap, map.portals.edit(portal).from, ends[0].surface, ends[0].span);
    placeEnd(posedMap, map.portals.edit(portal).to, ends[1].surface, ends[1].span);
    updateDoorways(posedMap.map(), map);
    return map;
}

} // namespace waywright::editor
