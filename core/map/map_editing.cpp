#include <waywright/map/limits.h>
#include <waywright/map/map_editing.h>
#include <waywright/map/terrain_edits.h>

#include <algorithm>
#include <cmath>

namespace waywright {

double tidy(double value) {
    // Adding zero turns -0 into 0.
    return std::round(value * 1e6) / 1e6 + 0.0;
}

Vec2 tidy(Vec2 point) {
    return {tidy(point.x), tidy(point.y)};
}

std::string freeSymbol(const std::vector<Terrain>& terrains, std::string wanted) {
    for (unsigned code = '0'; std::ranges::find(terrains, wanted, &Terrain::symbol) != terrains.end();) {
        if (code <= 'z')
            wanted = std::string(1, static_cast<char>(code));
        else
            wanted = {static_cast<char>(0xc0U | code >> 6U), static_cast<char>(0x80U | (code & 0x3fU))};
        code = code == '9' ? 'A' : code == 'Z' ? 'a' : code == 'z' ? 0x100 : code + 1;
    }
    return wanted;
}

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
