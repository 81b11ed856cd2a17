#include "terrain_layer.h"

#include <waywright/map/slopes.h>

namespace waywright::draw {
namespace {

Color greyOf(Color color) {
    const auto level = static_cast<std::uint8_t>(0.3 * color.red + 0.59 * color.green + 0.11 * color.blue);
    return {level, level, level, color.alpha};
}

/// Hill shading with light from the top left. High ground is also a little brighter.
Color reliefAt(const Surface& surface, const SlopedCells& cells, Cell cell) {
    // Ignore the drop of a cliff when shading the ground beside it, unless the cell is part of a hillside.
    const unsigned cliffs = cells.heights().cliffsOf(cell);
    const unsigned unlit = cliffs != 0 && cells.at(cell) != cells.slope() ? cliffs : 0;
    const auto beside = [&](unsigned side) {
        const Cell next = acrossSide(cell, side);
        return surface.heights.at((unlit >> side & 1U) == 0 && surface.heights.contains(next) ? next : cell);
    };
    const Vec2 rise = Vec2{beside(0) - beside(2), beside(1) - beside(3)} / (2 * surface.cellSize);
    const double light = 0.3 * std::tanh(0.9 * rise.x + 1.2 * rise.y) + 0.14 * std::tanh(surface.heights.at(cell) / 12);
    return (light > 0 ? colors::white : colors::ink).withOpacity(std::abs(light));
}

constexpr Color cliffColor = rgb(0x4a2c17);
/// In pixels. Smaller cells show a cliff by their colour instead of a line.
constexpr double minOutlinedPixels = 3;

/// Draws cliffs as a topographic map does, with a line along the edge and ticks pointing downhill.
void drawCliffs(Layer& layer, const Map& map, const Surface& surface, const CellRange& range,
                const Viewport& viewport) {
    const SlopedCells cells(map, surface);
    const double pixels = surface.cellSize / viewport.pixel;
    const int ticksPerCell = viewport.solid || pixels < 8 ? 0 : std::min(static_cast<int>(pixels / 7), 8);
    const auto isWall = [&](TerrainIndex terrain) {
        return terrain == noTerrain || map.terrains[terrain].costs.empty();
    };
    std::vector<const Polygon*> roads;
    for (const Shape& shape : surface.shapes)
        if (!isWall(shape.terrain) && Box::around(shape.polygon).overlaps(viewport.box))
            roads.push_back(&shape.polygon);
    Lines edges{{cliffColor, std::clamp(pixels / 8, 1.0, 2.5)}};
    Lines ticks{{cliffColor, 1}};
    cells.heights().forEachCliff(range, [&](Cell cell, unsigned side) {
        const Segment edge = edgeOfCell(cell, side, surface.cellSize);
        const TerrainIndex one = cells.at(cell);
        const TerrainIndex other = cells.at(acrossSide(cell, side));
        // Walls and hillsides already have their own colour, unless a walkable shape covers them.
        if ((isWall(one) || isWall(other) || (one == cells.slope() && other == cells.slope())) &&
            std::ranges::none_of(roads, [&](const Polygon* road) { return contains(*road, edge.at(0.5)); }))
            return;
        edges.segments.push_back(edge);
        const Vec2 down = (side == 0 ? Vec2{1, 0} : Vec2{0, 1}) *
                          (-cells.heights().cliffToward(cell, side) * std::min(pixels / 3.5, 8.0) * viewport.pixel);
        for (int tick = 0; tick < ticksPerCell; ++tick) {
            const Vec2 at = edge.at((tick + 0.5) / ticksPerCell);
            ticks.segments.push_back({at, at + down});
        }
    });
    for (Lines* lines : {&ticks, &edges})
        if (!lines->segments.empty())
            layer.items.emplace_back(std::move(*lines));
}

/// Whether a cliff crosses the first row or column of the square of `cells` by `cells` that starts at `first`.
bool hasCliffWithin(const HeightField& field, const Surface& surface, Cell first, int cells) {
    for (unsigned side = 0; side < 2; ++side) {
        Cell cell = first;
        for (int count = 0; count < cells && surface.cells.contains(cell); ++count, cell = acrossSide(cell, side))
            if (field.cliffToward(cell, side) != 0)
                return true;
    }
    return false;
}

} // namespace

CellSampling::CellSampling(int width, int height, double cellSize, const Viewport& viewport)
    : stride(static_cast<int>(std::clamp(viewport.pixel / cellSize, 1.0, 1e6))) {
    // Align to the stride and add a margin for smoothing, so that adjacent viewports join without a seam.
    const Cell first = cellAt(viewport.box.min, cellSize);
    const Cell last = cellAt(viewport.box.max, cellSize);
    range = {std::max(0, first.x / stride - 1) * stride, std::max(0, first.y / stride - 1) * stride,
             std::min(width, (last.x / stride + 2) * stride), std::min(height, (last.y / stride + 2) * stride)};
    box = {{range.left * cellSize, range.top * cellSize}, {range.right * cellSize, range.bottom * cellSize}};
}

void drawTerrain(Layer& layer, const Map& map, const Surface& surface, bool isGreyscale, const Viewport& viewport) {
    const CellSampling sampling(surface.cells.width(), surface.cells.height(), surface.cellSize, viewport);
    if (sampling.range.empty())
        return;
    std::array<Color, noTerrain + 1> palette{};
    palette[noTerrain] = terrainColor({.id = "wall"});
    std::ranges::transform(map.terrains, palette.begin(), terrainColor);
    if (isGreyscale)
        std::ranges::transform(palette, palette.begin(), greyOf);

    const SlopedCells cells(map, surface);
    const bool smooth = surface.cellSize < 2 * viewport.pixel;
    layer.items.emplace_back(sampling.raster(smooth, [&](Cell cell) { return palette[cells.at(cell)]; }));
    for (const Shape& shape : surface.shapes)
        if (Box::around(shape.polygon).overlaps(viewport.box))
            layer.items.emplace_back(Area{palette[shape.terrain], {}, shape.polygon});
    if (surface.heights.empty())
        return;
    const bool isOutlined = surface.cellSize >= minOutlinedPixels * viewport.pixel;
    layer.items.emplace_back(sampling.raster(true, [&](Cell cell) {
        return !isOutlined && hasCliffWithin(cells.heights(), surface, cell, sampling.stride)
                   ? cliffColor.withOpacity(0.7)
                   : reliefAt(surface, cells, cell);
    }));
    if (isOutlined)
        drawCliffs(layer, map, surface, sampling.range, viewport);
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
