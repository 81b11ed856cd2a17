#include "terrain_layer.h"

#include <waywright/draw/agents.h>
#include <waywright/draw/ground_layer.h>
#include <waywright/draw/heat.h>
#include <waywright/draw/legend.h>
#include <waywright/map/surface_diff.h>

namespace waywright::draw {
namespace {

constexpr Color openEdgeColor = rgb(0x4a6a8c);
constexpr Color constrainedEdgeColor = rgb(0x0b0d11);
constexpr Color corridorLineColor = rgb(0x4b2a7b);
constexpr Color chokeColor = rgb(0xa3003c);
constexpr double fillOpacity = 0.6;
constexpr std::array<Color, 4> levelColors{colors::blue, colors::yellow, colors::sky, colors::vermilion};

/// `detail` runs from 0, where a cell is a pixel or less, to 1, where there is room for bold marks.
void drawTriangles(Layer& layer, const MeshView& mesh, const Overlays& overlays, double detail, const Box& box) {
    std::vector<Triangles> fills;
    if (overlays.levels)
        for (const Color color : levelColors)
            fills.push_back({color.withOpacity(fillOpacity)});
    else if (overlays.groups)
        for (std::size_t index = 0; index < categoryCount; ++index)
            fills.push_back({categoryColor(index).withOpacity(fillOpacity)});
    Lines open{{openEdgeColor.withOpacity(0.3 + 0.35 * detail)}};
    Lines walls{{constrainedEdgeColor.withOpacity(0.5 + 0.5 * detail), detail < 0.5 ? 1.0 : 2.0}};

    mesh.forEachTriangle(box, [&](const TriangleInfo& triangle) {
        if (!fills.empty())
            fills[overlays.levels ? triangle.level : triangle.group % categoryCount].corners.push_back(
                triangle.corners);
        if (!overlays.triangles)
            return;
        for (std::size_t index = 0; index < 3; ++index) {
            const Segment edge = edgeOf(triangle.corners, index);
            if (triangle.isWall[index])
                walls.segments.push_back(edge);
            else if (std::pair(edge.a.x, edge.a.y) < std::pair(edge.b.x, edge.b.y)) // Its neighbour has it reversed.
                open.segments.push_back(edge);
        }
    });
    for (Triangles& fill : fills)
        if (!fill.corners.empty())
            layer.items.emplace_back(std::move(fill));
    if (overlays.triangles) {
        layer.items.emplace_back(std::move(open));
        layer.items.emplace_back(std::move(walls));
    }
}

void drawJunctionGraph(Layer& layer, const MeshView& mesh, double detail, const Viewport& viewport) {
    const double width = detail < 0.25 ? 1.0 : 2.0;
    Lines chokes{{chokeColor.withOpacity(0.6 + 0.4 * detail), width, width > 1}};
    Discs junctions{corridorLineColor, {colors::white.withOpacity(detail)}, (1.4 + 2.8 * detail) * viewport.pixel};
    mesh.forEachCorridor(viewport.box, [&](const CorridorInfo& corridor) {
        if (corridor.line.empty())
            return;
        layer.items.emplace_back(Polyline{{corridorLineColor, width}, corridor.line});
        chokes.segments.push_back(corridor.choke);
        if (!corridor.isRing)
            junctions.centres.insert(junctions.centres.end(), {corridor.line.front(), corridor.line.back()});
    });
    layer.items.emplace_back(std::move(chokes));
    layer.items.emplace_back(std::move(junctions));
}

/// Draws the navmesh overlays. The viewport is in the surface's coordinates.
void drawMesh(Layer& layer, const MeshView& mesh, const Overlays& overlays, double cellSize, const Viewport& viewport) {
    const double detail = std::clamp((cellSize / viewport.pixel - 1) / 9, 0.0, 1.0);
    if (overlays.triangles || overlays.levels || overlays.groups)
        drawTriangles(layer, mesh, overlays, detail, viewport.box);
    if (overlays.graph)
        drawJunctionGraph(layer, mesh, detail, viewport);
}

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

std::vector<LegendEntry> legendOf(const Overlays& overlays, const std::optional<MeshStats>& stats) {
    const MeshStats counts = stats.value_or(MeshStats{});
    const auto counted = [&](const std::string& text, std::size_t count) {
        return stats ? text + " (" + std::to_string(count) + ")" : text;
    };
    std::vector<LegendEntry> entries;
    if (overlays.triangles) {
        entries.push_back({Swatch::Line, {openEdgeColor}, counted("Triangles", counts.triangles)});
        entries.push_back({Swatch::Line, {constrainedEdgeColor}, "Constrained edge"});
    }
    if (overlays.levels) {
        constexpr std::array names{"Level 0: alone", "Level 1: dead end", "Level 2: corridor", "Level 3: junction"};
        for (std::size_t level = 0; level < names.size(); ++level)
            entries.push_back({Swatch::Fill,
                               {levelColors[level].withOpacity(fillOpacity)},
                               counted(names[level], counts.levels[level])});
    } else if (overlays.groups) {
        entries.push_back({Swatch::Fill,
                           {categoryColor(0), categoryColor(1), categoryColor(2)},
                           counted("Connection groups", counts.groups)});
    }
    if (overlays.graph) {
        entries.push_back({Swatch::Dot, {corridorLineColor}, counted("Junctions", counts.levels[3])});
        entries.push_back({Swatch::Line, {corridorLineColor}, counted("Corridors", counts.corridors)});
        entries.push_back({Swatch::Dashes, {chokeColor}, "Choke: narrowest place"});
    }
    if (overlays.density)
        entries.push_back(heatScale("Density now, in agents (fading with distance)", densityScale));
    return entries;
}

} // namespace waywright::draw
