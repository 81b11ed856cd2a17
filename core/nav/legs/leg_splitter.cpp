#include <waywright/nav/leg_splitter.h>

namespace waywright::detail {

std::span<const LegPart> LegSplitter::split(const BakedSurface& baked, const AreaCosts& areaCosts,
                                            const MeshLocation& from, std::span<const Vec2> points,
                                            const MeshLocation& to) {
    count_ = 0;
    stretches_.clear();
    if (baked.weldedMesh) {
        const TriangleId first = terrainTriangleOn(*baked.weldedMesh, from);
        const TriangleId end = terrainTriangleOn(*baked.weldedMesh, to);
        if (lineWalker_.followPath(*baked.terrainMesh, first, points, end, areaCosts.costs.data()))
            std::ranges::copy(lineWalker_.stretches(), std::back_inserter(stretches_));
    }
    if (stretches_.empty()) {
        addPart(from.surface, from.meshPoint).points.assign(points.begin(), points.end());
        last().to = to.meshPoint;
        return std::span(parts_).first(count_);
    }

    const WeldedMesh& weldedMesh = *baked.weldedMesh;
    const TriangleOrigin& first = weldedMesh.originOf(stretches_.front().triangle);
    addPart(first.isFiller ? from.surface : first.surface, from.meshPoint);
    // These track where the line was last on the current surface, and how far it has run in a seam's gap since.
    MeshPoint leaving{points.front(), stretches_.front().triangle};
    std::size_t pointsOnSurface = 1;
    double gap = 0;
    std::uint32_t segment = 0;
    for (const LineWalker::Stretch& stretch : stretches_) {
        if (std::exchange(segment, stretch.segment) != stretch.segment)
            last().points.push_back(points[segment]);
        const Segment line{points[segment], points[std::min<std::size_t>(segment + 1, points.size() - 1)]};
        const auto meshPointAt = [&](double along) {
            const double run = distance(line.a, line.b);
            return MeshPoint{along >= run ? line.b : line.at(along / run), stretch.triangle};
        };
        const TriangleOrigin& piece = weldedMesh.originOf(stretch.triangle);
        if (piece.isFiller) {
            gap += stretch.end - stretch.start;
            continue;
        }
        if (piece.surface != last().surface) {
            last().points.resize(pointsOnSurface);
            crossTo(weldedMesh, leaving, meshPointAt(stretch.start), gap);
        }
        leaving = meshPointAt(stretch.end);
        pointsOnSurface = last().points.size();
        gap = 0;
    }
    if (last().points.back() != points.back())
        last().points.push_back(points.back());
    last().to = to.meshPoint;
    return std::span(parts_).first(count_);
}

TriangleId LegSplitter::terrainTriangleOn(const WeldedMesh& weldedMesh, const MeshLocation& end) {
    const TriMesh& mesh = *weldedMesh.baked().terrainMesh;
    const MeshPoint meshPoint = weldedMesh.toTerrain(end.meshPoint, lineWalker_);
    if (!meshPoint)
        return none;
    for (flood_.begin(mesh.triangles.size(), meshPoint.triangle); !flood_.done();) {
        const TriangleId triangle = flood_.take();
        if (const TriangleOrigin& piece = weldedMesh.originOf(triangle);
            piece.surface == end.surface && !piece.isFiller)
            return triangle;
        for (const Edge edge : edgesOf(triangle))
            if (mesh.isOpen(edge) && distance(mesh.segment(edge), meshPoint.at) <= 4 * weldSnap)
                flood_.add(mesh.across(edge));
    }
    return meshPoint.triangle;
}

LegPart& LegSplitter::addPart(SurfaceIndex surface, MeshPoint from) {
    parts_.resize(std::max(parts_.size(), ++count_));
    LegPart& part = last();
    part.surface = surface;
    part.points.assign(1, from.at);
    part.from = from;
    part.joint = nullptr;
    part.gap = 0;
    return part;
}

/// Ends the current part and starts the next. Both points are in the terrain mesh.
void LegSplitter::crossTo(const WeldedMesh& weldedMesh, MeshPoint leaving, MeshPoint entering, double gap) {
    const SurfaceIndex onward = weldedMesh.originOf(entering.triangle).surface;
    LegPart& part = last();
    if (part.points.back() != leaving.at)
        part.points.push_back(leaving.at);
    // A line that only touches a seam has not crossed it.
    if (count_ > 1 && parts_[count_ - 2].surface == onward && polylineLength(part.points) <= weldSnap) {
        --count_;
        last().joint = nullptr;
        last().gap = 0;
        return;
    }
    part.to = weldedMesh.toWalls(leaving, lineWalker_);
    part.joint = &weldedMesh.jointNear(part.surface, onward, leaving.at);
    part.gap = gap;
    addPart(onward, weldedMesh.toWalls(entering, lineWalker_));
}

} // namespace waywright::detail
