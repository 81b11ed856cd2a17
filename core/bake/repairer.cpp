#include "repairer.h"

#include <cassert>
#include <numeric>

namespace waywright::detail {
namespace {

/// Replaces the borders of a mesh inside a window. Old borders that cross the window's edge are joined to the new ones
/// that end there, so that no vertex is left on the edge.
class Splice {
public:
    /// `fresh` is the new outline inside the window. `refiner` is null for the terrain mesh, which has no feet.
    Splice(const TriMesh& mesh, const Box& window, const Outline& fresh, ClearanceRefiner* refiner, FloodFill& flood)
        : mesh_(mesh), window_(window), refiner_(refiner), flood_(flood), fresh_(fresh),
          inMesh_(fresh.points.size(), none) {
        for (const Vec2 p : fresh.points)
            isTemporary_.push_back(p.x == window.min.x || p.x == window.max.x || p.y == window.min.y ||
                                   p.y == window.max.y);
    }

    /// Returns false, and changes nothing, if the old and new borders do not match along the window's edge.
    bool applyTo(Triangulation& triangulation) {
        gatherOldBorders(window_, [&](Edge edge) { return clip(mesh_.segment(edge), window_).has_value(); });
        if (!joinAtWindowEdge())
            return false;
        if (refiner_)
            dropOrphanedFeet();
        joinBorders(fresh_.borders, inMesh_.size(),
                    [&](VertexId, VertexId point, VertexId) { return isTemporary_[point]; });
        edit(triangulation);
        return true;
    }

private:
    template <class Wanted>
    void gatherOldBorders(const Box& box, Wanted wanted) {
        mesh_.forEachIn(box, flood_, [&](TriangleId triangle) {
            for (const Edge edge : edgesOf(triangle))
                if (const auto border = borderAlong(mesh_, edge); border && wanted(edge))
                    old_.push_back(*border);
        });
    }

    VertexId localOf(VertexId vertex) {
        const auto [entry, isNew] = locals_.emplace(vertex, static_cast<VertexId>(inMesh_.size()));
        if (isNew) {
            fresh_.points.push_back(mesh_.vertices[vertex]);
            inMesh_.push_back(vertex);
            isTemporary_.push_back(false);
        }
        return entry->second;
    }

    bool joinAtWindowEdge() {
        struct LooseEnd {
            Border border;
            bool isHead;
        };
        std::vector<LooseEnd> loose;
        for (const Border& border : fresh_.borders)
            for (const bool isHead : {false, true})
                if (isTemporary_[isHead ? border.head : border.tail])
                    loose.push_back({border, isHead});

        const double reach = 4096 * mesh_.tolerance;
        for (const Border& border : old_) {
            const Segment line{mesh_.vertices[border.tail], mesh_.vertices[border.head]};
            const auto [enter, leave] = clip(line, window_).value_or(std::pair(0.0, 1.0));
            for (const bool isHead : {false, true}) {
                const Vec2 end = isHead ? line.b : line.a;
                if (window_.grown(-reach).contains(end))
                    continue;
                if (window_.grown(reach).contains(end))
                    return false;
                const Vec2 cut = line.at(isHead ? leave : enter);
                const auto match = std::ranges::find_if(loose, [&](const LooseEnd& other) {
                    return other.isHead == isHead && other.border.left == border.left &&
                           other.border.right == border.right && other.border.isCliff == border.isCliff &&
                           distance(fresh_.points[isHead ? other.border.head : other.border.tail], cut) <= reach;
                });
                if (match == loose.end())
                    return false;
                const VertexId onEdge = isHead ? match->border.head : match->border.tail;
                fresh_.borders.push_back(isHead ? border.withEnds(onEdge, localOf(border.head))
                                                : border.withEnds(localOf(border.tail), onEdge));
                *match = loose.back();
                loose.pop_back();
            }
        }
        return loose.empty();
    }

    /// Removes the feet of the window's corners, even those outside it. The refiner adds back those still needed.
    void dropOrphanedFeet() {
        std::vector<VertexId> inside;
        for (const Border& border : old_)
            for (const VertexId vertex : {border.tail, border.head})
                if (window_.contains(mesh_.vertices[vertex]))
                    inside.push_back(vertex);
        for (const VertexId foot : refiner_->release(inside)) {
            const std::size_t known = old_.size();
            gatherOldBorders(Box{mesh_.vertices[foot], mesh_.vertices[foot]}.grown(mesh_.tolerance), [&](Edge edge) {
                return (mesh_.tail(edge) == foot || mesh_.head(edge) == foot) &&
                       std::ranges::find(old_, borderAlong(mesh_, edge)) == old_.end();
            });
            for (const Border& border : std::span(old_).subspan(known))
                fresh_.borders.push_back(border.withEnds(localOf(border.tail), localOf(border.head)));
            const VertexId local = localOf(foot);
            isTemporary_[local] = true;
        }
    }

