#include "export/plain_grid.h"
#include "image/codecs.h"
#include "registry.h"

namespace waywright::formats {
namespace {

std::uint32_t bitsOf(Color color) {
    return std::uint32_t{color.red} << 16U | std::uint32_t{color.green} << 8U | color.blue;
}

} // namespace

std::vector<Color> paletteOf(std::span<const Terrain> terrains) {
    std::vector<Color> palette;
    for (const Terrain& terrain : terrains) {
        Color color = terrainColor(terrain);
        while (std::ranges::count(palette, color) > 0)
            color = rgb((bitsOf(color) + 1) & 0xffffffU);
        palette.push_back(color);
    }
    return palette;
}

std::string writePngMap(const Map& map, const std::filesystem::path&, Notes& notes) {
    const Surface& world = map.world();
    noteLeftOut(map, {}, notes);
    if (map.terrains != builtInTerrains())
        notes.emplace_back(
            "A picture holds terrains' colours, not their costs. Import it into this map to get them back.");
    CellGrid<TerrainIndex> cells = world.cells;
    for (const Shape& shape : world.shapes) {
        const Box box = Box::around(shape.polygon);
        const Cell first = cellAt(world.gridBounds().clamp(box.min), world.cellSize);
        const Cell last = cellAt(world.gridBounds().clamp(box.max), world.cellSize);
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x)
                if (cells.contains({x, y}) && contains(shape.polygon, centreOf({x, y}, world.cellSize)))
                    cells.set({x, y}, shape.terrain);
    }
    if (!world.shapes.empty())
        notes.emplace_back("Shapes became cells: each has the terrain under its centre.");
    std::vector<std::uint8_t> pixels(static_cast<std::size_t>(cells.width()) * cells.height());
    for (int y = 0; y < cells.height(); ++y)
        cells.readRow({0, y}, std::span(pixels).subspan(static_cast<std::size_t>(y) * cells.width(), cells.width()));
    return encodePng(cells.width(), pixels, paletteOf(map.terrains));
}

} // namespace waywright::formats
