#include "mesh/yield_spot.h"

#include "mesh/path_following.h"

#include <bit>
#include <numbers>

namespace waywright::detail::mesh {
namespace {

constexpr double ampleSpacingFactor = 1.3; ///< The gap to aim for beside a path, as a multiple of the two radii.
constexpr double sightRadiusFactor = 0.93;

double distanceToLine(std::span<const Vec2> points, Vec2 point) {
    double minDistance = points.empty() ? infinity : squaredDistance(points[0], point);
    for (std::size_t index = 1; index < points.size(); ++index)
        minDistance = std::min(minDistance, squaredDistance(Segment{points[index - 1], points[index]}, point));
    return std::sqrt(minDistance);
}

/// Samples candidate spots and keeps the cheapest. Costs are in units of SolverAgent::lengthScale().
class YieldSpotSearch {
public:
    YieldSpotSearch(const Context& context, const SolverAgent& agent, std::span<const SweptPath> sweptPaths)
        : context_(context), agent_(agent), wallQuery_(context.wallQueryOf(agent)), sweptPaths_(sweptPaths),
          lengthScale_(agent.lengthScale()) {}

    std::optional<Vec2> best() const { return best_; }
    double cost() const { return cost_; }

    void tryAround(Vec2 wanted) {
        constexpr int directions = 16;
        const Vec2 at = agent_.location.at;
        const MeshPoint meshPoint = wallQuery_.meshPointAt(at);
        offerInSight(meshPoint, at, wanted);
        for (const double scales : {0.8, 1.6, 2.4, 3.2, 4.5, 6.0, 8.0})
            for (int turn = 0; turn < directions; ++turn) {
                const double angle = 2 * std::numbers::pi * turn / directions;
                offerInSight(meshPoint, at + Vec2{std::cos(angle), std::sin(angle)} * (scales * lengthScale_), wanted);
            }
    }

    /// Samples both sides of a polyline that starts near the agent. The passer will come along that line too.
    void tryBeside(std::span<const Vec2> points, const SolverAgent& passer) {
        const double reach = agent_.radius() + passer.radius();
        double cost = 0;
        double toll = 0;
        for (std::size_t index = 1; index < points.size(); ++index) {
            const Segment piece{points[index - 1], points[index]};
            const double run = distance(piece.a, piece.b);
            const Vec2 side = perpendicular(normalized(piece.b - piece.a));
            const int samples = static_cast<int>(std::ceil(run / lengthScale_));
            for (int sample = 1; sample <= samples; ++sample) {
                cost += run / samples / lengthScale_;
                const Vec2 at = piece.at(static_cast<double>(sample) / samples);
                toll = std::max(toll, tollAt(at, passer));
                if (cost + toll >= cost_)
                    return;
                const MeshPoint meshPoint = wallQuery_.meshPointAround(at);
                for (const double offset :
                     {ampleSpacingFactor, -ampleSpacingFactor, 2 * ampleSpacingFactor, -2 * ampleSpacingFactor}) {
                    const Vec2 direction = side * (offset > 0 ? 1 : -1);
                    const double room = wallQuery_.slide(meshPoint, direction, std::abs(offset) * reach, 0);
                    if (room < reach)
                        continue;
                    const MeshPoint place = wallQuery_.fitNear(at + direction * room, agent_.radius());
                    if (place && distanceToLine(points, place.at) >= reach && wallQuery_.sees(meshPoint, place.at, 0))
                        offer(place.at, cost + toll + room / lengthScale_);
                }
            }
        }
    }

private:
    /// The penalty for going through the passer, which must then back away, or past its goal, which shuts the agent in.
    double tollAt(Vec2 point, const SolverAgent& passer) const {
        const double reach = 0.7 * (agent_.radius() + passer.radius());
        const Location end = passer.corridor().end();
        if (end.surface == agent_.location.surface && distance(point, end.at) < reach)
            return 400;
        return passer.location.surface == agent_.location.surface && distance(point, passer.location.at) < reach ? 100
                                                                                                                 : 0;
    }

    /// The cost that the swept paths and the other agents add to a spot.
    double costOfPlace(Vec2 place) const {
        double cost = 0;
        for (const SweptPath& swept : sweptPaths_) {
            const double share = swept.distanceTo(place) / (swept.radius + agent_.radius());
            if (share < 1 && &swept == sweptPaths_.data())
                return infinity;
            cost += share < 1 ? 5 : 8 * std::max(0.0, ampleSpacingFactor - share);
        }
        const double range = 10 * lengthScale_ + context_.crowd.maxRadius;
        context_.crowd.neighbours.forEachNear({agent_.location.surface, place}, range, [&](const Body& body) {
            const SolverAgent& other = context_.crowd.agents[body.agentIndex];
            const double reach = body.radius + agent_.radius();
            const double apart = distance(other.yielding.move ? other.yielding.move->place : body.at, place);
            if (&other != &agent_ && apart < ampleSpacingFactor * reach)
                cost += other.yielding.move || other.progress.isParked ? (apart < reach ? 30 : 3) : 2;
        });
        for (const CrowdObstacle& obstacle : context_.sim.obstacles)
            if (obstacle.isHard() && obstacle.location.surface == agent_.location.surface &&
                distance(obstacle.location.at, place) < obstacle.radius + agent_.radius())
                return infinity;
        return cost;
    }

    void offer(Vec2 place, double cost) {
        if (cost < cost_ && (cost += costOfPlace(place)) < cost_) {
            cost_ = cost;
            best_ = place;
        }
    }

