#include "mesh/path_corridor.h"

#include <waywright/geometry/portable_math.h>
#include <waywright/navmesh/world_data.h>

#include <bit>

namespace waywright::detail::mesh {
namespace {

/// Opposing streams can pass where the way is this many radii wide. At 4 they would fit, but walkers would jam.
constexpr double passingRadiiOnFoot = 5.8;
constexpr double passingRadiiInLanes = 4.8;
/// A gap of more radii than this is open ground.
constexpr double maxNarrowsInRadii = 32;

std::uint64_t keyOfPinch(SurfaceIndex surface, Segment pinch) {
    const bool isReversed = std::pair(pinch.b.x, pinch.b.y) < std::pair(pinch.a.x, pinch.a.y);
    const Vec2 middle = pinch.a + pinch.b;
    std::uint64_t key = surface;
    for (const double coordinate : {middle.x, middle.y})
        key = Random(key ^ std::bit_cast<std::uint32_t>(static_cast<float>(coordinate))).next();
    return key << 1U | static_cast<std::uint64_t>(isReversed);
}

/// The edge by which a line leaves a triangle, unless it ends there.
Edge exitOf(const NavMesh& mesh, TriangleId triangle, const Segment& line) {
    for (const Edge edge : edgesOf(triangle)) {
        const Segment side = mesh.segment(edge);
        if (mesh.isOpen(edge) && orient(side.a, side.b, line.b) < 0 && orient(line.a, line.b, side.a) <= 0 &&
            orient(line.a, line.b, side.b) > 0)
            return edge;
    }
    return none;
}

/// Finds the bottlenecks of a corridor, section by section.
class BottleneckFinder {
public:
    BottleneckFinder(PathCorridor& corridor, const AgentParams& params, std::span<const double> walkerRadii)
        : corridor_(corridor), walkerRadii_(walkerRadii), radius_(params.radius),
          passingWidth_(params.radius * (params.turningRadius > 0 ? passingRadiiInLanes : passingRadiiOnFoot)) {}

    void addPinches(const WallQuery& walls, const Section& section) {
        const NavMesh& mesh = walls.mesh();
        const SurfaceIndex root = walls.baked().weldedMesh ? walls.baked().weldedMesh->root() : section.surface;
        const double widest = maxNarrowsInRadii * radius_;
        TriangleId triangle = walls.meshPointAt(corridor_.points[section.first].taut).triangle;
        for (std::uint32_t index = section.first; index < section.last && triangle != none; ++index) {
            const Corner& from = corridor_.points[index];
            const Corner& to = corridor_.points[index + 1];
            const Segment line{walls.toMesh().apply(from.taut), walls.toMesh().apply(to.taut)};
            for (Edge exit = exitOf(mesh, triangle, line); exit != none; exit = exitOf(mesh, triangle, line)) {
                triangle = mesh.across(exit);
                if (mesh.squaredWidth(exit) >= widest * widest)
                    continue;
                const Segment pinch = mesh.segment(exit);
                const double fraction = crossing(line, pinch).value_or(0);
                const double along = interpolate(from.along, to.along, fraction);
                const double width = distance(pinch.a, pinch.b);
                addNarrows({{walls.toMesh().unapply(pinch.a), walls.toMesh().unapply(pinch.b)},
                            along,
                            keyOfPinch(root, pinch)},
                           section);
                const double needed = passingWidthAt(width);
                if (width >= needed)
                    continue;
                const MeshPoint at{lerp(from.taut, to.taut, fraction), triangle};
                add({keyOfPinch(root, pinch), along}, endOfNarrowing(walls, section, at, along, needed, -1),
                    endOfNarrowing(walls, section, at, along, needed, 1), none);
            }
        }
    }

    void addPortal(const Portal& portal, std::uint32_t sectionIndex, const Map& map) {
        const Section& section = corridor_.sections[sectionIndex];
        const Corner& entry = corridor_.points[section.last];
        const Location stand = corridor_.locationOf(section, entry.surface, entry.taut);
        const auto gapTo = [&](const PortalEnd& end) {
            return end.surface == map.surfaces[stand.surface].id ? distance(end.span, stand.at) : infinity;
        };
        const auto isReversed = static_cast<std::uint64_t>(gapTo(portal.to) < gapTo(portal.from));
        const double width = 2 * radius_ + std::min(distance(section.entrance.a, section.entrance.b),
                                                    distance(section.exit.a, section.exit.b));
        // Agents come out of a portal unseen, so two streams need more room than in a passage.
        if (width < 1.4 * passingWidth_ || portal.maxGap)
            add({Random(section.portal).next() << 1U | isReversed, entry.along + radius_ / 2}, entry.along,
                entry.along + radius_, portal.maxGap ? sectionIndex : none);
    }

