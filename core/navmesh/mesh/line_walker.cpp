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
    const Verdict verdict = first == none ? Verdict::Blocked : trace(first, points, last);
    if (verdict == Verdict::Clear) {
        double cost = costs_ ? 0 : length_;
        for (std::size_t index = 0; costs_ && index < stretches_.size(); ++index)
            cost += weightOf(stretches_[index].triangle) * (stretches_[index].end - stretches_[index].start);
        if (cost < infinity)
            return cost;
    }
    stretches_.clear();
    return verdict == Verdict::Blocked ? infinity : search(first, points, last);
}

LineWalker::Verdict LineWalker::trace(TriangleId first, std::span<const Vec2> points, TriangleId last) {
    stretches_.clear();
    hasTouched_ = false;
    length_ = 0;
    TriangleId triangle = first;
    for (std::uint32_t segment = 0; segment == 0 || segment + 1 < points.size(); ++segment) {
        const Segment line{points[segment], points[std::min<std::size_t>(segment + 1, points.size() - 1)]};
        if (const Verdict verdict = traceSegment(segment, line, triangle); verdict != Verdict::Clear)
            return verdict;
        if (segment + 2 >= points.size())
            break;
        // Most chords of an arc end well inside the triangle that they start in.
        const auto [a, b, c] = mesh_->cornersOf(triangle);
        const double slack =
            slack_ * (std::abs(b.x - a.x) + std::abs(b.y - a.y) + std::abs(c.x - a.x) + std::abs(c.y - a.y));
        for (; segment + 2 < points.size(); ++segment) {
            const Vec2 end = points[segment + 2];
            if (!(std::min({orient(a, b, end), orient(b, c, end), orient(c, a, end)}) > slack))
                break;
            const double run = distance(points[segment + 1], end);
            length_ += run;
            stretches_.push_back({segment + 1, triangle, 0, run, none});
        }
    }
    if (last == none)
        return hasTouched_ && mesh_->isWelded ? Verdict::Unsure : Verdict::Clear;
    if (last == triangle)
        return Verdict::Clear;
    const Edge entry = sideToward(last, triangle);
    if (entry == none || squaredDistance(mesh_->segment(entry), points.back()) > slack_ * slack_)
        return Verdict::Unsure;
    const Stretch before = stretches_.back();
    stretches_.push_back({before.segment, last, before.end, before.end, entry});
    return Verdict::Clear;
}

/// Moves `triangle` to the segment's end. A corner on the line counts as lying just to one side of it.
LineWalker::Verdict LineWalker::traceSegment(std::uint32_t segment, const Segment& line, TriangleId& triangle) {
    const TriMesh& mesh = *mesh_;
    const Vec2 step = line.b - line.a;
    const double run = length(step);
    length_ += run;
    if (run == 0) {
        stretches_.push_back({segment, triangle, 0, 0, none});
        return Verdict::Clear;
    }
    // x runs along the line and y to its right. Both are multiplied by `run`, which keeps divisions out of the tests.
    const double slack = slack_ * run;
    const Vec2 origin = line.a;
    const auto local = [&](Vec2 corner) {
        const Vec2 offset = corner - origin;
        const double aside = waywright::cross(step, offset);
        return Vec2{dot(step, offset), std::abs(aside) <= slack ? 0 : aside};
    };
    const auto [a, b, c] = mesh.cornersOf(triangle);
    const std::array corners{local(a), local(b), local(c)};
    Edge exit = exitOfLine(triangle, {corners[0].y, corners[1].y, corners[2].y});
    if (exit == none)
        return Verdict::Unsure;
    Vec2 left = corners[sideOf(exit)];
    Vec2 right = corners[sideAfter(exit)];

    double start = 0;
    for (Edge entry = none;;) {
        const double width = right.y - left.y;
        const double met = left.x * right.y - right.x * left.y;
        const bool leaves = met < (run * run - slack) * width;
        const double end = leaves ? std::max(start, met / (width * run)) : run;
        stretches_.push_back({segment, triangleOf(exit), start, end, entry});
        if (std::min(-left.y, right.y) <= 0) [[unlikely]] {
            hasTouched_ = true;
            if (local(mesh.vertices[mesh.apex(exit)]).y == 0 &&
                !takeCheaperSide(left.y == 0 ? previousEdge(exit) : nextEdge(exit)))
                return Verdict::Unsure;
        }
        if (!leaves) {
            triangle = triangleOf(exit);
            return Verdict::Clear;
        }
        if (!mesh.isOpen(exit)) {
            // Rounding may explain a wall that either end of the segment lies on.
            const Segment wall = mesh.segment(exit);
            const double margin = 4 * slack_ * distance(wall.a, wall.b);
            const bool isCertain = orient(wall.a, wall.b, line.a) > margin && orient(wall.a, wall.b, line.b) < -margin;
            return isCertain && !hasTouched_ ? Verdict::Blocked : Verdict::Unsure;
        }
        start = end;
        entry = mesh.twin(exit);
        const Vec2 apex = local(mesh.vertices[mesh.apex(entry)]);
        if (apex.y > 0 || (apex.y == 0 && right.y == 0)) {
            right = apex;
            exit = nextEdge(entry);
        } else {
            left = apex;
            exit = previousEdge(entry);
        }
    }
}

