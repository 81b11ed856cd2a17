#include "bridge.h"

#include <waywright/base/text.h>
#include <waywright/map/color.h>
#include <waywright/map/locomotion.h>
#include <waywright/navmesh/world_data.h>

using namespace waywright;
using namespace waywright::c_api;

size_t ww_world_surface_count(const ww_world* world) {
    WW_GIVEN(world);
    return worldOf(world).map().surfaces.size();
}

int32_t ww_world_surface(const ww_world* world, size_t index, double time, ww_surface_info* info) {
    static_assert(WW_SURFACE_LOT == static_cast<int>(SurfaceKind::Lot) &&
                  WW_SURFACE_OBJECT == static_cast<int>(SurfaceKind::Object));
    WW_GIVEN(world, info);
    WW_LET(surface, itemAt(worldOf(world).map().surfaces, index, "surface"));
    WW_TRY(isTime(time));
    const EngineFrame& frame = engineFrameOf(world);
    const Transform toWorld = worldOf(world).toWorld(static_cast<SurfaceIndex>(index), time);
    *info = {.id = surface.id.c_str(),
             .parent = surface.parent.c_str(),
             .origin = toC(frame.toEngine(toWorld.apply({}, 0))),
             .x_axis = toC(frame.directionToEngine(toWorld.rotate({1, 0}))),
             .y_axis = toC(frame.directionToEngine(toWorld.rotate({0, 1}))),
             .cell_size = surface.cellSize,
             .columns = surface.cells.width(),
             .rows = surface.cells.height(),
             .kind = static_cast<int32_t>(surface.kind),
             .is_solid = surface.solid,
             .shape_count = surface.shapes.size()};
    return 1;
}

int32_t ww_world_find_surface(const ww_world* world, const char* id, size_t* index) {
    WW_GIVEN(world, index);
    const auto found = worldOf(world).findSurface(viewOf(id));
    WW_CHECK(found, "there is no surface " + inQuotes(viewOf(id)));
    *index = *found;
    return 1;
}

int32_t ww_world_shape(const ww_world* world, size_t surface, size_t index, ww_shape_info* info) {
    WW_GIVEN(world, info);
    const Map& map = worldOf(world).map();
    WW_LET(holder, itemAt(map.surfaces, surface, "surface"));
    WW_LET(shape, itemAt(holder.shapes, index, "shape"));
    *info = {shape.id.c_str(), map.terrains[shape.terrain].id.c_str(),
             reinterpret_cast<const ww_point*>(shape.polygon.data()), shape.polygon.size()};
    return 1;
}

size_t ww_world_portal_count(const ww_world* world) {
    WW_GIVEN(world);
    return worldOf(world).map().portals.size();
}

int32_t ww_world_portal(const ww_world* world, size_t index, double time, ww_portal_info* info) {
    static_assert(WW_PORTAL_DOOR == static_cast<int>(PortalKind::Door) &&
                  WW_PORTAL_SHORE == static_cast<int>(PortalKind::Shore));
    WW_GIVEN(world, info);
    const World& own = worldOf(world);
    WW_LET(portal, itemAt(own.map().portals, index, "portal"));
    WW_TRY(isTime(time));
    const auto [from, to] = own.data().layout->surfacesOf(static_cast<std::uint32_t>(index));
    const auto pointAt = [&](SurfaceIndex surface, Vec2 at) {
        return toC(engineFrameOf(world).toEngine(own.toWorld({surface, at}, time)));
    };
    *info = {.id = portal.id.c_str(),
             .from_surface = portal.from.surface.c_str(),
             .to_surface = portal.to.surface.c_str(),
             .animation = portal.animation.c_str(),
             .from = {pointAt(from, portal.from.span.a), pointAt(from, portal.from.span.b)},
             .to = {pointAt(to, portal.to.span.a), pointAt(to, portal.to.span.b)},
             .kind = static_cast<int32_t>(portal.kind),
             .is_one_way = portal.oneWay,
             .is_open = own.isOpen(index, time),
             .lock_count = portal.lockedFor.size()};
    return 1;
}

int32_t ww_world_find_portal(const ww_world* world, const char* id, size_t* index) {
    WW_GIVEN(world, index);
    const auto found = worldOf(world).data().layout->portalIds.find(viewOf(id));
    WW_CHECK(found, "there is no portal " + inQuotes(viewOf(id)));
    *index = *found;
    return 1;
}

const char* ww_world_portal_lock(const ww_world* world, size_t portal, size_t index) {
    WW_GIVEN(world);
    WW_LET(own, itemAt(worldOf(world).map().portals, portal, "portal"));
    WW_LET(id, itemAt(own.lockedFor, index, "lock"));
    return id.c_str();
}

size_t ww_world_terrain_count(const ww_world* world) {
    WW_GIVEN(world);
    return worldOf(world).map().terrains.size();
}

int32_t ww_world_terrain(const ww_world* world, size_t index, const char* agent, ww_terrain_info* info) {
    WW_GIVEN(world, info);
    const Map& map = worldOf(world).map();
    WW_LET(terrain, itemAt(map.terrains, index, "terrain"));
    const auto type = worldOf(world).findAgentType(viewOf(agent));
    WW_CHECK(type, "there is no agent type or agent " + inQuotes(viewOf(agent)));
    const Color color = terrainColor(terrain);
    *info = {terrain.id.c_str(), terrain.costFor(map.agentTypes[*type].modes),
             std::uint32_t{color.red} << 16U | std::uint32_t{color.green} << 8U | color.blue};
    return 1;
}

size_t ww_world_agent_type_count(const ww_world* world) {
    WW_GIVEN(world);
    return worldOf(world).map().agentTypes.size();
}

int32_t ww_world_agent_type(const ww_world* world, size_t index, ww_agent_type_info* info) {
    WW_GIVEN(world, info);
    WW_LET(type, itemAt(worldOf(world).map().agentTypes, index, "agent type"));
    *info = {type.id.c_str(), type.radius, type.speed, accelerationOf(type), turningRadiusOf(type), type.modes.size()};
    return 1;
}

const char* ww_world_agent_type_mode(const ww_world* world, size_t type, size_t index) {
    WW_GIVEN(world);
    WW_LET(own, itemAt(worldOf(world).map().agentTypes, type, "agent type"));
    WW_LET(mode, itemAt(own.modes, index, "mode"));
    return mode.c_str();
}
