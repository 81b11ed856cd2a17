#include "seam/retriangulation.h"

#include <waywright/navmesh/world_data.h>

namespace waywright::detail {
namespace {

/// Blocks the triangles whose area type `isExcluded`, and closes their edges.
template <class IsExcluded>
void blockTriangles(TriMesh& mesh, IsExcluded isExcluded) {
    for (TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        if (!mesh.isGround(triangle) || !isExcluded(mesh.triangles[triangle].areaType))
            continue;
        for (const Edge edge : edgesOf(triangle))
            if (mesh.isOpen(edge))
                mesh.triangles.edit(mesh.across(edge)).open &= ~bitOf(mesh.twin(edge));
        Triangle& edited = mesh.triangles.edit(triangle);
        edited.areaType = blocked;
        edited.open = 0;
    }
}

/// Derives the meshes that a bake would give if some terrains were walls. It needs no triangulator, because the borders
/// of those terrains are edges of the terrain mesh already.
std::shared_ptr<const BakedSurface> withoutTerrains(const BakedSurface& source, const TerrainSet& excluded) {
    const auto terrain = std::make_shared<TriMesh>(source.terrainMesh ? *source.terrainMesh : *source.mesh);
    blockTriangles(*terrain, [&](AreaType areaType) { return !source.terrainMesh || excluded[terrainOf(areaType)]; });

    const auto walls = std::make_shared<NavMesh>();
    static_cast<TriMesh&>(*walls) = *terrain;
    for (TriangleId triangle = 0; triangle < walls->triangles.size(); ++triangle) {
        Triangle& edited = walls->triangles.edit(triangle);
        edited = {.corners = edited.corners,
                  .twins = edited.twins,
                  .areaType = edited.areaType == blocked ? blocked : AreaType{1},
                  .open = edited.open};
    }
    retriangulateWhole(*walls);
    walls->buildLocator();

    const auto baked = std::make_shared<BakedSurface>();
    baked->mesh = walls;
    std::ranges::copy_if(source.terrains, std::back_inserter(baked->terrains),
                         [&](TerrainIndex each) { return !excluded[each]; });
    if (baked->terrains.size() > 1)
        baked->terrainMesh = terrain;
    return baked;
}

} // namespace

const BakedSurface& SurfaceData::without(const BakedSurface& source,
                                         const std::shared_ptr<const Exclusion>& exclusion) const {
    const TerrainSet& excluded = exclusion->terrains;
    if (std::ranges::none_of(source.terrains, [&](TerrainIndex terrain) { return excluded[terrain]; }))
        return source;
    return exclusionBakes_.get(exclusion, [&] { return withoutTerrains(source, excluded); });
}

} // namespace waywright::detail