    void offerInSight(MeshPoint from, Vec2 place, Vec2 wanted) {
        double cost = distance(wanted, place) / lengthScale_;
        if (cost >= cost_ || (!sweptPaths_.empty() && isInLineWith(sweptPaths_.front(), place)))
            return;
        const Segment walk{from.at, place};
        const double range = distance(from.at, place) + agent_.radius() + context_.crowd.maxRadius;
        context_.crowd.neighbours.forEachNear(agent_.location, range, [&](const Body& body) {
            if (body.isSolid() && dot(body.at - from.at, place - from.at) > 0 &&
                distance(walk, body.at) < minSpacingFactor * (body.radius + agent_.radius()))
                cost += 6;
        });
        if (cost + costOfPlace(place) < cost_ && wallQuery_.sees(from, place, sightRadiusFactor) &&
            (place == from.at || wallQuery_.fits(wallQuery_.meshPointAround(place))))
            offer(place, cost);
    }

    /// Whether the spot lies straight beyond an end of the path, where it would not let the passer by.
    bool isInLineWith(const SweptPath& swept, Vec2 place) const {
        const std::vector<Vec2>& points = swept.points;
        const auto isOff = [&](Vec2 end, Vec2 inner) {
            const Segment beyond{end, end + normalized(end - inner) * (10 * lengthScale_)};
            return distance(beyond, place) < swept.radius + agent_.radius();
        };
        return points.size() > 1 && (isOff(points[0], points[1]) || isOff(points.back(), points[points.size() - 2]));
    }

    const Context& context_;
    const SolverAgent& agent_;
    WallQuery wallQuery_;
    std::span<const SweptPath> sweptPaths_;
    double lengthScale_;
    std::optional<Vec2> best_;
    double cost_ = infinity;
};

/// The rest of a polyline, from its point nearest to `from`.
std::vector<Vec2> onwardFrom(std::span<const Vec2> points, Vec2 from) {
    std::vector<Vec2> onward;
    double minDistance = infinity;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const Vec2 foot = nearestPoint({points[index - 1], points[index]}, from);
        if (distance(foot, from) < minDistance) {
            minDistance = distance(foot, from);
            onward.assign(points.begin() + static_cast<std::ptrdiff_t>(index) - 1, points.end());
            onward.front() = foot;
        }
    }
    return onward;
}

} // namespace

double SweptPath::distanceTo(Vec2 point) const {
    return distanceToLine(points, point);
}

SweptPath sweptPathOf(const SolverAgent& agent, SurfaceIndex surface, bool alongYieldMove) {
    SweptPath swept{.radius = agent.radius()};
    const WeldedMesh* const weldedMesh =
        agent.seam.weldedWorld ? agent.seam.weldedWorld->weldedMeshOf(surface) : nullptr;
    // Returns false if the points are on a surface that is not welded to this one.
    const auto add = [&](SurfaceIndex on, std::span<const Vec2> points) {
        if (on != surface && (!weldedMesh || agent.seam.weldedWorld->weldedMeshOf(on) != weldedMesh))
            return false;
        const Transform across = on == surface ? Transform() : weldedMesh->between(on, surface);
        for (const Vec2 point : points)
            swept.points.push_back(across.apply(point));
        return true;
    };
    if (alongYieldMove && agent.yielding.move) {
        std::vector<Vec2> points{agent.location.at};
        points.insert(points.end(), agent.path.detour.rbegin(), agent.path.detour.rend());
        points.push_back(agent.yielding.move->place);
        add(agent.location.surface, points);
        return swept;
    }
    const std::vector<Section>& sections = agent.corridor().sections;
    std::uint32_t section = agent.path.section + (agent.portal.isWaiting ? 1 : 0);
    while (section < std::min<std::size_t>(agent.path.section + 2, sections.size()) &&
           !add(sections[section].surface, pointsLeft(agent, section)))
        ++section;
    // The path continues over seams. Its first two points beyond one may be behind the agent's target.
    for (; !swept.points.empty() && sections[section].isSeam; ++section) {
        const bool looksBeyond = section == agent.path.section && agent.path.corner == sections[section].last;
        add(sections[section + 1].surface,
            std::span<const Vec2>(pointsLeft(agent, section + 1)).subspan(looksBeyond ? 2 : 1));
    }
    return swept;
}

std::optional<Vec2> findYieldSpotNearby(const Context& context, const SolverAgent& agent,
                                        std::span<const SweptPath> sweptPaths, Vec2 wanted) {
    YieldSpotSearch search(context, agent, sweptPaths);
    search.tryAround(wanted);
    return search.best();
}

std::optional<Vec2> findYieldSpot(const Context& context, const SolverAgent& agent,
                                  std::span<const SweptPath> sweptPaths, const SolverAgent& passer) {
    assert(!sweptPaths.empty());
    constexpr double acceptableCost = 14;
    const Vec2 at = agent.location.at;
    YieldSpotSearch search(context, agent, sweptPaths);
    search.tryAround(at);
    if (search.cost() > acceptableCost)
        search.tryBeside(onwardFrom(sweptPaths.front().points, at), passer);

    // Paths to random points, ever farther off, find side passages and rooms that the passer's path does not touch.
    const WallQuery wallQuery = context.wallQueryOf(agent);
    const MeshPoint start = wallQuery.fitNear(at, agent.radius());
    Random random(context.sim.settings.seed ^ std::bit_cast<std::uint64_t>(context.crowd.now) ^ context.indexOf(agent));
    for (const double scales : {16, 16, 32, 32, 64, 64, 128, 128, 512, 512})
        if (start && search.cost() > std::max(acceptableCost, scales / 2))
            search.tryBeside(wallQuery.findPath(
                                 at, wallQuery.randomNear(start, scales * agent.lengthScale(), Random(random.next()))),
                             passer);
    return search.best();
}

} // namespace waywright::detail::mesh
