#include "detour/tiles.h"

#include <DetourAlloc.h>

#include <cstring>

namespace waywright::exports {
namespace {

template <class T>
T takeFrom(std::string_view& file) {
    assert(file.size() >= sizeof(T));
    T value;
    std::memcpy(&value, file.data(), sizeof value);
    file.remove_prefix(sizeof value);
    return value;
}

void loadTiles(std::string_view file, dtNavMesh& mesh, const ProgressRange& progress) {
    const auto header = takeFrom<TileSetHeader>(file);
    if (dtStatusFailed(mesh.init(&header.params)))
        formats::refuse({}, "Detour could not load the mesh");
    for (int index = 0; index < header.tileCount; ++index) {
        progress.report(static_cast<double>(index) / header.tileCount);
        const auto tile = takeFrom<TileHeader>(file);
        auto* const data = static_cast<unsigned char*>(dtAlloc(tile.size, DT_ALLOC_PERM));
        if (!data)
            throw std::bad_alloc();
        std::memcpy(data, file.data(), tile.size);
        file.remove_prefix(tile.size);
        if (dtStatusFailed(mesh.addTile(data, tile.size, DT_TILE_FREE_DATA, tile.reference, nullptr))) {
            dtFree(data);
            formats::refuse({}, "Detour could not load a tile");
        }
    }
}

template <class Visit>
void forEachLinkOf(const dtNavMesh& mesh, dtPolyRef reference, Visit visit) {
    const dtMeshTile* tile = nullptr;
    const dtPoly* poly = nullptr;
    mesh.getTileAndPolyByRefUnsafe(reference, &tile, &poly);
    for (unsigned link = poly->firstLink; link != DT_NULL_LINK; link = tile->links[link].next)
        visit(tile->links[link]);
}

} // namespace

EngineGraph loadInDetour(std::string_view file, const ErodedMesh& navmesh, const TileSet& set,
                         const ProgressRange& progress) {
    dtNavMesh loaded;
    loadTiles(file, loaded, progress);
    const dtNavMesh& mesh = loaded;
    // This returns `none` for an off-mesh connection.
    const auto polyOf = [&](dtPolyRef reference) {
        const std::vector<PolyId>& polys = set.tiles[mesh.decodePolyIdTile(reference)].polys;
        return mesh.decodePolyIdPoly(reference) < polys.size() ? polys[mesh.decodePolyIdPoly(reference)] : none;
    };
    EngineGraph graph{.linkPolys = std::vector(navmesh.links.size(), std::array{none, none})};
    const auto follow = [&](dtPolyRef from, dtPolyRef to) {
        unsigned short flags = 0;
        if (dtStatusFailed(mesh.getPolyFlags(to, &flags)) || flags == 0)
            return;
        bool leadsBack = false;
        forEachLinkOf(mesh, to, [&](const dtLink& onward) {
            leadsBack = leadsBack || onward.ref == from;
            if (polyOf(to) == none && onward.ref != from)
                graph.arcs.push_back({polyOf(from), polyOf(onward.ref)});
        });
        if (polyOf(to) != none && (!leadsBack || from < to))
            (leadsBack ? graph.edges : graph.arcs).push_back({polyOf(from), polyOf(to)});
    };
    for (std::size_t index = 0; index < set.tiles.size(); ++index) {
        const TileSet::Tile& tile = set.tiles[index];
        dtPolyRef reference = mesh.getPolyRefBase(mesh.getTile(static_cast<int>(index)));
        for (std::size_t count = 0; count < tile.polys.size(); ++count, ++reference)
            forEachLinkOf(mesh, reference, [&](const dtLink& link) { follow(reference, link.ref); });
        for (const std::uint32_t own : tile.links)
            forEachLinkOf(mesh, reference++,
                          [&](const dtLink& link) { graph.linkPolys[own][link.edge] = polyOf(link.ref); });
    }
    return graph;
}

} // namespace waywright::exports
