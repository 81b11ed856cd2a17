#include "bridge.h"

#include <waywright/base/text.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

using namespace waywright;
using namespace waywright::c_api;

namespace {

std::optional<Polygon> readCorners(const ww_point* corners, std::size_t count) {
    WW_CHECK(count <= limits::polygonVertices,
             std::to_string(count) + " corners are past the limit of " + std::to_string(limits::polygonVertices));
    WW_TRY(isList(corners, count, "the corners"));
    Polygon polygon;
    for (const ww_point corner : std::span(corners, count))
        polygon.push_back(fromC(corner));
    return polygon;
}

std::optional<Portal> readPortal(const Map& map, const ww_portal& given) {
    WW_CHECK(given.kind >= WW_PORTAL_WALK && given.kind <= WW_PORTAL_SHORE, "the portal's kind is unknown");
    const auto endOf = [&](const ww_portal_end& end) {
        return PortalEnd{viewOf(end.surface).empty() ? map.world().id : end.surface, {fromC(end.a), fromC(end.b)}};
    };
    const auto numberIf = [](bool isSet, double number) { return isSet ? std::optional(number) : std::nullopt; };
    return Portal{.id = textOf(given.id),
                  .kind = static_cast<PortalKind>(given.kind),
                  .from = endOf(given.from),
                  .to = endOf(given.to),
                  .oneWay = given.one_way != 0,
                  .width = numberIf(given.width != 0, given.width),
                  .animation = textOf(given.animation),
                  .maxGap = numberIf(given.has_max_gap != 0, given.max_gap),
                  .duration = numberIf(given.has_duration != 0, given.duration),
                  .cost = numberIf(given.has_cost != 0, given.cost)};
}

std::optional<Surface> readSurface(const Map& map, const ww_surface& given) {
    WW_CHECK(given.kind >= WW_SURFACE_LOT && given.kind <= WW_SURFACE_OBJECT, "the surface's kind is unknown");
    WW_TRY(checkGridSize(given.columns, given.rows));
    const std::optional<std::size_t> terrain =
        viewOf(given.terrain).empty() ? std::optional<std::size_t>(0) : indexOfId(map.terrains, given.terrain);
    WW_CHECK(terrain.has_value(), "there is no terrain " + inQuotes(viewOf(given.terrain)));
    WW_LET(outline, readCorners(given.outline, given.outline_count));
    Surface surface{.id = textOf(given.id),
                    .kind = static_cast<SurfaceKind>(given.kind),
                    .parent = textOf(given.parent),
                    .pose = {fromC(given.position), given.rotation, given.elevation},
                    .cellSize = given.cell_size == 0 ? 1 : given.cell_size,
                    .cells = {given.columns, given.rows, static_cast<TerrainIndex>(*terrain)},
                    .outline = std::move(outline),
                    .solid = given.solid != 0};
    if (given.heights) {
        surface.heights = {given.columns, given.rows};
        const auto columns = static_cast<std::size_t>(given.columns);
        for (int y = 0; y < given.rows; ++y)
            surface.heights.writeRow({0, y}, {given.heights + y * columns, columns});
    }
    return surface;
}

} // namespace

int32_t ww_world_add_shape(ww_world* world, const char* surface, const char* id, const char* terrain,
                           const ww_point* corners, size_t count) {
    WW_GIVEN(world);
    WW_LET(polygon, readCorners(corners, count));
    return succeeded(gameOf(world).addShape(viewOf(surface), textOf(id), viewOf(terrain), std::move(polygon)));
}

int32_t ww_world_move_shape(ww_world* world, const char* surface, const char* id, const ww_point* corners,
                            size_t count) {
    WW_GIVEN(world);
    WW_LET(polygon, readCorners(corners, count));
    return succeeded(gameOf(world).moveShape(viewOf(surface), viewOf(id), std::move(polygon)));
}

int32_t ww_world_remove_shape(ww_world* world, const char* surface, const char* id) {
    WW_GIVEN(world);
    return succeeded(gameOf(world).removeShape(viewOf(surface), viewOf(id)));
}

int32_t ww_world_paint(ww_world* world, const char* surface, int32_t left, int32_t top, int32_t right, int32_t bottom,
                       const char* terrain) {
    WW_GIVEN(world);
    return succeeded(gameOf(world).paint(viewOf(surface), {left, top, right, bottom}, viewOf(terrain)));
}

int32_t ww_world_add_surface(ww_world* world, const ww_surface* surface, const ww_portal* portals,
                             size_t portal_count) {
    WW_GIVEN(world, surface);
    WW_TRY(isList(portals, portal_count, "the portals"));
    WW_LET(ground, readSurface(worldOf(world).map(), *surface));
    std::vector<Portal> links;
    for (const ww_portal& given : std::span(portals, portal_count)) {
        WW_LET(link, readPortal(worldOf(world).map(), given));
        links.push_back(std::move(link));
    }
    return succeeded(gameOf(world).addSurface(std::move(ground), links));
}

const char* ww_world_place_copy(ww_world* world, const ww_world* source, const char* id, const char* parent,
                                ww_point position, double rotation, double elevation) {
    WW_GIVEN(world, source);
    WW_LET(copy, gameOf(world).placeCopy(worldOf(source), viewOf(id), viewOf(parent),
                                         {fromC(position), rotation, elevation}));
    return worldOf(world).map().surfaces[worldOf(world).findSurface(copy).value_or(0)].id.c_str();
}

int32_t ww_world_remove_surface(ww_world* world, const char* id) {
    WW_GIVEN(world);
    return succeeded(gameOf(world).removeSurface(viewOf(id)));
}

int32_t ww_world_add_portal(ww_world* world, const ww_portal* portal) {
    WW_GIVEN(world, portal);
    WW_LET(link, readPortal(worldOf(world).map(), *portal));
    return succeeded(gameOf(world).addPortal(std::move(link)));
}

int32_t ww_world_remove_portal(ww_world* world, const char* id) {
    WW_GIVEN(world);
    return succeeded(gameOf(world).removePortal(viewOf(id)));
}

int32_t ww_world_set_keys(ww_world* world, const char* holder, const char* const* portals, size_t count) {
    WW_GIVEN(world);
    WW_LET(ids, listOf(portals, count));
    return succeeded(gameOf(world).setKeys(viewOf(holder), ids));
}

int32_t ww_world_add_agent_type(ww_world* world, const char* id, double radius, double speed, const char* const* modes,
                                size_t mode_count) {
    WW_GIVEN(world);
    WW_LET(names, listOf(modes, mode_count));
    return succeeded(gameOf(world).addAgentType({textOf(id), radius, speed, std::move(names)}));
}

int32_t ww_world_add_agent(ww_world* world, const char* id, const char* type) {
    WW_GIVEN(world);
    return succeeded(gameOf(world).addAgent(textOf(id), textOf(type)));
}

int32_t ww_world_remove_agent(ww_world* world, const char* id) {
    WW_GIVEN(world);
    return succeeded(gameOf(world).removeAgent(viewOf(id)));
}

int32_t ww_world_settle(ww_world* world) {
    WW_GIVEN(world);
    gameOf(world).settle();
    return 1;
}
