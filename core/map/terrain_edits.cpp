#include <waywright/map/limits.h>
#include <waywright/map/map_editing.h>
#include <waywright/map/terrain_edits.h>

namespace waywright {

Result<std::vector<TerrainIndex>> mergeTerrains(std::vector<Terrain>& terrains, const std::vector<Terrain>& added) {
    std::vector<TerrainIndex> indices;
    for (Terrain terrain : added) {
        const std::size_t index = indexOfId(terrains, terrain.id).value_or(terrains.size());
        if (index >= limits::terrains)
            return Error{{}, {}, "its terrains take the map past the limit of " + std::to_string(limits::terrains)};
        if (index == terrains.size()) {
            terrain.symbol = freeSymbol(terrains, terrain.symbol);
            terrains.push_back(std::move(terrain));
        }
        indices.push_back(static_cast<TerrainIndex>(index));
    }
    return indices;
}

} // namespace waywright
