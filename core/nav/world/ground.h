#pragma once

#include "mesh/nav_mesh.h"

#include <waywright/map/terrain.h>

#include <bitset>

namespace waywright::detail {

using TerrainSet = std::bitset<256>;

inline Material materialOf(TerrainIndex terrain) {
    return static_cast<Material>(terrain + 1);
}
inline TerrainIndex terrainOf(Material material) {
    return static_cast<TerrainIndex>(material - 1);
}

/// What the baker keeps so that it can repair a Ground.
class Repairer;
class Sheet;

/// One surface, or one Sheet, as it is to agents that may use one set of terrains.
struct Ground {
    std::shared_ptr<const NavMesh> mesh;
    /// The same ground with the borders between terrains too. Absent while it has never had two terrains.
    std::shared_ptr<const TriMesh> terrainMesh;
    std::vector<TerrainIndex> terrains; ///< Those that it has.
    std::shared_ptr<Repairer> repairer;
    const Sheet* sheet = nullptr; ///< The one that it is, if any.
};

} // namespace waywright::detail
