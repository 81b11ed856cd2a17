#include <waywright/navmesh/mesh_view.h>
#include <waywright/navmesh/nav_mesh.h>

namespace waywright {
namespace {

using namespace detail;

TriangleInfo describeTriangle(const NavMesh& mesh, TriangleId triangle) {
    const auto [a, b, c] = edgesOf(triangle);
    TriangleInfo info{triangle,
                      mesh.cornersOf(triangle),
                      {!mesh.isOpen(a), !mesh.isOpen(b), !mesh.isOpen(c)},
                      mesh.triangles[triangle].level,
                      mesh.connectivity().groupOf(triangle)};
    if (info.level == 2)
        info.choke = mesh.segment(mesh.corridors[mesh.triangles[triangle].node].chokeEdge);
    // Every narrow gap between walls is an edge, so the shorter of the two edges sets the width.
    for (const Edge edge : {a, b, c})
        if (mesh.isOpen(edge) && mesh.isOpen(previousEdge(edge)))
            info.widths.at(sideOf(edge)) =
                std::sqrt(std::min(mesh.squaredWidth(edge), mesh.squaredWidth(previousEdge(edge))));
    return info;
}

void describeCorridor(const NavMesh& mesh, const Corridor& corridor, CorridorInfo& info) {
    const auto centroidOf = [&](Edge edge) { return mesh.centroidOf(triangleOf(edge)); };
    info.isRing = corridor.isRing();
    info.length = corridor.length;
    info.choke = mesh.segment(corridor.chokeEdge);
    info.line.clear();
    if (!info.isRing)
        info.line.push_back(centroidOf(corridor.ends[0]));
    Edge exit = corridor.ends[0];
    do {
        info.line.push_back(mesh.segment(exit).at(0.5));
    } while (mesh.twin(exit) != corridor.ends[1] && (exit = mesh.onward(mesh.twin(exit))) != corridor.ends[0]);
    info.line.push_back(info.isRing ? info.line.front() : centroidOf(corridor.ends[1]));
}

} // namespace

MeshStats MeshView::stats() const {
    MeshStats stats{.groups = mesh_->connectivity().groupCount(), .bytes = mesh_->bytes()};
    for (TriangleId triangle = 0; triangle < mesh_->triangles.size(); ++triangle)
        if (mesh_->isGround(triangle)) {
            ++stats.triangles;
            ++stats.levels.at(mesh_->triangles[triangle].level);
        }
    for (std::uint32_t corridor = 0; corridor < mesh_->corridors.size(); ++corridor)
        stats.corridors += mesh_->corridors[corridor].isUsed() ? 1 : 0;
    return stats;
}

std::optional<TriangleInfo> MeshView::triangleAt(Vec2 point) const {
    const TriangleId triangle = mesh_->locate(point);
    if (!mesh_->bounds.contains(point) || !mesh_->isGround(triangle))
        return std::nullopt;
    return describeTriangle(*mesh_, triangle);
}

void MeshView::forEachTriangle(const Box& box, const std::function<void(const TriangleInfo&)>& visit) const {
    FloodFill flood;
    mesh_->forEachIn(box, flood, [&](TriangleId triangle) {
        if (mesh_->isGround(triangle))
            visit(describeTriangle(*mesh_, triangle));
    });
}

void MeshView::forEachCorridor(const Box& box, const std::function<void(const CorridorInfo&)>& visit) const {
    FloodFill flood;
    VisitedSet shown;
    shown.reset(mesh_->corridors.size());
    CorridorInfo info;
    const auto show = [&](std::uint32_t corridor) {
        if (shown.add(corridor)) {
            describeCorridor(*mesh_, mesh_->corridors[corridor], info);
            visit(info);
        }
    };
    mesh_->forEachIn(box, flood, [&](TriangleId id) {
        const Triangle& triangle = mesh_->triangles[id];
        if (triangle.level == 2)
            show(triangle.node);
        else if (triangle.level == 3)
            for (const DirectedCorridor directed : mesh_->junctions[triangle.node])
                show(directed / 2);
    });
}

} // namespace waywright
