#include "wwnav/mesh_codec.h"

#include <algorithm>
#include <cmath>

namespace waywright::detail {
namespace {

constexpr unsigned linkBits = 3;

/// Returns the index after the last walkable triangle.
TriangleId endOfGround(const TriMesh& mesh) {
    TriangleId end = mesh.triangles.size();
    while (end > 0 && !mesh.isGround(end - 1))
        --end;
    return end;
}

/// Also numbers the junctions.
void decodeLevels(NavMesh& mesh, ByteReader& in, MeshState state) {
    std::uint32_t junctions = state == MeshState::Edited ? in.indexNear(0, mesh.triangles.size() + 1) : 0;
    std::uint32_t last = 0;
    for (TriangleId id = 0, end = endOfGround(mesh); id < end; ++id) {
        if (!mesh.isGround(id))
            continue;
        Triangle& triangle = mesh.triangles.edit(id);
        triangle.links = in.byte();
        if (!in.require((triangle.links & ~triangle.open) == 0, "a link crosses a wall"))
            return;
        constexpr std::array<std::uint8_t, 1U << linkBits> levels{1, 1, 1, 2, 1, 2, 2, 3};
        triangle.level = triangle.open == 0 ? 0 : levels[triangle.links];
        if (triangle.level == 3)
            triangle.node = last = state == MeshState::Edited ? in.indexNear(last, junctions) : junctions++;
        for (const Edge edge : edgesOf(id))
            if (mesh.isOpen(edge) && mesh.twin(edge) < edge) {
                const Triangle& other = mesh.triangles[mesh.across(edge)];
                const bool leaves = (triangle.links & bitOf(edge)) != 0;
                const bool returns = (other.links & bitOf(mesh.twin(edge))) != 0;
                in.require(leaves && returns ? triangle.level > 1 && other.level > 1
                                             : (leaves && triangle.level == 1) || (returns && other.level == 1),
                           "neighbours disagree on their levels");
            }
    }
    mesh.junctions.assign(std::vector<Junction>(junctions, {none, none, none}));
}

/// Checks that no dead end is a cycle, and returns how many triangles have level 2.
std::size_t checkDeadEnds(const NavMesh& mesh, ByteReader& in) {
    std::size_t inCorridors = 0;
    std::vector<TriangleId> climbedFrom(endOfGround(mesh), none);
    for (TriangleId start = 0; start < climbedFrom.size(); ++start) {
        inCorridors += mesh.triangles[start].level == 2 ? 1 : 0;
        for (TriangleId at = start; mesh.triangles[at].level == 1 && mesh.triangles[at].links != 0;
             at = mesh.across(mesh.firstLink(at))) {
            if (!in.require(climbedFrom[at] != start, "a dead end leads round in a circle"))
                return 0;
            if (climbedFrom[at] != none)
                break;
            climbedFrom[at] = start;
        }
    }
    return inCorridors;
}

/// Walks a corridor from its first end to fill in its other fields. Returns its number of triangles.
std::size_t retrace(NavMesh& mesh, Corridor& corridor, std::uint32_t id, ByteReader& in) {
    const Edge first = corridor.ends[0];
    const Triangle& start = mesh.triangles[triangleOf(first)];
    if (!in.require(start.level > 1 && (start.links & bitOf(first)) != 0, "a corridor starts nowhere"))
        return 0;
    std::size_t count = 0;
    corridor.squaredChoke = infinity;
    for (Edge exit = first; count == 0 || exit != first; ++count) {
        if (const double width = mesh.squaredWidth(exit); width < corridor.squaredChoke) {
            corridor.squaredChoke = width;
            corridor.chokeEdge = exit;
        }
        const Edge entry = mesh.twin(exit);
        if (mesh.triangles[triangleOf(entry)].level == 3) {
            corridor.ends[1] = entry;
            break;
        }
        if (!in.require(std::exchange(mesh.triangles.edit(triangleOf(entry)).node, id) == none, "corridors overlap"))
            return 0;
        exit = mesh.onward(entry);
    }
    if (!in.require(corridor.isRing() == (start.level == 2), "a corridor starts nowhere"))
        return 0;
    for (std::uint32_t end = 0; end < 2 && !corridor.isRing(); ++end) {
        Junction& junction = mesh.junctions.edit(mesh.triangles[triangleOf(corridor.ends[end])].node);
        in.require(std::exchange(junction[sideOf(corridor.ends[end])], 2 * id + end) == none, "corridors overlap");
    }
    return count;
}

void decodeCorridors(NavMesh& mesh, ByteReader& in, MeshState state) {
    std::size_t untraced = checkDeadEnds(mesh, in);
    std::size_t freeSides = 0;
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id)
        freeSides += mesh.triangles[id].level == 3 ? 3 : 0;
    std::vector<Corridor> corridors(in.length(state == MeshState::Edited ? 1 : 2));
    std::vector<WallCorner> wallCorners;
    wallCorners.reserve(in.length() + 2 * corridors.size());
    Edge last = 0;
    for (std::uint32_t id = 0; id < corridors.size(); ++id) {
        if (state == MeshState::Edited && in.byte() == 0)
            continue;
        Corridor& corridor = corridors[id];
        corridor.ends[0] = last = in.indexNear(last, std::uint64_t{4} * mesh.triangles.size());
        const std::size_t count = retrace(mesh, corridor, id, in);
        if (!in.ok())
            return;
        untraced -= count;
        freeSides -= corridor.isRing() ? 0 : 2;
        if (count == 0 || corridor.isRing())
            continue;
        corridor.length = in.single();
        in.require(corridor.length >= 0 && std::isfinite(corridor.length), "a length is out of range");
        WallCorner wallCorner = WallCorner::make(mesh.tail(last), false);
        for (CornerRun& run : corridor.runs) {
            run = {static_cast<std::uint32_t>(wallCorners.size()), in.length()};
            run.leading = in.indexNear(0, run.count + 1);
            run.shared = in.indexNear(0, run.count - run.leading + 1);
            for (std::uint32_t index = 0; index < run.count && in.ok(); ++index)
                wallCorners.push_back(
                    wallCorner = {in.indexNear(wallCorner.bits, std::uint64_t{2} * mesh.vertices.size())});
            wallCorners.resize(run.first + run.capacity());
        }
    }
    in.require(untraced == 0 && freeSides == 0, "a corridor is missing");
    mesh.corridors.assign(std::move(corridors));
    mesh.wallCorners.assign(std::move(wallCorners));
}

void encodeCorridors(const NavMesh& mesh, ByteWriter& out, MeshState state) {
    std::size_t wallCorners = 0;
    for (std::uint32_t id = 0; id < mesh.corridors.size(); ++id)
        wallCorners += mesh.corridors[id].runs[0].count + mesh.corridors[id].runs[1].count;
    out.count(mesh.corridors.size());
    out.count(wallCorners);
    std::int64_t last = 0;
    for (std::uint32_t id = 0; id < mesh.corridors.size(); ++id) {
        const Corridor& corridor = mesh.corridors[id];
        if (state == MeshState::Edited)
            out.byte(corridor.isUsed() ? 1 : 0);
        if (!corridor.isUsed())
            continue;
        out.difference(corridor.ends[0] - last);
        last = corridor.ends[0];
        if (corridor.isRing() || mesh.twin(corridor.ends[0]) == corridor.ends[1])
            continue;
        out.single(corridor.length);
        std::int64_t wallCorner = WallCorner::make(mesh.tail(corridor.ends[0]), false).bits;
        for (const CornerRun& run : corridor.runs) {
            out.count(run.count);
            out.difference(run.leading);
            out.difference(run.shared);
            for (std::uint32_t index = run.first; index < run.first + run.count;
                 wallCorner = mesh.wallCorners[index++].bits)
                out.difference(mesh.wallCorners[index].bits - wallCorner);
        }
    }
}

} // namespace

