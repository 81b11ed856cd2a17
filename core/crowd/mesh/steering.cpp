#include "mesh/steering.h"

#include "mesh/planning.h"

#include <numbers>

namespace waywright::detail::walking {
namespace {

constexpr double turnRate = 1.6 * std::numbers::pi; ///< Radians a second.
constexpr double secondsToFullSpeed = 0.3;
constexpr double secondsToStop = 0.3;
constexpr double secondsBehindLeader = 0.35;
constexpr double secondsToVeer = 0.3;
constexpr double mostLean = 4; ///< Steps to the right for each step ahead.
/// Of the two radii: what an agent aims to keep from one who stands in a crowd, and the least that it accepts.
constexpr double brushingShare = 0.97;
constexpr double squeezingShare = 0.93;
constexpr double horizonForOthers = 1.2;
constexpr double horizonForLeaders = 0.5;
constexpr double horizonForPosts = 0.25;
constexpr double horizonForWalls = 0.12;

/// One agent's move in one tick.
class Move {
public:
    Move(const Context& context, Walker& walker)
        : context_(context), walker_(walker), self_(context.throng.neighbours.bodies[context.indexOf(walker)]),
          floor_(context.floorOf(walker)), at_(walker.location.at), tick_(context.throng.tick),
          near_(context.scratch.near), posts_(context.scratch.posts), limits_(context.scratch.limits) {}

    void make() {
        const std::optional<Vec2> dodge = findDodge();
        if (walker_.isStanding() && !dodge) {
            walker_.velocity = walker_.bearing = {};
            return;
        }
        if (!dodge)
            followItinerary(context_, walker_);
        lookAround();
        const Vec2 wish = dodge ? *dodge : chooseWish();
        const Vec2 change = wish - walker_.velocity;
        const double mostChange = walker_.speed * tick_ / secondsToFullSpeed;
        // Braking is never held back.
        const bool isSudden = squaredLength(change) > mostChange * mostChange;
        Vec2 eased = isSudden ? walker_.velocity + normalized(change) * mostChange : wish;
        if (squaredLength(eased) > squaredLength(wish) && isStopping_)
            eased = wish;

        limits_.clear();
        limitByWalls();
        const std::size_t wallLimits = limits_.size();
        limitByObstacles();
        limitByNeighbours();
        const Vec2 velocity = nearestAllowed(eased, walker_.speed, limits_);
        walker_.isHindered =
            isFollowing_ || isGoingRound_ ||
            (limits_.size() > wallLimits && squaredDistance(velocity, eased) > 1e-4 * squaredLength(eased));
        if (Deliberation& watched = context_.throng.watched; watched.agent == self_.agent) [[unlikely]]
            watched = {self_.agent, true, wish, velocity, walker_.isHindered ? findBlocker() : Blocker{}};
        advance(velocity);
        if (dodge)
            noteDodge();
        else
            noteHeadway();
    }

private:
    template <class Visit>
    void forEachObstacle(Visit visit) const {
        std::uint32_t index = 0;
        for (const CrowdObstacle& obstacle : context_.scene.obstacles) {
            const double range = obstacle.radius + lookoutOf(walker_) + walker_.speed * tick_;
            const Vec2 offset = obstacle.location.at - at_;
            if (obstacle.location.surface == self_.surface &&
                squaredLength(offset) < range * range + 4 * squaredLength(obstacle.velocity))
                visit(obstacle, offset, Blocker{Blocker::Kind::Obstacle, index});
            ++index;
        }
    }

    /// The way out from under a hard obstacle, or out of the path of one that is coming.
    std::optional<Vec2> findDodge() const {
        std::optional<Vec2> dodge;
        forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker) {
            if (!obstacle.isHard())
                return;
            const double reach = obstacle.radius + self_.radius;
            const Vec2 course = normalized(obstacle.velocity);
            const double aside = cross(course, -offset);
            const double ahead = dot(course, -offset);
            const double clearingTime = (comfortShare * reach - std::abs(aside)) / walker_.speed;
            Vec2 away;
            if (ahead > 0 && clearingTime > 0 && ahead < reach + length(obstacle.velocity) * (clearingTime + 0.8))
                away = perpendicular(course) * (aside >= 0 ? 1 : -1);
            else if (length(offset) < reach - (1 - wallShare) * self_.radius - 1e-6)
                away = offset == Vec2{} ? walker_.heading : -normalized(offset);
            else
                return;
            dodge = wayOut(offset, comfortShare * reach, course, away) * walker_.speed;
        });
        return dodge;
    }

