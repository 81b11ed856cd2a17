#include "edits/objects.h"

#include "edits/moves.h"
#include "edits/walls.h"

#include <waywright/map/height_field.h>

namespace waywright::editor {
namespace {

constexpr double dwellSeconds = 6;

/// Makes a rectangular object of one terrain. Its cells are half the size of the world's.
ObjectTemplate deckOf(const Map& map, const std::string& id, Vec2 size, const Terrain& terrain) {
    const double cellSize = map.world().cellSize / 2;
    const auto count = [&](double extent) {
        return static_cast<int>(std::clamp(std::ceil(extent / cellSize - 1e-6), 1.0, 1e5));
    };
    Surface deck{.id = id, .kind = SurfaceKind::Object, .cellSize = cellSize, .cells = {count(size.x), count(size.y)}};
    if (distance(deck.gridBounds().max, size) > 1e-9)
        deck.outline = cornersOf({{}, size});
    return {{terrain}, {deck}};
}

/// Returns the map's terrain with this id, or else the built-in one.
Terrain stockTerrain(const Map& map, std::string_view id) {
    const auto own = indexOfId(map.terrains, id);
    return own ? map.terrains[*own] : builtInTerrains()[indexOfId(builtInTerrains(), id).value_or(0)];
}

double heightUnder(const draw::PosedMap& posedMap, SurfaceIndex ground, Vec2 point) {
    return HeightField(posedMap.map().surfaces[ground], posedMap.map().maxSlope)
        .heightAt(toLocal(posedMap, ground, point));
}

/// Places an object so that its local point `anchor` lies on the world point `at`, rotated by `degrees` in the world.
Result<EditResult> place(const draw::PosedMap& posedMap, SurfaceIndex ground, const ObjectTemplate& object, Vec2 anchor,
                         Vec2 at, double degrees) {
    Pose pose{.rotation = tidy(degrees - degreesOf(posedMap.placed(ground).toWorld.xAxis())),
              .elevation = tidy(heightUnder(posedMap, ground, at))};
    pose.position = tidy(toLocal(posedMap, ground, at) - Transform(pose).rotate(anchor));
    Map map = posedMap.map();
    const auto id = placeObject(map, object, map.surfaces[ground].id, pose);
    if (!id)
        return id.error();
    updateDoorways(posedMap.map(), map);
    selectSolverForPortals(posedMap.map(), map);
    return EditResult{std::move(map), {{EntityKind::Surface, *id}}};
}

} // namespace

Result<EditResult> addBridge(const draw::PosedMap& posedMap, SurfaceIndex ground, const Segment& span, double width) {
    const double reach = tidy(distance(span.a, span.b));
    if (reach < posedMap.map().world().cellSize)
        return Error{{}, {}, "drag a bridge from one bank to the other"};
    ObjectTemplate bridge = deckOf(posedMap.map(), "bridge", {reach, width}, stockTerrain(posedMap.map(), "street"));
    Surface& deck = bridge.surfaces.edit(0);
    if (const double rise = heightUnder(posedMap, ground, span.b) - heightUnder(posedMap, ground, span.a); rise != 0) {
        deck.heights = {deck.cells.width(), deck.cells.height()};
        for (int y = 0; y < deck.cells.height(); ++y)
            for (int x = 0; x < deck.cells.width(); ++x)
                deck.heights.set({x, y}, static_cast<float>(rise * centreOf({x, y}, deck.cellSize).x / reach));
    }
    for (const auto& [id, x] : {std::pair("bridge-start", 0.0), {"bridge-end", reach}}) {
        const Segment edge{{x, 0}, {x, width}};
        bridge.portals.push_back({.id = id, .from = {{}, edge}, .to = {"bridge", edge}});
    }
    return place(posedMap, ground, bridge, {0, width / 2}, span.a, degreesOf(span.b - span.a));
}

Result<EditResult> addFerry(const draw::PosedMap& posedMap, SurfaceIndex ground, const Segment& crossing) {
    const double unit = posedMap.map().world().cellSize;
    const Vec2 size = Vec2{4, 3} * unit;
    const double voyage = tidy(distance(crossing.a, crossing.b) - size.x);
    if (voyage < unit)
        return Error{{}, {}, "drag a ferry from one landing to another, at least five cells away"};
    ObjectTemplate ferry = deckOf(posedMap.map(), "ferry", size, stockTerrain(posedMap.map(), "footpath"));
    const double trip = std::ceil(voyage / (2 * unit));
    const Vec2 farBerth{voyage, 0};
    ferry.surfaces.edit(0).motion = {{{0, Vec2{}},
                                      {dwellSeconds, Vec2{}},
                                      {dwellSeconds + trip, farBerth},
                                      {2 * dwellSeconds + trip, farBerth},
                                      {2 * (dwellSeconds + trip), Vec2{}}},
                                     true};
    const Vec2 stern{0, size.y / 2};
    const Vec2 bow{size.x, size.y / 2};
    const double step = std::abs(heightUnder(posedMap, ground, crossing.b) - heightUnder(posedMap, ground, crossing.a));
    for (const auto& [id, onDeck, ashore] :
         {std::tuple("ferry-start", stern, stern), {"ferry-end", bow, bow + farBerth}})
        ferry.portals.push_back({.id = id,
                                 .from = {{}, {ashore, ashore}},
                                 .to = {"ferry", {onDeck, onDeck}},
                                 .maxGap = tidy(unit / 2 + (onDeck == bow ? step : 0))});
    return place(posedMap, ground, ferry, stern, crossing.a, degreesOf(crossing.b - crossing.a));
}

Result<EditResult> addLift(const draw::PosedMap& posedMap, SurfaceIndex building, Vec2 centre) {
    const Map& map = posedMap.map();
    std::map<double, SurfaceIndex> landings{{0, building}};
    for (SurfaceIndex index = 0; index < map.surfaces.size(); ++index)
        if (const Surface& floor = map.surfaces[index]; floor.kind == SurfaceKind::Floor &&
                                                        floor.parent == map.surfaces[building].id &&
                                                        floor.covers(toLocal(posedMap, index, centre)))
            landings.emplace(floor.pose.elevation, index);
    if (landings.size() < 2)
        return Error{{}, {}, "a lift goes in a lot that has another floor; add one first"};

    const double unit = map.world().cellSize;
    ObjectTemplate lift = deckOf(map, "lift", Vec2{2, 2} * unit, stockTerrain(map, "footpath"));
    Motion& motion = lift.surfaces.edit(0).motion;
    motion.loop = true;
    const auto goTo = [&](double elevation) {
        const MotionKey last = motion.keys.empty() ? MotionKey{.elevation = elevation} : motion.keys.back();
        motion.keys.push_back({.time = tidy(last.time + std::abs(elevation - last.elevation.value_or(0)) / unit),
                               .elevation = elevation});
    };
    for (const auto& [elevation, floor] : landings) {
        goTo(elevation);
        motion.keys.push_back({.time = motion.keys.back().time + dwellSeconds, .elevation = elevation});
    }
    goTo(landings.begin()->first);
    Result<EditResult> edited =
        place(posedMap, building, lift, {unit, unit}, centre, degreesOf(posedMap.placed(building).toWorld.xAxis()));
    if (!edited)
        return edited;

    const std::string& id = edited->made.begin()->id;
    const Vec2 sill = centre + posedMap.placed(building).toWorld.rotate({0, unit});
    IdAllocator ids(edited->map);
    for (const auto& [elevation, floor] : landings) {
        Portal door{.id = ids.claim(id + "-door-1"),
                    .kind = PortalKind::Door,
                    .to = {id, {{unit, 2 * unit}, {unit, 2 * unit}}},
                    .maxGap = unit / 4};
        placeEnd(posedMap, door.from, floor, {sill, sill});
        edited->map.portals.push_back(std::move(door));
    }
    selectSolverForPortals(map, edited->map);
    return edited;
}

Result<EditResult> addObject(const draw::PosedMap& posedMap, SurfaceIndex ground, const ObjectTemplate& object,
                             Vec2 centre, double degrees) {
    return place(posedMap, ground, object, Box::around(object.surfaces[0].border()).centre(), centre, degrees);
}

} // namespace waywright::editor
