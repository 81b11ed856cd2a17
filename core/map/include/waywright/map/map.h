#pragma once

#include <waywright/map/background.h>
#include <waywright/map/check.h>
#include <waywright/map/crowd_setup.h>
#include <waywright/map/exchange.h>
#include <waywright/map/marker.h>
#include <waywright/map/portal.h>
#include <waywright/map/surface.h>

#include <string_view>

namespace waywright {

/// The name of an agent that a game made while it ran. Locks, keys and queries can use it, but no crowd spawns it.
struct RuntimeAgent {
    std::string id;
    std::string type; ///< The id of an AgentType, or empty for the default type.

    bool operator==(const RuntimeAgent&) const = default;
};

/// A level as the author made it, and the input of bake(). Copies are cheap, since they share unchanged data. Lengths
/// are in map units, with x to the right and y down. Agent types, surfaces, portals, agents, spawners, obstacles and
/// markers all need distinct ids.
struct Map {
    std::vector<Terrain> terrains = detail::makeBuiltInTerrains();
    std::vector<AgentType> agentTypes = detail::makeBuiltInAgentTypes(); ///< The first is the default.
    SharedList<Surface> surfaces;                                        ///< Exactly one is of the kind World.
    SharedList<Portal> portals;
    SharedList<Agent> agents;
    SharedList<Spawner> spawners;
    SharedList<Obstacle> obstacles;
    SharedList<Marker> markers;
    SavedCrowdSettings crowd;
    SharedList<Check> checks;
    /// The steepest walkable slope, from 0 to 90 degrees. Anything steeper is a cliff.
    double maxSlope = 45;
    std::string slopeTerrain = "slope"; ///< The terrain that an agent must be able to use in order to cross a cliff.
    /// How far apart the two spans of a seam may be, and how far below a floor a point still counts as on it.
    double stepHeight = 0.25;
    /// The file names in these three lists are saved relative to the map, and loadMap() makes them absolute.
    SharedList<Source> sources;
    SharedList<ExportTarget> exports;
    SharedList<Background> backgrounds;
    UnknownFields unknown;
    GameData data;
    SharedList<RuntimeAgent> runtimeAgents; ///< Sorted by id. No map file holds them.

    /// Creates a map with one open surface, "world", of this many cells.
    static Map blank(int width, int height);

    /// The map must have a world surface.
    SurfaceIndex worldIndex() const;
    const Surface& world() const { return surfaces[worldIndex()]; }
    Surface& editWorld() { return surfaces.edit(worldIndex()); }

    /// Returns the index that this id has in `runtimeAgents`, or would have.
    std::size_t slotOfRuntimeAgent(std::string_view id) const;
    const RuntimeAgent* findRuntimeAgent(std::string_view id) const;

    bool operator==(const Map&) const = default;
};

/// Finds the index of the item with this id in one of the map's lists, by linear search.
template <class List>
std::optional<std::size_t> indexOfId(const List& list, std::string_view id) {
    for (std::size_t index = 0, count = list.size(); index < count; ++index)
        if (list[index].id == id)
            return index;
    return std::nullopt;
}

} // namespace waywright