    void edit(Triangulation& triangulation) {
        std::map<std::pair<double, double>, VertexId> oldAt;
        for (const Border& border : old_)
            for (const VertexId vertex : {border.tail, border.head})
                oldAt.emplace(std::pair(mesh_.vertices[vertex].x, mesh_.vertices[vertex].y), vertex);
        std::vector<Border> wanted;
        const auto renumber = [&] {
            wanted.clear();
            for (const Border& border : fresh_.borders)
                wanted.push_back(border.withEnds(inMesh_[border.tail], inMesh_[border.head]));
            std::ranges::sort(wanted);
        };
        for (const Border& border : fresh_.borders)
            for (const VertexId local : {border.tail, border.head})
                if (const auto same = oldAt.find({fresh_.points[local].x, fresh_.points[local].y});
                    same != oldAt.end()) {
                    inMesh_[local] = same->second;
                    oldAt.erase(same);
                }
        renumber();
        std::ranges::sort(old_);
        for (const Border& border : old_)
            if (!std::ranges::binary_search(wanted, border))
                triangulation.removeBorder(border);

        VertexId near = mesh_.triangles[mesh_.locate(window_.centre())].corners[0];
        for (const Border& border : fresh_.borders)
            for (const VertexId local : {border.tail, border.head})
                if (inMesh_[local] == none)
                    near = inMesh_[local] = triangulation.addVertex(fresh_.points[local], near);
        for (const auto& [place, unused] : oldAt)
            triangulation.removeVertexIfUnused(unused);
        renumber();
        for (const Border& border : wanted)
            if (!std::ranges::binary_search(old_, border))
                triangulation.addBorder(border);
    }

    const TriMesh& mesh_;
    Box window_;
    ClearanceRefiner* refiner_;
    FloodFill& flood_;
    std::vector<Border> old_;       ///< The borders to replace, with the mesh's vertex ids.
    Outline fresh_;                 ///< The new borders, with local ids. Old vertices outside the window are added.
    std::vector<VertexId> inMesh_;  ///< From a local id to the mesh's vertex, or `none` for a new vertex.
    std::vector<bool> isTemporary_; ///< By local id: whether to merge the borders through this point.
    std::map<VertexId, VertexId> locals_; ///< From the mesh's vertex to its local id.
};

std::vector<Cut> cutsOf(const WorldData& world, std::span<const SurfaceIndex> cutters) {
    std::vector<Cut> cuts;
    for (const SurfaceIndex child : cutters) {
        Polygon polygon = cutOf(world.map.surfaces[child]);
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
    const std::vector<Cut> cuts = cutsOf(world, world.layout->surfaces[surface].cutters);
    const BakeInput input = inputOf(world, surface, cuts);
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

    const double maxMargin = windowMarginsCells.back() * surface.cellSize;
    const std::vector<Box> boxes = mergeNearbyBoxes(change.boxes, surface.gridBounds(), maxMargin);
    const auto areaOf = [](const Box& box) { return box.size().x * box.size().y; };
    if (std::transform_reduce(boxes.begin(), boxes.end(), 0.0, std::plus(), areaOf) > areaOf(surface.gridBounds()) / 2)
        return std::nullopt;
    NavMesh& mesh = walls_.next();
    if (borders_.triangulation)
        borders_.next();
    MeshPatch patch;
    for (const Box& box : boxes) {
        const std::vector<Cut> cuts = cutsOf(world, world.layout->cuttersNear(change.after, box.grown(maxMargin)));
        if (!repairWindow(inputOf(world, change.after, cuts), box, patch))
            return std::nullopt;
    }
    if (refiner_.addFeet(mesh, refiner_.affectedBy(mesh, patch.added), *walls_.triangulation) &&
        !walls_.triangulation->writeChanges(mesh, patch))
        return std::nullopt;
    abstraction_.repair(mesh, patch);
    updateRegions(world, mesh, patch);
    return current();
}

/// Each radius makes every repair dearer. At first only the first agent type that uses this mesh has labels. Once a
/// repaired mesh has had to build its index, so do the others, and the radius 0 with which failures are explained.
void Repairer::updateRegions(const WorldData& world, NavMesh& mesh, const MeshPatch& patch) {
    const bool wantsAll = std::ranges::any_of(
        walls_.pool, [](const auto& version) { return !version->regions.empty() && version->connectivityIfBuilt(); });
    for (RegionLabels& labels : mesh.regions)
        labeller_.repair(mesh, patch.added, labels);
    const auto require = [&](double radius) {
        if (mesh.regions.empty() || (wantsAll && !mesh.labelsFor(radius)))
            mesh.regions.push_back(labeller_.build(mesh, mesh.squaredWidthFor(radius)));
    };
    for (std::size_t type = 0; type < world.map.agentTypes.size(); ++type)
        if (world.givesSameMeshes(world.costTable->terrainSets[world.costTable->byType[type].terrainSet], usable_))
            require(world.map.agentTypes[type].radius);
    require(0);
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
