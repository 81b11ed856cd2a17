#include "throng.h"

namespace waywright::detail::grid {
namespace {

void addPresence(Throng::Presence& presence, const Walker& walker, AgentIndex agent, int sign) {
    presence.occupants[walker.index] = sign > 0 ? agent : nobody;
    presence.density.add(walker.cell, sign);
    if (walker.isStanding)
        presence.standing.add(walker.cell, sign);
}

} // namespace

float Throng::costOnFrom(const Walker& walker, Cell cell) const {
    if (walker.guide)
        return walker.guide->at(cell);
    const Ground& ground = groundOf(walker);
    if (ground.isCovered(walker.index))
        return ground.stepsToOpen(lattice.indexOrOutside(cell));
    return static_cast<float>(distance(centreOf(cell, 1), centreOf(walker.cell, 1))) * ground.cost(walker.index);
}

void Throng::setLattice(const Lattice& next) {
    presence_.forget();
    traffic_.forget();
    for (Walker& walker : walkers) {
        walker.guide.reset();
        walker.index = next.indexOrOutside(walker.cell);
        walker.destination = next.indexOrOutside(lattice.cellOf(walker.destination));
        walker.staleness = Staleness::Lost;
    }
    lattice = next;
}

std::vector<Vec2> Throng::setSoftObstacles(std::vector<Vec2> obstacles) {
    std::vector<Vec2> changed;
    const auto stampOddOnes = [&](const std::vector<Vec2>& these, const std::vector<Vec2>& those, int sign) {
        for (std::size_t item = 0; item < these.size(); ++item)
            if (item >= those.size() || these[item] != those[item]) {
                presence().density.add(these[item], sign);
                presence().standing.add(these[item], sign);
                changed.push_back(these[item]);
            }
    };
    stampOddOnes(softObstacles_, obstacles, -1);
    stampOddOnes(obstacles, softObstacles_, 1);
    softObstacles_ = std::move(obstacles);
    return changed;
}

void Throng::add(const Walker& walker) {
    addPresence(presence(), walker, size(), 1);
    traffic().addEnd(walker.destination, 1);
    walkers.push_back(walker);
}

void Throng::remove(AgentIndex agent) {
    dropGuide(walkers[agent]);
    traffic().addEnd(walkers[agent].destination, -1);
    Presence& now = presence();
    addPresence(now, walkers[agent], agent, -1);
    walkers.erase(walkers.begin() + agent);
    for (AgentIndex later = agent; later < size(); ++later)
        now.occupants[walkers[later].index] = later;
}

void Throng::shift(AgentIndex agent, int direction) {
    Walker& walker = walkers[agent];
    Presence& now = presence();
    setStanding(walker, false);
    now.density.move(walker.cell, direction);
    if (now.occupants[walker.index] == agent)
        now.occupants[walker.index] = nobody;
    walker.cell = beside(walker.cell, direction);
    walker.index = lattice.step(walker.index, direction);
    now.occupants[walker.index] = agent;
}

AgentIndex Throng::takeBackMove(AgentIndex agent) {
    Walker& walker = walkers[agent];
    const Cell from = walker.from();
    // An edit may have taken both cells off the grid, where there are no occupants to ask.
    const auto follower = std::ranges::find(walkers, from, &Walker::cell);
    walker.cell = from;
    walker.index = lattice.indexOrOutside(from);
    walker.move = stay;
    walker.staleness = Staleness::Lost;
    presence_.forget();
    return follower == walkers.end() ? nobody : static_cast<AgentIndex>(follower - walkers.begin());
}

void Throng::setStanding(Walker& walker, bool isStanding) {
    if (walker.isStanding != isStanding)
        presence().standing.add(walker.cell, isStanding ? 1 : -1);
    walker.isStanding = isStanding;
}

void Throng::setDestination(Walker& walker, Index destination) {
    traffic().addEnd(walker.destination, -1);
    traffic().addEnd(destination, 1);
    walker.destination = destination;
}

void Throng::settle(Walker& walker) {
    dropGuide(walker);
    setDestination(walker, walker.index);
    walker.isQueuing = walker.isYielding = false;
}

void Throng::dropGuide(Walker& walker) {
    traffic().addRoute(walker.routeAt, walker.routeLeft(), -1);
    walker.guide.reset();
}

void Throng::giveGuide(Walker& walker, std::shared_ptr<const Guide> guide) {
    walker.routeDone = 0;
    walker.routeAt = lattice.indexOf(guide->start);
    traffic().addRoute(walker.routeAt, guide->route, 1);
    walker.guide = std::move(guide);
}

void Throng::trimRoute(Walker& walker) {
    const auto left = walker.routeLeft();
    if (left.empty())
        return;
    const float reached = walker.guide->at(walker.cell);
    std::size_t passed = 0;
    for (Cell cell = lattice.cellOf(walker.routeAt); passed < left.size() && walker.guide->at(cell) > reached;)
        cell = beside(cell, left[passed++]);
    walker.routeAt = traffic().addRoute(walker.routeAt, left.first(passed), -1);
    walker.routeDone += static_cast<std::int32_t>(passed);
}

Throng::Presence Throng::makePresence() const {
    Presence made{std::vector(lattice.size(), nobody), {lattice, reach}, {lattice, reach}};
    for (AgentIndex agent = 0; agent < size(); ++agent)
        addPresence(made, walkers[agent], agent, 1);
    for (const Vec2 obstacle : softObstacles_) {
        made.density.add(obstacle, 1);
        made.standing.add(obstacle, 1);
    }
    return made;
}

Traffic Throng::makeTraffic() const {
    Traffic made(lattice);
    for (const Walker& walker : walkers) {
        made.addRoute(walker.routeAt, walker.routeLeft(), 1);
        made.addEnd(walker.destination, 1);
    }
    return made;
}

} // namespace waywright::detail::grid
