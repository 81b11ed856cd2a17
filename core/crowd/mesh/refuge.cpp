#include "mesh/refuge.h"

#include "mesh/planning.h"

#include <bit>
#include <numbers>

namespace waywright::detail::walking {
namespace {

constexpr double ampleShare = 1.3; ///< Of the two radii, between a refuge and a lane.
constexpr double shareOfWallsInSight = 0.93;

double distanceToLine(std::span<const Vec2> points, Vec2 point) {
    double least = points.empty() ? infinity : squaredDistance(points[0], point);
    for (std::size_t index = 1; index < points.size(); ++index)
        least = std::min(least, squaredDistance(Segment{points[index - 1], points[index]}, point));
    return std::sqrt(least);
}

/// Keeps the best of the places that it is offered. Costs are in strides.
class RefugeSearch {
public:
    RefugeSearch(const Context& context, const Walker& walker, std::span<const Lane> lanes)
        : context_(context), walker_(walker), floor_(context.floorOf(walker)), lanes_(lanes), stride_(walker.stride()) {
    }

    std::optional<Vec2> best() const { return best_; }
    double cost() const { return cost_; }

    void tryAround(Vec2 wanted) {
        constexpr int directions = 16;
        const Vec2 at = walker_.location.at;
        const MeshPoint meshPoint = floor_.meshPointAt(at);
        offerInSight(meshPoint, at, wanted);
        for (const double strides : {0.8, 1.6, 2.4, 3.2, 4.5, 6.0, 8.0})
            for (int turn = 0; turn < directions; ++turn) {
                const double angle = 2 * std::numbers::pi * turn / directions;
                offerInSight(meshPoint, at + Vec2{std::cos(angle), std::sin(angle)} * (strides * stride_), wanted);
            }
    }

    /// Looks either side of a way that starts near the agent. The passer will come along that way too.
    void tryBeside(std::span<const Vec2> way, const Walker& passer) {
        const double reach = walker_.radius() + passer.radius();
        double cost = 0;
        double toll = 0;
        for (std::size_t index = 1; index < way.size(); ++index) {
            const Segment piece{way[index - 1], way[index]};
            const double run = distance(piece.a, piece.b);
            const Vec2 side = perpendicular(normalized(piece.b - piece.a));
            const int stations = static_cast<int>(std::ceil(run / stride_));
            for (int station = 1; station <= stations; ++station) {
                cost += run / stations / stride_;
                const Vec2 at = piece.at(static_cast<double>(station) / stations);
                toll = std::max(toll, tollAt(at, passer));
                if (cost + toll >= cost_)
                    return;
                const MeshPoint meshPoint = floor_.meshPointAround(at);
                for (const double offset : {ampleShare, -ampleShare, 2 * ampleShare, -2 * ampleShare}) {
                    const Vec2 direction = side * (offset > 0 ? 1 : -1);
                    const double room = floor_.slide(meshPoint, direction, std::abs(offset) * reach, 0);
                    if (room < reach)
                        continue;
                    const MeshPoint place = floor_.fitNear(at + direction * room, walker_.radius());
                    if (place && distanceToLine(way, place.at) >= reach && floor_.sees(meshPoint, place.at, 0))
                        offer(place.at, cost + toll + room / stride_);
                }
            }
        }
    }

private:
    /// What it costs to go through the passer, who must then back away, or beyond its goal, where it would bar the way
    /// back.
    double tollAt(Vec2 point, const Walker& passer) const {
        const double reach = 0.7 * (walker_.radius() + passer.radius());
        const Location end = passer.itinerary->end();
        if (end.surface == walker_.location.surface && distance(point, end.at) < reach)
            return 400;
        return passer.location.surface == walker_.location.surface && distance(point, passer.location.at) < reach ? 100
                                                                                                                  : 0;
    }

    /// What the lanes and the other agents add to the cost of a place.
    double costOfPlace(Vec2 place) const {
        double cost = 0;
        for (const Lane& lane : lanes_) {
            const double share = lane.distanceTo(place) / (lane.radius + walker_.radius());
            if (share < 1 && &lane == lanes_.data())
                return infinity;
            cost += share < 1 ? 5 : 8 * std::max(0.0, ampleShare - share);
        }
        const double range = 10 * stride_ + context_.throng.widest;
        context_.throng.neighbours.forEachNear({walker_.location.surface, place}, range, [&](const Body& body) {
            const Walker& other = context_.throng.walkers[body.agent];
            const double reach = body.radius + walker_.radius();
            const double apart = distance(other.errand ? other.errand->place : body.at, place);
            if (&other != &walker_ && apart < ampleShare * reach)
                cost += other.errand || other.isParked ? (apart < reach ? 30 : 3) : 2;
        });
        for (const CrowdObstacle& obstacle : context_.scene.obstacles)
            if (obstacle.isHard() && obstacle.location.surface == walker_.location.surface &&
                distance(obstacle.location.at, place) < obstacle.radius + walker_.radius())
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
        double cost = distance(wanted, place) / stride_;
        if (cost >= cost_ || (!lanes_.empty() && isInLineWith(lanes_.front(), place)))
            return;
        const Segment walk{from.at, place};
        const double range = distance(from.at, place) + walker_.radius() + context_.throng.widest;
        context_.throng.neighbours.forEachNear(walker_.location, range, [&](const Body& body) {
            if (body.isSolid() && dot(body.at - from.at, place - from.at) > 0 &&
                distance(walk, body.at) < spacingShare * (body.radius + walker_.radius()))
                cost += 6;
        });
        if (cost + costOfPlace(place) < cost_ && floor_.sees(from, place, shareOfWallsInSight) &&
            (place == from.at || floor_.fits(floor_.meshPointAround(place))))
            offer(place, cost);
    }