    /// The direction nearest to `away` in which the walls leave room to get clear.
    Vec2 wayOut(Vec2 offset, double reach, Vec2 course, Vec2 away) const {
        const MeshPoint meshPoint = floor_.meshPointAt(at_);
        const Vec2 across = perpendicular(away);
        for (const Vec2 direction :
             {away, normalized(away + across), normalized(away - across), across, -across, -away}) {
            const Vec2 end = direction * floor_.slide(meshPoint, direction, 2 * reach, shareOfWallsToDodge) - offset;
            if ((course == Vec2{} ? length(end) : std::abs(cross(course, end))) >= reach / comfortShare)
                return direction;
        }
        return course == Vec2{} ? away : course;
    }

    void lookAround() {
        near_.clear();
        const double range =
            self_.radius + context_.throng.widest + std::max(lookoutOf(walker_), 2 * walker_.speed * tick_);
        context_.throng.neighbours.forEachNear(walker_.location, range, [&](const Body& body) {
            // Whoever is on a portal's exit already must be free to walk off it.
            const bool isEmerging = body.stance == Stance::Emerging &&
                                    distance(body.at, at_) >= spacingShare * (body.radius + self_.radius);
            if (&body != &self_ && (body.isSolid() || isEmerging))
                near_.push_back(&body);
        });
    }

    Vec2 chooseWish() {
        const Vec2 offset = walker_.target() - at_;
        const double run = length(offset);
        const bool isLast =
            walker_.detour.empty() && (walker_.errand || walker_.next + 1 == walker_.itinerary->points.size());
        double speed = std::min(walker_.speed, run / tick_);
        if (isLast)
            speed = std::min(speed, std::sqrt(2 * run * walker_.speed / (2 * secondsToStop)));
        isStopping_ = isLast && speed < walker_.speed;
        if (walker_.isAtPortal || run == 0)
            return {};
        walker_.bearing = direction_ = offset / run;
        if (!near_.empty() || !context_.scene.obstacles.empty()) {
            findPosts(run);
            goRoundPosts(run);
            keepRight(run);
            veerFromPress(run);
            speed = std::min(speed, speedBehindLeaders());
        }
        // It turns on the spot until it faces roughly the right way.
        const double facing = std::clamp((dot(walker_.heading, direction_) - 0.5) / 0.35, 0.0, 1.0);
        isTurning_ = dot(self_.bearing, walker_.bearing) < 0.5 || (facing < 0.5 && walker_.heldFor == 0);
        return direction_ * (speed * facing);
    }

