#include <waywright/draw/ground.h>
#include <waywright/map/slopes.h>

#include "mesh_layer.h"
#include "terrain_layer.h"

namespace waywright::draw {
namespace {

/// How far, in pixels, a line or a dot reaches from the point that it marks.
constexpr double markReach = 6;

void drawSurface(DrawList& list, const Ground& ground, SurfaceIndex index, const Viewport& viewport) {
    const Stage& stage = *ground.stage;
    const Surface& surface = stage.map().surfaces[index];
    drawSurfaceGround(list, ground, index, stage.localViewport(index, viewport));
    list.back().clip = surface.border();
    if (stage.placed(index).storey != stage.storey())
        list.back().items.emplace_back(Area{colors::ink.withOpacity(0.3), {}, surface.border()});
    if (surface.kind != SurfaceKind::World) {
        const Color edge = surface.kind == SurfaceKind::Object ? rgb(0x6b4423) : colors::ink;
        list.emplace_back(stage.layerOn(index)).items.emplace_back(Area{{}, {edge, 1.5}, surface.border()});
    }
}

/// For each surface, whether it is part of the still ground.
std::vector<bool> stillSurfaces(const Stage& stage) {
    std::vector<bool> still(stage.map().surfaces.size());
    for (const SurfaceIndex index : stage.drawn())
        still[index] = !stage.placed(index).moves;
    return still;
}

/// Whether two surfaces lie alike, so that they can differ only by cells, heights and shapes.
bool lieAlike(const Stage& before, const Stage& after, SurfaceIndex index) {
    const Surface& old = before.map().surfaces[index];
    const Surface& now = after.map().surfaces[index];
    const PlacedSurface& was = before.placed(index);
    const PlacedSurface& is = after.placed(index);
    return was.toWorld == is.toWorld && was.storey == is.storey && was.depth == is.depth && old.id == now.id &&
           old.kind == now.kind && old.cellSize == now.cellSize && old.outline == now.outline &&
           old.cells.width() == now.cells.width() && old.cells.height() == now.cells.height();
}

void addChangesOn(std::vector<Box>& boxes, const Surface& old, const Surface& now, const Transform& toWorld) {
    const auto addCells = [&](const CellRange& range) {
        // A new wall or height can change where cliffs and hillsides are, and how the cells round it are lit.
        const int reach = now.heights.empty() && old.heights.empty() ? 1 : SlopedCells::reach;
        const Box cells{centreOf({range.left - reach - 1, range.top - reach - 1}, now.cellSize),
                        centreOf({range.right + reach, range.bottom + reach}, now.cellSize)};
        boxes.push_back(Box::around(toWorld.apply(cornersOf(cells))));
    };
    now.cells.forEachDifference(old.cells, addCells);
    if (!old.heights.empty() || !now.heights.empty()) {
        const auto heightsOf = [](const Surface& surface) {
            return surface.heights.empty() ? CellGrid<float>(surface.cells.width(), surface.cells.height())
                                           : surface.heights;
        };
        heightsOf(now).forEachDifference(heightsOf(old), addCells);
    }
    now.shapes.forEachUnshared(old.shapes, [&](std::size_t index) {
        if (index < std::min(old.shapes.size(), now.shapes.size()) && old.shapes[index] == now.shapes[index])
            return;
        for (const Surface* surface : {&old, &now})
            if (index < surface->shapes.size())
                boxes.push_back(Box::around(toWorld.apply(surface->shapes[index].polygon)));
    });
}

} // namespace

void drawSurfaceGround(DrawList& list, const Ground& ground, SurfaceIndex index, const Viewport& local) {
    const Map& map = ground.stage->map();
    const Surface& surface = map.surfaces[index];
    const Overlays& overlays = ground.overlays;
    Layer& layer = list.emplace_back(ground.stage->layerOn(index));
    // Coloured terrain would be mistaken for the colours of the triangles.
    drawTerrain(layer, map, surface, overlays.levels || overlays.groups, local);
    if (overlays.grid)
        drawCellLines(layer, surface, local);
    // The bake may be of an earlier map, with other surfaces.
    if (ground.world && overlays.showsMesh())
        if (const auto baked = ground.world->findSurface(surface.id))
            drawMesh(layer, ground.world->mesh(*baked, ground.agentType), overlays, surface.cellSize, local);
}

void drawGround(DrawList& list, const Ground& ground, Surfaces which, const Viewport& viewport) {
    if (viewport.solid)
        return;
    const Viewport reach{viewport.box.grown(markReach * viewport.pixel), viewport.pixel};
    for (const SurfaceIndex index : ground.stage->drawn()) {
        const PlacedSurface& placed = ground.stage->placed(index);
        if (placed.moves == (which == Surfaces::Moving) && placed.bounds.overlaps(reach.box))
            drawSurface(list, ground, index, reach);
    }
}

std::vector<Box> changedGround(const Stage& before, const Stage& after) {
    const Map& old = before.map();
    const Map& now = after.map();
    if (before.storey() != after.storey() || old.terrains != now.terrains || old.maxSlope != now.maxSlope ||
        old.slopeTerrain != now.slopeTerrain)
        return {before.bounds(), after.bounds()};
    const std::vector<bool> wasStill = stillSurfaces(before);
    const std::vector<bool> isStill = stillSurfaces(after);
    std::vector<Box> boxes;
    for (SurfaceIndex index = 0; index < std::max(wasStill.size(), isStill.size()); ++index) {
        const bool was = index < wasStill.size() && wasStill[index];
        const bool is = index < isStill.size() && isStill[index];
        if (was && is && lieAlike(before, after, index)) {
            addChangesOn(boxes, old.surfaces[index], now.surfaces[index], after.placed(index).toWorld);
            continue;
        }
        if (was)
            boxes.push_back(before.placed(index).bounds);
        if (is)
            boxes.push_back(after.placed(index).bounds);
    }
    return boxes;
}

} // namespace waywright::draw
