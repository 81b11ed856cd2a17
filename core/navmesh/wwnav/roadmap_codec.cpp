#include "wwnav/roadmap_codec.h"

#include <waywright/map/limits.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {
namespace {

using NodeKind = RoadmapNode::Kind;

/// Most coordinates need only single precision.
void encodePoint(Vec2 point, ByteWriter& out) {
    const std::array singles{static_cast<float>(point.x), static_cast<float>(point.y)};
    const bool isSingle = Vec2{singles[0], singles[1]} == point;
    out.byte(isSingle ? 1 : 0);
    for (const double coordinate : {point.x, point.y})
        isSingle ? out.single(static_cast<float>(coordinate)) : out.real(coordinate);
}

Vec2 decodePoint(ByteReader& in) {
    const bool isSingle = in.byte() != 0;
    Vec2 point;
    for (double* coordinate : {&point.x, &point.y})
        *coordinate = isSingle ? in.single() : in.real();
    in.require(std::abs(point.x) + std::abs(point.y) <= 8 * limits::magnitude, "a point is out of range");
    return point;
}

AreaType decodeAreaType(const AreaCosts& areaCosts, ByteReader& in) {
    const AreaType areaType = in.byte();
    in.require(areaType != blocked && areaCosts.costs[areaType] < infinity, "a roadmap crosses a wall");
    return areaType;
}

void encodeNodes(const Roadmap& roadmap, ByteWriter& out) {
    out.count(roadmap.nodes.size());
    Roadmap::LandmarkCosts last{};
    for (NodeId id = 0; id < roadmap.nodes.size(); last = roadmap.landmarkCosts[id++]) {
        const RoadmapNode& node = roadmap.nodes[id];
        encodePoint(node.at, out);
        out.difference(node.surface);
        out.difference(static_cast<int>(node.kind));
        if (node.kind == NodeKind::Corner)
            encodePoint({node.outward[0], node.outward[1]}, out);
        if (node.kind == NodeKind::Endpoint)
            out.difference(node.endpoint);
        for (std::size_t index = 0; index < last.size(); ++index)
            out.difference(roadmap.landmarkCosts[id][index] - last[index]);
    }
}

void decodeNodes(const WorldLayout& layout, Roadmap& roadmap, ByteReader& in) {
    Roadmap::LandmarkCosts last{};
    const std::uint32_t count = in.length(last.size());
    if (!in.require(count <= Roadmap::maxNodes, "a roadmap is too large"))
        return;
    roadmap.nodes.resize(count);
    roadmap.landmarkCosts.reserve(count);
    for (RoadmapNode& node : roadmap.nodes) {
        node.at = decodePoint(in);
        node.surface = static_cast<std::uint16_t>(in.indexNear(0, layout.surfaces.size()));
        node.kind = static_cast<NodeKind>(in.indexNear(0, static_cast<int>(NodeKind::Endpoint) + 1));
        if (node.kind == NodeKind::Corner) {
            const Vec2 outward = decodePoint(in);
            node.outward = {static_cast<float>(outward.x), static_cast<float>(outward.y)};
        }
        if (node.kind == NodeKind::Endpoint)
            node.endpoint = in.indexNear(0, layout.endpoints.size());
        for (std::int16_t& cost : last)
            cost = static_cast<std::int16_t>(in.indexNear(cost, 1U << 15U));
        roadmap.landmarkCosts.push_back(last);
    }
    if (in.ok())
        roadmap.indexEndpoints(layout.endpoints.size());
}

void encodeSight(const SightMesh& sight, ByteWriter& out) {
    const TriMesh& mesh = sight.mesh;
    out.count(mesh.vertices.size());
    for (VertexId vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        encodePoint(mesh.vertices[vertex], out);
        out.difference(NodeId{sight.vertices[vertex].node + 1});
    }
    out.count(mesh.triangles.size());
    std::int64_t last = 0;
    const auto encodeRun = [&](SightMesh::Run run) {
        out.difference(run.end - run.first);
        if (run.end > run.first)
            out.difference(run.first);
    };
    for (TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        out.byte(mesh.triangles[triangle].areaType);
        out.difference(sight.faces[triangle].surface);
        encodeRun(sight.faces[triangle].inside);
        for (const Edge edge : edgesOf(triangle)) {
            out.difference(mesh.tail(edge) - last);
            last = mesh.tail(edge);
            // Each pair of twins is stored with the later one.
            out.difference(mesh.isOpen(edge) && mesh.twin(edge) < edge ? edge - mesh.twin(edge) : 0);
            encodeRun(sight.faces[triangle].onSides[sideOf(edge)]);
        }
    }
}

void decodeSight(const WorldLayout& layout, const AreaCosts& areaCosts, Roadmap& roadmap, ByteReader& in) {
    SightMesh& sight = roadmap.sight;
    const std::size_t nodeCount = roadmap.nodes.size();
    std::vector<Vec2> vertices(in.length(10));
    for (Vec2& vertex : vertices) {
        vertex = decodePoint(in);
        sight.vertices.push_back({in.indexNear(0, nodeCount + 1) - 1});
    }
    std::vector<Triangle> triangles(in.length(12));
    if (!in.require(!triangles.empty(), "a mesh has the wrong size"))
        return;
    sight.faces.resize(triangles.size());
    VertexId last = 0;
    const auto decodeRun = [&] {
        const NodeId count = in.indexNear(0, nodeCount + 1);
        const NodeId first = count > 0 ? in.indexNear(0, nodeCount + 1 - count) : 0;
        return SightMesh::Run{first, first + count};
    };
    for (TriangleId id = 0; id < triangles.size(); ++id) {
        Triangle& triangle = triangles[id];
        triangle.areaType = decodeAreaType(areaCosts, in);
        sight.faces[id].surface = static_cast<std::uint16_t>(in.indexNear(0, layout.surfaces.size()));
        sight.faces[id].inside = decodeRun();
        for (const Edge edge : edgesOf(id)) {
            triangle.corners[sideOf(edge)] = last = in.indexNear(last, vertices.size());
            if (const Edge twin = edge - in.indexNear(0, edge + 1); twin != edge) {
                Triangle& other = triangles[triangleOf(twin)];
                if (!in.require(triangleOf(twin) < id && sideOf(twin) < 3 && (other.open & bitOf(twin)) == 0,
                                "three triangles share an edge"))
                    return;
                triangle.twins[sideOf(edge)] = twin;
                other.twins[sideOf(twin)] = edge;
                triangle.open |= bitOf(edge);
                other.open |= bitOf(twin);
            }
            sight.faces[id].onSides[sideOf(edge)] = decodeRun();
        }
    }
    if (!in.ok())
        return;
    sight.mesh.vertices.assign(std::move(vertices));
    sight.mesh.triangles.assign(std::move(triangles));
    for (TriangleId id = 0; id < sight.faces.size(); ++id) {
        const auto [a, b, c] = sight.mesh.cornersOf(id);
        // Welding may leave a sliver slightly inside out.
        in.require(orient(a, b, c) >= -10 * weldSnap * (distance(a, b) + distance(b, c)), "a triangle is inside out");
        for (const Edge edge : edgesOf(id))
            in.require(!sight.mesh.isOpen(edge) || sight.mesh.tail(edge) == sight.mesh.head(sight.mesh.twin(edge)),
                       "neighbours disagree on a corner");
    }
    if (!in.ok())
        return;
    sight.markBorders(roadmap.costs.data());
    sight.finish();
}

void encodeLinks(const Roadmap& roadmap, ByteWriter& out) {
    for (NodeId from = 0; from < roadmap.nodes.size(); ++from) {
        const auto isOwn = [&](const Roadmap::Arc& arc) { return arc.to > from; };
        out.count(std::ranges::count_if(roadmap.arcsOf(from), isOwn));
        std::int64_t last = from;
        for (const Roadmap::Arc& arc : roadmap.arcsOf(from))
            if (isOwn(arc)) {
                const double whole =
                    roadmap.costs[arc.areaType] * distance(roadmap.nodes[from].at, roadmap.nodes[arc.to].at);
                out.difference(arc.to - last);
                last = arc.to;
                out.byte(arc.areaType);
                out.count(arc.isAlongBorder ? 0 : 1 + Roadmap::discountOf(whole > 0 ? arc.cost / whole : 1));
            }
    }
}

void decodeLinks(const AreaCosts& areaCosts, Roadmap& roadmap, ByteReader& in) {
    std::vector<Roadmap::Link> links;
    for (NodeId from = 0; from < roadmap.nodes.size(); ++from) {
        NodeId to = from;
        for (std::uint32_t left = in.length(3); left > 0 && in.ok(); --left) {
            to = in.indexNear(to, roadmap.nodes.size());
            const AreaType areaType = decodeAreaType(areaCosts, in);
            const std::uint64_t code = in.count();
            links.push_back({from, to, areaType, code == 0, static_cast<std::uint8_t>(code == 0 ? 0 : code - 1)});
        }
    }
    if (!in.ok())
        return;
    roadmap.setPieces(links);
    roadmap.setArcs(links);
}

} // namespace

