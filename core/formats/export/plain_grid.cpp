#include "export/plain_grid.h"

#include "export/placed_things.h"

#include <waywright/base/text.h>

namespace waywright::formats {
namespace {

/// Lists the terrains in use on the world that the format cannot store exactly.
std::string lostTerrains(const Map& map, std::initializer_list<std::string_view> kept) {
    const Surface& world = map.world();
    std::array<bool, noTerrain> isUsed{};
    for (int y = 0; y < world.cells.height(); ++y)
        for (int x = 0; x < world.cells.width(); ++x)
            isUsed[world.cells.at({x, y})] = true;
    for (const Shape& shape : world.shapes)
        isUsed[shape.terrain] = true;
    std::string names;
    for (std::size_t index = 0; index < map.terrains.size(); ++index) {
        const Terrain& terrain = map.terrains[index];
        const bool isKept = std::ranges::find(kept, terrain.id) != kept.end() &&
                            terrain.costs == builtInTerrains()[builtInTerrain(terrain.id)].costs;
        if (isUsed[index] && !isKept)
            names += (names.empty() ? "" : ", ") + inQuotes(terrain.id);
    }
    return names;
}

} // namespace

CostGrid defaultRaster(const Map& map) {
    CostGrid raster(map, map.worldIndex(), map.agentTypes.front().modes);
    raster.blockFeetOfCliffs({map.world(), map.maxSlope});
    return raster;
}

void noteGridLosses(const Map& map, std::initializer_list<std::string_view> keptTerrains, Notes& notes) {
    const Surface& world = map.world();
    if (const std::string lost = lostTerrains(map, keptTerrains); !lost.empty())
        notes.push_back("Written by whether " + inQuotes(map.agentTypes.front().id) +
                        " can pass, without their costs: the terrains " + lost + ".");
    const auto cutsWorld = [&](const Surface& child) { return child.parent == world.id && child.cutsParent(); };
    if (!world.shapes.empty() || !world.outline.empty() || std::ranges::any_of(map.surfaces, cutsWorld))
        notes.emplace_back("Shapes and outlines became cells: a cell that a wall shape, a lot or a solid object "
                           "reaches into is a barrier.");
    if (!world.heights.empty())
        notes.emplace_back("The cell at the foot of a cliff is a barrier.");
    noteLeftOut(map, {}, notes);
}

void noteLeftOut(const Map& map, std::initializer_list<std::string_view> kept, Notes& notes) {
    const Surface& world = map.world();
    std::string lost;
    const auto lose = [&](bool isPresent, std::string_view what) {
        if (isPresent && std::ranges::count(kept, what) == 0)
            lost.append(lost.empty() ? "" : ", ").append(what);
    };
    lose(map.surfaces.size() > 1, "surfaces other than the world");
    lose(!map.portals.empty(), "portals");
    lose(!map.agents.empty(), "agents");
    lose(!map.spawners.empty(), "spawners");
    lose(!map.obstacles.empty(), "obstacles");
    lose(!map.markers.empty(), "markers");
    lose(hasGameData(map), "tags and properties");
    lose(!map.checks.empty(), "checks");
    lose(map.crowd != SavedCrowdSettings{}, "crowd settings");
    lose(map.agentTypes != builtInAgentTypes(), "agent types");
    lose(std::ranges::any_of(map.terrains, [](const Terrain& each) { return !each.speeds.empty(); }), "terrain speeds");
    lose(!world.heights.empty(), "heights");
    lose(world.cellSize != 1, "the cell size");
    lose(!map.unknown.empty() || !world.unknown.empty(), "custom fields");
    if (!lost.empty())
        notes.push_back("Left out: " + lost + ".");
}

TerrainIndex builtInTerrain(std::string_view id) {
    return static_cast<TerrainIndex>(indexOfId(builtInTerrains(), id).value_or(noTerrain));
}

} // namespace waywright::formats
