#pragma once

#include <DetourNavMesh.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>

namespace waywright {

/// Loads an exported file as RecastDemo does, and throws if Detour refuses it.
inline void loadDetourFile(const std::string& file, dtNavMesh& mesh) {
    struct Header {
        int magic, version, tiles;
        dtNavMeshParams params;
    } header{};
    std::memcpy(&header, file.data(), sizeof header);
    if (header.magic != ('M' << 24 | 'S' << 16 | 'E' << 8 | 'T') || header.version != 1 ||
        dtStatusFailed(mesh.init(&header.params)))
        throw std::runtime_error("Detour refused the file's header");
    for (std::size_t at = sizeof header; header.tiles-- > 0;) {
        std::array<std::uint32_t, 2> tile{};
        std::memcpy(tile.data(), &file[at], sizeof tile);
        void* const data = std::memcpy(dtAlloc(tile[1], DT_ALLOC_PERM), &file[at + sizeof tile], tile[1]);
        if (dtStatusFailed(mesh.addTile(static_cast<unsigned char*>(data), static_cast<int>(tile[1]), DT_TILE_FREE_DATA,
                                        tile[0], nullptr)))
            throw std::runtime_error("Detour refused a tile");
        at += sizeof tile + tile[1];
    }
}

} // namespace waywright
