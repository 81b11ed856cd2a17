#include <waywright/base/text.h>
#include <waywright/check/saved_checks.h>
#include <waywright/crowd/crowd.h>
#include <waywright/nav/navigator.h>

#include <algorithm>

namespace waywright {
namespace {

std::string describePlace(const Place& place) {
    const std::string point = "(" + formatNumber(place.at.x, 1) + ", " + formatNumber(place.at.y, 1) + ")";
    return place.surface.empty() ? point : point + " in " + inQuotes(place.surface);
}

Place namedPlace(const World& world, const Location& location) {
    return {world.map().surfaces[location.surface].id, location.at};
}

std::string portalsOf(const Path& path) {
    std::string names;
    for (const Leg& leg : path.legs)
        if (!leg.portal.empty())
            names += (names.empty() ? "" : ", ") + inQuotes(leg.portal);
    return names;
}

void judgePath(const World& world, Verdict& verdict) {
    const Check& check = verdict.check;
    Path& path = verdict.path;
    if (const auto start = world.locate(check.from, check.time))
        verdict.place = namedPlace(world, *start);
    if (check.hasPortal() && !indexOfId(world.map().portals, check.portal)) {
        verdict.finding = "There is no portal " + inQuotes(check.portal) + ".";
        return;
    }
    thread_local Navigator navigator;
    if (const Result<> asked = navigator.findPath(world, queryOf(check), path); !asked) {
        verdict.finding = "It cannot be asked: " + asked.error().message() + ".";
        return;
    }
    if (path.status != PathStatus::Found) {
        // A start in a wall does not show that the goal is unreachable.
        verdict.passed = check.kind == CheckKind::Unreachable && path.status != PathStatus::Invalid;
        verdict.finding = path.status == PathStatus::Unreachable ? "There is no way." : path.reason.message;
        if (path.status != PathStatus::Unreachable && !path.reason.place.surface.empty())
            verdict.place = path.reason.place;
        return;
    }
    const std::string portals = portalsOf(path);
    verdict.finding = check.mode == PathMode::Exists ? "There is a way."
                                                     : "The way costs " + formatNumber(path.cost, 2) +
                                                           (portals.empty() ? "" : " and takes " + portals) + ".";
    const bool usesPortal = std::ranges::any_of(path.legs, [&](const Leg& leg) { return leg.portal == check.portal; });
    verdict.passed = check.kind == CheckKind::Reachable ||
                     (check.kind == CheckKind::CostUnder && path.cost < check.limit) ||
                     (check.hasPortal() && usesPortal == (check.kind == CheckKind::UsesPortal));
}

bool haveAllArrived(const Crowd& crowd) {
    const CrowdStats stats = crowd.stats();
    return stats.arrived + stats.roaming == stats.agents && !crowd.hasMoreToSpawn();
}

void reportLateAgents(const Crowd& crowd, Verdict& verdict) {
    const CrowdStats stats = crowd.stats();
    verdict.finding = "After " + formatNumber(verdict.check.limit, 1) + " s, " + std::to_string(stats.arrived) +
                      " of " + std::to_string(stats.agents - stats.roaming) + " have arrived";
    if (crowd.hasMoreToSpawn())
        verdict.finding += ", and more are yet to be spawned";
    for (const AgentState state : {AgentState::CutOff, AgentState::Stuck, AgentState::Waiting, AgentState::Moving})
        if (const auto late = std::ranges::find(crowd.agents(), state, &CrowdAgent::state);
            late != crowd.agents().end()) {
            verdict.finding += "; " + inQuotes(late->id) + " is " +
                               (state == AgentState::CutOff ? "cut off" : std::string(nameOf(state)));
            verdict.place = namedPlace(crowd.world(), late->location);
            break;
        }
    verdict.finding += ".";
}

void judgeCrowd(const World& world, Verdict& verdict, const Progress* progress) {
    auto crowd = Crowd::create(world, CrowdSettings::savedIn(world.map()).onAllCores());
    if (!crowd) {
        verdict.finding = "The crowd cannot run: " + crowd.error().message() + ".";
        return;
    }
    if (crowd->stats().agents == crowd->stats().roaming && !crowd->hasMoreToSpawn()) {
        verdict.finding = "The map has no agent with somewhere to arrive.";
        return;
    }
    while (!haveAllArrived(*crowd)) {
        if (crowd->seconds() + crowd->secondsPerStep() > verdict.check.limit + 1e-9 ||
            (progress && progress->cancelled()))
            return reportLateAgents(*crowd, verdict);
        crowd->step();
    }
    verdict.passed = true;
    verdict.arrivalSeconds = crowd->seconds();
    verdict.finding = "All have arrived after " + formatNumber(crowd->seconds(), 1) + " s.";
}

} // namespace

std::string describe(const Check& check) {
    if (!check.isOfPath())
        return "all agents arrive within " + formatNumber(check.limit, 1) + " s";
    const std::array<std::string, 5> claims{"is reachable", "is unreachable",
                                            "costs under " + formatNumber(check.limit, 2),
                                            "uses " + inQuotes(check.portal), "avoids " + inQuotes(check.portal)};
    return describePlace(check.from) + " to " + describePlace(check.to) + " " +
           claims.at(static_cast<std::size_t>(check.kind)) +
           (check.agent.empty() ? "" : " for " + inQuotes(check.agent)) +
           (check.radius ? " at radius " + formatNumber(*check.radius) : "");
}

PathQuery queryOf(const Check& check) {
    return {.from = check.from,
            .to = check.to,
            .who = {check.agent, check.radius},
            .mode = check.mode,
            .snap = check.snap,
            .lock = check.lock,
            .time = check.time,
            .corridorWidth = 0};
}

Verdict judge(const World& world, const Check& check, const Progress* progress) {
    const Surface& root = world.map().world();
    Verdict verdict{.check = check, .place = {root.id, root.gridBounds().centre()}};
    if (check.isOfPath())
        judgePath(world, verdict);
    else
        judgeCrowd(world, verdict, progress);
    return verdict;
}

Problem problemOf(const Verdict& verdict) {
    return {.severity = Severity::Error,
            .kind = ProblemKind::CheckFailed,
            .message = "The check " + inQuotes(verdict.check.id) + " fails. It expects: " + describe(verdict.check) +
                       ". " + verdict.finding,
            .subjects = {{Subject::Kind::Check, verdict.check.id}},
            .place = verdict.place};
}

} // namespace waywright
