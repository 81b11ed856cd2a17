#include "mesh/crowding.h"

#include "mesh/planning.h"
#include "mesh/refuge.h"
#include "mesh/steering.h"

namespace waywright::detail::walking {
namespace {

constexpr double secondsBetweenSurveys = 0.5;
constexpr double secondsBetweenReviews = 3;
/// A few agents that brush past each other are no crowd.
constexpr double leastDensity = 2;
constexpr double foresightInSeconds = 12;
/// The ration keeps a tick short, and keeps a whole queue from making for the other door at once.
constexpr int reviewsInSurvey = 2;
constexpr double patienceWithObstacles = 1;
constexpr double patienceWithoutHeadway = 12;

/// A place that costs more to cross for those who stand there.
struct Crowding {
    Location centre;
    double radius = 0;
    double cost = 0;
};

bool isHeldUp(const Walker& walker) {
    if (walker.transit || walker.isParked || walker.isWalledIn)
        return false;
    if (walker.turn == Turn::Waiting)
        return walker.waitsFor.kind == Blocker::Kind::Agent;
    return walker.heldFor > heldAfter || (walker.isHindered && length(walker.velocity) < walker.speed / 2);
}

/// The densest knots of agents that are held up, each as the price of going through it.
std::vector<Crowding> survey(const Context& context) {
    const Scene& scene = context.scene;
    std::vector<Crowding> found;
    for (const Walker& walker : context.throng.walkers) {
        if (!isHeldUp(walker))
            continue;
        const double density = densityAt(scene, context.throng, walker.location);
        const double reach = scene.settings.r * scene.world.map().surfaces[walker.location.surface].cellSize;
        if (density >= leastDensity)
            found.push_back({walker.location, std::max(reach, 8 * walker.radius()),
                             scene.settings.b / scene.settings.a * density * reach});
    }
    std::ranges::stable_sort(found, std::greater(), &Crowding::cost);
    std::vector<Crowding> densest;
    for (const Crowding& crowding : found)
        if (std::ranges::none_of(densest, [&](const Crowding& other) {
                return other.centre.surface == crowding.centre.surface &&
                       distance(other.centre.at, crowding.centre.at) < other.radius;
            }))
            densest.push_back(crowding);
    return densest;
}

/// The crowdings that the agent could soon reach, but for one that it is in or must enter.
std::vector<Crowding> crowdingsNear(const Walker& walker, std::span<const Crowding> crowdings) {
    std::vector<Crowding> near;
    for (const Crowding& crowding : crowdings) {
        const double away = distance(crowding.centre.at, walker.location.at);
        const bool holdsGoal = crowding.centre.surface == walker.goal.surface &&
                               distance(crowding.centre.at, walker.goal.at) < crowding.radius;
        if (crowding.centre.surface == walker.location.surface && !holdsGoal && away > crowding.radius &&
            away < crowding.radius + foresightInSeconds * walker.speed)
            near.push_back(crowding);
    }
    return near;
}

double tollAlong(std::vector<Vec2> points, std::span<const Crowding> crowdings) {
    const Lane lane{std::move(points)};
    double toll = 0;
    for (const Crowding& crowding : crowdings)
        toll += lane.distanceTo(crowding.centre.at) < crowding.radius / 2 ? crowding.cost : 0;
    return toll;
}

/// Returns whether that took a search.
bool reviewRoute(const Context& context, Walker& walker, std::span<const Crowding> crowdings) {
    const std::vector<Crowding> near = crowdingsNear(walker, crowdings);
    const double toll = near.empty() ? 0 : tollAlong(pointsLeft(walker, walker.stage), near);
    walker.acceptedToll = std::min(walker.acceptedToll, toll);
    if (toll <= 1.5 * walker.acceptedToll)
        return false;

    Walker trial = walker;
    trial.shunned = walker.barred;
    for (const Crowding& crowding : near)
        trial.shunned.push_back({context.scene.world.map().surfaces[crowding.centre.surface].id, crowding.centre.at,
                                 crowding.radius, crowding.cost});
    trial.itinerary = std::make_shared<const Itinerary>(findItinerary(context, trial, context.indexOf(walker)));
    trial.stage = trial.next = 0;
    trial.detour.clear();
    const double otherToll = tollAlong(pointsLeft(trial, 0), near);
    const double longer = trial.itinerary->points.back().along - (walker.itinerary->points.back().along - walker.along);
    const bool isBetter = otherToll + std::max(longer, 0.0) < 0.8 * toll;
    walker.acceptedToll = isBetter ? otherToll : toll;
    if (isBetter) {
        walker.shunned = std::move(trial.shunned);
        adopt(context, walker, trial.itinerary);
        ++walker.effort.replans;
    }
    return true;
}

/// Plans round the passage in which an obstacle stands. If there is no other way, the agent waits at it.
void goRoundObstacle(const Context& context, Walker& walker) {
    const std::optional<Segment> passage = passageAhead(context.floorOf(walker), pointsLeft(walker, walker.stage));
    // At the end of a stage it is the portal that is barred.
    const Segment shut = passage.value_or(Segment{walker.destination(), walker.destination()});
    const Vec2 middle = lerp(shut.a, shut.b, 0.5);
    const auto isKnown = [&](const Toll& toll) { return toll.at == middle; };
    if (std::ranges::any_of(walker.barred, isKnown))
        return;
    constexpr double strides = 1e4;
    walker.barred.push_back({context.scene.world.map().surfaces[walker.location.surface].id, middle,
                             passage ? 0.501 * distance(shut.a, shut.b) : 2 * walker.radius(),
                             strides * walker.stride()});
    walker.shunned = walker.barred;
    walker.errand.reset();
    planAgain(context, walker);
}

void unstick(const Context& context, Walker& walker) {
    const double sincePlan = context.throng.now - walker.plannedAt;
    if (walker.blocker.kind == Blocker::Kind::Obstacle && walker.heldFor > patienceWithObstacles &&
        sincePlan > patienceWithObstacles && !walker.isMakingWay() &&
        context.scene.obstacles[walker.blocker.index].velocity == Vec2{}) {
        goRoundObstacle(context, walker);
    } else if (walker.fruitlessFor > patienceWithoutHeadway && sincePlan > patienceWithoutHeadway &&
               walker.blocker.kind != Blocker::Kind::Obstacle) {
        // Whoever was last to be stuck outranks all, which breaks any ring of agents that defer to each other.
        walker.rank = context.throng.now + 1e-3 * static_cast<double>(context.indexOf(walker) % 100);
        if (!walker.isFruitless(patienceWithoutHeadway))
            return;
        walker.errand.reset();
        planAgain(context, walker);
    }
}

} // namespace

double densityAt(const Scene& scene, const Throng& throng, const Location& location, std::uint32_t except) {
    const double reach = scene.settings.r * scene.world.map().surfaces[location.surface].cellSize;
    if (reach == 0)
        return 0;
    double density = 0;
    const auto add = [&](Vec2 at) { density += std::max(0.0, 1 - distance(at, location.at) / reach); };
    throng.neighbours.forEachNear(location, reach, [&](const Body& body) {
        if (body.isSolid() && body.agent != except)
            add(body.at);
    });
    for (const CrowdObstacle& obstacle : scene.obstacles)
        if (!obstacle.isHard() && obstacle.location.surface == location.surface)
            add(obstacle.location.at);
    return density;
}

void shunCrowds(const Context& context) {
    Throng& throng = context.throng;
    if (throng.now < throng.nextSurvey)
        return;
    throng.nextSurvey = throng.now + secondsBetweenSurveys;
    const std::vector<Crowding> crowdings = context.scene.settings.b > 0 ? survey(context) : std::vector<Crowding>();
    int reviews = reviewsInSurvey;
    for (Walker& walker : throng.walkers) {
        if (walker.isStanding() || walker.transit)
            continue;
        unstick(context, walker);
        if (reviews > 0 && throng.now >= walker.nextReview && !walker.errand && !crowdings.empty() &&
            reviewRoute(context, walker, crowdings)) {
            walker.nextReview = throng.now + secondsBetweenReviews;
            --reviews;
        }
    }
}

} // namespace waywright::detail::walking
