#pragma once

#include <waywright/base/bytes.h>
#include <waywright/map/map.h>
#include <waywright/navmesh/nav_mesh.h>

namespace waywright::detail {

/// Stores freshly baked meshes. What follows from the rest is left out and worked out again, which keeps the file
/// small and leaves little in it that could disagree.
class MeshCodec {
public:
    static void encode(const TriMesh& mesh, const Surface& surface, ByteWriter& out);
    static void decode(TriMesh& mesh, const Map& map, const Surface& surface, ByteReader& in);

    /// What a NavMesh adds to its TriMesh, which comes first.
    static void encodeAbstraction(const NavMesh& mesh, ByteWriter& out);
    static void decodeAbstraction(NavMesh& mesh, ByteReader& in);

private:
    static void encodeReach(const NavMesh& mesh, ByteWriter& out);
    static void decodeReach(NavMesh& mesh, ByteReader& in);
};

} // namespace waywright::detail
