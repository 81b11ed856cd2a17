#pragma once

#include <waywright/base/bytes.h>
#include <waywright/map/map.h>
#include <waywright/navmesh/baked_surface.h>

namespace waywright::detail {

/// An edited mesh may have unused slots, and its ids and its locator depend on the edits. All that is stored too.
enum class MeshState { Baked, Edited };

/// Encodes and decodes meshes. Whatever can be derived is left out and recomputed on loading, which keeps
/// the file small and leaves little in it that could be inconsistent.
class MeshCodec {
public:
    static void encode(const TriMesh& mesh, const Surface& surface, ByteWriter& out,
                       MeshState state = MeshState::Baked);
    static void decode(TriMesh& mesh, const Map& map, const Surface& surface, ByteReader& in,
                       MeshState state = MeshState::Baked);

    /// These two handle what a NavMesh adds to its TriMesh. The TriMesh comes first in the file.
    static void encodeAbstraction(const NavMesh& mesh, ByteWriter& out, MeshState state = MeshState::Baked);
    static void decodeAbstraction(NavMesh& mesh, ByteReader& in, MeshState state = MeshState::Baked);

private:
    static void encodeConnectivity(const NavMesh& mesh, ByteWriter& out);
    static void decodeConnectivity(NavMesh& mesh, ByteReader& in);
};

void encodeTerrains(std::span<const TerrainIndex> terrains, ByteWriter& out);
std::vector<TerrainIndex> decodeTerrains(const Map& map, ByteReader& in);
/// Fails unless `terrains` covers all the ground of the meshes.
void requireListedTerrains(const BakedSurface& baked, ByteReader& in);
void requireUsable(const BakedSurface& baked, const TerrainSet& usable, ByteReader& in);

} // namespace waywright::detail
