#pragma once

#include <waywright/map/terrain.h>
#include <waywright/navmesh/nav_mesh.h>

#include <bitset>

namespace waywright::detail {

/// Has one bit for each TerrainIndex. Agent types that may use the same terrains share their meshes.
using TerrainSet = std::bitset<256>;

inline AreaType areaTypeOf(TerrainIndex terrain) {
    return static_cast<AreaType>(terrain + 1);
}
inline TerrainIndex terrainOf(AreaType areaType) {
    return static_cast<TerrainIndex>(areaType - 1);
}

class WeldedMesh;

/// The meshes of one surface, or of one WeldedMesh, for agents that may use one set of terrains.
struct BakedSurface {
    /// The wall mesh: only walls are constrained edges. TRA* and clearance tests use it.
    std::shared_ptr<const NavMesh> mesh;
    /// The terrain mesh: borders between terrains are edges too. It is null if there has only ever been one terrain.
    std::shared_ptr<const TriMesh> terrainMesh;
    std::vector<TerrainIndex> terrains;     ///< The terrains that occur on it.
    const WeldedMesh* weldedMesh = nullptr; ///< The owner, if these meshes span several surfaces.
};

} // namespace waywright::detail
