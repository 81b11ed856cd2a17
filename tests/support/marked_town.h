#pragma once

#include "support/small_town.h"

namespace waywright {

/// Text that would end a string, a node's path or an element if it were not escaped.
inline const std::string awkwardText = "a\"b]/c\\n <&> é\n;[node name=\"x\"]\t%:.";

inline GameData dataOfEveryType() {
    return {{"loot", awkwardText},
            {{"open", true},
             {"gold", std::int64_t{-12}},
             {"seed", std::int64_t{9007199254740993}},
             {"weight", 2.0},
             {"tiny", 1e-9},
             {awkwardText, awkwardText},
             {"drops", JsonText{R"([1, 2.0, null, {"k": []}])"}}}};
}

/// The small town, with markers, and a tag of its own kind on one thing of each other kind.
inline Map markedTown() {
    Map map = smallTown();
    const Polygon corner{{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {0, 2}};
    map.markers = {
        {.id = "m1", .name = "chest", .place = Place::inWorld({2, 3}), .data = dataOfEveryType()},
        {.id = "m2", .name = "chest", .place = {"loft", {1, 8}}, .data = {{"loot"}}},
        {.id = "trap", .place = Place::inWorld({7, 6}), .area = corner},
        {.id = "deck", .name = awkwardText, .place = {"ferry", {1, 1}}, .area = cornersOf({{-1, -1}, {1, 1}})}};
    map.agents.push_back({.id = "ann", .start = Place::inWorld({1, 1}), .data = {{"an-agent"}}});
    map.spawners.push_back({.id = "den", .start = Place::inWorld({1, 8}), .data = {{"a-spawner"}}});
    map.obstacles.push_back({.id = "keg", .place = Place::inWorld({15, 8}), .data = {{"an-obstacle"}}});
    map.data = {{"a-map"}, {{"music", std::string("harbour.ogg")}}};
    map.terrains[0].data = {{"a-terrain"}, {{"noise", 0.5}}};
    map.agentTypes[0].data = {{"a-type"}};
    map.surfaces.edit(1).data = {{"a-surface"}};
    map.editWorld().shapes.edit(0).id = "river";
    map.editWorld().shapes.edit(0).data = {{"a-shape"}};
    map.portals.edit(0).data = {{"a-portal"}, {{"key", std::string("brass")}}};
    return map;
}

/// As if it had been imported from a file with cells of this size, and its corner at this cell.
inline Map withSource(Map map, Vec2 cell, Vec2 origin, const Affine& toScreen = {}) {
    map.sources = {{.file = "art.ldtk", .origin = origin, .grid = SourceGrid{cell, toScreen}}};
    return map;
}

/// Of tiles that are twice as wide as they are high.
inline const Affine isometricScreen{{}, {1, 0.5}, {-1, 0.5}};

} // namespace waywright
