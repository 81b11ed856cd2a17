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

/// Everything that the author made. Copies are cheap and share what they have not changed.
struct Map {
    std::vector<Terrain> terrains = builtInTerrains();
    std::vector<AgentType> agentTypes = builtInAgentTypes(); ///< The first is the default.
    SharedList<Surface> surfaces;
    SharedList<Portal> portals;
    SharedList<Agent> agents;
    SharedList<Spawner> spawners;
    SharedList<Obstacle> obstacles;
    SharedList<Marker> markers;
    SavedCrowdSettings crowd;
    SharedList<Check> checks;
    /// A drop steeper than this many degrees is a cliff, which only agents that may use `slopeTerrain` can cross.
    double maxSlope = 45;
    std::string slopeTerrain = "slope";
    /// How far apart the spans of a seam may be, and how far under a floor a point still counts as on it.
    double stepHeight = 0.25;
    /// A saved map names these files relative to itself; loadMap() makes them absolute.
    SharedList<Source> sources;
    SharedList<ExportTarget> exports;
    SharedList<Background> backgrounds;
    UnknownFields unknown;
    GameData data;

    /// A map with a world of open ground, whose id is "world".
    static Map blank(int width, int height);

    SurfaceIndex worldIndex() const;
    const Surface& world() const { return surfaces[worldIndex()]; }
    Surface& editWorld() { return surfaces.edit(worldIndex()); }

    bool operator==(const Map&) const = default;
};

/// Where the item with this id stands in one of the map's lists, by a linear search.
template <class List>
std::optional<std::size_t> indexOfId(const List& list, std::string_view id) {
    for (std::size_t index = 0, count = list.size(); index < count; ++index)
        if (list[index].id == id)
            return index;
    return std::nullopt;
}

} // namespace waywright
