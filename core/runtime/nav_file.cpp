#include "nav_file.h"

#include <algorithm>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

#include "checksum.h"
#include "map_codec.h"
#include "mesh_codec.h"

namespace waywright::detail {
namespace {

/// The line ends show up a transfer in text mode.
constexpr std::string_view signature = "WWNAV\r\n\x1a";
constexpr std::size_t headerSize = 24;

void encodeTerrains(std::span<const TerrainIndex> terrains, ByteWriter& out) {
    out.count(terrains.size());
    for (const TerrainIndex terrain : terrains)
        out.byte(terrain);
}

std::vector<TerrainIndex> decodeTerrains(const Map& map, ByteReader& in) {
    std::vector<TerrainIndex> terrains(in.length());
    for (TerrainIndex& terrain : terrains) {
        terrain = in.byte();
        in.require(terrain < map.terrains.size(), "a terrain is unknown");
    }
    return terrains;
}

void encodeGround(const Ground& ground, const Surface& surface, ByteWriter& out) {
    encodeTerrains(ground.terrains, out);
    MeshCodec::encode(*ground.mesh, surface, out);
    MeshCodec::encodeAbstraction(*ground.mesh, out);
    out.byte(ground.terrainMesh ? 1 : 0);
    if (ground.terrainMesh)
        MeshCodec::encode(*ground.terrainMesh, surface, out);
}

std::shared_ptr<const Ground> decodeGround(const Map& map, const Surface& surface, ByteReader& in) {
    auto ground = std::make_shared<Ground>();
    ground->terrains = decodeTerrains(map, in);
    auto mesh = std::make_shared<NavMesh>();
    MeshCodec::decode(*mesh, map, surface, in);
    MeshCodec::decodeAbstraction(*mesh, in);
    in.require(ground->terrains.empty() == (mesh->reach().groupCount() == 0), "ground has no terrain");
    ground->mesh = std::move(mesh);
    if (in.byte() != 0) {
        auto borders = std::make_shared<TriMesh>();
        MeshCodec::decode(*borders, map, surface, in);
        std::array<bool, 256> isListed{true};
        for (const TerrainIndex terrain : ground->terrains)
            isListed[materialOf(terrain)] = true;
        for (TriangleId triangle = 0; triangle < borders->triangles.size(); ++triangle)
            in.require(isListed[borders->triangles[triangle].material], "a terrain is unknown");
        ground->terrainMesh = std::move(borders);
    }
    return ground;
}

/// One surface's ground for each footing. Where the surface has none of the terrains in which two footings differ,
/// the later just names the earlier.
template <class GroundOf>
void encodeGrounds(const WorldData& world, const Surface& surface, const Ground& fullest, GroundOf groundOf,
                   ByteWriter& out) {
    TerrainSet present;
    for (const TerrainIndex terrain : fullest.terrains)
        present[terrain] = true;
    const auto& footings = world.tariffs->footings;
    for (std::uint32_t footing = 0; footing < footings.size(); ++footing) {
        std::uint32_t first = 0;
        while (((footings[first] ^ footings[footing]) & present).any())
            ++first;
        out.difference(first);
        if (first == footing)
            encodeGround(*groundOf(footing), surface, out);
    }
}

std::vector<std::shared_ptr<const Ground>> decodeGrounds(const WorldData& world, const Surface& surface,
                                                         ByteReader& in) {
    std::vector<std::shared_ptr<const Ground>> grounds(world.tariffs->footings.size());
    for (std::uint32_t footing = 0; footing < grounds.size(); ++footing) {
        const std::uint32_t first = in.indexNear(0, footing + 1);
        grounds[footing] = first < footing ? grounds[first] : decodeGround(world.map, surface, in);
        for (const TerrainIndex terrain : grounds[footing]->terrains)
            in.require(world.tariffs->footings[footing][terrain], "ground has a terrain that its agents may not use");
    }
    return grounds;
}

Result<> checkHeader(std::string_view file) {
    const auto refusal = [](std::string cause) { return Error{{}, {}, std::move(cause)}; };
    if (file.empty())
        return refusal("the file is empty");
    if (file.size() > limits::fileBytes)
        return refusal("the file is past the size limit");
    if (!file.starts_with(signature.substr(0, 5)))
        return refusal("this is not a .wwnav file; `waywright convert MAP OUT.wwnav` makes one");
    if (file.size() < headerSize)
        return refusal("the file is cut short");
    ByteReader in(file);
    if (in.raw(signature.size()) != signature)
        return refusal("the file is damaged: its line ends were changed, as if it were text");
    if (const auto version = in.word<std::uint32_t>(); version == 0 || version > navFileVersion)
        return refusal(version == 0 ? "the file is damaged: it has no version"
                                    : "the file has format version " + std::to_string(version) +
                                          ", which is newer than this runtime's " + std::to_string(navFileVersion));
    const auto checksum = in.word<std::uint32_t>();
    if (const auto size = in.word<std::uint64_t>(); size != in.left())
        return refusal(size > in.left() ? "the file is cut short" : "the file is damaged: it goes on past its end");
    if (checksum != checksumOf(file.substr(headerSize)))
        return refusal("the file is damaged: its checksum does not match");
    return {};
}

} // namespace

std::string sealed(std::string_view contents) {
    ByteWriter out;
    out.raw(signature);
    out.word(navFileVersion);
    out.word(checksumOf(contents));
    out.word(std::uint64_t{contents.size()});
    out.raw(contents);
    return out.bytes();
}

std::string packWorld(const WorldData& world) {
    ByteWriter out;
    encodeMap(world.map, out);
    encodeTerrains(world.terrainsUsed, out);
    const Tariff& everyMode = world.tariffs->ofEveryMode();
    for (SurfaceIndex surface = 0; surface < world.surfaces.size(); ++surface) {
        const auto groundOf = [&](std::uint32_t footing) { return &world.ground(surface, {.footing = footing}); };
        encodeGrounds(world, world.map.surfaces[surface], world.ground(surface, everyMode), groundOf, out);
    }
    const auto bare = groundWithoutFootprints(world, everyMode.footing);
    out.byte(bare ? 1 : 0);
    if (bare) {
        const auto groundOf = [&](std::uint32_t footing) { return groundWithoutFootprints(world, footing); };
        encodeGrounds(world, world.map.world(), *bare, groundOf, out);
    }
    return sealed(out.bytes());
}

Result<std::shared_ptr<const WorldData>> unpackWorld(std::string_view file, Frame& frame) {
    if (const Result<> verdict = checkHeader(file); !verdict)
        return verdict.error();
    try {
        ByteReader in(file);
        in.raw(signature.size());
        in.version = in.word<std::uint32_t>();
        in.raw(headerSize - signature.size() - sizeof in.version);
        const Map map = decodeMap(in, frame);
        if (const Result<> verdict = checkStructure(map); !verdict)
            return verdict.error();
        auto world = WorldData::of(map);
        world->terrainsUsed = decodeTerrains(map, in);
        for (const Surface& surface : map.surfaces) {
            auto data = std::make_shared<SurfaceData>(*world->tariffs);
            auto grounds = decodeGrounds(*world, surface, in);
            for (std::size_t footing = 0; footing < grounds.size(); ++footing)
                data->grounds[footing].reset(std::move(grounds[footing]));
            world->surfaces.push_back(std::move(data));
        }
        world->bareGrounds.resize(world->tariffs->footings.size());
        if (in.byte() != 0)
            world->bareGrounds = decodeGrounds(*world, map.world(), in);
        in.require(in.left() == 0, "the data goes on past its end");
        return {std::move(world)};
    } catch (const Damage& damage) {
        return Error{{}, "byte " + std::to_string(damage.offset), std::string("the file is damaged: ") + damage.cause};
    }
}

} // namespace waywright::detail
