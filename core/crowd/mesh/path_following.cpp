#include "mesh/phases.h"

namespace waywright::detail::mesh {
namespace {

constexpr double secondsBetweenSightChecks = 0.3;
/// Advancing to a corner takes more clearance than keeping it, so that one on the edge of sight does not flicker.
constexpr double advanceRadiusFactor = 0.96;
constexpr double keepRadiusFactor = 0.9;
constexpr double sightInScales = 10;

/// Moves one agent's target along its corridor.
class Follower {
public:
    Follower(const Context& context, const WallQuery& walls, MeshPoint at, SolverAgent& agent)
        : context_(context), walls_(walls), at_(at), agent_(agent), path_(agent.path), scale_(agent.lengthScale()) {}

    void checkSight() {
        path_.nextSightCheck = context_.crowd.now + secondsBetweenSightChecks;
        if (!sees(agent_.target(), keepRadiusFactor))
            repair();
        else if (agent_.surface.isUneven() && path_.detour.empty() && !agent_.deadlock.isMember && !agent_.isVehicle())
            regainCheapGround();
    }

    void advance() {
        if (agent_.steering.glancedAt < context_.crowd.now &&
            squaredDistance(at_.at, agent_.target()) > 2.25 * scale_ * scale_)
            return;
        while (const auto after = pointAfterTarget()) {
            const double gap = distance(at_.at, agent_.target());
            if (gap > 0.1 * scale_ && !(isDue(gap, *after) && mayCutTo(*after)))
                break;
            if (path_.detour.empty())
                headFor(agent_, path_.corner + 1);
            else
                path_.detour.pop_back();
        }
    }

private:
    bool sees(Vec2 point, double radiusFactor) const {
        return agent_.steering.wallClearance > sightInScales * scale_ + agent_.radius() ||
               walls_.sees(at_, point, radiusFactor, sightInScales * scale_);
    }

    /// The point after the agent's target, if it goes on without a stop.
    std::optional<Vec2> pointAfterTarget() const {
        if (!path_.detour.empty())
            return path_.detour.size() > 1 ? path_.detour[path_.detour.size() - 2] : agent_.destination();
        if (agent_.deadlock.isMember || path_.corner == agent_.currentSection().last)
            return std::nullopt;
        return agent_.cornerAt(path_.corner + 1);
    }

    const Corner& corner() const { return agent_.corridor().points[path_.corner]; }
    bool isHeadingForSeam() const { return path_.detour.empty() && corner().seam != none; }

    bool isUnderObstacle(Vec2 point) const {
        return std::ranges::any_of(context_.sim.obstacles, [&](const CrowdObstacle& obstacle) {
            const double reach = obstacle.radius + 0.9 * agent_.radius();
            return obstacle.location.surface == agent_.location.surface &&
                   distance(obstacle.location.at, point) < reach &&
                   distance(obstacle.location.at, at_.at) < reach + 6 * scale_;
        });
    }

    bool isDue(double gap, Vec2 after) const {
        const Vec2 target = agent_.target();
        const bool isPast = dot(at_.at - target, after - target) > 0;
        if (agent_.isVehicle())
            return isPast || gap < 0.6 * agent_.params.turningRadius + 0.25 * length(agent_.velocity);
        const double range = isHeadingForSeam() || agent_.steering.isHindered ? sightInScales : 1.5;
        return gap < range * scale_ || isPast || isUnderObstacle(target);
    }

    bool mayCutTo(Vec2 after) const {
        // Beside a deck's end there may be ground that leads under it.
        if (isHeadingForSeam() && agent_.location.surface == corner().surface) {
            const Segment& seam = agent_.corridor().seams[corner().seam];
            if (!crossing({at_.at, after}, {path_.fromSection.apply(seam.a), path_.fromSection.apply(seam.b)}))
                return false;
        }
        return sees(after, advanceRadiusFactor) && !cutsDearGround(after) && !cutsObstacle(after);
    }

    bool cutsObstacle(Vec2 after) const {
        const Vec2 target = agent_.target();
        return std::ranges::any_of(context_.crowd.standingObstacles, [&](const CrowdObstacle& obstacle) {
            const Vec2 centre = obstacle.location.at;
            const double reach = obstacle.radius + 0.6 * agent_.radius();
            return obstacle.location.surface == agent_.location.surface && distance({at_.at, after}, centre) < reach &&
                   distance({target, after}, centre) >= reach;
        });
    }

    /// Compares the straight line to `after` with the ground beside it on the corridor.
    bool cutsDearGround(Vec2 after) const {
        if (!agent_.surface.isUneven() || agent_.isVehicle())
            return false;
        const TerrainQuery terrain = context_.terrainOf(agent_);
        const Segment planned{agent_.target(), after};
        const double run = distance(at_.at, after);
        const double gap = distance(at_.at, planned.a);
        return std::ranges::any_of(std::array{gap / 2, gap, gap + scale_, gap + 3 * scale_}, [&](double ahead) {
            const Vec2 point = lerp(at_.at, after, std::min(1.0, ahead / run));
            const double cost = terrain.costAt(point, 0, agent_.surface.terrainTriangle);
            return cost > agent_.surface.cost && cost > terrain.costAt(nearestPoint(planned, point), infinity);
        });
    }

