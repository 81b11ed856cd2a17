#pragma once

#include <waywright/base/bytes.h>
#include <waywright/map/map.h>
#include <waywright/navmesh/nav_mesh.h>

namespace waywright::detail {

/// Encodes and decodes freshly baked meshes. Whatever can be derived is left out and recomputed on loading, which keeps
/// the file small and leaves little in it that could be inconsistent.
class MeshCodec {
public:
    static void encode(const TriMesh& mesh, const Surface& surface, ByteWriter& out);
    static void decode(TriMesh& mesh, const Map& map, const Surface& surface, ByteReader& in);

    /// These two handle what a NavMesh adds to its TriMesh. The TriMesh comes first in the file.
    static void encodeAbstraction(const NavMesh& mesh, ByteWriter& out);
    static void decodeAbstraction(NavMesh& mesh, ByteReader& in);

private:
    static void encodeConnectivity(const NavMesh& mesh, ByteWriter& out);
    static void decodeConnectivity(NavMesh& mesh, ByteReader& in);
};

} // namespace waywright::detail
