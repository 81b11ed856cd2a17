#include "detour/tiles.h"
#include "export/things_json.h"
#include "guard/provenance.h"
#include "registry.h"

#include <waywright/base/text.h>
#include <waywright/formats/json_fields.h>
#include <waywright/formats/map_file.h>

#include <bit>
#include <map>

namespace waywright::exports {
namespace {

constexpr int idBits = 22;                  ///< The bits of a 32-bit dtPolyRef that the tile and polygon indices share.
constexpr int maxTilesAcross = 255;         ///< A label has 16 bits for its tile.
constexpr double minTileEdgeLength = 0.025; ///< Detour joins no edge under 0.02 across tiles.

Box boundsOf(const Job& job) {
    Box bounds;
    for (SurfaceIndex surface = 0; surface < job.map().surfaces.size(); ++surface)
        bounds.add(Box::around(job.world.toWorld(surface).apply(cornersOf(job.map().surfaces[surface].gridBounds()))));
    // The irregular margin keeps tile borders off the cells' borders and centres, along which narrow passages run.
    return bounds.grown(0.3719 * job.map().world().cellSize);
}

/// Chooses how many tiles span the longer side. Tile borders add polygons, but large tiles are slow for Detour to load.
int tilesAcrossFor(const Job& job, const Box& bounds, const ProgressRange& progress) {
    constexpr double maxTrianglesUntiled = 12000;
    constexpr double trianglesPerTile = 1000;
    const detail::WorldData& world = job.world.data();
    double triangles = 0;
    for (SurfaceIndex surface = 0; surface < job.map().surfaces.size(); ++surface) {
        progress.report(surface / static_cast<double>(job.map().surfaces.size()));
        const detail::BakedSurface& baked = job.baked(surface);
        triangles += (baked.terrainMesh ? baked.terrainMesh->triangles : baked.mesh->triangles).size() / 2.0;
    }
    if (triangles <= maxTrianglesUntiled)
        return 1;
    const Vec2 size = bounds.size();
    double side = std::sqrt(size.x * size.y * trianglesPerTile / triangles);
    const auto& endpoints = world.layout->endpoints;
    for (std::size_t index = 0; index < endpoints.size(); index += 2) {
        const auto at = [&](const detail::LinkEndpoint& end) { return job.world.toWorld(end.surface).apply(end.at); };
        const Vec2 reach =
            Box::around(at(endpoints[index]), at(endpoints[index + 1])).grown(3 * job.type().radius).size();
        // Links must fit between neighbouring stacks of tiles. With two stacks across, any link does.
        side = std::max(side, std::min(std::max(reach.x, reach.y), std::max(size.x, size.y) / 2) / TileSet::maxStack);
    }
    return static_cast<int>(std::clamp<double>(std::max(size.x, size.y) / side + 1e-9, 1, maxTilesAcross));
}

Tiling tilingOf(const Box& bounds, int across) {
    const Vec2 size = bounds.size();
    // The slight excess keeps a tile border off the middle of the map.
    const double side = 1.0013 * std::max(size.x, size.y) / across;
    return {bounds.min, side, static_cast<int>(size.x / side) + 1, static_cast<int>(size.y / side) + 1};
}

/// Detour charges a link's length times its area's cost, so each portal kind's area gets the average over its links.
std::map<int, double> areaCostsOf(const Job& job, const ErodedMesh& navmesh) {
    const double factor = costFactorOf(job, navmesh.mesh);
    std::map<int, double> costs;
    for (const Poly& poly : navmesh.mesh.polys)
        if (const TerrainIndex terrain = poly.label.terrain; !poly.label.isCovered && !costs.contains(areaOf(terrain)))
            costs[areaOf(terrain)] = std::max(1.0, factor * job.map().terrains[terrain].costFor(job.type().modes));
    std::map<int, std::pair<double, double>> totals;
    for (const Link& link : navmesh.links) {
        const double length = distance(job.transform(link.ends[0].at), job.transform(link.ends[1].at));
        const bool isPriced = link.portal != none && detail::isPriced(job.map().portals[link.portal]);
        auto& [cost, travelled] = totals[areaOf(job, link)];
        cost += isPriced ? job.map().portals[link.portal].cost.value_or(0) * job.transform.meanScale() : length;
        travelled += length;
    }
    for (const auto& [area, total] : totals)
        costs[area] = total.second > 0 ? std::max(1.0, factor * total.first / total.second) : 1;
    return costs;
}

std::string areaName(const Job& job, int area) {
    return area < firstLinkArea ? job.map().terrains[area].id
                                : std::string(nameOf(static_cast<PortalKind>(area - firstLinkArea))) + " link";
}

void noteAreas(Job& job, const std::map<int, double>& costs) {
    std::string list;
    for (const auto& [area, cost] : costs)
        list +=
            (list.empty() ? "" : ", ") + std::to_string(area) + " (" + areaName(job, area) + ") " + formatNumber(cost);
    job.note("Detour keeps costs in the query filter. " + inQuotes(detourSidecarOf(job.file).file.filename().string()) +
             " has them, with the links' names: area " + list + ".");
    if (job.map().terrains.size() > firstLinkArea)
        job.note("Terrains from number " + std::to_string(firstLinkArea - 1) + " on share one area.");
    if (std::ranges::any_of(job.map().portals, detail::isPriced))
        job.note("Detour prices a link by its length and area, so teleports and portals' own costs differ.");
}

/// The JSON sidecar, with what a game needs and a tile cannot hold. `references` has each link's dtPolyRef.
std::string sidecarText(const Job& job, const ErodedMesh& navmesh, const std::map<int, double>& costs,
                        std::span<const dtPolyRef> references, std::string_view meshBytes) {
    constexpr auto lineEach = JsonWriter::Layout::LineEach;
    JsonWriter json;
    json.beginObject(lineEach)
        .field("format", "waywright-detour")
        .field("version", 1)
        .field("agentType", job.type().id);
    json.field("costFactor", costFactorOf(job, navmesh.mesh)).key("areas").beginArray(lineEach);
    for (const auto& [area, cost] : costs)
        json.beginObject()
            .field("area", area)
            .field("name", areaName(job, area))
            .field("cost", static_cast<float>(cost))
            .end();
    json.end().key("portals").beginArray(lineEach);
    std::map<std::uint32_t, std::vector<std::size_t>> linksByPortal;
    for (std::size_t index = 0; index < navmesh.links.size(); ++index)
        if (navmesh.links[index].portal != none)
            linksByPortal[navmesh.links[index].portal].push_back(index);
    for (const auto& [number, links] : linksByPortal) {
        const Portal& portal = job.map().portals[number];
        json.beginObject().field("id", portal.id).field("userId", number).field("kind", nameOf(portal.kind));
        formats::writeUnlessDefault(json, "animation", portal.animation);
        json.field("enabled", navmesh.links[links.front()].enabled).key("polyRefs").beginArray();
        for (const std::size_t link : links)
            json.value(references[link]);
        writeGameData(json.end(), portal.data);
        json.end();
    }
    writeFrameAndThings(json.end(), job, Axes::YUp);
    // The mesh file has no room for the write guard's seal, so the sidecar holds its checksum.
    return json.field("meshChecksum", formats::checksumOf(meshBytes)).end().text() + "\n";
}

/// Returns the file's bytes, and fills `references` with each link's dtPolyRef.
std::string fileOf(const Job& job, const ErodedMesh& navmesh, const TileSet& set, std::vector<dtPolyRef>& references,
                   const ProgressRange& progress) {
    std::size_t maxPolys = 1;
    for (const TileSet::Tile& tile : set.tiles)
        maxPolys = std::max(maxPolys, tile.polys.size() + tile.links.size());
    TileSetHeader header{.tileCount = static_cast<int>(set.tiles.size())};
    dtNavMeshParams& params = header.params;
    std::ranges::copy(job.transform.pointOf({set.tiling.origin.x, set.tiling.origin.y, 0}), params.orig);
    params.tileWidth = static_cast<float>(set.stack * set.tiling.side * job.transform.frame().scale.x);
    params.tileHeight = static_cast<float>(set.stack * set.tiling.side * job.transform.frame().scale.y);
    params.maxTiles = static_cast<int>(std::bit_ceil(set.tiles.size()));
    params.maxPolys = static_cast<int>(std::bit_ceil(maxPolys));
    dtNavMesh numbering;
    if (std::int64_t{params.maxTiles} * params.maxPolys > 1 << idBits || dtStatusFailed(numbering.init(&params)))
        formats::refuse({}, "the map is past the limit of what Detour's 32-bit polygon references can number");

    std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
    references.resize(navmesh.links.size());
    for (unsigned index = 0; index < set.tiles.size(); ++index) {
        progress.report(static_cast<double>(index) / header.tileCount);
        const TileSet::Tile& tile = set.tiles[index];
        const std::string data = tileData(job, navmesh, set, tile);
        const TileHeader tileHeader{numbering.encodePolyId(1, index, 0), static_cast<int>(data.size())};
        bytes.append(reinterpret_cast<const char*>(&tileHeader), sizeof tileHeader) += data;
        for (std::size_t link = 0; link < tile.links.size(); ++link)
            references[tile.links[link]] = tileHeader.reference + static_cast<dtPolyRef>(tile.polys.size() + link);
    }
    return bytes;
}

std::string finishDetour(Job& job, ErodedMesh& navmesh, const NavmeshSettings& settings, const TileSet& set) {
    DetailMesh detail;
    for (Link& link : navmesh.links)
        for (LinkEnd& end : link.ends) {
            detail.build(navmesh, end.poly);
            end.at.z = detail.heightAt(end.at.xy());
        }
    std::vector<dtPolyRef> references;
    std::string bytes = fileOf(job, navmesh, set, references, job.progress.part(0.75, 0.85));
    const std::map<int, double> costs = areaCostsOf(job, navmesh);
    job.sidecar = sidecarText(job, navmesh, costs, references, bytes);
    reportNavmesh(job, navmesh, settings);
    noteAreas(job, costs);
    verifyConnectivity(job, navmesh, loadInDetour(bytes, navmesh, set, job.progress.part(0.85, 0.92)),
                       job.progress.part(0.92, 1));
    return bytes;
}

} // namespace

std::string writeDetour(Job& job) {
    noteMeshLimits(job, true);
    // The detail meshes carry the heights, so polygons need not be planar, only small enough for those.
    NavmeshSettings settings{.refinement = {.maxUnrefinedCells = 5}, .merging = {DT_VERTS_PER_POLYGON, false}};
    const Box bounds = boundsOf(job);
    for (int across = tilesAcrossFor(job, bounds, job.progress.part(0, 0.2)); across <= maxTilesAcross;
         across = std::max(2 * across, 2 * TileSet::maxStack)) {
        settings.tiling = tilingOf(bounds, across);
        ErodedMesh navmesh = buildNavmesh(job, settings, job.progress.part(0.1, 0.75));
        linkAcrossShortEdges(job, navmesh, minTileEdgeLength / job.transform.minScale());
        if (const TileSet set(navmesh, settings.tiling); set.fits(navmesh.mesh))
            return finishDetour(job, navmesh, settings, set);
    }
    formats::refuse({}, "the map has more polygons in one place than the limit of a Detour tile");
}

Output detourSidecarOf(const std::filesystem::path& file) {
    return {std::filesystem::path(file) += ".json", OutputKind::DetourSidecar};
}

} // namespace waywright::exports
