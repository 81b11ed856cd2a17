#include "edits/portals.h"

#include "document/scenery.h"
#include "edits/moves.h"
#include "edits/walls.h"

#include "document/spot.h"
#include "edits/lots.h"
#include <waywright/map/slopes.h>

namespace waywright::editor {
namespace {

bool isAfloat(const draw::Stage& stage, const WorldEnd& end) {
    const TerrainIndex terrain = terrainAt(stage.map(), {end.surface, toLocal(stage, end.surface, end.span.at(0.5))});
    return terrain != noTerrain &&
           stage.map().terrains[terrain].cheapest(std::array<std::string, 3>{"wade", "swim", "sail"}) != nullptr;
}

/// The nearest surface that moves by itself, from this one up.
std::optional<SurfaceIndex> vehicleOf(const draw::Stage& stage, SurfaceIndex surface) {
    std::optional at = surface;
    while (at && !stage.map().surfaces[*at].moves())
        at = stage.find(stage.map().surfaces[*at].parent);
    return at;
}

double gapBetween(const draw::Stage& stage, const WorldEnds& ends) {
    const auto inSpace = [&](const WorldEnd& end) {
        const Vec2 at = toLocal(stage, end.surface, end.span.at(0.5));
        const HeightField ground(stage.map().surfaces[end.surface], stage.map().maxSlope);
        return stage.placed(end.surface).toWorld.apply(at, ground.heightAt(at));
    };
    return distance(inSpace(ends[0]), inSpace(ends[1]));
}

} // namespace

WorldEnds endsOf(const draw::Stage& stage, const Portal& portal) {
    return {WorldEnd{surfaceNamed(stage, portal.from.surface), spanInWorld(stage, portal.from)},
            WorldEnd{surfaceNamed(stage, portal.to.surface), spanInWorld(stage, portal.to)}};
}

WorldEnds endsThroughBorder(const draw::Stage& stage, SurfaceIndex surface, const Segment& span) {
    const auto& surfaces = stage.map().surfaces;
    const Vec2 middle = span.at(0.5);
    SurfaceIndex outside = groundAt(stage, surfaceNamed(stage, surfaces[surface].parent), middle, surface);
    // An object may also stand against a floor, as a lift does, or against another object.
    if (surfaces[surface].kind == SurfaceKind::Object)
        for (const SurfaceIndex index : stage.drawn())
            if (!isWithin(stage, index, surface) && surfaces[index].covers(toLocal(stage, index, middle)))
                outside = index;
    return {WorldEnd{outside, span}, WorldEnd{surface, span}};
}

std::optional<WorldEnds> endsOfFlight(const draw::Stage& stage, SurfaceIndex surface, Vec2 point) {
    const auto& surfaces = stage.map().surfaces;
    const SurfaceIndex building = buildingOf(stage, surface);
    for (const int step : {1, -1})
        for (SurfaceIndex index = 0; index < surfaces.size(); ++index) {
            const Surface& other = surfaces[index];
            if (buildingOf(stage, index) == building &&
                stage.placed(index).storey == stage.placed(surface).storey + step &&
                other.covers(toLocal(stage, index, point)))
                return WorldEnds{WorldEnd{surface, {point, point}}, WorldEnd{index, {point, point}}};
        }
    return std::nullopt;
}

PortalKind kindBetween(const draw::Stage& stage, const WorldEnds& ends) {
    const auto either = [&](SurfaceKind kind) {
        return std::ranges::any_of(ends,
                                   [&](const WorldEnd& end) { return stage.map().surfaces[end.surface].kind == kind; });
    };
    const bool near = distance(ends[0].span.at(0.5), ends[1].span.at(0.5)) <= 4 * stage.map().world().cellSize;
    if (ends[0].surface != ends[1].surface && either(SurfaceKind::Object) && near)
        return PortalKind::Walk;
    if (stage.placed(ends[0].surface).storey != stage.placed(ends[1].surface).storey)
        return PortalKind::Stairs;
    if (!near)
        return PortalKind::Teleport;
    if (either(SurfaceKind::Lot) || either(SurfaceKind::Floor))
        return PortalKind::Door;
    return isAfloat(stage, ends[0]) != isAfloat(stage, ends[1]) ? PortalKind::Shore : PortalKind::Walk;
}

Edited addPortal(const draw::Stage& stage, const WorldEnds& ends, const PortalStyle& style) {
    constexpr std::array names{"walkway", "door", "stairs", "teleport", "shore"};
    Portal portal{.kind = style.kind.value_or(kindBetween(stage, ends)), .oneWay = style.oneWay};
    placeEnd(stage, portal.from, ends[0].surface, ends[0].span);
    placeEnd(stage, portal.to, ends[1].surface, ends[1].span);
    if ((portal.kind == PortalKind::Door || portal.kind == PortalKind::Stairs) && portal.from.isPoint() &&
        style.width > 0)
        portal.width = style.width;
    if (portal.kind != PortalKind::Teleport && vehicleOf(stage, ends[0].surface) != vehicleOf(stage, ends[1].surface))
        portal.maxGap = tidy(gapBetween(stage, ends) + stage.map().world().cellSize / 2);

    const SurfaceIndex inner =
        ends[stage.placed(ends[0].surface).depth > stage.placed(ends[1].surface).depth ? 0 : 1].surface;
    const std::string owner = stage.placed(inner).depth > 0 ? stage.map().surfaces[inner].id + "-" : "";
    portal.id = IdSource(stage.map()).claim(owner + names[static_cast<std::size_t>(portal.kind)]);
    Edited edited{stage.map(), {{ThingKind::Portal, portal.id}}};
    edited.map.portals.push_back(std::move(portal));
    refitDoorways(stage.map(), edited.map);
    return edited;
}

Map setEnds(const draw::Stage& stage, std::size_t portal, const WorldEnds& ends) {
    Map map = stage.map();
    placeEnd(stage, map.portals.edit(portal).from, ends[0].surface, ends[0].span);
    placeEnd(stage, map.portals.edit(portal).to, ends[1].surface, ends[1].span);
    refitDoorways(stage.map(), map);
    return map;
}

} // namespace waywright::editor
