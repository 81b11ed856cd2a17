#include "edits/fixes.h"

#include "document/point_info.h"
#include "edits/portals.h"
#include "edits/walls.h"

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

std::optional<QuickFix> fixFor(const draw::PosedMap& posedMap, const Problem& problem) {
    if (problem.fix)
        return QuickFix{problem.fix->name, [apply = problem.fix->apply](Map& map) {
                            const Map before = map;
                            apply(map);
                            updateDoorways(before, map);
                            selectSolverForPortals(before, map);
                        }};
    const auto lot = problem.kind == ProblemKind::NoWayIn ? posedMap.find(problem.place.surface) : std::nullopt;
    const auto ends =
        lot && posedMap.map().surfaces[*lot].kind == SurfaceKind::Lot ? doorwayOf(posedMap, *lot) : std::nullopt;
    if (!ends)
        return std::nullopt;
    return QuickFix{"Add a door", [posedMap, ends](Map& map) { map = addPortal(posedMap, *ends, {}).map; }};
}

} // namespace waywright::editor
