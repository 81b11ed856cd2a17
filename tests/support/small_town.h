#pragma once

#include "oracles/random_maps.h"

namespace waywright {

inline Surface blankSurface(std::string id, SurfaceKind kind, std::string parent, Pose pose, Cell size) {
    return {.id = std::move(id), .kind = kind, .parent = std::move(parent), .pose = pose, .cells = {size.x, size.y}};
}

inline Portal portalBetween(std::string id, std::string from, Vec2 entry, std::string to, Vec2 exit) {
    return {.id = std::move(id), .from = {std::move(from), {entry, entry}}, .to = {std::move(to), {exit, exit}}};
}

/// 30 by 10. A house fills x from 8 to 12, with a door either side and a loft. A river fills x from 18 to 24; its
/// ferry lies at the west bank at time 0 and at the east bank at time 10.
inline Map smallTown() {
    Map map = Map::blank(30, 10);
    oracle::addShape(map.editWorld(), oracle::DeepWater, cornersOf({{18, 0}, {24, 10}}));
    map.surfaces.push_back(blankSurface("house", SurfaceKind::Lot, "world", {{8, 0}}, {4, 10}));
    map.surfaces.push_back(blankSurface("loft", SurfaceKind::Floor, "house", {{}, 0, 3}, {4, 10}));
    Surface ferry = blankSurface("ferry", SurfaceKind::Object, "world", {{18, 4}}, {2, 2});
    ferry.motion = {{{0, Vec2{18, 4}}, {10, Vec2{22, 4}}, {20, Vec2{18, 4}}}, true};
    map.surfaces.push_back(ferry);
    map.portals = {portalBetween("front", "world", {7.5, 5}, "house", {0.5, 5}),
                   portalBetween("back", "house", {3.5, 5}, "world", {12.5, 5}),
                   portalBetween("stairs", "house", {2, 1}, "loft", {2, 1}),
                   portalBetween("west", "world", {17.5, 5}, "ferry", {0.5, 1}),
                   portalBetween("east", "ferry", {1.5, 1}, "world", {24.5, 5})};
    map.portals.edit(3).maxGap = map.portals.edit(4).maxGap = 1.5;
    return map;
}

inline Portal& editPortal(Map& map, std::string_view id) {
    return map.portals.edit(indexOfId(map.portals, id).value());
}

} // namespace waywright
