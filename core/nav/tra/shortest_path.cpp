#include "tra/tra_star.h"

#include <waywright/nav/shortest_path.h>

namespace waywright::detail {

struct ShortestPathSearch::Workspace {
    TraStar search;
    WorkMeter meter;
};

ShortestPathSearch::ShortestPathSearch() : workspace_(std::make_unique<Workspace>()) {}
ShortestPathSearch::ShortestPathSearch(ShortestPathSearch&&) noexcept = default;
ShortestPathSearch& ShortestPathSearch::operator=(ShortestPathSearch&&) noexcept = default;
ShortestPathSearch::~ShortestPathSearch() = default;

void ShortestPathSearch::find(const NavMesh& mesh, MeshPoint from, MeshPoint to, double radius,
                              std::vector<Vec2>& points) {
    points.assign(1, from.at);
    WorkMeter& meter = workspace_->meter;
    if (!meter.runToEnd([&] { return workspace_->search.route(mesh, from, to, radius, {}, meter, points); }).found)
        points.clear();
}

} // namespace waywright::detail
