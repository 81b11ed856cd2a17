#include "png/png_map.h"

#include <set>
#include <waywright/map/structure.h>

#include "import/reading.h"
#include "plain/plain_formats.h"
#include "png/png_codec.h"
#include "refusal.h"
#include <waywright/formats/files.h>

namespace waywright::formats {
namespace {

constexpr std::uint32_t transparent = 1U << 24U;
constexpr std::size_t mostColors = 256;

std::uint32_t codeOf(draw::Color color) {
    return std::uint32_t{color.red} << 16U | std::uint32_t{color.green} << 8U | color.blue;
}

std::uint32_t codeOf(const Pixel& pixel) {
    return pixel[3] < 0x8000 ? transparent : (pixel[0] & 0xff00U) << 8U | (pixel[1] & 0xff00U) | pixel[2] >> 8U;
}

/// The nearest colour with four levels of red, green and blue.
std::uint32_t coarse(std::uint32_t code) {
    std::uint32_t rounded = code & transparent;
    for (unsigned shift = 0; shift < 24; shift += 8)
        rounded |= ((code >> shift & 255U) + 42) / 85 * 85 << shift;
    return rounded;
}

double brightnessOf(double red, double green, double blue) {
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

SourceValue valueFor(std::uint32_t code, const Reading& reading, std::span<const draw::Color> palette, bool hasLight) {
    if (code == transparent)
        return {.name = "transparent", .guess = hasLight ? "wall" : "ground"};
    const draw::Color color = draw::rgb(code);
    SourceValue value{.name = draw::hexOf(color), .color = draw::hexOf(color)};
    const auto same = std::ranges::find(palette, color);
    if (same != palette.end())
        value.guess = reading.terrains[same - palette.begin()].id;
    else if (color.blue > color.red + 60 && color.blue > color.green)
        value.guess = "deep-water";
    else
        value.guess = brightnessOf(color.red, color.green, color.blue) < 100 ? "wall" : "ground";
    return value;
}

void readColors(std::string_view bytes, Reading& reading) {
    const std::uint32_t layer = reading.layerNamed("colours", SourceLayer::Kind::Cells);
    std::set<std::uint32_t> codes;
    const auto makeRoom = [&](int width, int height) {
        reading.addPatch(layer, width, height, {});
        reading.rooms.push_back({0, {{}, {static_cast<double>(width), static_cast<double>(height)}}});
    };
    bool hasLight = false;
    decodePng(bytes, makeRoom, [&](int, std::span<const Pixel> row) {
        for (std::size_t x = 0; x < row.size(); ++x)
            if (codes.size() <= mostColors && (x == 0 || row[x] != row[x - 1])) {
                codes.insert(codeOf(row[x]));
                hasLight = hasLight || (codeOf(row[x]) != transparent &&
                                        brightnessOf(row[x][0], row[x][1], row[x][2]) >= 100 * 257);
            }
    });
    const bool isCoarse = codes.size() > mostColors;
    if (isCoarse)
        reading.warnings.emplace_back("the picture has more than 256 colours, so each was taken for the nearest of 64");
    const std::vector<draw::Color> palette = paletteOf(reading.terrains);
    std::unordered_map<std::uint32_t, Entry> entries;
    std::vector<std::uint16_t>& values = reading.patches.back().values;
    decodePng(
        bytes, [](int, int) {},
        [&](int, std::span<const Pixel> row) {
            for (const Pixel& pixel : row) {
                const auto [found, isNew] = entries.try_emplace(isCoarse ? coarse(codeOf(pixel)) : codeOf(pixel));
                if (isNew)
                    found->second = reading.entryFor(layer, valueFor(found->first, reading, palette, hasLight));
                ++reading[found->second].count;
                values.push_back(found->second.value);
            }
        });
}

void readBrightness(std::string_view bytes, Reading& reading) {
    const auto makeRoom = [&](int width, int height) {
        insist(checkGridSize(width, height));
        reading.brightness = {width, height};
        reading.rooms.push_back({0, {{}, {static_cast<double>(width), static_cast<double>(height)}}});
    };
    decodePng(bytes, makeRoom, [&](int y, std::span<const Pixel> row) {
        for (int x = 0; x < std::ssize(row); ++x)
            reading.brightness.set({x, y}, static_cast<float>(brightnessOf(row[x][0], row[x][1], row[x][2]) / 0xffff));
    });
}

} // namespace

void readPicture(const Source& source, Reading& reading) {
    const std::string bytes = insist(readBinaryFile(source.file));
    reading.isPicture = true;
    (source.height ? readBrightness : readColors)(bytes, reading);
    if (const auto picture = reading.findPicture(source.file); picture && !source.height)
        reading.addSprite({*picture});
}

std::vector<draw::Color> paletteOf(std::span<const Terrain> terrains) {
    std::vector<draw::Color> palette;
    for (const Terrain& terrain : terrains) {
        draw::Color color = draw::terrainColor(terrain);
        while (std::ranges::count(palette, color) > 0)
            color = draw::rgb((codeOf(color) + 1) % transparent);
        palette.push_back(color);
    }
    return palette;
}

std::string writePngMap(const Map& map, Notes& notes) {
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
