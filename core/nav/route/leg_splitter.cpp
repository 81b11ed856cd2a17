#include "route/leg_splitter.h"

namespace waywright::detail {

std::span<const LegPart> LegSplitter::split(const Ground& ground, const Tariff& tariff, const Position& from,
                                            std::span<const Vec2> points, const Position& to) {
    count_ = 0;
    stretches_.clear();
    if (ground.sheet) {
        const TriangleId first = terrainTriangleOn(*ground.sheet, from);
        const TriangleId end = terrainTriangleOn(*ground.sheet, to);
        if (trail_.followPath(*ground.terrainMesh, first, points, end, tariff.costs.data()))
            std::ranges::copy(trail_.stretches(), std::back_inserter(stretches_));
    }
    if (stretches_.empty()) {
        addPart(from.surface, from.spot).points.assign(points.begin(), points.end());
        last().to = to.spot;
        return std::span(parts_).first(count_);
    }

    const Sheet& sheet = *ground.sheet;
    const Piece& first = sheet.pieceOf(stretches_.front().triangle);
    addPart(first.isFiller ? from.surface : first.surface, from.spot);
    // Where the line was last on the part's surface, and how much of it has crossed the gap at a seam since.
    Spot leaving{points.front(), stretches_.front().triangle};
    std::size_t pointsOnSurface = 1;
    double gap = 0;
    std::uint32_t segment = 0;
    for (const Trail::Stretch& stretch : stretches_) {
        if (std::exchange(segment, stretch.segment) != stretch.segment)
            last().points.push_back(points[segment]);
        const Segment line{points[segment], points[std::min<std::size_t>(segment + 1, points.size() - 1)]};
        const auto spotAt = [&](double along) {
            const double run = distance(line.a, line.b);
            return Spot{along >= run ? line.b : line.at(along / run), stretch.triangle};
        };
        const Piece& piece = sheet.pieceOf(stretch.triangle);
        if (piece.isFiller) {
            gap += stretch.end - stretch.start;
            continue;
        }
        if (piece.surface != last().surface) {
            last().points.resize(pointsOnSurface);
            crossTo(sheet, leaving, spotAt(stretch.start), gap);
        }
        leaving = spotAt(stretch.end);
        pointsOnSurface = last().points.size();
        gap = 0;
    }
    if (last().points.back() != points.back())
        last().points.push_back(points.back());
    last().to = to.spot;
    return std::span(parts_).first(count_);
}

TriangleId LegSplitter::terrainTriangleOn(const Sheet& sheet, const Position& end) {
    const TriMesh& mesh = *sheet.ground().terrainMesh;
    const Spot spot = sheet.toTerrain(end.spot, trail_);
    if (!spot)
        return none;
    for (flood_.begin(mesh.triangles.size(), spot.triangle); !flood_.done();) {
        const TriangleId triangle = flood_.take();
        if (const Piece& piece = sheet.pieceOf(triangle); piece.surface == end.surface && !piece.isFiller)
            return triangle;
        for (const Edge edge : edgesOf(triangle))
            if (mesh.isOpen(edge) && distance(mesh.segment(edge), spot.at) <= 4 * weldSnap)
                flood_.add(mesh.across(edge));
    }
    return spot.triangle;
}

LegPart& LegSplitter::addPart(SurfaceIndex surface, Spot from) {
    parts_.resize(std::max(parts_.size(), ++count_));
    LegPart& part = last();
    part.surface = surface;
    part.points.assign(1, from.at);
    part.from = from;
    part.joint = nullptr;
    part.gap = 0;
    return part;
}

/// The spots are in the terrain mesh.
void LegSplitter::crossTo(const Sheet& sheet, Spot leaving, Spot entering, double gap) {
    const SurfaceIndex onward = sheet.pieceOf(entering.triangle).surface;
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
    part.to = sheet.toWalls(leaving, trail_);
    part.joint = &sheet.jointNear(part.surface, onward, leaving.at);
    part.gap = gap;
    addPart(onward, sheet.toWalls(entering, trail_));
}

} // namespace waywright::detail
