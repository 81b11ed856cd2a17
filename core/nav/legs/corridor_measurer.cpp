#include "legs/corridor_measurer.h"

#include <waywright/navmesh/clearance.h>

#include <tuple>

namespace waywright::detail {
namespace {

constexpr int maxSectionsPerStretch = 24;

/// Returns the point's signed distance ahead of a cross-section.
double aheadOf(Vec2 centre, Vec2 rightward, Vec2 point) {
    return cross(point - centre, rightward);
}

/// Clips a segment to a convex quadrilateral (Liang-Barsky), given the depth of each of its ends inside each side.
std::pair<double, double> fractionsInside(const std::array<double, 4>& tail, const std::array<double, 4>& head,
                                          double slack) {
    double enter = 0;
    double leave = 1;
    for (std::size_t side = 0; side < tail.size(); ++side) {
        const double a = tail[side] + slack;
        const double b = head[side] + slack;
        if (a < 0)
            enter = std::max(enter, b < 0 ? infinity : a / (a - b));
        else if (b < 0)
            leave = std::min(leave, a / (a - b));
    }
    return {enter, leave};
}

} // namespace

void CorridorMeasurer::measure(const TriMesh& mesh, std::span<const Vec2> points, TriangleId first, TriangleId last,
                               double width, std::vector<Vec2>& left, std::vector<Vec2>& right) {
    left.clear();
    right.clear();
    if (!lineWalker_.followPath(mesh, first, points, last))
        return;
    mesh_ = &mesh;
    reach_ = std::min(width / 2, length(mesh.bounds.size()));
    placeSections(points, lineWalker_.stretches());
    uncrossSections();
    outline_.assign(1, sections_.front());
    for (std::size_t index = 1; index < sections_.size(); ++index) {
        drawSide(sections_[index - 1], sections_[index], 0);
        drawSide(sections_[index - 1], sections_[index], 1);
        joinSides(sections_[index - 1], sections_[index]);
    }
    trimSpikes();
    for (const Section& section : outline_) {
        const auto isNew = [&](const std::vector<Vec2>& side, int sideIndex) {
            return distance(side.back(), section.end(sideIndex)) > 8 * mesh.tolerance;
        };
        if (left.size() > 1 && !isNew(left, 0) && !isNew(right, 1))
            continue;
        left.push_back(section.end(0));
        right.push_back(section.end(1));
    }
}

void CorridorMeasurer::placeSections(std::span<const Vec2> points, std::span<const LineWalker::Stretch> stretches) {
    sections_.clear();
    auto stretch = stretches.begin();
    MeshPoint meshPoint{points.front(), stretch->triangle};
    Vec2 heading;
    for (std::uint32_t segment = 0; segment + 1 < points.size(); ++segment) {
        const auto moveTo = [&](Vec2 point) {
            const double along = distance(points[segment], point);
            while (stretch + 1 != stretches.end() &&
                   std::pair(stretch[1].segment, stretch[1].start) <= std::pair(segment, along))
                ++stretch;
            meshPoint = {point, stretch->triangle};
        };
        const Vec2 next = points[segment + 1];
        const Vec2 start = meshPoint.at;
        const double run = distance(start, next);
        if (run <= mesh_->tolerance)
            continue;
        const Vec2 before = std::exchange(heading, (next - start) / run);
        sections_.empty() ? addSection(meshPoint, heading) : addBend(meshPoint, before, heading);
        // Spacing the sections about as far apart as the corridor is wide lets it widen where the walls recede.
        const double spacing = std::max(run / maxSectionsPerStretch, mesh_->tolerance);
        for (double done = 0;;) {
            const Section& last = sections_.back();
            done += std::max(spacing, std::min((last.room[0] + last.room[1]) / 2, run / 2));
            if (done > run * 0.9 || run < (last.room[0] + last.room[1]) / 8)
                break;
            moveTo(start + heading * done);
            addSection(meshPoint, heading);
        }
        moveTo(next);
    }
    if (sections_.empty())
        addSection(meshPoint, heading = {1, 0});
    addSection(meshPoint, heading);
}

void CorridorMeasurer::addBend(MeshPoint meshPoint, Vec2 before, Vec2 after) {
    const Vec2 middle = normalized(before + after);
    const bool onWall = nearestWall(*mesh_, meshPoint, 2 * mesh_->tolerance).distance <= mesh_->tolerance;
    if ((!onWall && dot(before, after) > -0.9) || dot(before, after) > 1 - 1e-12)
        return addSection(meshPoint, middle);
    // The sections fan out around the corner.
    const int inner = cross(before, after) < 0 ? 0 : 1;
    const Vec2 across = middle == Vec2{} ? perpendicular(before) : middle;
    addSection(meshPoint, before, inner);
    if (dot(before, after) < 0)
        addSection(meshPoint, normalized(before + across), inner);
    if (dot(before, after) < 0.8)
        addSection(meshPoint, across, inner);
    if (dot(before, after) < 0)
        addSection(meshPoint, normalized(after + across), inner);
    addSection(meshPoint, after, inner);
}

void CorridorMeasurer::addSection(MeshPoint meshPoint, Vec2 heading, int closedSide) {
    Section section{meshPoint, perpendicular(heading), {reach_, reach_}};
    for (const int sideIndex : {0, 1})
        section.room[sideIndex] *=
            sideIndex == closedSide ? 0 : castPoint(*mesh_, meshPoint, section.end(sideIndex), flood_).fraction;
    sections_.push_back(section);
}

/// On the inside of a bend, shortens neighbouring sections so that they do not cross.
void CorridorMeasurer::uncrossSections() {
    for (std::size_t index = 1; index < sections_.size(); ++index) {
        Section& from = sections_[index - 1];
        Section& to = sections_[index];
        const double sine = cross(from.rightward, to.rightward);
        if (std::abs(sine) < 1e-12 || from.centre.at == to.centre.at)
            continue;
        const int inner = sine < 0 ? 0 : 1;
        const Vec2 step = to.centre.at - from.centre.at;
        from.room[inner] = std::min(from.room[inner], std::abs(cross(step, to.rightward) / sine));
        to.room[inner] = std::min(to.room[inner], std::abs(cross(step, from.rightward) / sine));
    }
}

/// Builds one side of the corridor between two sections. The sections and the path are clear of walls, so the side is
/// the convex hull of the walls that intrude.
void CorridorMeasurer::drawSide(const Section& from, const Section& to, int sideIndex) {
    std::vector<SidePoint>& side = sides_[sideIndex];
    side.assign(1, {0, from.end(sideIndex)});
    if (from.room[sideIndex] + to.room[sideIndex] > mesh_->tolerance &&
        distance(from.end(sideIndex), to.end(sideIndex)) > mesh_->tolerance)
        gatherIntruders(from, to, sideIndex);
    std::sort(side.begin() + 1, side.end(), [](const SidePoint& a, const SidePoint& b) {
        return std::tie(a.share, a.depth) < std::tie(b.share, b.depth);
    });
    side.push_back({1, to.end(sideIndex)});
    const double sign = sideIndex == 0 ? 1 : -1;
    std::size_t count = 1;
    for (std::size_t index = 1; index < side.size(); ++index) {
        // Two walls both report their shared corner, and rounding can make the copies differ.
        while (count > 1 && (sign * orient(side[count - 2].at, side[count - 1].at, side[index].at) >= 0 ||
                             distance(side[count - 1].at, side[index].at) <= 8 * mesh_->tolerance))
            --count;
        side[count++] = side[index];
    }
    side.resize(count);
}

/// Clips walls to the quadrilateral between the path and the rim, which is the line that joins the two sections' ends.
void CorridorMeasurer::gatherIntruders(const Section& from, const Section& to, int sideIndex) {
    const double sign = sideIndex == 0 ? 1 : -1;
    const double slack = 2 * mesh_->tolerance;
    const Vec2 rimStart = from.end(sideIndex);
    const Vec2 rim = normalized(to.end(sideIndex) - rimStart) * sign;
    const Vec2 path = normalized(to.centre.at - from.centre.at) * sign;
    const auto depthsOf = [&](Vec2 p) {
        return std::array{aheadOf(from.centre.at, from.rightward, p), -aheadOf(to.centre.at, to.rightward, p),
                          cross(rim, p - rimStart), path == Vec2{} ? 1 : cross(p - from.centre.at, path)};
    };
    for (flood_.begin(mesh_->triangles.size(), from.centre.triangle); !flood_.done();)
        for (const Edge edge : edgesOf(flood_.take())) {
            const Segment line = mesh_->segment(edge);
            const auto [enter, leave] = fractionsInside(depthsOf(line.a), depthsOf(line.b), slack);
            if (enter > leave)
                continue;
            if (mesh_->isOpen(edge)) {
                flood_.add(mesh_->across(edge));
                continue;
            }
            // A wall that runs along the path intrudes on the side that it blocks.
            const auto [fromBack, fromFront, fromRim, fromPath] = depthsOf(line.at((enter + leave) / 2));
            if (std::min({fromBack, fromFront, fromRim}) <= slack ||
                (fromPath <= slack && dot(line.b - line.a, path) <= 0))
                continue;
            for (const Vec2 end : {line.at(enter), line.at(leave)}) {
                const auto depths = depthsOf(end);
                const double behind = depths[0] > 2 * slack ? depths[0] : 0;
                const double ahead = depths[1] > 2 * slack ? depths[1] : 0;
                if (behind + ahead > 0 && depths[2] > slack)
                    sides_[sideIndex].push_back({behind / (behind + ahead), end, depths[2]});
            }
        }
}

/// Adds a section through each point of the two sides, interpolated between `from` and `to`.
void CorridorMeasurer::joinSides(const Section& from, const Section& to) {
    const auto offsetOf = [&](Vec2 p, double share) {
        return (1 - share) * aheadOf(from.centre.at, from.rightward, p) +
               share * aheadOf(to.centre.at, to.rightward, p);
    };
    const auto cut = [&](Vec2 before, Vec2 after, double share) {
        const double span = offsetOf(before, share) - offsetOf(after, share);
        return span == 0 ? after : lerp(before, after, std::clamp(offsetOf(before, share) / span, 0.0, 1.0));
    };
    for (std::array<std::size_t, 2> next{1, 1}; next[0] + 1 < sides_[0].size() || next[1] + 1 < sides_[1].size();) {
        const auto shareOf = [&](int sideIndex) {
            return next[sideIndex] + 1 < sides_[sideIndex].size() ? sides_[sideIndex][next[sideIndex]].share : 2;
        };
        const double share = std::min(shareOf(0), shareOf(1));
        Section section{{cut(from.centre.at, to.centre.at, share)},
                        normalized(lerp(from.rightward, to.rightward, share))};
        for (const int sideIndex : {0, 1}) {
            const Vec2 before = sides_[sideIndex][next[sideIndex] - 1].at;
            const Vec2 after = sides_[sideIndex][next[sideIndex]].at;
            const bool isSidePoint = shareOf(sideIndex) == share;
            section.room[sideIndex] = distance(section.centre.at, isSidePoint ? after : cut(before, after, share));
            next[sideIndex] += isSidePoint ? 1 : 0;
        }
        outline_.push_back(section);
    }
    outline_.push_back(to);
}

/// Limits how steeply a side moves away from the path, since a thin spike between two obstacles is no use for steering.
void CorridorMeasurer::trimSpikes() {
    constexpr double steepest = 2;
    const auto limit = [](const Section& by, Section& section) {
        for (const int sideIndex : {0, 1}) {
            const double run = distance(by.centre.at, section.centre.at) +
                               by.room[sideIndex] * distance(by.rightward, section.rightward);
            section.room[sideIndex] = std::min(section.room[sideIndex], by.room[sideIndex] + steepest * run);
        }
    };
    for (std::size_t index = 1; index < outline_.size(); ++index)
        limit(outline_[index - 1], outline_[index]);
    for (std::size_t index = outline_.size() - 1; index > 0; --index)
        limit(outline_[index], outline_[index - 1]);
}

} // namespace waywright::detail
