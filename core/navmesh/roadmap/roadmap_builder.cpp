#include "roadmap/node_placer.h"
#include "roadmap/roadmap_landmarks.h"

#include <waywright/navmesh/line_of_sight.h>
#include <waywright/navmesh/seams.h>

#include <map>
#include <numeric>

namespace waywright::detail {
namespace {

/// A roadmap may have this many links, and more for each triangle of the world surface. That keeps its share of a
/// bake's time and memory in bounds.
constexpr std::size_t linksForAnyMap = 250000;
constexpr std::size_t linksPerTriangle = 9;
constexpr std::size_t fewestLinksPerNode = 8;
constexpr std::size_t stepsPerLink = 40;
/// With a smaller radius, the nodes round a corner would be too close together to tell apart.
constexpr double leastRadiusInCells = 0.005;
/// An arc costs at least this share of the same length along its borders.
constexpr double deepestDiscount = 0.88;
/// Each link is found from one end only. No wall or row of nodes is likely to lie square to this direction.
constexpr Vec2 facingOfLinks{0.0137, 1};

/// Returns what a line must cost at least, so that a zigzag between two borders gains nothing over following one.
double leastCostOf(const RoadmapNode& end, Vec2 line, double run) {
    double least = 0;
    for (const RoadmapNode::Piece& piece : end.pieces)
        least = std::max(least, piece.rate * std::max(1.002 * std::abs(dot(line, piece.step())) / piece.length,
                                                      deepestDiscount * run));
    return least;
}

class Linker {
public:
    Linker(const Roadmap& roadmap, std::vector<Roadmap::Link>& links) : roadmap_(roadmap), links_(links) {
        const SightMesh& sight = roadmap.sight;
        std::vector<IndexLists::Entry> entries;
        const auto addRun = [&](SightMesh::Run run, TriangleId triangle) {
            for (NodeId node = run.first; node < run.end; ++node)
                entries.push_back({node, triangle});
        };
        for (TriangleId triangle = 0; triangle < sight.faces.size(); ++triangle) {
            addRun(sight.faces[triangle].inside, triangle);
            for (const Edge edge : edgesOf(triangle)) {
                addRun(sight.faces[triangle].onSides[sideOf(edge)], triangle);
                if (const NodeId node = sight.vertices[sight.mesh.tail(edge)].node; node != none)
                    entries.push_back({node, triangle});
            }
        }
        trianglesOf_ = IndexLists(roadmap.nodes.size(), std::move(entries));
    }

    /// Links every node whose number is a multiple of `stride`. Returns false as soon as there are too many links.
    bool linkEvery(NodeId stride, std::size_t maxLinks) {
        const std::size_t before = links_.size();
        sight_.steps = 0;
        sight_.maxSteps = stepsPerLink * maxLinks;
        linkedFrom_.assign(roadmap_.nodes.size(), none);
        for (NodeId node = 0; node < roadmap_.nodes.size(); node += stride)
            if (!link(node) || links_.size() - before > maxLinks)
                return false;
        return true;
    }

private:
    bool link(NodeId from) {
        const RoadmapNode& node = roadmap_.nodes[from];
        linkedFrom_[from] = from;
        for (const TriangleId triangle : trianglesOf_[from]) {
            sight_.seen.clear();
            if (!sight_.look(roadmap_, {node.at, facingOfLinks}, triangle))
                return false;
            const AreaType areaType = roadmap_.sight.mesh.triangles[triangle].areaType;
            for (const auto& [to, line] : sight_.seen)
                if (linkedFrom_[to] != from && offer(from, to, line, areaType))
                    linkedFrom_[to] = from;
        }
        return true;
    }

    bool offer(NodeId from, NodeId to, Vec2 line, AreaType areaType) {
        const RoadmapNode& tail = roadmap_.nodes[from];
        const RoadmapNode& head = roadmap_.nodes[to];
        const double weight = roadmap_.costs[areaType];
        const double run = length(line);
        if (tail.isRedundant(-line, run, weight, roadmap_.spacing) ||
            head.isRedundant(line, run, weight, roadmap_.spacing))
            return false;
        double cost = weight * (run - std::max(tail.sagOf(-line, run), head.sagOf(line, run)));
        if (!tail.pieces.empty() && !head.pieces.empty())
            cost = std::max(cost, std::min(leastCostOf(tail, line, run), leastCostOf(head, line, run)));
        const double share = run > 0 ? cost / (weight * run) : 1;
        links_.push_back({from, to, areaType, false, Roadmap::discountOf(share)});
        return true;
    }

