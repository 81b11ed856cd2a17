#include "legs/leg_builder.h"

#include <waywright/map/drape.h>

namespace waywright::detail {
namespace {

/// Converts a leg from a welded mesh's coordinates to its own surface's.
void toOwnSurface(const Transform& toWelded, const DrawnEnds& ends, Leg& leg) {
    for (std::vector<Vec2>* line : {&leg.points, &leg.left, &leg.right})
        std::ranges::transform(*line, line->begin(), [&](Vec2 point) { return toWelded.unapply(point); });
    for (ModeChange& change : leg.modeChanges)
        change.at = toWelded.unapply(change.at);
    // Rounding and welding must not leave an end just off its surface, where no query could start.
    for (const auto& [end, drawn] : {std::pair(&leg.points.front(), ends[0]), std::pair(&leg.points.back(), ends[1])})
        if (distance(drawn, *end) <= 4 * weldSnap)
            *end = nearestPoint(drawn, *end);
}

} // namespace

CorridorMeasurer::Size corridorSize(const QueryContext& context, SurfaceIndex surface, double width) {
    return {width, context.radius() + context.map().surfaces[surface].cellSize / 2};
}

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

void LegBuilder::finish(const QueryContext& context, const LegPart& part, const DrawnEnds& ends, double corridorWidth,
                        Leg& leg, Path& path) {
    leg.points = part.points;
    if (leg.points.size() == 1)
        leg.points.push_back(leg.points.front());
    const BakedSurface& baked = context.baked(part.surface);
    if (baked.terrains.size() == 1 || !followTerrain(context, baked, part, leg, path))
        addStretch(context, baked.terrains.front(), leg.points.front(), polylineLength(leg.points), leg, path);
    if (corridorWidth > 0)
        corridorMeasurer_.measure(*baked.mesh, leg.points, part.from.triangle, part.to.triangle,
                                  corridorSize(context, part.surface, corridorWidth), leg.left, leg.right);
    if (baked.weldedMesh)
        toOwnSurface(context.toMesh(part.surface), ends, leg);
    close(context, part.surface, leg, path);
}

bool LegBuilder::followTerrain(const QueryContext& context, const BakedSurface& baked, const LegPart& part, Leg& leg,
                               Path& path) {
    const CostField field(baked, context.areaCosts());
    const TriangleId first = inTerrainMesh(baked, part.from, lineWalker_).triangle;
    const TriangleId last = inTerrainMesh(baked, part.to, lineWalker_).triangle;
    if (!lineWalker_.followPath(field.mesh(), first, leg.points, last, context.areaCosts().costs.data()))
        return false;

    // Rounding leaves slivers at borders. They join the stretch beside them, or they would show up as mode changes.
    const double sliver = 1000 * field.mesh().tolerance;
    AreaType areaType = blocked;
    Vec2 start = leg.points.front();
    double length = 0;
    for (const LineWalker::Stretch& stretch : lineWalker_.stretches()) {
        if (const AreaType own = field.areaTypeOf(stretch.triangle);
            own != areaType && stretch.end - stretch.start > sliver) {
            if (areaType != blocked) {
                addStretch(context, terrainOf(areaType), start, std::exchange(length, 0), leg, path);
                const Segment line{leg.points[stretch.segment], leg.points[stretch.segment + 1]};
                start = line.at(stretch.start / distance(line.a, line.b));
            }
            areaType = own;
        }
        length += stretch.end - stretch.start;
    }
    addStretch(context, terrainOf(areaType == blocked ? field.areaTypeOf(first) : areaType), start, length, leg, path);
    return true;
}

void LegBuilder::finishOnGrid(const QueryContext& context, SurfaceIndex surface, std::span<const Cell> cells,
                              double corridorWidth, Leg& leg, Path& path) {
    const CostGrid& grid = context.costGrid(surface);
    const auto centre = [&](std::size_t index) { return centreOf(cells[index], grid.cellSize()); };
    leg.points.push_back(centre(0));
    addStretch(context, grid.terrain(cells[0]), centre(0), 0, leg, path);
    for (std::size_t index = 1; index < cells.size(); ++index) {
        const double half = distance(centre(index - 1), centre(index)) / 2;
        const Segment move{centre(index - 1), centre(index)};
        const double climb = grid.meetsCliff(cells[index - 1], cells[index]) ? CostGrid::climbShare : 0;
        addStretch(context, grid.terrain(cells[index - 1]), move.a, half * (1 - climb), leg, path);
        if (climb > 0)
            addStretch(context, grid.climbTerrain(), move.at(0.5 - climb / 2), 2 * half * climb, leg, path);
        addStretch(context, grid.terrain(cells[index]), move.at(0.5 + climb / 2), half * (1 - climb), leg, path);
        leg.points.push_back(centre(index));
    }
    if (const NavMesh& mesh = context.mesh(surface); corridorWidth > 0)
        corridorMeasurer_.measure(mesh, leg.points, mesh.meshPointAt(centre(0), flood_).triangle, none,
                                  corridorSize(context, surface, corridorWidth), leg.left, leg.right);
    close(context, surface, leg, path);
}

void LegBuilder::addStretch(const QueryContext& context, TerrainIndex terrain, Vec2 start, double length, Leg& leg,
                            Path& path) {
    const ModeCost& way = *context.map().terrains[terrain].cheapest(context.areaCosts().modes);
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
    const double cost = length * context.areaCosts().costs[areaTypeOf(terrain)];
    share->cost += cost;
    leg.length += length;
    leg.cost += cost;
}

void LegBuilder::close(const QueryContext& context, SurfaceIndex surface, Leg& leg, Path& path) {
    const Surface& ground = context.map().surfaces[surface];
    if (context.drapes() && !ground.heights.empty()) {
        drape(context.map(), ground, leg.points, leg.heights);
        leg.groundLength = lengthOverGround(leg.points, leg.heights);
    } else {
        leg.heights.assign(leg.points.size(), 0);
        leg.groundLength = leg.length;
    }
    path.groundLength += leg.groundLength;
    path.length += leg.length;
    path.cost += leg.cost + leg.portalCost;
}

} // namespace waywright::detail
