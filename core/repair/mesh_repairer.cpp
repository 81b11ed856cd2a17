#include "mesh_repairer.h"

#include "clearance_refiner.h"

namespace waywright::detail {
namespace {

/// A repair window's edge must miss every corner, so it tries these unlikely margins, in cells, in turn.
constexpr std::array windowMarginsCells{0.0137193, 0.0391877, 0.0714629};

} // namespace

template <class Mesh>
void MeshRepairer::Versions<Mesh>::startFrom(const std::shared_ptr<const Mesh>& mesh) {
    if (mesh != latest)
        pool.clear();
    latest = mesh;
    writable = nullptr;
}

template <class Mesh>
bool MeshRepairer::Versions<Mesh>::open() {
    constexpr std::size_t maxVersions = 4;
    if (writable)
        return true;
    if (pool.empty() && !editor.adopt(*latest))
        return false;
    const auto idle = std::ranges::find_if(pool, isSoleOwner<Mesh>);
    std::shared_ptr<Mesh> mesh = idle == pool.end() ? std::make_shared<Mesh>() : *idle;
    mesh->catchUpWith(*latest);
    if (idle != pool.end() || pool.size() == maxVersions)
        pool.erase(idle != pool.end() ? idle : pool.begin());
    writable = mesh.get();
    latest = pool.emplace_back(std::move(mesh));
    return true;
}

std::optional<std::vector<Box>> MeshRepairer::boxesToRepair(const Surface& surface, std::span<const Box> changed) {
    const Box bounds = surface.gridBounds();
    const double margin = windowMarginsCells.back() * surface.cellSize;
    std::vector<Box> apart;
    for (Box box : changed) {
        if (!box.overlaps(bounds))
            continue;
        box = {bounds.clamp(box.min), bounds.clamp(box.max)};
        for (std::size_t index = 0; index < apart.size(); ++index)
            if (apart[index].overlaps(box.grown(2 * margin))) {
                box.add(std::exchange(apart[index], apart.back()));
                apart.pop_back();
                index = -1;
            }
        apart.push_back(box);
    }
    double area = 0;
    for (const Box& box : apart)
        area += box.size().x * box.size().y;
    if (area > bounds.size().x * bounds.size().y / 2)
        return std::nullopt;
    return apart;
}

std::shared_ptr<const BakedSurface> MeshRepairer::repair(const Job& job, std::uint32_t terrainSet,
                                                         const BakedSurface& old) {
    const WorldData& world = job.world;
    walls_.startFrom(old.mesh);
    borders_.startFrom(old.terrainMesh);
    terrains_ = old.terrains;
    patch_.added.clear();
    patch_.removed.clear();
    for (const auto& version : walls_.pool)
        for (std::size_t index = 0; index <= version->typeRadii.size(); ++index)
            if (const double radius = index == 0 ? 0 : version->typeRadii[index - 1];
                version->hasMissedLabelsFor(radius) && std::ranges::count(missedRadii_, radius) == 0)
                missedRadii_.push_back(radius);

    for (const Box& box : job.boxes)
        if (!repairWindow(job, world.costTable->terrainSets[terrainSet], box))
            return nullptr;
    if (walls_.writable) {
        if (!refineClearance())
            return nullptr;
        abstraction_.repair(*walls_.writable, patch_);
        updateRegions(world, terrainSet);
    }
    return std::make_shared<BakedSurface>(
        BakedSurface{walls_.latest, borders_.latest, borders_.writable ? terrainsAmong(triangleCounts_) : terrains_});
}

bool MeshRepairer::repairWindow(const Job& job, const TerrainSet& usable, Box box) {
    constexpr int maxWidenings = 8;
    const Surface& surface = job.world.map.surfaces[job.surface];
    const AreaType only = terrains_.empty() ? blocked : areaTypeOf(terrains_.front());
    const auto isNewTerrain = [&](const Border& border) {
        return border.right != only || (border.left != blocked && border.left != only);
    };
    bool hasWalls = false;
    bool hasBorders = false;
    int widenings = 0;
    for (std::size_t margin = 0; margin < windowMarginsCells.size();) {
        const Box window = box.grown(windowMarginsCells[margin] * surface.cellSize);
        const std::vector<Cut> cuts = cutsOf(job.world.map, job.world.layout->cuttersNear(job.surface, window));
        const BakeInput input{job.world.map, surface, job.shapes, cuts, usable, ownTriangulator};
        Box wider = box;
        const Outline outline = traceGround(input, window, &wider);
        wider = {surface.gridBounds().clamp(wider.min), surface.gridBounds().clamp(wider.max)};
        if (std::exchange(box, wider) != wider) {
            if (++widenings > maxWidenings)
                return false;
            continue;
        }
        ++margin;
        if (!borders_.latest && std::ranges::any_of(outline.borders, isNewTerrain) && (hasWalls || !startTerrainMesh()))
            return false;
        if (!hasWalls && splice_.plan(*walls_.latest, window, wallsOf(outline, input.tolerance()), flood_)) {
            if (splice_.changesAnything() && !spliceWalls())
                return false;
            hasWalls = true;
        }
        if (!hasBorders && borders_.latest && splice_.plan(*borders_.latest, window, outline, flood_)) {
            if (splice_.changesAnything() && !spliceTerrain())
                return false;
            hasBorders = true;
        }
        if (hasWalls && (hasBorders || !borders_.latest))
            return true;
    }
    return false;
}

/// While a surface has one terrain, its wall mesh has all the borders that a terrain mesh needs.
bool MeshRepairer::startTerrainMesh() {
    const auto mesh = std::make_shared<TriMesh>();
    mesh->catchUpWith(*walls_.latest);
    for (TriangleId id = 0; id < mesh->triangles.size(); ++id) {
        Triangle& triangle = mesh->triangles.edit(id);
        const AreaType areaType = mesh->isGround(id) && !terrains_.empty() ? areaTypeOf(terrains_.front()) : blocked;
        triangle = {.corners = triangle.corners, .twins = triangle.twins, .areaType = areaType, .open = triangle.open};
    }
    triangleCounts_ = countAreaTypes(*mesh);
    borders_.writable = mesh.get();
    borders_.latest = borders_.pool.emplace_back(mesh);
    return borders_.editor.adopt(*mesh);
}

template <class Edit>
bool MeshRepairer::editWalls(Edit edit) {
    const std::size_t known = patch_.added.size();
    walls_.editor.begin(*walls_.writable);
    edit(walls_.editor);
    if (!walls_.editor.commit(patch_))
        return false;
    walls_.writable->repairLocator(std::span(patch_.added).subspan(known));
    return true;
}

bool MeshRepairer::spliceWalls() {
    if (walls_.pool.empty())
        abstraction_.adopt(*walls_.latest);
    return walls_.open() && editWalls([&](MeshEditor& editor) { splice_.applyTo(editor); });
}

bool MeshRepairer::spliceTerrain() {
    if (borders_.pool.empty())
        triangleCounts_ = countAreaTypes(*borders_.latest);
    if (!borders_.open())
        return false;
    TriMesh& mesh = *borders_.writable;
    terrainPatch_.added.clear();
    terrainPatch_.removed.clear();
    borders_.editor.begin(mesh);
    splice_.applyTo(borders_.editor);
    if (!borders_.editor.commit(terrainPatch_))
        return false;
    mesh.repairLocator(terrainPatch_.added);
    for (const Triangle& triangle : terrainPatch_.removed)
        --triangleCounts_[triangle.areaType];
    for (const TriangleId triangle : terrainPatch_.added)
        ++triangleCounts_[mesh.triangles[triangle].areaType];
    return true;
}

bool MeshRepairer::refineClearance() {
    const NavMesh& mesh = *walls_.writable;
    const std::vector<Edge> stale = findStaleFeet(mesh, patch_.added, seen_);
    const auto removeStale = [&](MeshEditor& editor) {
        std::vector<VertexId> feet;
        for (const Edge edge : stale) {
            editor.introduce(edge);
            feet.push_back(mesh.tail(edge));
        }
        for (const VertexId foot : feet)
            editor.joinBordersAt(foot);
    };
    if (!stale.empty() && !editWalls(removeStale))
        return false;
    const std::vector<WallSplit> feet = planFeet(mesh, findTrianglesToRefine(mesh, patch_.added, flood_));
    return feet.empty() || editWalls([&](MeshEditor& editor) {
               for (const WallSplit& foot : feet)
                   editor.introduce(foot.edge);
               addFeet(feet, editor);
           });
}

/// Each radius makes every repair dearer. The default agent type always has labels, and any other radius has them once
/// a query has had to build the index for it.
void MeshRepairer::updateRegions(const WorldData& world, std::uint32_t terrainSet) {
    NavMesh& mesh = *walls_.writable;
    mesh.typeRadii.clear();
    for (const AgentType& type : world.map.agentTypes)
        mesh.typeRadii.push_back(type.radius);
    for (RegionLabels& labels : mesh.regions)
        labeller_.repair(mesh, patch_.added, labels);
    const auto require = [&](double radius) {
        if (!mesh.labelsFor(radius))
            mesh.regions.push_back(labeller_.build(mesh, mesh.squaredWidthFor(radius)));
    };
    if (terrainSet == world.costTable->byType.front().terrainSet)
        require(mesh.typeRadii.front());
    std::ranges::for_each(missedRadii_, require);
}

} // namespace waywright::detail