void MeshCodec::encodeAbstraction(const NavMesh& mesh, ByteWriter& out, MeshState state) {
    if (state == MeshState::Edited)
        out.difference(mesh.junctions.size());
    std::int64_t last = 0;
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        const Triangle& triangle = mesh.triangles[id];
        if (mesh.isGround(id))
            out.byte(triangle.links);
        if (state == MeshState::Edited && triangle.level == 3)
            out.difference(triangle.node - std::exchange(last, triangle.node));
    }
    encodeCorridors(mesh, out, state);
    if (state == MeshState::Baked)
        return encodeConnectivity(mesh, out);
    out.count(mesh.typeRadii.size());
    for (const double radius : mesh.typeRadii)
        out.real(radius);
}

void MeshCodec::decodeAbstraction(NavMesh& mesh, ByteReader& in, MeshState state) {
    // Each step follows what the one before has checked.
    for (const auto step : {&decodeLevels, &decodeCorridors})
        if (in.ok())
            step(mesh, in, state);
    if (in.ok() && state == MeshState::Baked)
        return decodeConnectivity(mesh, in);
    mesh.typeRadii.resize(in.length(sizeof(double)));
    for (double& radius : mesh.typeRadii)
        radius = in.real();
}

/// Each node is stored with its height in the forest, so that a reader can verify that there is no cycle.
void MeshCodec::encodeConnectivity(const NavMesh& mesh, ByteWriter& out) {
    const auto& nodes = mesh.connectivity().nodes_;
    std::vector<unsigned> heights(nodes.size());
    for (TriangleId id = 0; id < nodes.size(); ++id)
        for (TriangleId at = id; nodes[at].parent != none; at = nodes[at].parent)
            heights[nodes[at].parent] = std::max(heights[nodes[at].parent], heights[at] + 1);
    for (TriangleId id = 0; id < nodes.size(); ++id) {
        if (!mesh.isGround(id))
            continue;
        const ConnectivityIndex::Node& node = nodes[id];
        const bool isRoot = node.parent == none;
        const bool isOwnEdge = !isRoot && triangleOf(node.edge) == id;
        const bool isTwinEdge = !isRoot && mesh.across(node.edge) == id;
        // The low bits identify the edge: 0 to 2 for its own side, 3 to 5 for that side's twin, 6 for any other, 7 for
        // a root.
        const unsigned edge = isOwnEdge ? sideOf(node.edge) : isTwinEdge ? 3 + sideOf(mesh.twin(node.edge)) : 6;
        out.byte(heights[id] << linkBits | (isRoot ? 7 : edge));
        if (!isRoot)
            out.difference(std::int64_t{node.parent} - id);
        if (!isRoot && edge == 6)
            out.difference(std::int64_t{node.edge} - edgeAt(id, 0));
    }
}

