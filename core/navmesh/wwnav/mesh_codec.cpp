#include "wwnav/mesh_codec.h"

#include <waywright/map/height_field.h>
#include <waywright/map/limits.h>

#include <cmath>

namespace waywright::detail {
namespace {

/// No terrain has this area type, so in an edited mesh it marks an unused slot.
constexpr AreaType unusedSlot = 255;
static_assert(limits::terrains < unusedSlot);

/// Most vertices are cell corners, and are stored as the difference from the previous such vertex. An odd number marks
/// any other vertex.
void encodeVertices(const TriMesh& mesh, double cellSize, ByteWriter& out) {
    out.count(mesh.vertices.size());
    std::array<std::int64_t, 2> last{};
    for (VertexId vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        const Vec2 at = mesh.vertices[vertex];
        const std::array<std::int64_t, 2> corner{std::llround(at.x / cellSize), std::llround(at.y / cellSize)};
        if (Vec2{static_cast<double>(corner[0]), static_cast<double>(corner[1])} * cellSize == at) {
            out.difference(2 * (corner[0] - last[0]));
            out.difference(corner[1] - last[1]);
            last = corner;
        } else {
            out.difference(1);
            out.real(at.x);
            out.real(at.y);
        }
    }
}

std::vector<Vec2> decodeVertices(double cellSize, ByteReader& in) {
    std::vector<Vec2> vertices(in.length(2));
    Vec2 corner;
    for (Vec2& at : vertices) {
        if (const std::int64_t step = in.difference(); step % 2 == 0) {
            corner.x += static_cast<double>(step) / 2;
            corner.y += static_cast<double>(in.difference());
            at = corner * cellSize;
        } else {
            at.x = in.real();
            at.y = in.real();
        }
        in.require(std::abs(at.x) + std::abs(at.y) <= 8 * limits::magnitude, "a vertex is out of range");
    }
    return vertices;
}

/// To save space, a triangle stores only its later neighbours, and only the corners that no earlier neighbour supplies.
void encodeTriangles(const TriMesh& mesh, ByteWriter& out) {
    out.count(mesh.triangles.size());
    std::int64_t last = 0;
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        const bool isUsed = mesh.triangles[id].corners[0] != none;
        out.byte(isUsed ? mesh.triangles[id].areaType : unusedSlot);
        if (!isUsed)
            continue;
        for (const Edge edge : edgesOf(id))
            if (mesh.twin(edge) > edge && mesh.twin(previousEdge(edge)) > edge) {
                out.difference(mesh.tail(edge) - last);
                last = mesh.tail(edge);
            }
        for (const Edge edge : edgesOf(id))
            if (mesh.twin(edge) > edge)
                out.count(mesh.twin(edge) == none ? 0 : mesh.twin(edge) - edgeAt(id, 3));
    }
}

std::vector<Triangle> decodeTriangles(const TriMesh& mesh, ByteReader& in, MeshState state) {
    std::vector<Triangle> triangles(in.length());
    // A triangulation of a box with v vertices has 2v - 6 triangles, less one for each further vertex on its sides.
    if (!in.require(!triangles.empty() &&
                        (state == MeshState::Edited || triangles.size() < std::size_t{2} * mesh.vertices.size()),
                    "a mesh has the wrong size"))
        return {};
    const auto share = [&](VertexId& corner, VertexId vertex) {
        in.require(corner == none || corner == vertex, "neighbours disagree on a corner");
        corner = vertex;
    };
    const Box inside = mesh.bounds.grown(mesh.tolerance);
    VertexId last = 0;
    for (TriangleId id = 0; id < triangles.size(); ++id) {
        Triangle& triangle = triangles[id];
        const AreaType areaType = in.byte();
        if (state == MeshState::Edited && areaType == unusedSlot) {
            in.require(triangle.twins == Triangle().twins, "a mesh has a hole");
            continue;
        }
        triangle.areaType = areaType;
        for (VertexId& corner : triangle.corners)
            if (corner == none)
                corner = last = in.indexNear(last, mesh.vertices.size());
        if (!in.ok())
            return {};
        const auto [a, b, c] = triangle.corners;
        if (!in.require(a != b && b != c && c != a &&
                            cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]) >=
                                -mesh.tolerance * (inside.max.x + inside.max.y),
                        "a triangle is inside out"))
            return {};
        for (unsigned side = 0; side < 3; ++side) {
            if (const Edge earlier = triangle.twins[side]; earlier != none) {
                Triangle& other = triangles[triangleOf(earlier)];
                const auto isOpen = static_cast<unsigned>(triangle.areaType != blocked && other.areaType != blocked);
                triangle.open |= isOpen << side;
                other.open |= isOpen << sideOf(earlier);
                continue;
            }
            const VertexId tail = triangle.corners[side];
            const VertexId head = triangle.corners[nextEdge(side)];
            const std::uint64_t step = in.count();
            if (step == 0) {
                in.require(triangle.areaType == blocked && !clip({mesh.vertices[tail], mesh.vertices[head]}, inside),
                           "a mesh has a hole");
                continue;
            }
            const auto twin = static_cast<Edge>(edgeAt(id, 3) + step);
            if (!in.require(step < 4 * (triangles.size() - id - 1) && sideOf(twin) < 3, "an index is out of range"))
                return {};
            Triangle& other = triangles[triangleOf(twin)];
            if (!in.require(other.twins[sideOf(twin)] == none, "three triangles share an edge"))
                return {};
            triangle.twins[side] = twin;
            other.twins[sideOf(twin)] = edgeAt(id, side);
            share(other.corners[sideOf(twin)], head);
            share(other.corners[nextEdge(sideOf(twin))], tail);
        }
    }
    return triangles;
}

