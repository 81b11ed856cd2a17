#include <waywright/map/limits.h>
#include <waywright/map/map.h>
#include <waywright/map/terrain_edits.h>

namespace waywright {
namespace {

/// `wanted` if no terrain has it, else a printable ASCII character, else a letter from U+0100 on.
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

} // namespace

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
