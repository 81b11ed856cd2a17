#include "route/leg_finisher.h"

#include <waywright/map/drape.h>

namespace waywright::detail {
namespace {

/// Gives a leg the coordinates of its own surface.
void takeOffSheet(const Transform& toSheet, const DrawnEnds& ends, Leg& leg) {
    for (std::vector<Vec2>* line : {&leg.points, &leg.left, &leg.right})
        std::ranges::transform(*line, line->begin(), [&](Vec2 point) { return toSheet.unapply(point); });
    for (ModeChange& change : leg.modeChanges)
        change.at = toSheet.unapply(change.at);
    // Rounding and welding must not leave an end just off its surface, where no query could start.
    for (const auto& [end, drawn] : {std::pair(&leg.points.front(), ends[0]), std::pair(&leg.points.back(), ends[1])})
        if (distance(drawn, *end) <= 4 * weldSnap)
            *end = nearestPoint(drawn, *end);
}

} // namespace

Leg& addLeg(Path& path, const Surface& surface) {
    Leg& leg = path.legs.grow();
    leg.surface = surface.id;
    leg.points.clear();
    leg.left.clear();
    leg.right.clear();
    leg.length = leg.cost = leg.portalCost = 0;
    leg.mode.clear();
    leg.modeChanges.clear();
    leg.portal.clear();
    leg.animation.clear();
    return leg;
}

void LegFinisher::finish(const Party& party, const LegPart& part, const DrawnEnds& ends, double corridorWidth, Leg& leg,
                         Path& path) {
    leg.points = part.points;
    if (leg.points.size() == 1)
        leg.points.push_back(leg.points.front());
    addStretches(party, part, leg, path);
    if (corridorWidth > 0)
        room_.measure(party.mesh(part.surface), leg.points, part.from.triangle, part.to.triangle, corridorWidth,
                      leg.left, leg.right);
    if (party.ground(part.surface).sheet)
        takeOffSheet(party.toGround(part.surface), ends, leg);
    close(party, part.surface, leg, path);
}

void LegFinisher::addStretches(const Party& party, const LegPart& part, Leg& leg, Path& path) {
    const Ground& ground = party.ground(part.surface);
    const CostField field(ground, party.tariff());
    const auto followTerrain = [&] {
        const TriangleId first = inTerrainMesh(ground, part.from, trail_).triangle;
        const TriangleId last = inTerrainMesh(ground, part.to, trail_).triangle;
        return trail_.followPath(field.mesh(), first, leg.points, last, party.tariff().costs.data());
    };
    if (ground.terrains.size() == 1 || !followTerrain())
        return addStretch(party, ground.terrains.front(), leg.points.front(), polylineLength(leg.points), leg, path);

    const std::span stretches = trail_.stretches();
    TerrainIndex terrain = terrainOf(field.materialOf(stretches.front().triangle));
    double done = 0;
    for (auto stretch = stretches.begin(); stretch != stretches.end(); ++stretch) {
        // Slivers that rounding leaves at a border go to the stretch beside them, or they would read as mode changes.
        const bool isSliver = stretch->end - stretch->start <= 1000 * field.mesh().tolerance;
        const bool endsSegment = stretch + 1 == stretches.end() || stretch[1].segment != stretch->segment;
        if (!isSliver)
            terrain = terrainOf(field.materialOf(stretch->triangle));
        if (stretch->end > done && (!isSliver || endsSegment)) {
            const Segment line{leg.points[stretch->segment], leg.points[stretch->segment + 1]};
            addStretch(party, terrain, line.at(done / distance(line.a, line.b)), stretch->end - done, leg, path);
            done = stretch->end;
        }
        if (endsSegment)
            done = 0;
    }
    if (leg.mode.empty())
        addStretch(party, terrain, leg.points.front(), 0, leg, path);
}

void LegFinisher::finishOnGrid(const Party& party, SurfaceIndex surface, std::span<const Cell> cells,
                               double corridorWidth, Leg& leg, Path& path) {
    const CostGrid& grid = party.world().costGrid(surface, party.typeIndex());
    const auto centre = [&](std::size_t index) { return centreOf(cells[index], grid.cellSize()); };
    leg.points.push_back(centre(0));
    addStretch(party, grid.terrain(cells[0]), centre(0), 0, leg, path);
    for (std::size_t index = 1; index < cells.size(); ++index) {
        const double half = distance(centre(index - 1), centre(index)) / 2;
        const Segment move{centre(index - 1), centre(index)};
        const double climb = grid.meetsCliff(cells[index - 1], cells[index]) ? CostGrid::climbShare : 0;
        addStretch(party, grid.terrain(cells[index - 1]), move.a, half * (1 - climb), leg, path);
        if (climb > 0)
            addStretch(party, grid.climbTerrain(), move.at(0.5 - climb / 2), 2 * half * climb, leg, path);
        addStretch(party, grid.terrain(cells[index]), move.at(0.5 + climb / 2), half * (1 - climb), leg, path);
        leg.points.push_back(centre(index));
    }
    if (const NavMesh& mesh = party.mesh(surface); corridorWidth > 0)
        room_.measure(mesh, leg.points, mesh.spotAt(centre(0), flood_).triangle, none, corridorWidth, leg.left,
                      leg.right);
    close(party, surface, leg, path);
}

void LegFinisher::addStretch(const Party& party, TerrainIndex terrain, Vec2 start, double length, Leg& leg,
                             Path& path) {
    const ModeCost& way = *party.map().terrains[terrain].cheapest(party.tariff().modes);
    if (leg.mode.empty()) {
        leg.mode = way.mode;
    } else if (way.mode != (leg.modeChanges.empty() ? leg.mode : leg.modeChanges.back().mode)) {
        ModeChange& change = leg.modeChanges.grow();
        change.at = start;
        change.distance = leg.length;
        change.mode = way.mode;
    }
    auto share = std::ranges::find(path.terrains, terrain, &TerrainShare::terrain);
    if (share == path.terrains.end())
        share = path.terrains.insert(share, {terrain});
    share->length += length;
    share->cost += length * way.cost;
    leg.length += length;
    leg.cost += length * way.cost;
}

void LegFinisher::close(const Party& party, SurfaceIndex surface, Leg& leg, Path& path) {
    if (party.drapes())
        drape(party.map(), party.map().surfaces[surface], leg.points, leg.heights);
    else
        leg.heights.assign(leg.points.size(), 0);
    path.groundLength += leg.groundLength = lengthOverGround(leg.points, leg.heights);
    path.length += leg.length;
    path.cost += leg.cost + leg.portalCost;
}

} // namespace waywright::detail