void encodeCliffs(const TriMesh& mesh, ByteWriter& out) {
    std::vector<Edge> cliffs;
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id)
        for (const Edge edge : edgesOf(id))
            if (mesh.isCliff(edge) && edge < mesh.twin(edge))
                cliffs.push_back(edge);
    out.count(cliffs.size());
    std::int64_t last = 0;
    for (const Edge edge : cliffs)
        out.difference(edge - std::exchange(last, edge));
}

void decodeCliffs(std::vector<Triangle>& triangles, ByteReader& in) {
    Edge edge = 0;
    for (std::uint32_t left = in.length(); left > 0; --left) {
        edge = in.indexNear(edge, std::uint64_t{4} * triangles.size());
        Triangle& triangle = triangles[triangleOf(edge)];
        if (!in.require((triangle.open & bitOf(edge)) != 0, "a cliff lacks ground on one side"))
            return;
        const Edge twin = triangle.twins[sideOf(edge)];
        triangle.open &= ~bitOf(edge);
        triangles[triangleOf(twin)].open &= ~bitOf(twin);
    }
}

} // namespace

void MeshCodec::encode(const TriMesh& mesh, const Surface& surface, ByteWriter& out, MeshState state) {
    out.real(mesh.tolerance);
    encodeVertices(mesh, surface.cellSize, out);
    encodeTriangles(mesh, out);
    encodeCliffs(mesh, out);
    if (state == MeshState::Edited) {
        out.difference(mesh.binsWanted_);
        out.difference(mesh.anyTriangle_);
    }
    std::int64_t last = 0;
    for (std::uint32_t bin = 0; bin < mesh.hints_.size(); last = mesh.hints_[bin++])
        out.difference(mesh.hints_[bin] - last);
}

void MeshCodec::decode(TriMesh& mesh, const Map& map, const Surface& surface, ByteReader& in, MeshState state) {
    mesh.bounds = surface.gridBounds();
    mesh.tolerance = in.real();
    in.require(mesh.tolerance > 1e-14 && mesh.tolerance < surface.cellSize * 1e-6, "a tolerance is out of range");
    mesh.vertices.assign(decodeVertices(surface.cellSize, in));
    std::vector<Triangle> triangles = decodeTriangles(mesh, in, state);
    if (in.version >= 2)
        decodeCliffs(triangles, in);
    if (!in.ok())
        return;
    mesh.triangles.assign(std::move(triangles));
    mesh.edgeBias = HeightField(surface, map.maxSlope).edgeBias();
    mesh.binsWanted_ = mesh.triangles.size() / 2;
    if (state == MeshState::Edited) {
        mesh.binsWanted_ = in.indexNear(0, mesh.binsWanted_ + 1);
        mesh.anyTriangle_ = in.indexNear(0, mesh.triangles.size());
        in.require(mesh.triangles[mesh.anyTriangle_].corners[0] != none, "a mesh has a hole");
    }
    mesh.bins_ = Bins(mesh.bounds, mesh.binsWanted_);
    std::vector<TriangleId> hints(mesh.bins_.count());
    TriangleId last = 0;
    for (TriangleId& hint : hints)
        hint = last = in.indexNear(last, mesh.triangles.size());
    mesh.hints_.assign(std::move(hints));
}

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

void requireUsable(const BakedSurface& baked, const TerrainSet& usable, ByteReader& in) {
    for (const TerrainIndex terrain : baked.terrains)
        in.require(usable[terrain], "ground has a terrain that its agents may not use");
}

void requireListedTerrains(const BakedSurface& baked, ByteReader& in) {
    for (TriangleId triangle = 0; in.ok() && baked.terrains.empty() && triangle < baked.mesh->triangles.size();
         ++triangle)
        in.require(!baked.mesh->isGround(triangle), "ground has no terrain");
    if (!baked.terrainMesh)
        return;
    std::array<bool, 256> isListed{true};
    for (const TerrainIndex terrain : baked.terrains)
        isListed[areaTypeOf(terrain)] = true;
    for (TriangleId triangle = 0; in.ok() && triangle < baked.terrainMesh->triangles.size(); ++triangle)
        in.require(isListed[baked.terrainMesh->triangles[triangle].areaType], "a terrain is unknown");
}

} // namespace waywright::detail