    void findPosts(double run) {
        posts_.clear();
        // Among many who stand, it brushes past them. Else it would have to ask them to move.
        const auto standing = std::ranges::count(near_, Stance::Standing, &Body::stance);
        const auto add = [&](Vec2 offset, double reach, Blocker who, Vec2 course = {}) {
            // What stands on the target cannot be walked round.
            if (squaredDistance(offset, direction_ * run) > reach * reach)
                posts_.push_back({offset, reach, who, course});
        };
        for (const Body* body : near_)
            if (body->stance == Stance::Standing || (body->stance == Stance::Held && !goSameWay(self_, *body)))
                add(body->at - at_,
                    (body->stance == Stance::Standing && standing >= 3 ? brushingShare : 1.05 * comfortShare) *
                        (body->radius + self_.radius),
                    {Blocker::Kind::Agent, body->agent});
        forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker who) {
            if (obstacle.isHard() || context_.scene.settings.b > 0)
                add(offset, obstacle.radius + 1.3 * self_.radius, obstacle.isHard() ? who : Blocker{},
                    normalized(obstacle.velocity));
        });
    }

    const Scratch::Post* postAlong(Vec2 direction, double run) const {
        const Scratch::Post* first = nullptr;
        for (const Scratch::Post& post : posts_) {
            const double ahead = dot(post.offset, direction);
            if (ahead > 1e-6 * post.reach && ahead < run &&
                std::abs(cross(direction, post.offset)) < post.reach * (1 - 1e-6) &&
                (!first || ahead < dot(first->offset, direction)))
                first = &post;
        }
        return first;
    }

    /// The first clear direction on one hand.
    std::optional<Vec2> wayRound(const Scratch::Post& first, double hand, double run) const {
        const Scratch::Post* post = &first;
        for (int tries = 0; tries < 6; ++tries) {
            const Vec2 direction = tangentTo(post->offset, post->reach, hand);
            if (dot(direction, direction_) < -0.2)
                break;
            const double pastIt = std::max(0.0, dot(post->offset, direction)) + self_.radius;
            post = postAlong(direction, run);
            if (post)
                continue;
            if (floor_.slide(floor_.meshPointAt(at_), direction, pastIt, shareOfWallsToDodge) >= pastIt)
                return direction;
            break;
        }
        return std::nullopt;
    }

    void goRoundPosts(double run) {
        const Scratch::Post* const post = postAlong(direction_, run);
        if (!post)
            return;
        const std::optional<Vec2> same = wayRound(*post, walker_.hand, run);
        const std::optional<Vec2> other = wayRound(*post, -walker_.hand, run);
        const bool isNear = length(post->offset) < post->reach + 2 * walker_.stride();
        // Going round is given up if it has led nowhere for a while.
        if (isNear && (walker_.fruitlessFor > patienceWithPosts || (!same && !other)))
            barredBy_ = post->who;
        if (!same && !other)
            return;
        // The side that it is already turned to counts for more, so that it does not dither. It passes
        // behind what moves, or it would be herded along in front.
        const auto merit = [&](Vec2 direction) {
            return dot(direction, direction_ + walker_.heading - post->course * 4);
        };
        const bool switches = !same || (other && merit(*other) > merit(*same) + 0.02);
        walker_.hand *= switches ? -1 : 1;
        direction_ = switches ? other.value_or(direction_) : *same;
        isGoingRound_ = true;
    }

    /// Bears right for oncoming agents, so that the two never pick the same side and crowds form lanes.
    void keepRight(double run) {
        double urge = 0;
        const double lookout = lookoutOf(walker_) + 2 * self_.radius;
        for (const Body* body : near_) {
            const Vec2 offset = body->at - at_;
            const double reach = comfortShare * (body->radius + self_.radius);
            const double ahead = dot(offset, direction_);
            const double aside = cross(direction_, offset) / reach;
            const double opposition = -dot(body->bearing, direction_);
            if (opposition > 0 && ahead > 0 && ahead < run && aside > -1.2 && aside < 0.6)
                urge +=
                    opposition * std::min({1.0, aside + 1.2, 3 * (0.6 - aside)}) * std::max(0.0, 1 - ahead / lookout);
        }
        if (urge > 0 && !isGoingRound_)
            direction_ = normalized(direction_ + perpendicular(direction_) * std::min(urge, 1.0));
    }

    /// In the open, one that others slow down bears right, more and more. A press of agents who all do so turns like a
    /// roundabout, where it would otherwise lock.
    void veerFromPress(double run) {
        int crossing = 0;
        for (const Body* body : near_)
            crossing += body->stance <= Stance::Held && dot(body->bearing, walker_.bearing) < 0.8 &&
                                dot(body->at - at_, walker_.bearing) > 0
                            ? 1
                            : 0;
        const bool isPressed =
            crossing >= 2 && walker_.isHindered && self_.queue == 0 && !walker_.errand && run > 6 * walker_.stride();
        const double wanted =
            isPressed ? std::clamp(2 * (1 - dot(walker_.velocity, walker_.bearing) / walker_.speed), 0.0, 1.0) : 0;
        walker_.veer += (wanted - walker_.veer) * std::min(1.0, tick_ / secondsToVeer);
        if (walker_.veer < 0.01 || isGoingRound_)
            return;
        const Vec2 right = perpendicular(walker_.bearing);
        const double room =
            floor_.slide(floor_.meshPointAt(at_), right, 6 * self_.radius, shareOfWallsToDodge) / (6 * self_.radius);
        const double lean = mostLean * walker_.veer * room;
        if (lean * dot(direction_, walker_.bearing) > dot(direction_, right))
            direction_ = normalized(walker_.bearing + right * lean);
    }

    /// Falls in behind those in front, but for slower ones that there is room to overtake.
    double speedBehindLeaders() {
        double speed = infinity;
        for (const Body* body : near_) {
            const Vec2 offset = body->at - at_;
            const double reach = body->radius + self_.radius;
            const double ahead = dot(offset, direction_);
            const double aside = cross(direction_, offset);
            if (ahead <= 0 || std::abs(aside) >= 0.8 * reach || body->stance > Stance::Held ||
                (self_.queue == 0 && body->speed < 0.85 * self_.speed) || !goSameWay(self_, *body) ||
                !isAhead(*body, self_))
                continue;
            const double gap = ahead - std::sqrt(comfortShare * comfortShare * reach * reach - aside * aside);
            speed = std::min(speed, std::max(0.0, gap) / secondsBehindLeader +
                                        0.4 * std::max(0.0, dot(body->velocity, direction_)));
        }
        isFollowing_ = speed < walker_.speed;
        return speed;
    }

    void addLimit(Vec2 toward, double most) {
        if (most < walker_.speed)
            limits_.push_back({toward, std::max(most, 0.0)});
    }

    void limitByWalls() {
        const double horizon = std::max(tick_, horizonForWalls);
        const double range = self_.radius + walker_.speed * horizon;
        if (walker_.wallRoom >= range)
            return;
        const MeshPoint meshPoint = floor_.meshPointAt(at_);
        if (!meshPoint)
            return;
        walker_.wallRoom = floor_.nearestWall(meshPoint, 8 * range).distance;
        if (walker_.wallRoom >= range)
            return;
        std::vector<Segment>& walls = context_.scratch.walls;
        walls.clear();
        floor_.findWalls(meshPoint, range, walls);
        while (!walls.empty()) {
            const auto nearest =
                std::ranges::min_element(walls, {}, [&](const Segment& wall) { return squaredDistance(wall, at_); });
            const Vec2 offset = nearestPoint(*nearest, at_) - at_;
            const double gap = length(offset);
            const Vec2 toward = gap > 0 ? offset / gap : normalized(perpendicular(nearest->a - nearest->b));
            addLimit(toward, (gap - wallShare * self_.radius) / horizon);
            walls.erase(nearest);
            // A wall wholly behind that limit would only slow an agent that slides past a joint.
            std::erase_if(walls, [&](const Segment& wall) {
                return std::min(dot(wall.a - at_, toward), dot(wall.b - at_, toward)) >= gap * (1 - 1e-9);
            });
        }
    }

    void limitByObstacles() {
        forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker) {
            const double gap = length(offset) - obstacle.radius - wallShare * self_.radius;
            // One that has landed on the agent may have to be left by the far side.
            if (obstacle.isHard() && gap > -0.1 * self_.radius)
                addLimit(normalized(offset), gap / std::max(tick_, horizonForWalls));
        });
    }

    void limitByNeighbours() {
        for (const Body* body : near_) {
            const Vec2 offset = body->at - at_;
            const double apart = length(offset);
            const double reach = body->radius + self_.radius;
            if (apart == 0)
                continue;
            const Vec2 toward = offset / apart;
            // Each takes at most half of the gap, so the spacing holds whatever the other does.
            addLimit(toward, (apart - spacingShare * reach) / (2 * tick_));
            if (body->stance >= Stance::Standing) {
                addLimit(toward, (apart - squeezingShare * reach) / horizonForPosts);
                continue;
            }
            const bool isSameWay = goSameWay(self_, *body);
            if (isSameWay && isAhead(self_, *body)) {
                addLimit(toward, (apart - reach) / horizonForPosts + std::max(0.0, dot(body->velocity, toward)));
                continue;
            }
            const SpeedLimit limit = avoid({offset, body->velocity, comfortShare * reach}, self_.velocity,
                                           isSameWay ? horizonForLeaders : horizonForOthers, isSameWay ? 1 : 0.5);
            addLimit(limit.toward, limit.most);
        }
    }

    void advance(Vec2 velocity) {
        walker_.velocity = velocity;
        walker_.location.at += velocity * tick_;
        const double moved = length(velocity) * tick_;
        walker_.wallRoom -= moved;
        walker_.effort.length += moved;
        // At a crawl it faces the way that it wants to go, so a shuffle does not spin it.
        turnToward(walker_, velocity + direction_ * (0.4 * walker_.speed), tick_);
    }

    /// The nearest thing in front of the agent.
    Blocker findBlocker() const {
        Blocker blocker;
        double least = 3 * walker_.stride();
        const auto offer = [&](Vec2 offset, double reach, Blocker who) {
            const double apart = length(offset);
            const double straightness = dot(offset, walker_.bearing) / apart;
            if (const double gap = apart - reach + (1 - straightness) * self_.radius; straightness > 0 && gap < least) {
                least = gap;
                blocker = who;
            }
        };
        for (const Body* body : near_)
            offer(body->at - at_, body->radius + self_.radius, {Blocker::Kind::Agent, body->agent});
        forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker who) {
            if (obstacle.isHard())
                offer(offset, obstacle.radius + self_.radius, who);
        });
        return blocker;
    }

    void noteDodge() {
        if (walker_.errand)
            walker_.errand->isThere = false;
        walker_.isParked = walker_.isAtPortal = false;
        walker_.bearing = normalized(walker_.velocity);
    }

    void noteHeadway() {
        if (walker_.isAtPortal)
            return;
        const double toGo = lengthToDestination(walker_);
        const Itinerary& itinerary = *walker_.itinerary;
        if (!walker_.errand)
            walker_.along = itinerary.points[walker_.next].along - toGo;
        const double left = walker_.errand ? toGo : itinerary.points.back().along - walker_.along;
        walker_.fruitlessFor += tick_;
        if (left < walker_.bestLeft - self_.radius) {
            if (walker_.bestLeft < infinity)
                walker_.fruitlessFor = 0;
            walker_.bestLeft = left;
        }

        const bool isBarred = barredBy_.kind != Blocker::Kind::Nothing;
        if (isBarred || (dot(walker_.velocity, direction_) < 0.2 * walker_.speed && !isTurning_)) {
            walker_.heldFor += tick_;
            walker_.blocker = isBarred ? barredBy_ : findBlocker();
        } else {
            walker_.heldFor = std::clamp(walker_.heldFor - 2 * tick_, 0.0, 2 * heldAfter);
        }

        const bool isThere = left < 0.02 * self_.radius || (left < 0.9 * self_.radius && walker_.heldFor > heldAfter);
        if (walker_.errand)
            walker_.errand->isThere = isThere;
        else if (walker_.currentStage().portal == none)
            walker_.isParked = isThere;
        if (walker_.isStanding())
            walker_.heldFor = walker_.fruitlessFor = 0;
    }

    static constexpr double shareOfWallsToDodge = 0.9;
    static constexpr double patienceWithPosts = 2.5;

    const Context& context_;
    Walker& walker_;
    const Body& self_;
    Floor floor_;
    Vec2 at_;
    double tick_;
    std::vector<const Body*>& near_;
    std::vector<Scratch::Post>& posts_;
    std::vector<SpeedLimit>& limits_;

    Vec2 direction_; ///< The bearing, bent round what is in the way.
    Blocker barredBy_;
    bool isStopping_ = false;
    bool isTurning_ = false;
    bool isFollowing_ = false;
    bool isGoingRound_ = false;
};

} // namespace