/// The last stretch runs along this side of its triangle. Moves it to the neighbour if that is cheaper. Returns false
/// along a wall that may have ground behind it.
bool LineWalker::takeCheaperSide(Edge along) {
    if (!mesh_->isOpen(along))
        return !mesh_->mayHaveThinWalls();
    const Stretch own = stretches_.back();
    if (own.end - own.start > slack_ && weightOf(mesh_->across(along)) < weightOf(own.triangle)) {
        stretches_.back().end = own.start;
        stretches_.push_back({own.segment, mesh_->across(along), own.start, own.end, mesh_->twin(along)});
        stretches_.push_back({own.segment, own.triangle, own.end, own.end, along});
    }
    return true;
}

Edge LineWalker::sideToward(TriangleId triangle, TriangleId neighbour) const {
    for (const Edge edge : edgesOf(triangle))
        if (mesh_->isOpen(edge) && mesh_->across(edge) == neighbour)
            return edge;
    return none;
}

double LineWalker::search(TriangleId first, std::span<const Vec2> points, TriangleId last) {
    steps_.clear();
    lengths_.clear();
    arrivals_.assign(1, {first, none, 0, 0, 0});
    for (std::uint32_t segment = 0; segment == 0 || segment + 1 < points.size(); ++segment)
        cross(segment, {points[segment], points[std::min<std::size_t>(segment + 1, points.size() - 1)]});
    Step best{none, none, 0, 0, infinity};
    for (const Step& arrival : arrivals_)
        if ((last == none || arrival.triangle == last) && arrival.cost < best.cost)
            best = arrival;
    for (std::uint32_t index = best.before; index != none; index = steps_[index].before) {
        const Step& step = steps_[index];
        const bool isLast = stretches_.empty() || stretches_.back().segment != step.segment;
        const double end = isLast ? lengths_[step.segment] : stretches_.back().start;
        const Edge entry = step.before == none ? none : sideToward(step.triangle, steps_[step.before].triangle);
        stretches_.push_back({step.segment, step.triangle, step.along, end, entry});
    }
    std::ranges::reverse(stretches_);
    return best.cost;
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
            if (!mesh_->isOpen(edge) || last < step.along - slack_ || first > length + slack_)
                return;
            // A line along the edge stays on the cheaper side for as long as it can.
            leave(edge, std::clamp(weightOf(mesh_->across(edge)) > weight ? last : first, step.along, length));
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
    const Entry entry{step.along, step.cost - weightOf(step.triangle) * step.along};
    auto& [earliest, cheapest] = entries_.at(step.triangle, {{{infinity, infinity}, {infinity, infinity}}});
    const double minGain = 1e-12 * step.cost + 4 * slack_ * weightOf(step.triangle);
    const bool isEarliest = entry.along < earliest.along - slack_ || (entry.along <= earliest.along + slack_ &&
                                                                      entry.costAtZero < earliest.costAtZero - minGain);
    const bool isCheapest = entry.costAtZero < cheapest.costAtZero - minGain;
    if (isEarliest)
        earliest = entry;
    if (isCheapest)
        cheapest = entry;
    if (isEarliest || isCheapest)
        steps_.push_back(step);
}

void LineWalker::listMeshPoints(std::span<const Vec2> points, std::vector<MeshPoint>& meshPoints) const {
    meshPoints.clear();
    for (const Stretch& stretch : stretches())
        if (stretch.segment == meshPoints.size())
            meshPoints.push_back({points[stretch.segment], stretch.triangle});
    if (meshPoints.size() < points.size())
        meshPoints.push_back({points.back(), stretches_.empty() ? none : stretches_.back().triangle});
}

MeshPoint LineWalker::walk(const TriMesh& mesh, MeshPoint from, Vec2 to) {
    if (from && distance(mesh.nearestIn(from.triangle, to), to) <= mesh.tolerance)
        return {to, from.triangle};
    follow(mesh, from.triangle, std::array{from.at, to}, none);
    return {to, stretches_.empty() ? none : stretches_.back().triangle};
}

} // namespace waywright::detail
