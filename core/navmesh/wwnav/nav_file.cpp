#include "wwnav/map_codec.h"
#include "wwnav/mesh_codec.h"

#include <waywright/map/limits.h>
#include <waywright/map/structure.h>
#include <waywright/navmesh/checksum.h>
#include <waywright/navmesh/nav_file.h>

#include <algorithm>
#include <fstream>

namespace waywright::detail {
namespace {

/// As in PNG's signature, the line ends reveal a transfer in text mode.
constexpr std::string_view signature = "WWNAV\r\n\x1a";
constexpr std::size_t headerSize = 24;

void encodeBake(const BakedSurface& baked, const Surface& surface, ByteWriter& out) {
    encodeTerrains(baked.terrains, out);
    MeshCodec::encode(*baked.mesh, surface, out);
    MeshCodec::encodeAbstraction(*baked.mesh, out);
    out.byte(baked.terrainMesh ? 1 : 0);
    if (baked.terrainMesh)
        MeshCodec::encode(*baked.terrainMesh, surface, out);
}

std::shared_ptr<const BakedSurface> decodeBake(const Map& map, const Surface& surface, ByteReader& in) {
    auto baked = std::make_shared<BakedSurface>();
    baked->terrains = decodeTerrains(map, in);
    auto mesh = std::make_shared<NavMesh>();
    MeshCodec::decode(*mesh, map, surface, in);
    MeshCodec::decodeAbstraction(*mesh, in);
    if (!in.ok())
        return baked;
    in.require(baked->terrains.empty() == (mesh->connectivity().groupCount() == 0), "ground has no terrain");
    baked->mesh = std::move(mesh);
    if (in.byte() != 0) {
        auto borders = std::make_shared<TriMesh>();
        MeshCodec::decode(*borders, map, surface, in);
        baked->terrainMesh = std::move(borders);
    }
    requireListedTerrains(*baked, in);
    return baked;
}

/// Encodes one surface's meshes for each terrain set. If two sets differ only in terrains that the surface lacks, the
/// later one just refers to the earlier.
template <class BakedOf>
void encodeBakes(const WorldData& world, const Surface& surface, const BakedSurface& fullest, BakedOf bakedOf,
                 ByteWriter& out) {
    TerrainSet present;
    for (const TerrainIndex terrain : fullest.terrains)
        present[terrain] = true;
    const auto& terrainSets = world.costTable->terrainSets;
    for (std::uint32_t terrainSet = 0; terrainSet < terrainSets.size(); ++terrainSet) {
        std::uint32_t first = 0;
        while (((terrainSets[first] ^ terrainSets[terrainSet]) & present).any())
            ++first;
        out.difference(first);
        if (first == terrainSet)
            encodeBake(*bakedOf(terrainSet), surface, out);
    }
}

std::vector<std::shared_ptr<const BakedSurface>> decodeBakes(const WorldData& world, const Surface& surface,
                                                             ByteReader& in) {
    std::vector<std::shared_ptr<const BakedSurface>> bakes(world.costTable->terrainSets.size());
    for (std::uint32_t terrainSet = 0; terrainSet < bakes.size(); ++terrainSet) {
        const std::uint32_t first = in.indexNear(0, terrainSet + 1);
        if (!in.ok())
            break;
        bakes[terrainSet] = first < terrainSet ? bakes[first] : decodeBake(world.map, surface, in);
        requireUsable(*bakes[terrainSet], world.costTable->terrainSets[terrainSet], in);
    }
    return bakes;
}

void encodeLandmarks(const WorldData& world, ByteWriter& out) {
    for (std::size_t type = 0; type < world.map.agentTypes.size(); ++type)
        if (world.firstAlike(type) == type)
            world.landmarksOf(type)->encode(out);
}

void decodeLandmarks(WorldData& world, ByteReader& in) {
    // Versions 1 and 2 have no landmarks, only the bare meshes from which to build them.
    std::vector<std::shared_ptr<const BakedSurface>> bares(world.costTable->terrainSets.size());
    if (in.version < 3 && in.byte() != 0)
        bares = decodeBakes(world, world.map.world(), in);
    auto all = std::make_shared<std::vector<Lazy<Landmarks>>>(world.map.agentTypes.size());
    for (std::size_t type = 0; type < all->size() && in.ok(); ++type) {
        if (world.firstAlike(type) != type)
            continue;
        const AreaCosts& areaCosts = world.costTable->byType[type];
        Landmarks landmarks;
        if (in.version >= 3)
            landmarks = Landmarks::decode(world, areaCosts, in);
        else if (Landmarks::areWorthBuilding(world, type))
            landmarks = Landmarks(world, type, bares[areaCosts.terrainSet]);
        (*all)[type].reset(std::make_shared<Landmarks>(std::move(landmarks)));
    }
    world.landmarks = std::move(all);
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

Result<std::string> readBytes(const std::filesystem::path& path) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    if (failure)
        return Error{{}, {}, "cannot be read: " + failure.message()};
    if (size > limits::fileBytes)
        return Error{{}, {}, "the file is past the size limit"};
    std::string bytes(size, 0);
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        return Error{{}, {}, "cannot be read"};
    return bytes;
}

} // namespace

std::string withNavHeader(std::string_view contents) {
    ByteWriter out;
    out.raw(signature);
    out.word(navFileVersion);
    out.word(checksumOf(contents));
    out.word(std::uint64_t{contents.size()});
    out.raw(contents);
    return out.bytes();
}

std::string encodeNavFile(const WorldData& world) {
    ByteWriter out;
    encodeMap(world.map, out);
    encodeTerrains(world.terrainsUsed, out);
    const AreaCosts& everyMode = world.costTable->ofEveryMode();
    for (SurfaceIndex surface = 0; surface < world.surfaces.size(); ++surface) {
        const auto bakedOf = [&](std::uint32_t terrainSet) {
            return &world.baked(surface, {.terrainSet = terrainSet});
        };
        encodeBakes(world, world.map.surfaces[surface], world.baked(surface, everyMode), bakedOf, out);
    }
    encodeLandmarks(world, out);
    return withNavHeader(out.bytes());
}

Result<NavFile> decodeNavFile(std::string_view file) {
    if (const Result<> verdict = checkHeader(file); !verdict)
        return verdict.error();
    ByteReader in(file);
    const auto damage = [&] {
        return Error{{}, "byte " + std::to_string(in.failedAt()), std::string("the file is damaged: ") + in.cause()};
    };
    in.raw(signature.size());
    in.version = in.word<std::uint32_t>();
    const auto checksum = in.word<std::uint32_t>();
    const std::uint64_t fingerprint = in.word<std::uint64_t>() << 32U | checksum;
    Frame frame;
    const Map map = decodeMap(in, frame);
    if (!in.ok())
        return damage();
    if (const Result<> verdict = checkStructure(map); !verdict)
        return verdict.error();
    auto world = WorldData::of(map);
    world->terrainsUsed = decodeTerrains(map, in);
    for (const Surface& surface : map.surfaces) {
        auto data = std::make_shared<SurfaceData>(*world->costTable);
        auto bakes = decodeBakes(*world, surface, in);
        if (!in.ok())
            return damage();
        for (std::size_t terrainSet = 0; terrainSet < bakes.size(); ++terrainSet)
            data->bakes[terrainSet].reset(std::move(bakes[terrainSet]));
        world->surfaces.push_back(std::move(data));
    }
    decodeLandmarks(*world, in);
    if (!in.require(in.left() == 0, "the data goes on past its end"))
        return damage();
    return NavFile{std::move(world), frame, fingerprint};
}

Result<NavFile> loadNavFile(const std::filesystem::path& path) {
    const Result<std::string> bytes = readBytes(path);
    Result<NavFile> file = bytes ? decodeNavFile(*bytes) : bytes.error();
    if (file)
        return file;
    // On Windows, string() fails for a name outside the system's code page.
    const std::u8string name = path.u8string();
    return Error{{name.begin(), name.end()}, file.error().place, file.error().cause};
}

} // namespace waywright::detail