void turnToward(Walker& walker, Vec2 direction, double seconds) {
    direction = normalized(direction);
    const double most = turnRate * seconds;
    if (direction == Vec2{})
        return;
    if (squaredDistance(direction, walker.heading) <= most * most) {
        walker.heading = direction;
        return;
    }
    const double hand = cross(walker.heading, direction) >= 0 ? 1 : -1;
    walker.heading =
        normalized(walker.heading * std::cos(most) + perpendicular(walker.heading) * (hand * std::sin(most)));
}

bool isAhead(const Body& one, const Body& other) {
    const bool shareQueue = one.queue != 0 && one.queue == other.queue;
    const double lead =
        shareQueue ? other.queueLeft - one.queueLeft : dot(one.at - other.at, one.bearing + other.bearing);
    return lead != 0 ? lead > 0 : one.agent < other.agent;
}

bool wantSamePlace(const Walker& one, const Walker& other) {
    const Location mine = one.itinerary->end();
    const Location theirs = other.itinerary->end();
    return mine.surface == theirs.surface &&
           distance(mine.at, theirs.at) < spacingShare * (one.radius() + other.radius());
}

void steer(const Context& context, Walker& walker) {
    if (!walker.transit && !walker.isWalledIn)
        Move(context, walker).make();
}

} // namespace waywright::detail::walking
