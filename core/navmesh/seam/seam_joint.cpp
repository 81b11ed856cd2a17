#include <waywright/base/sort.h>
#include <waywright/geometry/portable_math.h>
#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/line_walker.h>
#include <waywright/navmesh/seam_joint.h>

namespace waywright::detail {
namespace {

using Intervals = std::vector<std::pair<double, double>>;

Segment reversed(const Segment& segment) {
    return {segment.b, segment.a};
}

double totalOf(const Intervals& intervals) {
    double total = 0;
    for (const auto& [start, end] : intervals)
        total += end - start;
    return total;
}

/// Returns the intervals that are walkable just to one side of a line, as distances along `ruler`. `sideSign` is 1 for
/// the right and -1 for the left.
Intervals groundBeside(const PlacedMesh& placed, const Segment& line, double sideSign, const Segment& ruler,
                       FloodFill& flood) {
    const Vec2 shift = perpendicular(normalized(line.b - line.a)) * (sideSign * 2 * weldSnap);
    const Segment probe{placed.toWelded.unapply(line.a + shift), placed.toWelded.unapply(line.b + shift)};
    const auto measure = [&](double fraction) {
        return dot(line.at(fraction) - ruler.a, normalized(ruler.b - ruler.a));
    };
    Intervals pieces;
    placed.mesh->forEachIn(Box::around(probe.a, probe.b), flood, [&](TriangleId triangle) {
        double enter = 0;
        double leave = placed.mesh->isGround(triangle) ? 1 : 0;
        for (const Edge edge : edgesOf(triangle)) {
            const Segment side = placed.mesh->segment(edge);
            const double a = orient(side.a, side.b, probe.a);
            const double b = orient(side.a, side.b, probe.b);
            if (a < 0)
                enter = std::max(enter, b < 0 ? infinity : a / (a - b));
            else if (b < 0)
                leave = std::min(leave, a / (a - b));
        }
        if (enter < leave)
            pieces.emplace_back(measure(enter), measure(leave));
    });
    detail::sort(pieces);
    Intervals joined;
    for (const auto& [start, end] : pieces)
        if (!joined.empty() && start <= joined.back().second + weldSnap)
            joined.back().second = std::max(joined.back().second, end);
        else
            joined.emplace_back(start, end);
    // A wall that meets the line at an angle leaves a sliver as small as the probe's offset.
    std::erase_if(joined, [](const auto& piece) { return piece.second - piece.first < 100 * weldSnap; });
    return joined;
}

Intervals commonTo(const Intervals& first, const Intervals& second) {
    Intervals common;
    for (auto one = first.begin(), other = second.begin(); one != first.end() && other != second.end();) {
        const double start = std::max(one->first, other->first);
        const double end = std::min(one->second, other->second);
        if (end - start > 100 * weldSnap)
            common.emplace_back(start, end);
        ++(one->second < other->second ? one : other);
    }
    return common;
}

/// Whether an agent can step over the line somewhere in these intervals. Along a cliff it cannot.
bool isCrossable(const PlacedMesh& placed, const Segment& line, const Intervals& stretches, FloodFill& flood,
                 LineWalker& lineWalker) {
    const Vec2 along = normalized(line.b - line.a);
    const Vec2 shift = perpendicular(along) * (2 * weldSnap);
    for (const auto& [start, end] : stretches)
        for (const double fraction : {0.1, 0.3, 0.5, 0.7, 0.9}) {
            const Vec2 point = line.a + along * interpolate(start, end, fraction);
            const MeshPoint from = placed.mesh->meshPointAt(placed.toWelded.unapply(point + shift), flood);
            if (lineWalker.walk(*placed.mesh, from, placed.toWelded.unapply(point - shift)))
                return true;
        }
    return false;
}

/// Returns a lower bound on the distance from a line to the nearest wall.
double roomBeside(const TriMesh& walls, const Segment& line, FloodFill& flood) {
    constexpr int steps = 64;
    double room = infinity;
    for (int step = 0; step <= steps; ++step) {
        const MeshPoint meshPoint = walls.meshPointAt(line.at(static_cast<double>(step) / steps), flood);
        room = meshPoint ? nearestWall(walls, meshPoint, room).distance : 0;
    }
    return room - distance(line.a, line.b) / steps / 2;
}

/// Returns how far a surface's grid extends to one side of a line.
double depthBeside(const PlacedMesh& placed, const Segment& line, double sideSign) {
    double depth = 0;
    for (const Vec2 corner : placed.toWelded.apply(cornersOf(placed.mesh->bounds)))
        depth = std::max(depth, sideSign * cross(normalized(line.b - line.a), corner - line.a));
    return depth;
}

/// Trims two spans that run in the same direction to the part where they face each other.
std::array<Segment, 2> trimToOverlap(const std::array<Segment, 2>& spans) {
    const Vec2 along = spans[0].b - spans[0].a;
    const double start = dot(spans[1].a - spans[0].a, along) / squaredLength(along);
    const double end = dot(spans[1].b - spans[0].a, along) / squaredLength(along);
    const double snap = weldSnap / length(along);
    if (std::abs(start) <= snap && std::abs(end - 1) <= snap)
        return spans;
    const double first = std::max(start, 0.0);
    const double last = std::max(first, std::min(end, 1.0));
    return {Segment{spans[0].at(first), spans[0].at(last)},
            Segment{spans[1].at((first - start) / (end - start)), spans[1].at((last - start) / (end - start))}};
}

/// Lists the possible cuts when the first surface is on the right: both along either span, or each along its own.
std::vector<std::array<Segment, 2>> cutsFor(const std::array<Segment, 2>& spans) {
    if (std::max(distance(spans[0].a, spans[1].a), distance(spans[0].b, spans[1].b)) <= weldSnap / 2)
        return {{spans[0], spans[0]}};
    // A strip cannot fill an overlap, so there the first surface is cut back.
    Segment first = spans[0];
    for (const auto end : {&Segment::a, &Segment::b})
        if (orient(spans[0].a, spans[0].b, spans[1].*end) > 0)
            first.*end = spans[1].*end;
    return {{spans[1], spans[1]}, {spans[0], spans[0]}, {first, spans[1]}};
}

} // namespace

bool SeamJoint::isOpenAt(Vec2 point) const {
    const double along = dot(point - cuts[0].a, normalized(cuts[0].b - cuts[0].a));
    return std::ranges::any_of(openings, [&](const auto& opening) {
        return along >= opening.first - weldSnap && along <= opening.second + weldSnap;
    });
}

bool fitJoint(const std::array<PlacedMesh, 2>& meshes, std::array<Segment, 2> spans, SeamJoint& joint, FloodFill& flood,
              LineWalker& lineWalker) {
    if (dot(spans[0].b - spans[0].a, spans[1].b - spans[1].a) < 0)
        spans[1] = reversed(spans[1]);
    spans = trimToOverlap(spans);
    if (!(std::min(distance(spans[0].a, spans[0].b), distance(spans[1].a, spans[1].b)) > 100 * weldSnap))
        return false;
    const auto areaOf = [](const PlacedMesh& placed) { return placed.mesh->bounds.max.x * placed.mesh->bounds.max.y; };
    const std::size_t smaller = areaOf(meshes[0]) < areaOf(meshes[1]) ? 0 : 1;

    // Prefer the widest opening, then the side on which most of the smaller surface lies, then cuts that do not fork.
    std::optional<std::tuple<long long, bool, bool>> best;
    for (const auto& run : {spans, std::array{reversed(spans[0]), reversed(spans[1])}})
        for (const auto& cuts : cutsFor(run)) {
            SeamJoint trial{joint.portal, joint.surfaces, cuts};
            const std::array sides{groundBeside(meshes[0], cuts[0], 1, cuts[0], flood),
                                   groundBeside(meshes[1], cuts[1], -1, cuts[0], flood)};
            if (sides[0].empty() || sides[1].empty())
                continue;
            trial.openings = commonTo(sides[0], sides[1]);
            for (const std::size_t side : {0, 1}) {
                // The sliver that cutting back removes from the first surface does not count as ground beyond the cut.
                const Segment& line = side == 0 && cuts[0] != cuts[1] ? run[0] : cuts[side];
                const Intervals beyond =
                    commonTo(trial.openings, groundBeside(meshes[side], line, side == 0 ? -1 : 1, cuts[0], flood));
                trial.hasGroundBeyond[side] = !beyond.empty();
                trial.continuesBehind[side] = isCrossable(meshes[side], line, beyond, flood, lineWalker);
            }
            const double sideSign = smaller == 0 ? 1 : -1;
            const std::tuple score(std::llround(totalOf(trial.openings) / (100 * weldSnap)),
                                   depthBeside(meshes[smaller], run[0], sideSign) >=
                                       depthBeside(meshes[smaller], run[0], -sideSign),
                                   !trial.forks());
            if (score > best) {
                best = score;
                joint = std::move(trial);
            }
        }
    for (const std::size_t side : {0, 1}) {
        const Segment own{meshes[side].toWelded.unapply(joint.cuts[side].a),
                          meshes[side].toWelded.unapply(joint.cuts[side].b)};
        joint.ownCuts[side] = side == 0 ? own : reversed(own);
        if (joint.continuesBehind[side])
            joint.room = std::min(joint.room, roomBeside(*meshes[side].mesh, own, flood));
    }
    return best.has_value();
}

} // namespace waywright::detail
