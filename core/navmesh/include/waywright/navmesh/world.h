#pragma once

#include <waywright/map/map.h>
#include <waywright/navmesh/mesh_view.h>

namespace waywright {

class CostGrid;
namespace detail {
struct WorldData;
}

/// A position on a known surface, in its coordinates.
struct Location {
    SurfaceIndex surface = 0;
    Vec2 at;

    bool operator==(const Location&) const = default;
};

/// An unchanging snapshot of a map with its navigation data. Copies are cheap, and any number of threads may read
/// one. The data for an agent type other than the default is built when it is first asked for.
class World {
public:
    explicit World(std::shared_ptr<const detail::WorldData> data) : data_(std::move(data)) {}

    const Map& map() const;
    std::optional<SurfaceIndex> findSurface(std::string_view id) const;
    /// The position in Map::agentTypes of a type, or of an agent's type. An empty id gives the default.
    std::optional<std::size_t> findAgentType(std::string_view typeOrAgentId) const;

    /// The surface and local position of a place, or nothing if it is off the map.
    std::optional<Location> locate(const Place& place, double time = 0) const;
    /// From a surface's coordinates to the world's.
    Transform toWorld(SurfaceIndex surface, double time = 0) const;
    Vec3 toWorld(const Location& location, double time = 0) const;
    /// Whether the portal at this position in Map::portals has its ends within its `maxGap`.
    bool isOpen(std::size_t portal, double time) const;
    /// The first moment from `time` on at which motion has it open, looking a few periods of each loop ahead.
    std::optional<double> nextOpening(std::size_t portal, double time) const;

    MeshView mesh(SurfaceIndex surface, std::size_t agentType = 0) const;
    const CostGrid& costGrid(SurfaceIndex surface, std::size_t agentType = 0) const;

    /// About how much memory its meshes and grids take that are not shared with another snapshot.
    std::size_t bytesBeyond(const World& other) const;

    const detail::WorldData& data() const { return *data_; }

private:
    std::shared_ptr<const detail::WorldData> data_;
};

} // namespace waywright
