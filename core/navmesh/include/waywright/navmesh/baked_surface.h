#pragma once

#include <waywright/map/terrain.h>
#include <waywright/navmesh/nav_mesh.h>

#include <bitset>

namespace waywright::detail {

using TerrainSet = std::bitset<256>;

inline AreaType areaTypeOf(TerrainIndex terrain) {
    return static_cast<AreaType>(terrain + 1);
}
inline TerrainIndex terrainOf(AreaType areaType) {
    return static_cast<TerrainIndex>(areaType - 1);
}

/// What the baker keeps so that it can repair a BakedSurface.
class Repairer;
class WeldedMesh;

/// One surface, or one WeldedMesh, as it is to agents that may use one set of terrains.
struct BakedSurface {
    std::shared_ptr<const NavMesh> mesh;
    /// The same ground with the borders between terrains too. Absent while it has never had two terrains.
    std::shared_ptr<const TriMesh> terrainMesh;
    std::vector<TerrainIndex> terrains; ///< Those that it has.
    std::shared_ptr<Repairer> repairer;
    const WeldedMesh* weldedMesh = nullptr; ///< The one that it is, if any.
};

} // namespace waywright::detail
