#include "query/failure_explainer.h"

#include "query/message.h"

#include <waywright/navmesh/clearance.h>

namespace waywright::detail {
namespace {

constexpr std::array liftingOrder{
    std::pair(Restriction::Locks, ReasonKind::Locked), std::pair(Restriction::MaxGap, ReasonKind::Closed),
    std::pair(Restriction::Width, ReasonKind::TooNarrow), std::pair(Restriction::OneWay, ReasonKind::OneWay),
    std::pair(Restriction::Terrain, ReasonKind::Terrain)};

std::string_view nounFor(PortalKind kind) {
    constexpr std::array nouns{"passage", "door", "stairway", "teleport", "shore crossing"};
    return nouns.at(static_cast<std::size_t>(kind));
}

} // namespace

void resetReason(Reason& reason, ReasonKind kind) {
    reason.kind = kind;
    reason.message.clear();
    reason.place.surface.clear();
    reason.place.z.reset();
    reason.portal.clear();
    reason.maxRadius = 0;
    reason.gap.reset();
}

Task<> FailureExplainer::explain(QueryContext& context, const Location& from, const Location& goal, bool goalFits,
                                 const Location& end, Reason& reason) {
    context_ = &context;
    from_ = from;
    goal_ = goal;
    const double radius = context.radius();
    if (const MeshPoint meshPoint = context.positionOf(goal).meshPoint; !goalFits) {
        resetReason(reason, ReasonKind::GoalBlocked);
        pointAt(goal, reason);
        if (meshPoint)
            appendMessage(reason.message, "The goal is ",
                          nearestWall(context.mesh(goal.surface), meshPoint, radius).distance,
                          " from a wall, too near for radius ", radius, ".");
        else
            appendMessage(reason.message, "The goal is on ground that ", Named{context.type().id}, context.cannotUse(),
                          ".");
        co_return;
    }

    // A welded seam has no direction, so it would let the agent through backward before that restriction is lifted.
    context.unweldOneWays();
    const auto lifted = std::ranges::find_if(liftingOrder, [&](const auto& entry) {
        context.lift(entry.first);
        return hasRoute();
    });
    resetReason(reason, lifted == liftingOrder.end() ? ReasonKind::Disconnected : lifted->second);
    pointAt(end, reason);
    if (lifted == liftingOrder.end())
        appendMessage(reason.message, "No ground or portal connects the start to the goal.");
    else if (lifted->first == Restriction::Width)
        reportWidth(radius, reason);
    else if (lifted->first == Restriction::Terrain)
        co_await reportTerrain(reason);
    else
        reportPortal(lifted->first, reason);
    context.lift(Restriction::None);
}

/// Whether a route exists with the restrictions that are lifted now.
bool FailureExplainer::hasRoute() {
    // Lifting the terrain restriction changes the mesh, so the ends are located again.
    liftedFrom_ = context_->positionOf(from_);
    liftedGoal_ = context_->positionOf(goal_);
    return liftedFrom_.meshPoint && liftedGoal_.meshPoint &&
           reachability_.connects(*context_, liftedFrom_, liftedGoal_);
}

/// Lists the surfaces and portals along a route, which must exist.
void FailureExplainer::findHops(Restriction lastResort) {
    regionFlood_.begin(*context_, liftedGoal_, {.backward = true, .lastResort = lastResort});
    while (regionFlood_.find(liftedFrom_) == none && !regionFlood_.done())
        regionFlood_.step();
    hops_.clear();
    MeshPoint at = liftedFrom_.meshPoint;
    for (std::uint32_t index = regionFlood_.find(liftedFrom_); index != none;
         index = regionFlood_.regions()[index].foundFrom) {
        const RegionFlood::Region& region = regionFlood_.regions()[index];
        hops_.push_back({region.surface, at,
                         region.entry == none ? liftedGoal_.meshPoint : context_->standAt(region.entry), region.entry});
        if (region.entry != none)
            at = context_->standAt(farSide(region.entry));
    }
}

void FailureExplainer::reportPortal(Restriction limit, Reason& reason) {
    findHops(limit);
    const auto hop = std::ranges::find_if(
        hops_, [&](const Hop& each) { return each.exit != none && context_->barrierAt(each.exit) == limit; });
    if (hop == hops_.end())
        return;
    const LinkEndpoint& endpoint = context_->layout().endpoints[hop->exit];
    const Portal& portal = context_->map().portals[endpoint.portal];
    pointAt({endpoint.drawn.surface, (hop->exit % 2 == 0 ? portal.from : portal.to).span.at(0.5)}, reason);
    reason.portal = portal.id;
    appendMessage(reason.message, "The ", nounFor(portal.kind), " ", Named{portal.id});
    if (limit == Restriction::MaxGap)
        appendMessage(reason.message, " is closed at ", context_->time(), " s: its ends are more than ",
                      portal.maxGap.value_or(0), " apart.");
    else if (limit == Restriction::OneWay)
        appendMessage(reason.message, " leads only the other way.");
    else if (const auto surface = context_->lockedSurfaceAt(hop->exit))
        appendMessage(reason.message, " is shut because ", Named{context_->map().surfaces[*surface].id}, " is locked.");
    else
        appendMessage(reason.message, " is locked.");
}

void FailureExplainer::reportWidth(double radius, Reason& reason) {
    // Where an agent stands at a portal depends on its radius, so with portals the largest radius needs a bisection.
    double fitting = 0;
    double failing = radius;
    context_->lift(Restriction::MaxGap);
    for (int round = 0; round < 20 && !context_->layout().endpoints.empty(); ++round) {
        context_->tryRadius((fitting + failing) / 2);
        (hasRoute() ? fitting : failing) = context_->radius();
    }
    context_->tryRadius(fitting);
    hasRoute();
    findHops(Restriction::Terrain);

    context_->tryRadius(failing);
    reason.maxRadius = infinity;
    const auto isNarrowest = [&](double largest) {
        return largest < std::exchange(reason.maxRadius, std::min(reason.maxRadius, largest));
    };
    for (const Hop& hop : hops_) {
        const NavMesh& mesh = context_->mesh(hop.surface);
        const ConnectivityIndex::Bottleneck narrowest = mesh.connectivity().between(hop.from.triangle, hop.to.triangle);
        if (narrowest.squaredWidth < mesh.squaredWidthFor(failing) && narrowest.edge != none &&
            isNarrowest(std::sqrt(narrowest.squaredWidth) / 2))
            reportGap(hop.surface, narrowest.edge, reason);
        if (hop.exit == none)
            continue;
        const LinkEndpoint& endpoint = context_->layout().endpoints[hop.exit];
        const Portal& portal = context_->map().portals[endpoint.portal];
        // If no gap or portal width is to blame, then there is too little room to stand at one of the portals.
        const bool hasRoom = context_->standAt(hop.exit) && context_->standAt(farSide(hop.exit)) &&
                             context_->hasRoomAt(endpoint.portal, endpoint.drawn);
        if (isNarrowest(std::min(portal.width.value_or(infinity) / 2, hasRoom ? 2 * radius : fitting))) {
            reason.portal = portal.id;
            reason.gap.reset();
            pointAt(endpoint.drawn, reason);
        }
    }
    if (reason.maxRadius > failing)
        reason.maxRadius = fitting;
    if (reason.portal.empty())
        appendMessage(reason.message, "The gap at ", reason.place.at);
    else
        appendMessage(reason.message, "The way through ", Named{reason.portal});
    appendMessage(reason.message, " is ", 2 * reason.maxRadius, " wide, too narrow for radius ", radius,
                  ". The largest radius that gets there is ", reason.maxRadius, ".");
}

void FailureExplainer::reportGap(SurfaceIndex surface, Edge edge, Reason& reason) {
    const Segment gap = context_->mesh(surface).segment(edge);
    const Location middle = context_->locationOf({surface, {gap.at(0.5), triangleOf(edge)}});
    pointAt(middle, reason);
    reason.gap = {context_->locationOn(middle.surface, gap.a).at, context_->locationOn(middle.surface, gap.b).at};
    reason.portal.clear();
    if (const WeldedMesh* const weldedMesh = context_->baked(surface).weldedMesh)
        for (const SeamJoint& joint : weldedMesh->joints())
            if (std::ranges::count(joint.surfaces, middle.surface) > 0 &&
                std::max(distance(joint.cuts[0], gap.a), distance(joint.cuts[0], gap.b)) <= context_->map().stepHeight)
                reason.portal = context_->map().portals[joint.portal].id;
}

/// Follows the path of an agent that has every movement mode, up to where this agent's terrain ends.
Task<> FailureExplainer::reportTerrain(Reason& reason) {
    findHops(Restriction::Terrain);
    for (const Hop& hop : hops_) {
        context_->lift(Restriction::Terrain);
        points_.assign(1, hop.from.at);
        co_await traStar_.route(context_->meshToSearch(hop.surface), hop.from, hop.to, 0, {}, context_->meter, points_);
        const Location from = context_->locationOf({hop.surface, hop.from});
        const Location to = context_->locationOf({hop.surface, hop.to});
        context_->lift(Restriction::OneWay);
        const NavMesh& mesh = context_->mesh(hop.surface);
        MeshPoint at = context_->positionOf(from).meshPoint;
        const MeshPoint end = context_->positionOf(to).meshPoint;
        if (at && end && mesh.regionOf(at.triangle, 0) == mesh.regionOf(end.triangle, 0))
            continue;
        pointAt(from, reason);
        for (auto next = points_.begin() + 1; at && next != points_.end(); ++next) {
            const CastResult travel = castPoint(mesh, at, *next, flood_);
            if (const MeshPoint reached = lineWalker_.walk(mesh, at, lerp(at.at, *next, travel.fraction)))
                pointAt(context_->locationOf({hop.surface, reached}), reason);
            at = {*next, travel.triangle};
        }
        break;
    }
    appendMessage(reason.message, "The only way crosses terrain that ", Named{context_->type().id},
                  context_->cannotUse(), ", from ", reason.place.at, ".");
}

void FailureExplainer::pointAt(const Location& location, Reason& reason) const {
    reason.place.surface = context_->map().surfaces[location.surface].id;
    reason.place.at = location.at;
}

} // namespace waywright::detail