void MeshCodec::decodeConnectivity(NavMesh& mesh, ByteReader& in) {
    auto connectivity = std::make_shared<ConnectivityIndex>();
    connectivity->narrowest_ = mesh.tolerance * mesh.tolerance;
    auto& nodes = connectivity->nodes_;
    nodes.resize(endOfGround(mesh));
    std::vector<std::uint8_t> heights(nodes.size());
    for (TriangleId id = 0; id < nodes.size(); ++id) {
        if (!mesh.isGround(id))
            continue;
        ConnectivityIndex::Node& node = nodes[id];
        const unsigned bits = in.byte();
        const unsigned edge = bits & 7U;
        heights[id] = static_cast<std::uint8_t>(bits >> linkBits);
        if (edge == 7) {
            node.edge = connectivity->groupCount_++;
            continue;
        }
        node.parent = in.indexNear(id, nodes.size());
        node.edge = edge < 3   ? edgeAt(id, edge)
                    : edge < 6 ? mesh.twin(edgeAt(id, edge - 3))
                               : in.indexNear(edgeAt(id, 0), std::uint64_t{4} * nodes.size());
        if (!in.require(mesh.isOpen(node.edge), "a connection crosses a wall"))
            return;
        node.squaredWidth = mesh.squaredWidth(node.edge);
    }
    for (TriangleId id = 0; id < nodes.size(); ++id)
        if (const ConnectivityIndex::Node& node = nodes[id]; node.parent != none)
            in.require(heights[node.parent] > heights[id] && node.squaredWidth >= connectivity->narrowest_,
                       "connections lead round in a circle");
    mesh.connectivity_.reset(std::move(connectivity));
}

} // namespace waywright::detail