void encodeRoadmap(const Roadmap& roadmap, ByteWriter& out) {
    for (const double scale :
         {roadmap.radius, roadmap.spacing, roadmap.quantum, roadmap.highestCost, roadmap.sight.mesh.tolerance})
        out.real(scale);
    out.count(roadmap.seams.size());
    for (const std::uint32_t portal : roadmap.seams)
        out.difference(portal);
    encodeNodes(roadmap, out);
    encodeSight(roadmap.sight, out);
    encodeLinks(roadmap, out);
}

std::unique_ptr<Roadmap> decodeRoadmap(const WorldData& world, const AreaCosts& areaCosts, ByteReader& in) {
    auto roadmap = std::make_unique<Roadmap>();
    for (double* scale : {&roadmap->radius, &roadmap->spacing, &roadmap->quantum, &roadmap->highestCost,
                          &roadmap->sight.mesh.tolerance}) {
        *scale = in.real();
        in.require(*scale > 1e-30 && *scale < 1e30, "a scale of the roadmap is out of range");
    }
    if (!in.ok())
        return roadmap;
    roadmap->setCosts(areaCosts, roadmap->highestCost);
    roadmap->seams.resize(in.length());
    for (std::uint32_t& portal : roadmap->seams)
        portal = in.indexNear(0, world.map.portals.size());
    decodeNodes(*world.layout, *roadmap, in);
    decodeSight(*world.layout, areaCosts, *roadmap, in);
    decodeLinks(areaCosts, *roadmap, in);
    return roadmap;
}

} // namespace waywright::detail
