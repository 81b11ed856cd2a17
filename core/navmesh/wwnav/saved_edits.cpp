#include "wwnav/map_codec.h"
#include "wwnav/mesh_codec.h"

#include <waywright/navmesh/saved_edits.h>

namespace waywright::detail {
namespace {

constexpr std::uint32_t editsVersion = 1;
/// The .wwnav version whose encoding of maps, meshes and landmarks those edits use.
constexpr std::uint32_t navVersionOfEdits = 3;

/// Where a mesh comes from. `InFile` plus n stands for the file's mesh of terrain set n.
enum MeshSource : std::uint8_t { NoMesh, Stored, InFile };

const SurfaceData* dataInFile(const WorldData& original, const Surface& surface) {
    const auto index = original.layout->surfaceIds.find(surface.id);
    return index ? original.surfaces[*index].get() : nullptr;
}

template <class Mesh>
using MeshMember = std::shared_ptr<const Mesh> BakedSurface::*;

template <class Mesh>
void encodeEditedMesh(const BakedSurface& baked, MeshMember<Mesh> member, const SurfaceData* inFile,
                      const Surface& surface, ByteWriter& out) {
    if (!(baked.*member))
        return out.difference(NoMesh);
    for (std::uint32_t terrainSet = 0; inFile && terrainSet < inFile->bakes.size(); ++terrainSet)
        if (inFile->bakes[terrainSet].ifBuilt()->*member == baked.*member)
            return out.difference(InFile + terrainSet);
    out.difference(Stored);
    MeshCodec::encode(*(baked.*member), surface, out, MeshState::Edited);
    if constexpr (std::is_same_v<Mesh, NavMesh>)
        MeshCodec::encodeAbstraction(*baked.mesh, out, MeshState::Edited);
}

template <class Mesh>
void decodeEditedMesh(BakedSurface& baked, MeshMember<Mesh> member, const SurfaceData* inFile, const Map& map,
                      const Surface& surface, ByteReader& in) {
    const std::uint32_t source = in.indexNear(0, InFile + (inFile ? inFile->bakes.size() : 0));
    if (source == Stored) {
        auto mesh = std::make_shared<Mesh>();
        MeshCodec::decode(*mesh, map, surface, in, MeshState::Edited);
        if constexpr (std::is_same_v<Mesh, NavMesh>)
            MeshCodec::decodeAbstraction(*mesh, in, MeshState::Edited);
        baked.*member = std::move(mesh);
    } else if (inFile && source >= InFile) {
        baked.*member = inFile->bakes[source - InFile].ifBuilt()->*member;
    }
}

void encodeEditedSurface(const SurfaceData& data, const SurfaceData* inFile, const Surface& surface, ByteWriter& out) {
    for (std::uint32_t terrainSet = 0; terrainSet < data.bakes.size(); ++terrainSet) {
        const BakedSurface* const baked = data.bakes[terrainSet].ifBuilt();
        std::uint32_t first = 0;
        while (data.bakes[first].ifBuilt() != baked)
            ++first;
        out.difference(first);
        if (first < terrainSet)
            continue;
        encodeTerrains(baked->terrains, out);
        encodeEditedMesh(*baked, &BakedSurface::mesh, inFile, surface, out);
        encodeEditedMesh(*baked, &BakedSurface::terrainMesh, inFile, surface, out);
    }
}

std::shared_ptr<const SurfaceData> decodeEditedSurface(const WorldData& world, const SurfaceData* inFile,
                                                       const Surface& surface, ByteReader& in) {
    auto data = std::make_shared<SurfaceData>(*world.costTable);
    std::vector<std::shared_ptr<BakedSurface>> bakes;
    for (std::uint32_t terrainSet = 0; terrainSet < data->bakes.size(); ++terrainSet) {
        const std::uint32_t first = in.indexNear(0, terrainSet + 1);
        bakes.push_back(first < terrainSet ? bakes[first] : std::make_shared<BakedSurface>());
        BakedSurface& baked = *bakes.back();
        if (first == terrainSet) {
            baked.terrains = decodeTerrains(world.map, in);
            decodeEditedMesh(baked, &BakedSurface::mesh, inFile, world.map, surface, in);
            decodeEditedMesh(baked, &BakedSurface::terrainMesh, inFile, world.map, surface, in);
            if (!in.require(baked.mesh != nullptr, "a mesh is missing"))
                return nullptr;
            requireListedTerrains(baked, in);
        }
        requireUsable(baked, world.costTable->terrainSets[terrainSet], in);
        data->bakes[terrainSet].reset(bakes.back());
    }
    return data;
}

void encodeEditedSurfaces(const WorldData& original, const WorldData& world, ByteWriter& out) {
    SurfaceIndex next = 0;
    for (SurfaceIndex index = 0; index < world.surfaces.size(); ++index)
        if (const SurfaceData* const inFile = dataInFile(original, world.map.surfaces[index]);
            inFile != world.surfaces[index].get()) {
            out.count(index - std::exchange(next, index + 1));
            encodeEditedSurface(*world.surfaces[index], inFile, world.map.surfaces[index], out);
        }
    out.count(world.surfaces.size() - next);
}

/// Each surface that is stored follows a count of those that are as in the file.
void decodeEditedSurfaces(const WorldData& original, WorldData& world, ByteReader& in) {
    std::uint64_t unchanged = in.count();
    for (const Surface& surface : world.map.surfaces) {
        std::shared_ptr<const SurfaceData> data;
        if (unchanged == 0) {
            data = decodeEditedSurface(world, dataInFile(original, surface), surface, in);
            unchanged = in.count();
        } else if (const auto index = original.layout->surfaceIds.find(surface.id);
                   index && world.costTable == original.costTable) {
            data = original.surfaces[*index];
            --unchanged;
        }
        if (!in.require(data != nullptr, "a mesh is missing"))
            return;
        for (const Lazy<BakedSurface>& bake : data->bakes) {
            const BakedSurface& baked = *bake.ifBuilt();
            in.require(baked.mesh->bounds == surface.gridBounds() &&
                           (!baked.terrainMesh || baked.terrainMesh->bounds == surface.gridBounds()),
                       "a mesh is not of its surface");
        }
        world.surfaces.push_back(std::move(data));
    }
    in.require(unchanged == 0, "a surface is missing");
}

const Landmarks* landmarksInFile(const WorldData& original, std::size_t type) {
    return type < original.landmarks->size() ? (*original.landmarks)[type].ifBuilt() : nullptr;
}

void encodeEditedLandmarks(const WorldData& original, const WorldData& world, ByteWriter& out) {
    out.byte(world.landmarks ? 1 : 0);
    for (std::size_t type = 0; world.landmarks && type < world.map.agentTypes.size(); ++type) {
        if (world.firstAlike(type) != type)
            continue;
        const bool isInFile = world.landmarksOf(type) == landmarksInFile(original, type);
        out.byte(isInFile ? 0 : 1);
        if (!isInFile)
            world.landmarksOf(type)->encode(out);
    }
}

void decodeEditedLandmarks(const WorldData& original, WorldData& world, ByteReader& in) {
    if (in.byte() == 0)
        return;
    // A roadmap holds indices into these.
    const bool fitsFile = world.map.surfaces.size() == original.map.surfaces.size() &&
                          world.map.portals.size() == original.map.portals.size() &&
                          world.layout->endpoints.size() == original.layout->endpoints.size();
    auto all = std::make_shared<std::vector<Lazy<Landmarks>>>(world.map.agentTypes.size());
    for (std::size_t type = 0; type < all->size() && in.ok(); ++type) {
        if (world.firstAlike(type) != type)
            continue;
        if (in.byte() != 0)
            (*all)[type].reset(
                std::make_shared<Landmarks>(Landmarks::decode(world, world.costTable->byType[type], in)));
        else if (in.require(fitsFile && landmarksInFile(original, type), "the landmarks are missing"))
            (*all)[type].reset({original.landmarks, landmarksInFile(original, type)});
    }
    world.landmarks = std::move(all);
}

/// Lists the objects that the game has moved, whose poses are read at each use.
void encodePosed(const WorldData& world, ByteWriter& out) {
    std::vector<SurfaceIndex> posed;
    for (const SurfaceIndex index : world.layout->movingSurfaces)
        if (world.layout->surfaces[index].isMovable && !world.map.surfaces[index].moves())
            posed.push_back(index);
    out.count(posed.size());
    for (const SurfaceIndex index : posed)
        out.difference(index);
}

std::vector<SurfaceIndex> decodePosed(const Map& map, ByteReader& in) {
    std::vector<SurfaceIndex> posed(in.length());
    in.require(posed.size() <= map.surfaces.size(), "an index is out of range");
    for (SurfaceIndex& index : posed) {
        index = in.indexNear(0, map.surfaces.size());
        in.require(map.surfaces[index].kind == SurfaceKind::Object, "only an object can move");
    }
    return posed;
}

} // namespace

std::string encodeEdits(const NavFile& file, const WorldData& world) {
    ByteWriter out;
    out.count(editsVersion);
    out.word(file.fingerprint);
    encodeMapEdits(file.world->map, world.map, out);
    encodePosed(world, out);
    encodeTerrains(world.terrainsUsed, out);
    encodeEditedSurfaces(*file.world, world, out);
    encodeEditedLandmarks(*file.world, world, out);
    return out.bytes();
}

Result<std::shared_ptr<WorldData>> decodeEdits(const NavFile& file, std::string_view bytes) {
    const WorldData& original = *file.world;
    ByteReader in(bytes);
    const auto damage = [&](const std::string& cause) {
        return Error{{}, {}, "the saved edits are damaged: " + cause};
    };
    const std::uint64_t version = in.count();
    if (version > editsVersion)
        return Error{{},
                     {},
                     "the saved edits have format version " + std::to_string(version) +
                         ", which is newer than this runtime's " + std::to_string(editsVersion)};
    const auto fingerprint = in.word<std::uint64_t>();
    if (in.require(version > 0, "they have no version") && fingerprint != file.fingerprint)
        return Error{{}, {}, "the edits were saved from a world that was loaded from a different .wwnav file"};
    in.version = navVersionOfEdits;

    auto world = std::make_shared<WorldData>(WorldData{original.map, nullptr, original.costTable, original.agentIds});
    decodeMapEdits(world->map, in);
    if (!in.ok())
        return damage(in.cause());
    if (const Result<> verdict = original.checkChangeTo(world->map); !verdict)
        return damage(verdict.error().message());
    const std::vector<SurfaceIndex> posed = decodePosed(world->map, in);
    world->terrainsUsed = decodeTerrains(world->map, in);
    if (!in.ok())
        return damage(in.cause());
    world->layout = WorldLayout::updated(std::make_shared<WorldLayout>(), Map{}, world->map, posed);
    if (world->map.terrains != original.map.terrains || world->map.agentTypes != original.map.agentTypes)
        world->costTable = std::make_shared<CostTable>(world->map);
    world->renewSeams();
    decodeEditedSurfaces(original, *world, in);
    decodeEditedLandmarks(original, *world, in);
    if (!in.require(in.left() == 0, "the data goes on past its end"))
        return damage(in.cause());
    return world;
}

} // namespace waywright::detail
