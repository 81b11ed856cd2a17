#include "repairer.h"

#include "splice.h"

#include <cassert>
#include <numeric>

namespace waywright::detail {
namespace {

/// A repair window's edge must miss every corner, so it tries these unlikely margins, in cells, in turn.
constexpr std::array windowMarginsCells{0.0137193, 0.0391877, 0.0714629};

std::vector<TriangleId> openTrianglesOf(const TriMesh& freshMesh) {
    std::vector<TriangleId> open;
    for (TriangleId triangle = 0; freshMesh.isGround(triangle); ++triangle)
        open.push_back(triangle);
    return open;
}

/// Clips the boxes to the surface, and merges those whose repair windows might overlap.
std::vector<Box> mergeNearbyBoxes(std::span<const Box> boxes, const Box& bounds, double margin) {
    std::vector<Box> apart;
    for (Box box : boxes) {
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
    return apart;
}

} // namespace

template <class Mesh>
Mesh& Repairer::Versions<Mesh>::start(const BakeInput& input, const Outline& outline) {
    Mesh& mesh = *pool.emplace_back(std::make_shared<Mesh>());
    mesh.bounds = input.surface.gridBounds();
    mesh.tolerance = input.tolerance();
    mesh.edgeBias = HeightField(input.surface, input.map.maxSlope).edgeBias();
    triangulation = std::make_unique<Triangulation>(input.frame(), outline);
    triangulation->writeAll(mesh);
    return mesh;
}

template <class Mesh>
Mesh& Repairer::Versions<Mesh>::next() {
    constexpr std::size_t maxVersions = 4;
    const auto latest = pool.end() - 1;
    const auto idle = std::find_if(pool.begin(), latest, isSoleOwner<Mesh>);
    std::shared_ptr<Mesh> mesh = idle == latest ? std::make_shared<Mesh>() : *idle;
    mesh->catchUpWith(**latest);
    if (idle != latest || pool.size() == maxVersions)
        pool.erase(idle != latest ? idle : pool.begin());
    return *pool.emplace_back(std::move(mesh));
}

BakedSurface Repairer::build(const WorldData& world, SurfaceIndex surface) {
    shapes_ = indexShapes(world.map.surfaces[surface]);
    cuts_ = cutsInto(world, surface);
    const BakeInput input = inputOf(world, surface);
    const Outline outline = traceGround(input, input.frame());

    for (const Border& border : outline.borders)
        triangleCounts_[border.left] = triangleCounts_[border.right] = 1;
    if (std::count(triangleCounts_.begin() + 1, triangleCounts_.end(), 1) > 1) {
        TriMesh& terrain = borders_.start(input, outline);
        terrain.buildLocator();
        borders_.triangulation->forgetEdits();
        triangleCounts_ = {};
        for (const TriangleId triangle : openTrianglesOf(terrain))
            ++triangleCounts_[terrain.triangles[triangle].areaType];
    }

    NavMesh& mesh = walls_.start(input, wallsOf(outline, input.tolerance()));
    if (refiner_.addFeet(mesh, openTrianglesOf(mesh), *walls_.triangulation))
        walls_.triangulation->writeAll(mesh);
    walls_.triangulation->forgetEdits();
    mesh.buildLocator();
    abstraction_.repair(mesh, {{}, openTrianglesOf(mesh)});
    mesh.corridors.shrinkToFit();
    mesh.junctions.shrinkToFit();
    mesh.wallCorners.shrinkToFit();
    mesh.connectivity();
    return current();
}

std::optional<BakedSurface> Repairer::repair(const WorldData& world, const SurfaceChange& change) {
    assert(!change.isWhole && walls_.triangulation);
    const Surface& surface = world.map.surfaces[change.after];
    for (const std::uint32_t index : change.shapeSlots)
        shapes_.set(index, index < surface.shapes.size() ? Box::around(surface.shapes[index].polygon) : Box{});
    if (change.cutsDiffer)
        cuts_ = cutsInto(world, change.after);
    const BakeInput input = inputOf(world, change.after);

    const std::vector<Box> boxes =
        mergeNearbyBoxes(change.boxes, surface.gridBounds(), windowMarginsCells.back() * surface.cellSize);
    const auto areaOf = [](const Box& box) { return box.size().x * box.size().y; };
    if (std::transform_reduce(boxes.begin(), boxes.end(), 0.0, std::plus(), areaOf) > areaOf(surface.gridBounds()) / 2)
        return std::nullopt;
    NavMesh& mesh = walls_.next();
    if (borders_.triangulation)
        borders_.next();
    MeshPatch patch;
    for (const Box& box : boxes)
        if (!repairWindow(input, box, patch))
            return std::nullopt;
    if (refiner_.addFeet(mesh, refiner_.affectedBy(mesh, patch.added), *walls_.triangulation) &&
        !walls_.triangulation->writeChanges(mesh, patch))
        return std::nullopt;
    abstraction_.repair(mesh, patch);
    return current();
}

bool Repairer::repairWindow(const BakeInput& input, const Box& box, MeshPatch& patch) {
    bool hasWalls = false;
    bool hasBorders = !borders_.triangulation;
    for (const double margin : windowMarginsCells) {
        const Box window = box.grown(margin * input.surface.cellSize);
        const Outline outline = traceGround(input, window);
        const auto isNewTerrain = [&](const Border& border) {
            return (border.left != blocked && border.left != border.right) || !triangleCounts_[border.right];
        };
        if (!borders_.triangulation && std::ranges::any_of(outline.borders, isNewTerrain))
            return false;

        NavMesh& mesh = *walls_.pool.back();
        if (!hasWalls &&
            Splice(mesh, window, wallsOf(outline, mesh.tolerance), &refiner_, flood_).applyTo(*walls_.triangulation)) {
            if (!walls_.triangulation->writeChanges(mesh, patch))
                return false;
            hasWalls = true;
        }
        if (!hasBorders &&
            Splice(*borders_.pool.back(), window, outline, nullptr, flood_).applyTo(*borders_.triangulation)) {
            TriMesh& terrain = *borders_.pool.back();
            MeshPatch terrainPatch;
            if (!borders_.triangulation->writeChanges(terrain, terrainPatch))
                return false;
            for (const Triangle& triangle : terrainPatch.removed)
                --triangleCounts_[triangle.areaType];
            for (const TriangleId triangle : terrainPatch.added)
                ++triangleCounts_[terrain.triangles[triangle].areaType];
            hasBorders = true;
        }
        if (hasWalls && hasBorders)
            return true;
    }
    return false;
}

BakedSurface Repairer::current() const {
    BakedSurface baked{walls_.pool.back(), borders_.triangulation ? borders_.pool.back() : nullptr};
    for (std::size_t areaType = 1; areaType < triangleCounts_.size(); ++areaType)
        if (triangleCounts_[areaType] > 0)
            baked.terrains.push_back(terrainOf(static_cast<AreaType>(areaType)));
    return baked;
}

} // namespace waywright::detail
