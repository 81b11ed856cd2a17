#include "terrain_layer.h"

#include <waywright/map/slopes.h>

namespace waywright::draw {
namespace {

Color greyOf(Color color) {
    const auto level = static_cast<std::uint8_t>(0.3 * color.red + 0.59 * color.green + 0.11 * color.blue);
    return {level, level, level, color.alpha};
}

/// Light from the top left, and a little more of it on high ground.
Color reliefAt(const Surface& surface, Cell cell) {
    const auto height = [&](int dx, int dy) {
        return surface.heights.at({std::clamp(cell.x + dx, 0, surface.heights.width() - 1),
                                   std::clamp(cell.y + dy, 0, surface.heights.height() - 1)});
    };
    const Vec2 rise = Vec2{height(1, 0) - height(-1, 0), height(0, 1) - height(0, -1)} / (2 * surface.cellSize);
    const double light = 0.3 * std::tanh(0.9 * rise.x + 1.2 * rise.y) + 0.14 * std::tanh(height(0, 0) / 12);
    return (light > 0 ? colors::white : colors::ink).withOpacity(std::abs(light));
}

} // namespace

CellSampling::CellSampling(int width, int height, double cellSize, const Viewport& viewport)
    : stride(static_cast<int>(std::clamp(viewport.pixel / cellSize, 1.0, 1e6))) {
    // Starting on a multiple of the stride, with a margin for smoothing, lets neighbouring viewports join unseen.
    const Cell first = cellAt(viewport.box.min, cellSize);
    const Cell last = cellAt(viewport.box.max, cellSize);
    range = {std::max(0, first.x / stride - 1) * stride, std::max(0, first.y / stride - 1) * stride,
             std::min(width, (last.x / stride + 2) * stride), std::min(height, (last.y / stride + 2) * stride)};
    box = {{range.left * cellSize, range.top * cellSize}, {range.right * cellSize, range.bottom * cellSize}};
}

void drawTerrain(Layer& layer, const Map& map, const Surface& surface, bool inGreys, const Viewport& viewport) {
    const CellSampling sampling(surface.cells.width(), surface.cells.height(), surface.cellSize, viewport);
    if (sampling.range.empty())
        return;
    std::array<Color, noTerrain + 1> palette{};
    palette[noTerrain] = terrainColor({.id = "wall"});
    std::ranges::transform(map.terrains, palette.begin(), terrainColor);
    if (inGreys)
        std::ranges::transform(palette, palette.begin(), greyOf);

    const SlopedCells cells(map, surface);
    const bool smooth = surface.cellSize < 2 * viewport.pixel;
    layer.items.emplace_back(sampling.raster(smooth, [&](Cell cell) { return palette[cells.at(cell)]; }));
    for (const Shape& shape : surface.shapes)
        if (Box::around(shape.polygon).overlaps(viewport.box))
            layer.items.emplace_back(Area{palette[shape.terrain], {}, shape.polygon});
    if (!surface.heights.empty())
        layer.items.emplace_back(sampling.raster(true, [&](Cell cell) { return reliefAt(surface, cell); }));
}

void drawCellLines(Layer& layer, const Surface& surface, const Viewport& viewport) {
    const double pixels = surface.cellSize / viewport.pixel;
    const CellSampling sampling(surface.cells.width(), surface.cells.height(), surface.cellSize, viewport);
    if (pixels < 6 || sampling.range.empty())
        return;
    Lines lines{{colors::grey.withOpacity(std::min(0.3, pixels / 60))}};
    const Box& box = sampling.box;
    for (int x = sampling.range.left; x <= sampling.range.right; ++x)
        lines.segments.push_back({{x * surface.cellSize, box.min.y}, {x * surface.cellSize, box.max.y}});
    for (int y = sampling.range.top; y <= sampling.range.bottom; ++y)
        lines.segments.push_back({{box.min.x, y * surface.cellSize}, {box.max.x, y * surface.cellSize}});
    layer.items.emplace_back(std::move(lines));
}

} // namespace waywright::draw
