#include "mesh_faults.h"

#include <waywright/navmesh/line_walker.h>
#include <waywright/navmesh/world_data.h>

namespace waywright {
namespace {

using namespace detail;

/// Either long side of such a triangle may stand for a cliff that runs through it.
bool isSliver(const TriMesh& mesh, TriangleId triangle) {
    const auto [a, b, c] = mesh.cornersOf(triangle);
    return orient(a, b, c) < 1e-6 * (distance(a, b) + distance(b, c));
}

bool canStepOver(const TriMesh& mesh, std::span<const Segment> cliffs) {
    FloodFill flood;
    LineWalker walker;
    return std::ranges::any_of(cliffs, [&](const Segment& cliff) {
        const Vec2 step = perpendicular(cliff.b - cliff.a) * 0.001;
        const MeshPoint from = mesh.meshPointAt(cliff.at(0.377) - step, flood);
        return from && walker.walk(mesh, from, cliff.at(0.377) + step);
    });
}

std::string faultOfLinks(const TriMesh& mesh, std::span<const Segment> cliffs) {
    // Noding bends a cliff toward a corner that nearly touches it.
    const auto isNearCliff = [&](Vec2 point) {
        return std::ranges::any_of(cliffs, [&](const Segment& cliff) { return distance(cliff, point) < 1e-6; });
    };
    for (TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        if (mesh.triangles[triangle].corners[0] == none)
            continue;
        if (const auto [a, b, c] = mesh.cornersOf(triangle); orient(a, b, c) < -1e-12)
            return "a triangle is inside out";
        for (const Edge edge : edgesOf(triangle)) {
            const Edge twin = mesh.twin(edge);
            if (twin != none && (mesh.twin(twin) != edge || mesh.tail(twin) != mesh.head(edge)))
                return "two triangles disagree about their edge";
            const bool isInGround = twin != none && mesh.isGround(triangle) && mesh.isGround(triangleOf(twin));
            const Vec2 middle = mesh.segment(edge).at(0.5);
            const bool isCliff =
                isInGround && std::ranges::any_of(cliffs, [&](const Segment& cliff) {
                    const Vec2 direction = normalized(mesh.segment(edge).b - mesh.segment(edge).a);
                    return distance(cliff, middle) < 1e-7 && std::abs(cross(direction, cliff.b - cliff.a)) < 1e-6;
                });
            if (mesh.isOpen(edge) != (isInGround && !isCliff) &&
                !(isInGround && isNearCliff(middle) &&
                  (isSliver(mesh, triangle) || isSliver(mesh, triangleOf(twin)) || !mesh.isOpen(edge))))
                return "an edge is open that should not be, or the reverse";
        }
    }
    return canStepOver(mesh, cliffs) ? "a cliff can be crossed" : "";
}

std::vector<int> levelsByDefinition(const TriMesh& mesh) {
    std::vector<int> degrees(mesh.triangles.size());
    std::vector<int> levels(degrees.size(), -1);
    for (TriangleId triangle = 0; triangle < degrees.size(); ++triangle)
        if ((degrees[triangle] = std::popcount(mesh.triangles[triangle].open)) == 0)
            levels[triangle] = 0;
    for (bool peeled = true; std::exchange(peeled, false);)
        for (TriangleId triangle = 0; triangle < degrees.size(); ++triangle) {
            if (levels[triangle] >= 0 || degrees[triangle] > 1)
                continue;
            levels[triangle] = 1;
            peeled = true;
            for (const Edge edge : edgesOf(triangle))
                if (mesh.isOpen(edge))
                    --degrees[mesh.across(edge)];
        }
    for (TriangleId triangle = 0; triangle < degrees.size(); ++triangle)
        if (levels[triangle] < 0)
            levels[triangle] = degrees[triangle];
    return levels;
}

std::string faultOfCorridors(const NavMesh& mesh, std::size_t levelTwos) {
    for (std::uint32_t id = 0; id < mesh.corridors.size(); ++id) {
        const Corridor& corridor = mesh.corridors[id];
        if (!corridor.isUsed())
            continue;
        double choke = infinity;
        Edge exit = corridor.ends[0];
        do {
            choke = std::min(choke, mesh.squaredWidth(exit));
            if (mesh.twin(exit) == corridor.ends[1])
                break;
            if (mesh.triangles[mesh.across(exit)].level != 2 || mesh.triangles[mesh.across(exit)].node != id)
                return "a corridor runs through a triangle that is not its own";
            --levelTwos;
        } while ((exit = mesh.onward(mesh.twin(exit))) != corridor.ends[0]);
        if (choke != corridor.squaredChoke)
            return "a corridor's choke is not its narrowest edge";
        for (std::uint32_t end = 0; end < 2 && !corridor.isRing(); ++end)
            if (mesh.junctions[mesh.triangles[triangleOf(corridor.ends[end])].node][sideOf(corridor.ends[end])] !=
                2 * id + end)
                return "a junction does not lead to its corridor";
    }
    return levelTwos == 0 ? "" : "a level 2 triangle is in no corridor";
}

} // namespace

std::string faultOfMesh(const World& world, SurfaceIndex surface, std::size_t agentType) {
    const detail::BakedSurface& baked = world.data().baked(surface, world.data().costTable->byType[agentType]);
    const NavMesh& mesh = *baked.mesh;
    const Surface& authored = world.map().surfaces[surface];
    const SlopedCells cells(world.map(), authored);
    std::vector<Segment> cliffs;
    if (world.data().costTable->byType[agentType].costs[areaTypeOf(cells.slope())] == infinity)
        cells.heights().forEachCliff(
            {0, 0, authored.cells.width(), authored.cells.height()},
            [&](Cell cell, unsigned side) { cliffs.push_back(edgeOfCell(cell, side, authored.cellSize)); });
    for (const TriMesh* each : {static_cast<const TriMesh*>(&mesh), baked.terrainMesh.get()})
        if (std::string fault = each ? faultOfLinks(*each, cliffs) : ""; !fault.empty())
            return fault;
    const std::vector<int> levels = levelsByDefinition(mesh);
    for (TriangleId triangle = 0; triangle < levels.size(); ++triangle)
        if (mesh.triangles[triangle].level != levels[triangle])
            return "a triangle has the wrong level";
    return faultOfCorridors(mesh, std::ranges::count(levels, 2));
}

std::vector<double> areasByTerrain(const World& world, SurfaceIndex surface, std::size_t agentType) {
    const detail::BakedSurface& baked = world.data().baked(surface, world.data().costTable->byType[agentType]);
    const TriMesh& mesh = baked.terrainMesh ? *baked.terrainMesh : *baked.mesh;
    std::vector<double> areas(world.map().terrains.size());
    for (TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        if (mesh.isGround(triangle))
            areas[baked.terrainMesh ? terrainOf(mesh.triangles[triangle].areaType) : baked.terrains.at(0)] +=
                signedArea(mesh.cornersOf(triangle));
    return areas;
}

} // namespace waywright