    void dropNarrowsInBottlenecks() {
        std::erase_if(corridor_.narrows, [&](const Narrows& narrows) {
            const double width = distance(narrows.span.a, narrows.span.b);
            return width < passingWidthAt(width);
        });
    }

private:
    /// The width that the agent needs to pass anyone who fits through a gap of this width.
    double passingWidthAt(double width) const {
        double needed = passingWidth_;
        for (const double other : walkerRadii_)
            if (2 * other <= width)
                needed = std::max(needed, 2.1 * (radius_ + other));
        return needed;
    }

    /// Of gaps that are nearer to each other than they are wide, only the narrowest is kept.
    void addNarrows(const Narrows& found, const Section& section) {
        PooledVector<Narrows>& narrows = corridor_.narrows;
        const auto widthOf = [](const Narrows& one) { return distance(one.span.a, one.span.b); };
        while (!narrows.empty() && narrows.back().along >= corridor_.points[section.first].along &&
               found.along - narrows.back().along < std::max(widthOf(found), widthOf(narrows.back()))) {
            // Of two as narrow, agents going either way must keep the same.
            const double excess = widthOf(narrows.back()) / widthOf(found) - 1;
            if (std::abs(excess) < 1e-6 ? narrows.back().key < found.key : excess < 0)
                return;
            narrows.pop_back();
        }
        narrows.push_back(found);
    }

    /// Returns where the narrow stretch round a pinch ends, forward for `sign` 1 and back for -1.
    double endOfNarrowing(const WallQuery& walls, const Section& section, MeshPoint at, double along, double needed,
                          double sign) const {
        const double known = corridor_.bottlenecks.empty() ? -infinity : corridor_.bottlenecks.back().to;
        const double step = sign * std::max(passingWidth_ / 3, 1e-3 * corridor_.points[section.last].along);
        const std::span points(&corridor_.points[section.first], section.last - section.first + 1);
        for (; along > known; along += step) {
            const auto ahead = std::ranges::upper_bound(points, along + step, {}, &Corner::along);
            if (ahead == points.begin() || ahead == points.end())
                break;
            const Corner& behind = *(ahead - 1);
            const double fraction = (along + step - behind.along) / (ahead->along - behind.along);
            const Vec2 next = lerp(behind.taut, ahead->taut, fraction);
            if (!(at = walls.walk(at, next)))
                at = walls.meshPointAround(next);
            const Vec2 side = perpendicular(normalized(ahead->taut - behind.taut));
            const double right = walls.slide(at, side, needed, 0);
            if (right >= needed || right + walls.slide(at, -side, needed, 0) >= needed)
                break;
        }
        return along;
    }

    void add(const Gate& gate, double from, double to, std::uint32_t timedSection) {
        const auto index = static_cast<std::uint32_t>(corridor_.gates.size());
        corridor_.gates.push_back(gate);
        PooledVector<Bottleneck>& bottlenecks = corridor_.bottlenecks;
        // Two bottlenecks with no room to wait between them are merged.
        if (bottlenecks.empty() || from > bottlenecks.back().to + 6 * radius_ || timedSection != none ||
            bottlenecks.back().timedSection != none)
            bottlenecks.push_back({from, to, index, index, timedSection});
        bottlenecks.back().to = std::max(bottlenecks.back().to, to);
        bottlenecks.back().lastGate = index;
    }

    PathCorridor& corridor_;
    std::span<const double> walkerRadii_;
    double radius_;
    double passingWidth_;
};

} // namespace

void findBottlenecks(const CorridorInputs& inputs, PathCorridor& corridor) {
    const Map& map = inputs.world.map();
    BottleneckFinder finder(corridor, inputs.params, inputs.walkerRadii);
    for (std::uint32_t index = 0; index < corridor.sections.size(); ++index) {
        const Section& section = corridor.sections[index];
        finder.addPinches(inputs.wallsOf(section.surface), section);
        if (section.portal != none)
            finder.addPortal(map.portals[section.portal], index, map);
    }
    finder.dropNarrowsInBottlenecks();
}

} // namespace waywright::detail::mesh
