#include <waywright/base/text.h>
#include <waywright/replay/breakpoints.h>

#include <algorithm>

namespace waywright {
namespace {

double densityUnder(const Crowd& crowd, const CrowdAgent& agent) {
    const auto& [surface, at] = agent.location;
    return crowd.density(surface, cellAt(at, crowd.world().map().surfaces[surface].cellSize));
}

bool isWithin(const Crowd& crowd, const CrowdAgent& agent, const Breakpoint& breakpoint) {
    if (breakpoint.surface.empty())
        return breakpoint.area.contains(crowd.world().toWorld(agent.location, crowd.seconds()).xy());
    return crowd.world().findSurface(breakpoint.surface) == agent.location.surface &&
           breakpoint.area.contains(agent.location.at);
}

/// Returns the serials, in ascending order, of the agents that now meet an Area or Density condition.
std::vector<std::size_t> serialsMeeting(const Crowd& crowd, const Breakpoint& breakpoint) {
    std::vector<std::size_t> serials;
    if (breakpoint.kind == BreakKind::Area || breakpoint.kind == BreakKind::Density)
        for (const CrowdAgent& agent : crowd.agents())
            if ((breakpoint.agent.empty() || breakpoint.agent == agent.id) &&
                (breakpoint.kind == BreakKind::Area ? isWithin(crowd, agent, breakpoint)
                                                    : densityUnder(crowd, agent) > breakpoint.density))
                serials.push_back(agent.serial);
    return serials;
}

std::optional<BreakHit> findEvent(const Timeline& timeline, const Breakpoint& breakpoint) {
    constexpr std::array kinds{RunEventKind::Stuck, RunEventKind::Replan, RunEventKind::Portal};
    const EventFilter filter{kinds.at(static_cast<std::size_t>(breakpoint.kind)), breakpoint.agent};
    for (const RunEvent& event : timeline.events(timeline.frame(), timeline.frame(), filter))
        if (breakpoint.kind != BreakKind::Portal || breakpoint.portal.empty() || breakpoint.portal == event.other)
            return BreakHit{.agent = event.agent, .message = inQuotes(event.agent) + " " + event.deed()};
    return std::nullopt;
}

std::optional<BreakHit> findCrossing(const Crowd& crowd, const Breakpoint& breakpoint,
                                     const std::vector<std::size_t>& before, const std::vector<std::size_t>& now) {
    // Trigger once for each spell of high density, not for every agent that joins it.
    if (breakpoint.kind == BreakKind::Density && !before.empty())
        return std::nullopt;
    for (const std::size_t serial : now)
        if (!std::ranges::binary_search(before, serial)) {
            const CrowdAgent& agent = *std::ranges::find(crowd.agents(), serial, &CrowdAgent::serial);
            return BreakHit{.agent = agent.id,
                            .message = inQuotes(agent.id) + (breakpoint.kind == BreakKind::Area
                                                                 ? " enters the area"
                                                                 : " stands in a density of " +
                                                                       formatNumber(densityUnder(crowd, agent), 2))};
        }
    return std::nullopt;
}

} // namespace

std::string RunEvent::deed() const {
    constexpr std::array<std::pair<const char*, const char*>, 5> words{
        {{"arrives", ""}, {"replans", ""}, {"takes", " "}, {"waits", " for "}, {"is stuck", " behind "}}};
    const auto [verb, link] = words.at(static_cast<std::size_t>(kind));
    return verb + (other.empty() ? "" : link + inQuotes(other));
}

std::string Breakpoint::describe() const {
    const auto point = [](Vec2 at) { return "(" + formatNumber(at.x, 1) + ", " + formatNumber(at.y, 1) + ")"; };
    const std::string who = agent.empty() ? "any agent" : inQuotes(agent);
    switch (kind) {
    case BreakKind::Stuck:
        return who + " is stuck";
    case BreakKind::Replan:
        return who + " replans";
    case BreakKind::Portal:
        return who + " takes " + (portal.empty() ? "a portal" : inQuotes(portal));
    case BreakKind::Area:
        return who + " enters " + point(area.min) + " to " + point(area.max) +
               (surface.empty() ? "" : " in " + inQuotes(surface));
    case BreakKind::Density:
        break;
    }
    return "density passes " + formatNumber(density, 2) + " at " + who;
}

BreakWatch::BreakWatch(std::vector<Breakpoint> breakpoints, const Crowd& crowd) : breakpoints_(std::move(breakpoints)) {
    for (const Breakpoint& breakpoint : breakpoints_)
        meeting_.push_back(serialsMeeting(crowd, breakpoint));
}

std::optional<BreakHit> BreakWatch::check(const Timeline& timeline) {
    std::optional<BreakHit> hit;
    for (std::size_t index = 0; index < breakpoints_.size(); ++index) {
        const Breakpoint& breakpoint = breakpoints_[index];
        const auto before = std::exchange(meeting_[index], serialsMeeting(timeline.crowd(), breakpoint));
        if (hit)
            continue;
        hit = breakpoint.kind < BreakKind::Area ? findEvent(timeline, breakpoint)
                                                : findCrossing(timeline.crowd(), breakpoint, before, meeting_[index]);
        if (hit)
            hit->breakpoint = index;
    }
    return hit;
}

} // namespace waywright
