#include "bake_input.h"

#include <waywright/navmesh/surface_changes.h>
#include <waywright/navmesh/tra_abstraction.h>

namespace waywright::detail {
namespace {

void triangulateGround(const BakeInput& input, const Outline& outline, bool withFeet, TriMesh& mesh) {
    mesh.bounds = input.surface.gridBounds();
    mesh.tolerance = input.tolerance();
    mesh.edgeBias = HeightField(input.surface, input.map.maxSlope).edgeBias();
    input.triangulator.triangulate(input.frame(), outline, withFeet, mesh);
    mesh.buildLocator();
}

} // namespace

std::vector<Cut> cutsOf(const Map& map, std::span<const SurfaceIndex> cutters) {
    std::vector<Cut> cuts;
    for (const SurfaceIndex child : cutters) {
        Polygon polygon = cutOf(map.surfaces[child]);
        const Box bounds = Box::around(polygon);
        cuts.push_back({std::move(polygon), bounds});
    }
    return cuts;
}

BoxIndex indexShapes(const Surface& surface) {
    BoxIndex shapes(surface.gridBounds(), surface.shapes.size());
    for (std::uint32_t index = 0; index < surface.shapes.size(); ++index)
        shapes.set(index, Box::around(surface.shapes[index].polygon));
    return shapes;
}

std::vector<TerrainIndex> terrainsAmong(const AreaTypeCounts& counts) {
    std::vector<TerrainIndex> terrains;
    for (std::size_t areaType = 1; areaType < counts.size(); ++areaType)
        if (counts[areaType] > 0)
            terrains.push_back(terrainOf(static_cast<AreaType>(areaType)));
    return terrains;
}

AreaTypeCounts countAreaTypes(const TriMesh& mesh) {
    AreaTypeCounts counts{};
    for (TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        ++counts[mesh.triangles[triangle].areaType];
    return counts;
}

std::shared_ptr<const BakedSurface> buildSurface(const WorldData& world, SurfaceIndex surface, const TerrainSet& usable,
                                                 const Triangulator& triangulator) {
    const BoxIndex shapes = indexShapes(world.map.surfaces[surface]);
    const std::vector<Cut> cuts = cutsOf(world.map, world.layout->surfaces[surface].cutters);
    const BakeInput input{world.map, world.map.surfaces[surface], shapes, cuts, usable, triangulator};
    const Outline outline = traceGround(input, input.frame());

    auto baked = std::make_shared<BakedSurface>();
    AreaTypeCounts bordered{};
    for (const Border& border : outline.borders)
        bordered[border.left] = bordered[border.right] = 1;
    baked->terrains = terrainsAmong(bordered);
    if (baked->terrains.size() > 1) {
        const auto terrain = std::make_shared<TriMesh>();
        triangulateGround(input, outline, /*withFeet=*/false, *terrain);
        baked->terrains = terrainsAmong(countAreaTypes(*terrain));
        baked->terrainMesh = terrain;
    }

    const auto mesh = std::make_shared<NavMesh>();
    triangulateGround(input, wallsOf(outline, input.tolerance()), /*withFeet=*/true, *mesh);
    MeshPatch ground;
    for (TriangleId triangle = 0; mesh->isGround(triangle); ++triangle)
        ground.added.push_back(triangle);
    TraAbstraction().repair(*mesh, ground);
    mesh->corridors.shrinkToFit();
    mesh->junctions.shrinkToFit();
    mesh->wallCorners.shrinkToFit();
    mesh->connectivity();
    baked->mesh = mesh;
    return baked;
}

} // namespace waywright::detail
