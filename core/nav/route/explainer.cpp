#include "route/explainer.h"

#include "query/clearance.h"
#include "route/sentence.h"

namespace waywright::detail {
namespace {

constexpr std::array liftingOrder{
    std::pair(Limit::Locks, ReasonKind::Locked), std::pair(Limit::Gaps, ReasonKind::Closed),
    std::pair(Limit::Width, ReasonKind::TooNarrow), std::pair(Limit::OneWay, ReasonKind::OneWay),
    std::pair(Limit::Terrain, ReasonKind::Terrain)};

std::string_view nounFor(PortalKind kind) {
    constexpr std::array nouns{"passage", "door", "stairway", "teleport", "shore crossing"};
    return nouns.at(static_cast<std::size_t>(kind));
}

} // namespace

void restate(Reason& reason, ReasonKind kind) {
    reason.kind = kind;
    reason.message.clear();
    reason.place.surface.clear();
    reason.place.z.reset();
    reason.portal.clear();
    reason.maxRadius = 0;
    reason.gap.reset();
}

void Explainer::explain(Party& party, const Location& from, const Location& goal, bool goalFits, const Location& end,
                        Reason& reason) {
    party_ = &party;
    from_ = from;
    goal_ = goal;
    const double radius = party.radius();
    if (const Spot spot = party.positionOf(goal).spot; !goalFits) {
        restate(reason, ReasonKind::GoalBlocked);
        pointAt(goal, reason);
        if (spot)
            say(reason.message, "The goal is ", nearestWall(party.mesh(goal.surface), spot, radius).distance,
                " from a wall, too near for radius ", radius, ".");
        else
            say(reason.message, "The goal is on ground that ", Named{party.type().id}, " cannot use.");
        return;
    }

    // Welded, they would let the way through backward before that limit is lifted.
    party.unweldOneWays();
    const auto* const lifted = std::ranges::find_if(liftingOrder, [&](const auto& entry) {
        party.lift(entry.first);
        return opens();
    });
    restate(reason, lifted == liftingOrder.end() ? ReasonKind::Disconnected : lifted->second);
    pointAt(end, reason);
    if (lifted == liftingOrder.end())
        say(reason.message, "No ground or portal connects the start to the goal.");
    else if (lifted->first == Limit::Width)
        blameWidth(radius, reason);
    else if (lifted->first == Limit::Terrain)
        blameTerrain(reason);
    else
        blamePortal(lifted->first, reason);
    party.lift(Limit::None);
}

/// Whether there is a way for the party as it now is.
bool Explainer::opens() {
    // Other movement modes have another mesh.
    liftedFrom_ = party_->positionOf(from_);
    liftedGoal_ = party_->positionOf(goal_);
    return liftedFrom_.spot && liftedGoal_.spot && connectivity_.connects(*party_, liftedFrom_, liftedGoal_);
}

/// There must be a way.
void Explainer::findHops(Limit lastResort) {
    explorer_.begin(*party_, liftedGoal_, {.backward = true, .lastResort = lastResort});
    while (explorer_.find(liftedFrom_) == none && !explorer_.done())
        explorer_.step();
    hops_.clear();
    Spot at = liftedFrom_.spot;
    for (std::uint32_t index = explorer_.find(liftedFrom_); index != none;
         index = explorer_.regions()[index].foundFrom) {
        const Explorer::Region& region = explorer_.regions()[index];
        hops_.push_back({region.surface, at, region.entry == none ? liftedGoal_.spot : party_->standAt(region.entry),
                         region.entry});
        if (region.entry != none)
            at = party_->standAt(region.entry ^ 1U);
    }
}

void Explainer::blamePortal(Limit limit, Reason& reason) {
    findHops(limit);
    const auto hop = std::ranges::find_if(
        hops_, [&](const Hop& each) { return each.exit != none && party_->barrierAt(each.exit) == limit; });
    if (hop == hops_.end())
        return;
    const Station& station = party_->layout().stations[hop->exit];
    const Portal& portal = party_->map().portals[station.portal];
    pointAt({station.drawn.surface, (hop->exit % 2 == 0 ? portal.from : portal.to).span.at(0.5)}, reason);
    reason.portal = portal.id;
    say(reason.message, "The ", nounFor(portal.kind), " ", Named{portal.id});
    if (limit == Limit::Gaps)
        say(reason.message, " is closed at ", party_->time(), " s: its ends are more than ", portal.maxGap.value_or(0),
            " apart.");
    else if (limit == Limit::OneWay)
        say(reason.message, " leads only the other way.");
    else if (const auto surface = party_->lockedSurfaceAt(hop->exit))
        say(reason.message, " is shut because ", Named{party_->map().surfaces[*surface].id}, " is locked.");
    else
        say(reason.message, " is locked.");
}

void Explainer::blameWidth(double radius, Reason& reason) {
    // An agent's stand at a portal moves with its radius, so with portals the widest way is found by halving.
    double fitting = 0;
    double failing = radius;
    party_->lift(Limit::Gaps);
    for (int round = 0; round < 20 && !party_->layout().stations.empty(); ++round) {
        party_->tryRadius((fitting + failing) / 2);
        (opens() ? fitting : failing) = party_->radius();
    }
    party_->tryRadius(fitting);
    opens();
    findHops(Limit::Terrain);

    party_->tryRadius(failing);
    reason.maxRadius = infinity;
    const auto isNarrowest = [&](double largest) {
        return largest < std::exchange(reason.maxRadius, std::min(reason.maxRadius, largest));
    };
    for (const Hop& hop : hops_) {
        const NavMesh& mesh = party_->mesh(hop.surface);
        const Reach::Bottleneck narrowest = mesh.reach().between(hop.from.triangle, hop.to.triangle);
        if (narrowest.squaredWidth < mesh.squaredWidthFor(failing) && narrowest.edge != none &&
            isNarrowest(std::sqrt(narrowest.squaredWidth) / 2))
            blameGap(hop.surface, narrowest.edge, reason);
        if (hop.exit == none)
            continue;
        const Station& station = party_->layout().stations[hop.exit];
        const Portal& portal = party_->map().portals[station.portal];
        // If nothing else is to blame, it is the room to stand at one of the portals.
        const bool hasRoom = party_->standAt(hop.exit) && party_->standAt(hop.exit ^ 1U) &&
                             party_->hasRoomAt(station.portal, station.drawn);
        if (isNarrowest(std::min(portal.width.value_or(infinity) / 2, hasRoom ? 2 * radius : fitting))) {
            reason.portal = portal.id;
            reason.gap.reset();
            pointAt(station.drawn, reason);
        }
    }
    if (reason.maxRadius > failing)
        reason.maxRadius = fitting;
    if (reason.portal.empty())
        say(reason.message, "The gap at ", reason.place.at);
    else
        say(reason.message, "The way through ", Named{reason.portal});
    say(reason.message, " is ", 2 * reason.maxRadius, " wide, too narrow for radius ", radius,
        ". The largest radius that gets there is ", reason.maxRadius, ".");
}

void Explainer::blameGap(SurfaceIndex surface, Edge edge, Reason& reason) {
    const Segment gap = party_->mesh(surface).segment(edge);
    const Location middle = party_->locationOf({surface, {gap.at(0.5), triangleOf(edge)}});
    pointAt(middle, reason);
    reason.gap = {party_->locationOn(middle.surface, gap.a).at, party_->locationOn(middle.surface, gap.b).at};
    reason.portal.clear();
    if (const Sheet* const sheet = party_->ground(surface).sheet)
        for (const Joint& joint : sheet->joints())
            if (std::ranges::count(joint.surfaces, middle.surface) > 0 &&
                std::max(distance(joint.cuts[0], gap.a), distance(joint.cuts[0], gap.b)) <= party_->map().stepHeight)
                reason.portal = party_->map().portals[joint.portal].id;
}

/// Follows the way that every movement mode would take, to where the agent's own ground ends.
void Explainer::blameTerrain(Reason& reason) {
    findHops(Limit::Terrain);
    for (const Hop& hop : hops_) {
        party_->lift(Limit::Terrain);
        points_.assign(1, hop.from.at);
        router_.route(party_->meshToSearch(hop.surface), hop.from, hop.to, 0, {}, party_->meter, points_);
        const Location from = party_->locationOf({hop.surface, hop.from});
        const Location to = party_->locationOf({hop.surface, hop.to});
        party_->lift(Limit::OneWay);
        const NavMesh& mesh = party_->mesh(hop.surface);
        Spot at = party_->positionOf(from).spot;
        const Spot end = party_->positionOf(to).spot;
        if (at && end && mesh.reach().between(at.triangle, end.triangle).squaredWidth > 0)
            continue;
        pointAt(from, reason);
        for (auto next = points_.begin() + 1; at && next != points_.end(); ++next) {
            const Travel travel = castPoint(mesh, at, *next, flood_);
            if (const Spot reached = trail_.walk(mesh, at, lerp(at.at, *next, travel.fraction)))
                pointAt(party_->locationOf({hop.surface, reached}), reason);
            at = {*next, travel.triangle};
        }
        break;
    }
    say(reason.message, "The only way crosses terrain that ", Named{party_->type().id}, " cannot use, from ",
        reason.place.at, ".");
}

void Explainer::pointAt(const Location& location, Reason& reason) const {
    reason.place.surface = party_->map().surfaces[location.surface].id;
    reason.place.at = location.at;
}

} // namespace waywright::detail
