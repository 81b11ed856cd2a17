#include "edits/checks.h"

#include "document/point_info.h"
#include "edits/basics.h"
#include "edits/lots.h"
#include "edits/portals.h"

namespace waywright::editor {
namespace {

/// Proposes a door in the middle of the side that faces the cheapest terrain, such as a street.
std::optional<WorldEnds> doorwayOf(const draw::PosedMap& posedMap, SurfaceIndex lot) {
    const Map& map = posedMap.map();
    const Polygon border = posedMap.placed(lot).toWorld.apply(map.surfaces[lot].border());
    std::optional<WorldEnds> best;
    double cheapest = infinity;
    for (std::size_t corner = 0; corner < border.size(); ++corner) {
        const Segment edge = edgeOf(border, corner);
        const double half = PortalStyle().width / distance(edge.a, edge.b) / 2;
        if (half > 0.5)
            continue;
        const WorldEnds ends = endsThroughBorder(posedMap, lot, {edge.at(0.5 - half), edge.at(0.5 + half)});
        const Vec2 outside = edge.at(0.5) + normalized(edge.at(0.5) - posedMap.placed(lot).bounds.centre()) * 0.5;
        const TerrainIndex ground = terrainAt(map, {ends[0].surface, toLocal(posedMap, ends[0].surface, outside)});
        if (const double cost = ground == noTerrain ? infinity : map.terrains[ground].costFor(map.agentTypes[0].modes);
            cost < cheapest) {
            cheapest = cost;
            best = ends;
        }
    }
    return best;
}

} // namespace

Check newCheck(const OpenMap& open, CheckKind kind, double limit, const std::string& portal) {
    Check check{.kind = kind};
    for (int number = 1; check.id.empty() || indexOfId(open.map().checks, check.id); ++number)
        check.id = std::string(checkKindNames.at(static_cast<std::size_t>(kind))) + "-" + std::to_string(number);
    check.limit = check.hasLimit() ? limit : 0;
    check.portal = check.hasPortal() ? portal : "";
    if (!check.isOfPath())
        return check;
    const PathQuery query = open.probedQuery();
    check.from = query.from;
    check.to = query.to;
    for (Place* place : {&check.from, &check.to})
        place->at = tidy(place->at);
    check.agent = query.who.agent;
    check.radius = query.who.radius;
    check.mode = query.mode;
    check.snap = query.snap;
    check.lock = query.lock;
    check.time = std::ranges::any_of(open.map().surfaces, &Surface::moves) ? query.time : 0;
    return check;
}

void probeCheck(OpenMap& open, const Check& check) {
    if (!check.isOfPath())
        return;
    const auto& baked = open.baker().latest();
    ProbeSettings settings = open.probeSettings();
    settings.from = check.from;
    settings.to = check.to;
    settings.via.reset();
    settings.kind = ProbeKind::Path;
    settings.moreGoals.clear();
    settings.goalTag.clear();
    settings.costs.clear();
    settings.tolls.clear();
    settings.agentType = std::min((baked ? baked->world.findAgentType(check.agent) : std::nullopt).value_or(0),
                                  open.map().agentTypes.size() - 1);
    settings.radius = check.radius;
    settings.snap = check.snap;
    settings.lock = check.lock;
    settings.modes.insert(check.mode == PathMode::Exists ? PathMode::Fast : check.mode);
    open.set(settings);
    if (!open.playback().started())
        open.set(&ViewOptions::time, check.time);
}

std::optional<QuickFix> fixFor(const draw::PosedMap& posedMap, const Problem& problem) {
    if (problem.fix)
        return QuickFix{problem.fix->name, [apply = problem.fix->apply](Map& map) {
                            const Map before = map;
                            apply(map);
                            updateDoorways(before, map);
                        }};
    const auto lot = problem.kind == ProblemKind::NoWayIn ? posedMap.find(problem.place.surface) : std::nullopt;
    const auto ends =
        lot && posedMap.map().surfaces[*lot].kind == SurfaceKind::Lot ? doorwayOf(posedMap, *lot) : std::nullopt;
    if (!ends)
        return std::nullopt;
    return QuickFix{"Add a door", [posedMap, ends](Map& map) { map = addPortal(posedMap, *ends, {}).map; }};
}

} // namespace waywright::editor
