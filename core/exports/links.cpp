#include "links.h"

#include <waywright/base/text.h>
#include <waywright/nav/navigator.h>

namespace waywright::exports {
namespace {

constexpr double mostLinksOnASpan = 16;

bool admits(const Job& job, std::size_t index) {
    const Portal& portal = job.map().portals[index];
    return portal.width.value_or(infinity) >= 2 * job.type().radius &&
           std::ranges::count(portal.lockedFor, job.type().id) == 0 && job.world.isOpen(index, 0);
}

std::optional<Link> linkAt(const Job& job, Navigator& navigator, std::size_t index, double fraction) {
    const Portal& portal = job.map().portals[index];
    Link link{index};
    for (const int side : {0, 1}) {
        const PortalEnd& end = side == 0 ? portal.from : portal.to;
        link.surfaces[side] = job.world.findSurface(end.surface).value_or(0);
        const Location wanted{link.surfaces[side], end.span.a + (end.span.b - end.span.a) * fraction};
        const auto fit = navigator.nearestPoint(job.world, {job.type().id}, wanted, 1.5 * job.type().radius + 1e-9);
        const std::optional<Vec2> point = fit ? *fit : std::nullopt;
        if (!point)
            return std::nullopt;
        link.ends[side] = job.world.toWorld({wanted.surface, *point});
    }
    return link;
}

} // namespace

std::vector<Link> linksOf(Job& job) {
    std::vector<Link> links;
    std::vector<std::string> shut;
    Navigator navigator;
    for (std::size_t index = 0; index < job.map().portals.size(); ++index) {
        const Portal& portal = job.map().portals[index];
        const double span =
            std::max(distance(portal.from.span.a, portal.from.span.b), distance(portal.to.span.a, portal.to.span.b));
        const double spacing = std::max(2 * job.type().radius, job.map().world().cellSize);
        const auto count = static_cast<int>(std::clamp(std::ceil(span / spacing), 1.0, mostLinksOnASpan));
        const std::size_t before = links.size();
        for (int step = 0; step < count && admits(job, index); ++step)
            if (const auto link = linkAt(job, navigator, index, (step + 0.5) / count))
                links.push_back(*link);
        if (links.size() == before)
            shut.push_back(portal.id);
    }
    if (!shut.empty())
        job.notes.push_back("Portals that " + inQuotes(job.type().id) +
                            " cannot take at time 0 are left out: " + listOfIds(shut) + ".");
    return links;
}

} // namespace waywright::exports
