#include "inspection.h"

#include <waywright/base/text.h>
#include <waywright/map/ids.h>

namespace waywright::detail {
namespace {

struct Links {
    std::vector<SurfaceIndex> exits;
    std::vector<std::size_t> portals;
};

std::vector<Links> linksBySurface(const Inspection& inspection) {
    std::vector<Links> links(inspection.map.surfaces.size());
    for (std::size_t index = 0; index < inspection.map.portals.size(); ++index) {
        const Portal& portal = inspection.map.portals[index];
        const SurfaceIndex from = inspection.surfaceOf(portal.from.surface);
        const SurfaceIndex to = inspection.surfaceOf(portal.to.surface);
        links[from].exits.push_back(to);
        if (!portal.oneWay)
            links[to].exits.push_back(from);
        links[from].portals.push_back(index);
        links[to].portals.push_back(index);
    }
    return links;
}

void markFrom(SurfaceIndex start, const std::vector<Links>& links, std::vector<bool>& reached) {
    reached[start] = true;
    for (std::vector<SurfaceIndex> open{start}; !open.empty();) {
        const SurfaceIndex here = open.back();
        open.pop_back();
        for (const SurfaceIndex next : links[here].exits)
            if (!reached[next]) {
                reached[next] = true;
                open.push_back(next);
            }
    }
}

/// Returns the points of a surface at which an entrance would look natural, best first.
std::vector<Vec2> entranceSites(const Surface& surface) {
    constexpr int maxSteps = 32;
    std::vector<std::pair<double, Vec2>> sites;
    if (surface.kind == SurfaceKind::Floor) {
        const Box box = surface.gridBounds();
        for (int row = 1; row < 8; ++row)
            for (int column = 1; column < 8; ++column) {
                const Vec2 site =
                    centreOf(cellAt({box.max.x * column / 8, box.max.y * row / 8}, surface.cellSize), surface.cellSize);
                sites.emplace_back(distance(site, box.centre()), site);
            }
    } else {
        const Polygon border = surface.border();
        for (std::size_t index = 0; index < border.size(); index += 1 + border.size() / maxSteps) {
            const Segment edge = edgeOf(border, index);
            const auto steps =
                static_cast<int>(std::clamp<double>(distance(edge.a, edge.b) / surface.cellSize, 1, 4 * maxSteps));
            for (int step = 0; step < steps; ++step)
                sites.emplace_back(std::abs((step + 0.5) / steps - 0.5), edge.at((step + 0.5) / steps));
        }
    }
    std::ranges::stable_sort(sites, {}, &std::pair<double, Vec2>::first);
    std::vector<Vec2> points(sites.size());
    std::ranges::transform(sites, points.begin(), &std::pair<double, Vec2>::second);
    return points;
}

std::optional<QuickFix> addEntrance(Inspection& inspection, SurfaceIndex index) {
    const Surface& surface = inspection.map.surfaces[index];
    const bool isFloor = surface.kind == SurfaceKind::Floor;
    for (const Vec2 inside : entranceSites(surface)) {
        const Vec2 outside = Transform(surface.pose).apply(inside);
        if (!inspection.standAt(0, {index, inside}) ||
            !inspection.standAt(0, {inspection.surfaceOf(surface.parent), outside}))
            continue;
        const Portal entrance{surface.id + (isFloor ? "-stairs" : "-door"),
                              isFloor ? PortalKind::Stairs : PortalKind::Door,
                              {surface.parent, {outside, outside}},
                              {surface.id, {inside, inside}}};
        return QuickFix{isFloor ? "Add stairs" : "Add a door", [entrance](Map& map) {
                            Portal added = entrance;
                            for (int number = 2; takenIds(map).contains(added.id); ++number)
                                added.id = entrance.id + "-" + std::to_string(number);
                            map.portals.push_back(std::move(added));
                        }};
    }
    return std::nullopt;
}

bool hasGround(const Inspection& inspection, SurfaceIndex surface) {
    for (std::size_t type = 0; type < inspection.map.agentTypes.size(); ++type)
        if (inspection.world.mesh(surface, type).stats().triangles > 0)
            return true;
    return false;
}

void reportNoWayIn(Inspection& inspection, SurfaceIndex index, const Links& links, const std::vector<bool>& reached) {
    const Surface& surface = inspection.map.surfaces[index];
    constexpr std::array kinds{"World ", "Lot ", "Floor ", "Object "};
    Problem problem{Severity::Warning,
                    ProblemKind::NoWayIn,
                    kinds.at(static_cast<std::size_t>(surface.kind)) + inQuotes(surface.id) + " has no way in.",
                    {{Subject::Kind::Surface, surface.id}},
                    {surface.id, Box::around(surface.border()).centre()}};
    for (const std::size_t link : links.portals)
        if (const Portal& exit = inspection.map.portals[link]; exit.from.surface == surface.id &&
                                                               exit.to.surface != surface.id &&
                                                               reached[inspection.surfaceOf(exit.to.surface)]) {
            problem.message += " Portal " + inQuotes(exit.id) + " only leads out.";
            problem.subjects.push_back({Subject::Kind::Portal, exit.id});
            problem.fix = fixOf("Make " + inQuotes(exit.id) + " two-way", &Map::portals, link,
                                [](Portal& portal) { portal.oneWay = false; });
            break;
        }
    if (!problem.fix && surface.kind != SurfaceKind::Object)
        problem.fix = addEntrance(inspection, index);
    inspection.problems.push_back(std::move(problem));
}

} // namespace

void checkEntrances(Inspection& inspection) {
    const auto& surfaces = inspection.map.surfaces;
    const std::vector<Links> links = linksBySurface(inspection);
    std::vector<bool> reached(surfaces.size());
    markFrom(inspection.map.worldIndex(), links, reached);
    // Go outermost first, so that a house without a door is one problem and not one for each floor.
    std::vector<std::pair<int, SurfaceIndex>> unreached;
    for (SurfaceIndex index = 0; index < surfaces.size(); ++index) {
        int depth = 0;
        for (SurfaceIndex at = index; !reached[index] && !surfaces[at].parent.empty();
             at = inspection.surfaceOf(surfaces[at].parent))
            ++depth;
        if (depth > 0)
            unreached.emplace_back(depth, index);
    }
    std::ranges::sort(unreached);
    const std::vector<bool> fromWorld = reached;
    for (const auto& [depth, index] : unreached) {
        const bool isScenery = surfaces[index].solid && links[index].portals.empty();
        if (reached[index] || isScenery || inspection.cancelled() || !hasGround(inspection, index))
            continue;
        reportNoWayIn(inspection, index, links[index], fromWorld);
        markFrom(index, links, reached);
    }
}

} // namespace waywright::detail
