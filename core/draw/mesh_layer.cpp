#include "mesh_layer.h"

namespace waywright::draw {
namespace {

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

} // namespace

void drawMesh(Layer& layer, const MeshView& mesh, const Overlays& overlays, double cellSize, const Viewport& viewport) {
    const double detail = std::clamp((cellSize / viewport.pixel - 1) / 9, 0.0, 1.0);
    if (overlays.triangles || overlays.levels || overlays.groups)
        drawTriangles(layer, mesh, overlays, detail, viewport.box);
    if (overlays.graph)
        drawJunctionGraph(layer, mesh, detail, viewport);
}

} // namespace waywright::draw
