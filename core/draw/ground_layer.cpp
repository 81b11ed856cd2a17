#include "mesh_layer.h"
#include "terrain_layer.h"

#include <waywright/draw/ground_layer.h>
#include <waywright/map/surface_diff.h>

namespace waywright::draw {
namespace {

/// How far, in pixels, a line or a dot reaches from the point that it marks.
constexpr double markReachPixels = 6;

void drawSurface(DrawList& list, const GroundLayer& ground, SurfaceIndex index, const Viewport& viewport) {
    const PosedMap& posedMap = *ground.posedMap;
    const Surface& surface = posedMap.map().surfaces[index];
    drawSurfaceGround(list, ground, index, posedMap.localViewport(index, viewport));
    list.back().clip = surface.border();
    if (posedMap.placed(index).storey != posedMap.storey())
        list.back().items.emplace_back(Area{colors::ink.withOpacity(0.3), {}, surface.border()});
    if (surface.kind != SurfaceKind::World) {
        const Color edge = surface.kind == SurfaceKind::Object ? rgb(0x6b4423) : colors::ink;
        list.emplace_back(posedMap.layerOn(index)).items.emplace_back(Area{{}, {edge, 1.5}, surface.border()});
    }
}

/// Returns, for each surface, whether it is drawn and does not move.
std::vector<bool> stillSurfaces(const PosedMap& posedMap) {
    std::vector<bool> still(posedMap.map().surfaces.size());
    for (const SurfaceIndex index : posedMap.drawn())
        still[index] = !posedMap.placed(index).moves;
    return still;
}

/// Whether a surface has the same identity and placement in both maps, so that diffSurface() finds every change.
bool hasSamePlacement(const PosedMap& before, const PosedMap& after, SurfaceIndex index) {
    const Surface& old = before.map().surfaces[index];
    const Surface& now = after.map().surfaces[index];
    const PlacedSurface& was = before.placed(index);
    const PlacedSurface& is = after.placed(index);
    return was.toWorld == is.toWorld && was.storey == is.storey && was.depth == is.depth && old.id == now.id &&
           old.kind == now.kind;
}

void addChangesOn(std::vector<Box>& boxes, const Surface& old, const Surface& now, const Transform& toWorld) {
    const SurfaceDiff diff = diffSurface(old, now);
    const std::vector<Box> local =
        diff.isWhole ? std::vector{old.gridBounds(), now.gridBounds()} : diff.boxes(now, shadingMarginCells(now));
    for (const Box& box : local)
        boxes.push_back(Box::around(toWorld.apply(cornersOf(box))));
}

} // namespace

void drawSurfaceGround(DrawList& list, const GroundLayer& ground, SurfaceIndex index, const Viewport& local) {
    const Map& map = ground.posedMap->map();
    const Surface& surface = map.surfaces[index];
    const Overlays& overlays = ground.overlays;
    Layer& layer = list.emplace_back(ground.posedMap->layerOn(index));
    // Coloured terrain would be mistaken for the colours of the triangles.
    drawTerrain(layer, map, surface, overlays.levels || overlays.groups, local);
    if (overlays.grid)
        drawCellLines(layer, surface, local);
    // The bake may be of an earlier map, with other surfaces.
    if (ground.world && overlays.showsMesh())
        if (const auto baked = ground.world->findSurface(surface.id))
            drawMesh(layer, ground.world->mesh(*baked, ground.agentType), overlays, surface.cellSize, local);
}

void drawGround(DrawList& list, const GroundLayer& ground, Surfaces which, const Viewport& viewport) {
    if (viewport.solid)
        return;
    const Viewport reach{viewport.box.grown(markReachPixels * viewport.pixel), viewport.pixel};
    for (const SurfaceIndex index : ground.posedMap->drawn()) {
        const PlacedSurface& placed = ground.posedMap->placed(index);
        if (placed.moves == (which == Surfaces::Moving) && placed.bounds.overlaps(reach.box))
            drawSurface(list, ground, index, reach);
    }
}

std::vector<Box> changedGround(const PosedMap& before, const PosedMap& after) {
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
        if (was && is && hasSamePlacement(before, after, index)) {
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
