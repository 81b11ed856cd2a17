#pragma once

#include <waywright/map/map.h>
#include <waywright/navmesh/mesh_view.h>

namespace waywright {

class CostGrid;
namespace detail {
struct WorldData;
}

/// A position on a surface, in that surface's own coordinates.
struct Location {
    SurfaceIndex surface = 0;
    Vec2 at;

    bool operator==(const Location&) const = default;
};

/// An immutable snapshot of a map with its navmeshes, like Detour's dtNavMesh. Copies are cheap, and any number of
/// threads may read one. The meshes of an agent type other than the default are built on first use. Every `time` is in
/// seconds, and decides where moving objects are.
class World {
public:
    explicit World(std::shared_ptr<const detail::WorldData> data) : data_(std::move(data)) {}

    const Map& map() const;
    std::optional<SurfaceIndex> findSurface(std::string_view id) const;
    /// Returns the index in Map::agentTypes of a type, or of an agent's type. An empty id gives the default type.
    std::optional<std::size_t> findAgentType(std::string_view typeOrAgentId) const;

    /// Returns the surface and local position of a place, or nothing if it is off the map.
    std::optional<Location> locate(const Place& place, double time = 0) const;
    /// Returns the transform from a surface's coordinates to world coordinates.
    Transform toWorld(SurfaceIndex surface, double time = 0) const;
    Vec3 toWorld(const Location& location, double time = 0) const;
    /// Whether the ends of the portal with this index in Map::portals are within its `maxGap`.
    bool isOpen(std::size_t portal, double time) const;
    /// Returns the first time, from `time` on, at which motion opens the portal. It looks a few loop periods ahead.
    std::optional<double> nextOpening(std::size_t portal, double time) const;

    /// Returns a surface's navmesh, for inspection.
    MeshView mesh(SurfaceIndex surface, std::size_t agentType = 0) const;
    /// Returns a surface's cell costs, for a GridSearch.
    const CostGrid& costGrid(SurfaceIndex surface, std::size_t agentType = 0) const;

    /// Estimates the bytes of its meshes and grids that it does not share with another snapshot.
    std::size_t bytesBeyond(const World& other) const;

    const detail::WorldData& data() const { return *data_; }

private:
    std::shared_ptr<const detail::WorldData> data_;
};

} // namespace waywright