    const Roadmap& roadmap_;
    std::vector<Roadmap::Link>& links_;
    IndexLists trianglesOf_;
    std::vector<NodeId> linkedFrom_;
    LineOfSight sight_;
};

/// The error of crossing a border at a node grows with the cost, so ground that paths avoid anyway counts as less dear.
double highestCostOn(const CostField& field) {
    constexpr double timesCommonest = 3;
    std::map<double, double> areaByCost;
    for (TriangleId triangle = 0; triangle < field.mesh().triangles.size(); ++triangle)
        if (field.mesh().isGround(triangle)) {
            const auto [a, b, c] = field.mesh().cornersOf(triangle);
            areaByCost[field.weightOf(triangle)] += orient(a, b, c);
        }
    const auto commonest = std::ranges::max_element(areaByCost, {}, [](const auto& entry) { return entry.second; });
    return areaByCost.empty() ? 1 : std::min(areaByCost.rbegin()->first, timesCommonest * commonest->first);
}

/// Where borders turn sharply at every cell, as round painted blobs, the discounts make the bounds too low to be of
/// use.
bool isRagged(const Roadmap& roadmap) {
    std::size_t sharp = 0;
    std::size_t smooth = 0;
    for (const RoadmapNode& node : roadmap.nodes)
        if (const std::span pieces = node.pieces; pieces.size() >= 2) {
            const bool isSmooth = pieces.size() == 2 &&
                                  dot(pieces[0].step(), pieces[1].step()) < -0.8 * pieces[0].length * pieces[1].length;
            ++(isSmooth ? smooth : sharp);
        }
    return 2 * sharp > smooth;
}

/// Puts the links in the order in which a file stores them, so that a loaded roadmap breaks ties in the same way.
void sortLinks(std::vector<Roadmap::Link>& links, std::size_t nodeCount) {
    std::vector<std::uint32_t> next(nodeCount + 1);
    for (Roadmap::Link& link : links) {
        if (link.from > link.to)
            std::swap(link.from, link.to);
        ++next[link.from + 1];
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (const Roadmap::Link& link : std::vector(links))
        links[next[link.from]++] = link;
}

/// Returns the world with its surface's meshes replaced.
WorldData withBareSurface(WorldData world, const AreaCosts& areaCosts, std::shared_ptr<const BakedSurface> bare) {
    auto data = std::make_shared<SurfaceData>(*world.costTable);
    data->bakes[areaCosts.terrainSet].reset(std::move(bare));
    world.surfaces.edit(world.layout->world) = std::move(data);
    world.renewSeams();
    return world;
}

} // namespace

std::unique_ptr<Roadmap> Roadmap::of(const WorldData& whole, std::size_t agentType,
                                     const std::shared_ptr<const BakedSurface>& bare) {
    const AreaCosts& areaCosts = whole.costTable->byType[agentType];
    const SurfaceIndex surface = whole.layout->world;
    const std::size_t maxLinks =
        linksForAnyMap +
        linksPerTriangle * CostField(whole.baked(surface, areaCosts), areaCosts).mesh().triangles.size();
    const Surface& ground = whole.map.surfaces[surface];
    const double radius = whole.map.agentTypes[agentType].radius;
    if (radius < leastRadiusInCells * ground.cellSize)
        return nullptr;
    // An old file may lack the bare meshes.
    if (!bare && std::ranges::any_of(ground.shapes,
                                     [&](const Shape& shape) { return isSmallObstacle(whole.map, ground, shape); }))
        return nullptr;
    const WorldData world = bare ? withBareSurface(whole, areaCosts, bare) : whole;
    const std::shared_ptr<const WeldedWorld> welded = world.weldFixedSeams(agentType);
    const WeldedMesh* const weldedMesh = welded ? welded->weldedMeshOf(surface) : nullptr;
    const WorldLayout& layout = welded ? welded->layout() : *world.layout;
    const BakedSurface& baked = weldedMesh ? weldedMesh->baked() : world.baked(surface, areaCosts);
    if (baked.terrains.empty())
        return nullptr;

    auto roadmap = std::make_unique<Roadmap>();
    roadmap->radius = radius;
    roadmap->spacing = std::max(ground.cellSize, radius);
    roadmap->setCosts(areaCosts, highestCostOn(CostField(baked, areaCosts)));
    if (weldedMesh)
        std::ranges::transform(weldedMesh->joints(), std::back_inserter(roadmap->seams), &SeamJoint::portal);
    auto links = placeNodes(baked, areaCosts, layout, std::min(maxLinks / fewestLinksPerNode, maxNodes), *roadmap);
    if (!links || roadmap->nodes.empty())
        return nullptr;
    sortLinks(*links, roadmap->nodes.size());
    roadmap->setPieces(*links);
    if (isRagged(*roadmap))
        return nullptr;
    roadmap->indexEndpoints(layout.endpoints.size());

    const std::vector<Hub> hubs = listHubs(world, layout, areaCosts);
    for (const Hub& hub : hubs)
        if (hub.endpoints.size() * hub.endpoints.size() > maxLinks)
            return nullptr;
    // A sample shows early whether there will be too many.
    constexpr NodeId sampleStride = 61;
    const std::size_t alongBorders = links->size();
    Linker linker(*roadmap, *links);
    if (!linker.linkEvery(sampleStride, maxLinks / sampleStride))
        return nullptr;
    links->resize(alongBorders);
    if (!linker.linkEvery(1, 2 * maxLinks))
        return nullptr;
    sortLinks(*links, roadmap->nodes.size());
    roadmap->setArcs(*links);
    return measureLandmarks(*roadmap, hubs) ? std::move(roadmap) : nullptr;
}

} // namespace waywright::detail
