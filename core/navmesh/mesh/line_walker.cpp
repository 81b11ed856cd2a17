#include <waywright/navmesh/line_walker.h>
#include <waywright/navmesh/mesh_ray.h>

namespace waywright::detail {

double LineWalker::follow(const TriMesh& mesh, TriangleId first, std::span<const Vec2> points, TriangleId last,
                          const double* costs) {
    mesh_ = &mesh;
    costs_ = costs;
    slack_ = mesh.tolerance;
    return run(first, points, last);
}

bool LineWalker::followPath(const TriMesh& mesh, TriangleId first, std::span<const Vec2> points, TriangleId last,
                            const double* costs) {
    double cost = follow(mesh, first, points, last, costs);
    for (int round = 0; round < 3 && cost == infinity; ++round) {
        slack_ *= 200;
        cost = run(first, points, last);
    }
    return cost < infinity;
}

double LineWalker::run(TriangleId first, std::span<const Vec2> points, TriangleId last) {
    steps_.clear();
    lengths_.clear();
    end_ = {none, none, 0, 0, infinity};
    if (first == none)
        return infinity;
    arrivals_.assign(1, {first, none, 0, 0, 0});
    for (std::uint32_t segment = 0; segment == 0 || segment + 1 < points.size(); ++segment)
        cross(segment, {points[segment], points[std::min<std::size_t>(segment + 1, points.size() - 1)]});
    for (const Step& arrival : arrivals_)
        if ((last == none || arrival.triangle == last) && arrival.cost < end_.cost)
            end_ = arrival;
    return end_.cost;
}

void LineWalker::cross(std::uint32_t segment, const Segment& line) {
    const MeshRay ray(*mesh_, line.a, line.b, slack_);
    const double length = lengths_.emplace_back(ray.run());
    auto next = static_cast<std::uint32_t>(steps_.size());
    entries_.reset(mesh_->triangles.size());
    for (const Step& arrival : arrivals_)
        offer({arrival.triangle, arrival.before, segment, 0, arrival.cost});
    arrivals_.clear();

    for (; next < steps_.size(); ++next) {
        const Step step = steps_[next];
        const double weight = weightOf(step.triangle);
        const auto leave = [&](Edge edge, double along) {
            offer({mesh_->across(edge), next, segment, along, step.cost + weight * (along - step.along)});
        };
        double reached = step.along;
        ray.forEachSideMet(step.triangle, [&](Edge edge, double first, double last) {
            reached = std::max(reached, last);
            if (mesh_->isOpen(edge) && last >= step.along - slack_ && first <= length + slack_)
                leave(edge, std::clamp(first, step.along, length));
        });
        // Where a line meets an edge at a glancing angle, rounding can move the intersection far from an end of the
        // line that lies on that edge. So the ends are tested by distance too.
        const auto leaveNear = [&](Vec2 point, double along) {
            for (const Edge edge : edgesOf(step.triangle))
                if (mesh_->isOpen(edge) && squaredDistance(mesh_->segment(edge), point) <= slack_ * slack_)
                    leave(edge, along);
        };
        if (step.along == 0)
            leaveNear(line.a, 0);
        const bool isNearEnd = reached > length * (1 - 1e-3) - slack_;
        if (reached >= length - slack_ ||
            (isNearEnd && distance(mesh_->nearestIn(step.triangle, line.b), line.b) <= slack_)) {
            leaveNear(line.b, length);
            arrivals_.push_back({step.triangle, next, segment, length, step.cost + weight * (length - step.along)});
        }
    }
}

void LineWalker::offer(const Step& step) {
    const double costAtZero = step.cost - weightOf(step.triangle) * step.along;
    Entry& entry = entries_.at(step.triangle, {infinity, infinity});
    const double minGain = 1e-12 * step.cost + 4 * slack_ * weightOf(step.triangle);
    if (step.along >= entry.along - slack_ && costAtZero >= entry.costAtZero - minGain)
        return;
    entry = {std::min(entry.along, step.along), std::min(entry.costAtZero, costAtZero)};
    steps_.push_back(step);
}

std::span<const LineWalker::Stretch> LineWalker::stretches() {
    stretches_.clear();
    for (std::uint32_t index = end_.before; index != none; index = steps_[index].before) {
        const Step& step = steps_[index];
        const bool isLast = stretches_.empty() || stretches_.back().segment != step.segment;
        const double end = isLast ? lengths_[step.segment] : stretches_.back().start;
        stretches_.push_back({step.segment, step.triangle, step.along, end});
    }
    std::ranges::reverse(stretches_);
    return stretches_;
}

void LineWalker::listMeshPoints(std::span<const Vec2> points, std::vector<MeshPoint>& meshPoints) {
    meshPoints.clear();
    for (const Stretch& stretch : stretches())
        if (stretch.segment == meshPoints.size())
            meshPoints.push_back({points[stretch.segment], stretch.triangle});
    if (meshPoints.size() < points.size())
        meshPoints.push_back({points.back(), end_.triangle});
}

MeshPoint LineWalker::walk(const TriMesh& mesh, MeshPoint from, Vec2 to) {
    if (from && distance(mesh.nearestIn(from.triangle, to), to) <= mesh.tolerance)
        return {to, from.triangle};
    follow(mesh, from.triangle, std::array{from.at, to}, none);
    return {to, end_.triangle};
}

} // namespace waywright::detail