    /// Straight off either end of a lane is no way to get past.
    bool isInLineWith(const Lane& lane, Vec2 place) const {
        const std::vector<Vec2>& points = lane.points;
        const auto isOff = [&](Vec2 end, Vec2 inner) {
            const Segment beyond{end, end + normalized(end - inner) * (10 * stride_)};
            return distance(beyond, place) < lane.radius + walker_.radius();
        };
        return points.size() > 1 && (isOff(points[0], points[1]) || isOff(points.back(), points[points.size() - 2]));
    }

    const Context& context_;
    const Walker& walker_;
    Floor floor_;
    std::span<const Lane> lanes_;
    double stride_;
    std::optional<Vec2> best_;
    double cost_ = infinity;
};

/// The rest of a line, from its point nearest to `from`.
std::vector<Vec2> onwardFrom(std::span<const Vec2> points, Vec2 from) {
    std::vector<Vec2> onward;
    double least = infinity;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const Vec2 foot = nearestPoint({points[index - 1], points[index]}, from);
        if (distance(foot, from) < least) {
            least = distance(foot, from);
            onward.assign(points.begin() + static_cast<std::ptrdiff_t>(index) - 1, points.end());
            onward.front() = foot;
        }
    }
    return onward;
}

} // namespace

double Lane::distanceTo(Vec2 point) const {
    return distanceToLine(points, point);
}

Lane laneOf(const Walker& walker, SurfaceIndex surface, bool alongErrand) {
    Lane lane{.radius = walker.radius()};
    const WeldedMesh* const weldedMesh = walker.weldedWorld ? walker.weldedWorld->weldedMeshOf(surface) : nullptr;
    // False if the points are on other ground than the surface's.
    const auto add = [&](SurfaceIndex on, std::span<const Vec2> points) {
        if (on != surface && (!weldedMesh || walker.weldedWorld->weldedMeshOf(on) != weldedMesh))
            return false;
        const Transform across = on == surface ? Transform() : weldedMesh->between(on, surface);
        for (const Vec2 point : points)
            lane.points.push_back(across.apply(point));
        return true;
    };
    if (alongErrand && walker.errand) {
        std::vector<Vec2> way{walker.location.at};
        way.insert(way.end(), walker.detour.rbegin(), walker.detour.rend());
        way.push_back(walker.errand->place);
        add(walker.location.surface, way);
        return lane;
    }
    const std::vector<Stage>& stages = walker.itinerary->stages;
    std::uint32_t stage = walker.stage + (walker.isAtPortal ? 1 : 0);
    while (stage < std::min<std::size_t>(walker.stage + 2, stages.size()) &&
           !add(stages[stage].surface, pointsLeft(walker, stage)))
        ++stage;
    // The lane runs on over seams. Its first two points beyond one may be behind the agent's target.
    for (; !lane.points.empty() && stages[stage].isSeam; ++stage) {
        const bool looksBeyond = stage == walker.stage && walker.next == stages[stage].last;
        add(stages[stage + 1].surface,
            std::span<const Vec2>(pointsLeft(walker, stage + 1)).subspan(looksBeyond ? 2 : 1));
    }
    return lane;
}

std::optional<Vec2> findRefugeNearby(const Context& context, const Walker& walker, std::span<const Lane> lanes,
                                     Vec2 wanted) {
    RefugeSearch search(context, walker, lanes);
    search.tryAround(wanted);
    return search.best();
}

std::optional<Vec2> findRefuge(const Context& context, const Walker& walker, std::span<const Lane> lanes,
                               const Walker& passer) {
    constexpr double goodEnough = 14;
    const Vec2 at = walker.location.at;
    RefugeSearch search(context, walker, lanes);
    search.tryAround(at);
    if (search.cost() > goodEnough)
        search.tryBeside(onwardFrom(lanes.front().points, at), passer);

    // Ways to random places, ever farther off, find the side passages and rooms that the lane does not lead past.
    const Floor floor = context.floorOf(walker);
    const MeshPoint start = floor.fitNear(at, walker.radius());
    Random random(context.scene.settings.seed ^ std::bit_cast<std::uint64_t>(context.throng.now) ^
                  context.indexOf(walker));
    for (const double strides : {16, 16, 32, 32, 64, 64, 128, 128, 512, 512})
        if (start && search.cost() > std::max(goodEnough, strides / 2))
            search.tryBeside(
                floor.findWay(at, floor.randomNear(start, strides * walker.stride(), Random(random.next()))), passer);
    return search.best();
}

} // namespace waywright::detail::walking
