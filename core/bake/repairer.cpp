#include "repairer.h"

#include "splice.h"

#include <numeric>

namespace waywright::detail {
namespace {

/// A window's edge must pass clear of all corners. These fractions of a cell are unlikely to be any designer's.
constexpr std::array windowMargins{0.0137193, 0.0391877, 0.0714629};

std::vector<TriangleId> openTrianglesOf(const TriMesh& freshMesh) {
    std::vector<TriangleId> open;
    for (TriangleId triangle = 0; freshMesh.isGround(triangle); ++triangle)
        open.push_back(triangle);
    return open;
}

/// Clips the boxes to the surface, and joins those whose windows might overlap.
std::vector<Box> keepApart(std::span<const Box> boxes, const Box& bounds, double margin) {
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
Mesh& Repairer::Versions<Mesh>::start(const BakeInput& source, const Outline& outline) {
    Mesh& mesh = *pool.emplace_back(std::make_shared<Mesh>());
    mesh.bounds = source.surface.gridBounds();
    mesh.tolerance = source.tolerance();
    mesh.edgeBias = HeightField(source.surface, source.map.maxSlope).edgeBias();
    triangulation = std::make_unique<Triangulation>(source.frame(), outline);
    triangulation->writeAll(mesh);
    return mesh;
}

template <class Mesh>
Mesh& Repairer::Versions<Mesh>::next() {
    constexpr std::size_t mostKept = 4;
    const auto latest = pool.end() - 1;
    const auto idle = std::find_if(pool.begin(), latest, isSoleOwner<Mesh>);
    std::shared_ptr<Mesh> mesh = idle == latest ? std::make_shared<Mesh>() : *idle;
    mesh->succeed(**latest);
    if (idle != latest || pool.size() == mostKept)
        pool.erase(idle != latest ? idle : pool.begin());
    return *pool.emplace_back(std::move(mesh));
}

BakedSurface Repairer::build(const WorldData& world, SurfaceIndex surface) {
    shapes_ = indexShapes(world.map.surfaces[surface]);
    cuts_ = cutsInto(world, surface);
    const BakeInput source = sourceOf(world, surface);
    const Outline outline = traceGround(source, source.frame());

    for (const Border& border : outline.borders)
        trianglesOf_[border.left] = trianglesOf_[border.right] = 1;
    if (std::count(trianglesOf_.begin() + 1, trianglesOf_.end(), 1) > 1) {
        TriMesh& terrain = borders_.start(source, outline);
        terrain.buildLocator();
        borders_.triangulation->forgetEdits();
        trianglesOf_ = {};
        for (const TriangleId triangle : openTrianglesOf(terrain))
            ++trianglesOf_[terrain.triangles[triangle].areaType];
    }

    NavMesh& mesh = walls_.start(source, wallsOf(outline, source.tolerance()));
    if (pinches_.addFeet(mesh, openTrianglesOf(mesh), *walls_.triangulation))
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
    const Surface& surface = world.map.surfaces[change.after];
    for (const std::uint32_t index : change.shapeSlots)
        shapes_.set(index, index < surface.shapes.size() ? Box::around(surface.shapes[index].polygon) : Box{});
    if (change.cutsDiffer)
        cuts_ = cutsInto(world, change.after);
    const BakeInput source = sourceOf(world, change.after);

    const std::vector<Box> boxes =
        keepApart(change.boxes, surface.gridBounds(), windowMargins.back() * surface.cellSize);
    const auto areaOf = [](const Box& box) { return box.size().x * box.size().y; };
    if (std::transform_reduce(boxes.begin(), boxes.end(), 0.0, std::plus(), areaOf) > areaOf(surface.gridBounds()) / 2)
        return std::nullopt;
    NavMesh& mesh = walls_.next();
    if (borders_.triangulation)
        borders_.next();
    MeshPatch patch;
    for (const Box& box : boxes)
        if (!repairWindow(source, box, patch))
            return std::nullopt;
    if (pinches_.addFeet(mesh, pinches_.affectedBy(mesh, patch.added), *walls_.triangulation) &&
        !walls_.triangulation->writeChanges(mesh, patch))
        return std::nullopt;
    abstraction_.repair(mesh, patch);
    return current();
}

bool Repairer::repairWindow(const BakeInput& source, const Box& box, MeshPatch& patch) {
    bool hasWalls = false;
    bool hasBorders = !borders_.triangulation;
    for (const double margin : windowMargins) {
        const Box window = box.grown(margin * source.surface.cellSize);
        const Outline outline = traceGround(source, window);
        const auto isNewTerrain = [&](const Border& border) {
            return (border.left != blocked && border.left != border.right) || !trianglesOf_[border.right];
        };
        if (!borders_.triangulation && std::ranges::any_of(outline.borders, isNewTerrain))
            return false;

        NavMesh& mesh = *walls_.pool.back();
        if (!hasWalls &&
            Splice(mesh, window, wallsOf(outline, mesh.tolerance), &pinches_, flood_).applyTo(*walls_.triangulation)) {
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
                --trianglesOf_[triangle.areaType];
            for (const TriangleId triangle : terrainPatch.added)
                ++trianglesOf_[terrain.triangles[triangle].areaType];
            hasBorders = true;
        }
        if (hasWalls && hasBorders)
            return true;
    }
    return false;
}

BakedSurface Repairer::current() const {
    BakedSurface baked{walls_.pool.back(), borders_.triangulation ? borders_.pool.back() : nullptr};
    for (std::size_t areaType = 1; areaType < trianglesOf_.size(); ++areaType)
        if (trianglesOf_[areaType] > 0)
            baked.terrains.push_back(terrainOf(static_cast<AreaType>(areaType)));
    return baked;
}

} // namespace waywright::detail
