#include "route/leg_finisher.h"

#include <waywright/map/drape.h>

namespace waywright::detail {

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

void LegFinisher::finish(const Party& party, SurfaceIndex surface, TriangleId firstTriangle, double corridorWidth,
                         Leg& leg, Path& path) {
    const Ground& ground = party.ground(surface);
    if (ground.terrains.size() == 1) {
        addStretch(party, ground.terrains.front(), leg.points.front(), polylineLength(leg.points), leg, path);
        return close(party, surface, firstTriangle, corridorWidth, leg, path);
    }
    const CostField field(ground, party.tariff());
    Spot at = field.mesh().spotAt(leg.points.front(), flood_);
    TerrainIndex terrain = at ? terrainOf(field.materialOf(at.triangle)) : ground.terrains.front();
    for (std::size_t index = 1; index < leg.points.size(); ++index) {
        const Segment line{leg.points[index - 1], leg.points[index]};
        const double run = distance(line.a, line.b);
        stretches_.clear();
        if (at || (at = field.mesh().spotAt(line.a, flood_)))
            field.follow(at, line.b, flood_, &stretches_);
        std::ranges::sort(stretches_, {}, &CostField::Stretch::start);
        // Slivers that rounding leaves at a border go to the stretch beside them, or they would read as mode changes.
        double done = 0;
        for (const CostField::Stretch& stretch : stretches_)
            if (stretch.end - done > 1000 * field.mesh().tolerance) {
                terrain = terrainOf(stretch.material);
                addStretch(party, terrain, line.at(done / run), stretch.end - done, leg, path);
                done = stretch.end;
            }
        if (run > done)
            addStretch(party, terrain, line.at(done / run), run - done, leg, path);
    }
    if (leg.mode.empty())
        addStretch(party, terrain, leg.points.front(), 0, leg, path);
    close(party, surface, firstTriangle, corridorWidth, leg, path);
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
    close(party, surface, party.mesh(surface).spotAt(centre(0), flood_).triangle, corridorWidth, leg, path);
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

void LegFinisher::close(const Party& party, SurfaceIndex surface, TriangleId firstTriangle, double corridorWidth,
                        Leg& leg, Path& path) {
    if (corridorWidth > 0 && firstTriangle != none)
        room_.measure(party.mesh(surface), leg.points, firstTriangle, corridorWidth, leg.left, leg.right);
    if (party.drapes())
        drape(party.map(), party.map().surfaces[surface], leg.points, leg.heights);
    else
        leg.heights.assign(leg.points.size(), 0);
    path.groundLength += leg.groundLength = lengthOverGround(leg.points, leg.heights);
    path.length += leg.length;
    path.cost += leg.cost + leg.portalCost;
}

} // namespace waywright::detail
