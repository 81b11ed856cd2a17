#include <waywright/draw/ground.h>

#include "mesh_layer.h"
#include "terrain_layer.h"

namespace waywright::draw {
namespace {

/// How far, in pixels, a line or a dot reaches from the point that it marks.
constexpr double markReach = 6;

void drawSurface(DrawList& list, const Ground& ground, SurfaceIndex index, const Viewport& viewport) {
    const Stage& stage = *ground.stage;
    const Surface& surface = stage.map().surfaces[index];
    const Viewport local = stage.localViewport(index, viewport);
    const Overlays& overlays = ground.overlays;

    Layer layer = stage.layerOn(index);
    layer.clip = surface.border();
    // Coloured terrain would be mistaken for the colours of the triangles.
    drawTerrain(layer, stage.map(), surface, overlays.levels || overlays.groups, local);
    if (overlays.grid)
        drawCellLines(layer, surface, local);
    if (ground.world && overlays.showsMesh())
        if (const auto baked = ground.world->findSurface(surface.id))
            drawMesh(layer, ground.world->mesh(*baked, ground.agentType), overlays, surface.cellSize, local);
    if (stage.placed(index).storey != stage.storey())
        layer.items.emplace_back(Area{colors::ink.withOpacity(0.3), {}, surface.border()});
    list.push_back(std::move(layer));

    if (surface.kind != SurfaceKind::World) {
        const Color edge = surface.kind == SurfaceKind::Object ? rgb(0x6b4423) : colors::ink;
        list.emplace_back(stage.layerOn(index)).items.emplace_back(Area{{}, {edge, 1.5}, surface.border()});
    }
}

bool sameButForCells(const Surface& before, Surface after) {
    const bool sameSize = before.cells.width() == after.cells.width() && before.cells.height() == after.cells.height();
    after.cells = before.cells;
    return sameSize && before == after;
}

} // namespace

void drawGround(DrawList& list, const Ground& ground, Surfaces which, const Viewport& viewport) {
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
    bool everything = before.storey() != after.storey() || old.surfaces.size() != now.surfaces.size() ||
                      old.terrains != now.terrains || old.maxSlope != now.maxSlope ||
                      old.slopeTerrain != now.slopeTerrain;
    std::vector<Box> boxes;
    now.surfaces.forEachUnshared(old.surfaces, [&](std::size_t index) {
        everything = everything || !sameButForCells(old.surfaces[index], now.surfaces[index]);
        if (everything)
            return;
        const Surface& surface = now.surfaces[index];
        surface.cells.forEachDifference(old.surfaces[index].cells, [&](const CellRange& range) {
            // A new wall can change whether the cell beside it is steep.
            const Box cells{centreOf({range.left - 2, range.top - 2}, surface.cellSize),
                            centreOf({range.right + 1, range.bottom + 1}, surface.cellSize)};
            boxes.push_back(Box::around(after.placed(index).toWorld.apply(cornersOf(cells))));
        });
    });
    if (everything)
        return {before.bounds(), after.bounds()};
    return boxes;
}

} // namespace waywright::draw