    /// An agent that has been led off a road goes back on to it, and does not drift along beside it.
    void regainCheapGround() {
        if (path_.corner == agent_.currentSection().first)
            return;
        const Segment planned{agent_.cornerAt(path_.corner - 1), path_.cornerAt};
        const Vec2 foot = nearestPoint(planned, at_.at);
        const double aside = distance(foot, at_.at);
        const double left = distance(foot, planned.b);
        const double lead = 3 * scale_ + aside;
        if (aside < 0.3 * scale_ || left < 1.5 * lead)
            return;
        const TerrainQuery terrain = context_.terrainOf(agent_);
        const Vec2 onRoute = lerp(foot, planned.b, lead / left);
        if (terrain.costAt(lerp(at_.at, planned.b, lead / left), 0) > terrain.costAt(onRoute, infinity) &&
            sees(onRoute, advanceRadiusFactor))
            path_.detour.push_back(onRoute);
    }

    /// Finds a detour to the agent's destination, or asks for a new corridor if the detour would be too long.
    void repair() {
        const bool isMember = agent_.deadlock.isMember;
        const SurfaceIndex surface = isMember ? agent_.deadlock.slotSurface : corner().surface;
        const Vec2 destination = agent_.destination();
        const PooledVector<Vec2> points = walls_.findPath(walls_.fitNear(at_.at, agent_.radius()),
                                                          walls_.fitNearOn(surface, destination, 3 * scale_));
        if (!points.empty() && polylineLength(points) < 1.5 * distance(at_.at, destination) + 20 * scale_)
            path_.detour.assign(points.rbegin() + 1, points.rend() - (points.size() > 1 ? 1 : 0));
        else if (!isMember)
            requestWayBack(context_.crowd, agent_, PathRequest::Replace);
    }

    const Context& context_;
    const WallQuery& walls_;
    MeshPoint at_;
    SolverAgent& agent_;
    PathState& path_;
    double scale_;
};

/// The agent keeps its place in a queue if the new corridor leads through the same bottleneck first.
void carryTurnOver(SolverAgent& agent, const PathCorridor& next) {
    const bool isKept =
        agent.turn.status != TurnStatus::None && !next.bottlenecks.empty() &&
        next.gates[next.bottlenecks.front().lastGate].key == agent.corridor().gates[agent.bottleneck().lastGate].key;
    if (!isKept) {
        agent.turn = {};
        agent.portal.lapsToWait = 0;
    }
    agent.turn.bottleneck = 0;
}

} // namespace

void headFor(SolverAgent& agent, std::uint32_t corner) {
    agent.path.corner = corner;
    agent.path.cornerAt = agent.cornerAt(corner);
}

void setCorridor(const Context& context, SolverAgent& agent, std::shared_ptr<const PathCorridor> corridor) {
    ProgressState& progress = agent.progress;
    if (!agent.path.hasStrayed)
        progress.minRemaining += corridor->length() - agent.remaining();
    if (agent.isAtRest()) {
        progress.minRemaining = corridor->length();
        progress.flowedAt = progress.progressedAt = context.crowd.now;
    }
    progress.lostUpTo = corridor->length();
    carryTurnOver(agent, *corridor);
    setWeldedWorld(agent, corridor->weldedWorld);
    agent.path = {.corridor = std::move(corridor), .plannedAt = context.crowd.now};
    const Section& first = agent.currentSection();
    // A start on a seam may be given to the surface beyond it.
    if (const SurfaceIndex own = agent.planningOrigin().surface; first.surface != own)
        agent.path.fromSection = agent.seam.weldedWorld->weldedMeshOf(own)->between(first.surface, own);
    headFor(agent, std::min(1U, first.last));
    agent.crossing.heldAlong -= std::exchange(progress.along, 0);
    progress.rest = Rest::None;
    agent.portal.isWaiting = false;
    restIfThere(agent);
    if (agent.isVehicle() && !agent.hasMoved && !agent.isAtRest() && first.last > 0)
        if (const Vec2 ahead = agent.cornerAt(std::min(2U, first.last)) - agent.location.at; ahead != Vec2{})
            agent.heading = agent.step.startHeading = normalized(ahead);
}

void followCorridor(const Context& context, const WallQuery& walls, MeshPoint at, SolverAgent& agent) {
    Follower follower(context, walls, at, agent);
    follower.advance();
    if (context.crowd.now >= agent.path.nextSightCheck)
        follower.checkSight();
}

double lengthToDestination(const SolverAgent& agent) {
    const PooledVector<Vec2>& detour = agent.path.detour;
    const double rest = detour.empty() ? 0 : polylineLength(detour) + distance(detour[0], agent.destination());
    return distance(agent.location.at, agent.target()) + rest;
}

PooledVector<Vec2> pointsAhead(const SolverAgent& agent, double limit) {
    PooledVector<Vec2> points{agent.planningOrigin().at};
    if (!agent.deadlock.isMember)
        points.insert(points.end(), agent.path.detour.rbegin(), agent.path.detour.rend());
    double run = polylineLength(points);
    for (std::uint32_t index = agent.path.corner; index <= agent.currentSection().last && run < limit; ++index) {
        const Vec2 corner = agent.cornerAt(index);
        const double piece = distance(points.back(), corner);
        points.push_back(run + piece > limit ? lerp(points.back(), corner, (limit - run) / piece) : corner);
        run += piece;
    }
    return points;
}

} // namespace waywright::detail::mesh
