#include "region_graph.h"

#include <waywright/navmesh/world_data.h>

namespace waywright::detail {
namespace {

const NavMesh& meshOf(const World& world, SurfaceIndex surface, std::size_t type) {
    return *world.data().baked(surface, world.data().costTable->byType[type]).mesh;
}

} // namespace

RegionGraph::RegionGraph(Inspection& inspection, std::size_t type, std::span<const std::string> lockedAs)
    : world_(inspection.world), type_(type) {
    const Map& map = inspection.map;
    for (std::size_t index = 0; index < map.portals.size() && !inspection.cancelled(); ++index) {
        const Portal& portal = map.portals[index];
        if (!admits(portal, map.agentTypes[type]) ||
            std::ranges::find_first_of(portal.lockedFor, lockedAs) != portal.lockedFor.end() ||
            !inspection.everOpens(index))
            continue;
        for (const auto& [leaving, arriving] : inspection.crossings(portal, type)) {
            const auto from = regionAt(leaving);
            const auto to = regionAt(arriving);
            if (!from || !to)
                continue;
            exits_[*from].insert(*to);
            if (!portal.oneWay)
                exits_[*to].insert(*from);
        }
    }
}

std::optional<Region> RegionGraph::regionAt(const Location& location) const {
    const NavMesh& mesh = meshOf(world_, location.surface, type_);
    thread_local FloodFill flood;
    const MeshPoint meshPoint = mesh.meshPointAt(location.at, flood);
    if (!meshPoint)
        return std::nullopt;
    return Region{
        location.surface,
        mesh.connectivity().regionOf(meshPoint.triangle, mesh.squaredWidthFor(world_.map().agentTypes[type_].radius))};
}

std::vector<RegionSize> RegionGraph::regionsOf(SurfaceIndex surface) const {
    const NavMesh& mesh = meshOf(world_, surface, type_);
    const ConnectivityIndex& connectivity = mesh.connectivity();
    const double width = mesh.squaredWidthFor(world_.map().agentTypes[type_].radius);
    std::vector<RegionSize> sizes;
    std::vector<double> inradii;
    std::vector<std::uint32_t> slots(mesh.triangles.size(), none);
    for (TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        if (!mesh.isGround(triangle))
            continue;
        const TriangleId id = connectivity.regionOf(triangle, width);
        if (slots[id] == none) {
            slots[id] = static_cast<std::uint32_t>(sizes.size());
            sizes.push_back({{surface, id}});
            inradii.push_back(-1);
        }
        RegionSize& size = sizes[slots[id]];
        const auto [a, b, c] = mesh.cornersOf(triangle);
        const double area = std::abs(orient(a, b, c)) / 2;
        size.area += area;
        const double perimeter = distance(a, b) + distance(b, c) + distance(c, a);
        if (area / perimeter > inradii[slots[id]]) {
            inradii[slots[id]] = area / perimeter;
            size.middle = (a * distance(b, c) + b * distance(c, a) + c * distance(a, b)) / perimeter;
        }
    }
    return sizes;
}

void RegionGraph::spread(Region from, std::set<Region>& reached) const {
    for (std::vector<Region> open{from}; !open.empty();) {
        const Region here = open.back();
        open.pop_back();
        if (const auto exits = exits_.find(here); reached.insert(here).second && exits != exits_.end())
            open.insert(open.end(), exits->second.begin(), exits->second.end());
    }
}

} // namespace waywright::detail
