#include "export/plain_grid.h"
#include "registry.h"

#include <waywright/formats/files.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/structure.h>

namespace waywright::formats {
namespace {

struct MovingAiHeader {
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::size_t lineCount = 0;
};

MovingAiHeader readMovingAiHeader(const std::vector<Line>& lines, Notes& warnings) {
    std::optional<std::int64_t> width;
    std::optional<std::int64_t> height;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const auto words = splitFields(lines[index].text, "");
        const std::string key = words.empty() ? "" : lowerCase(words.front());
        const std::string place = atLine(lines[index].number);
        if (key == "map" && words.size() == 1) {
            if (!width || !height)
                refuse(place, std::string("the header gives no ") + (width ? "height" : "width"));
            if (const auto size = checkGridSize(*width, *height); !size)
                refuse("the header", size.error().cause);
            return {*width, *height, index + 1};
        }
        if (key == "width" || key == "height") {
            requireUtf8(lines[index]);
            auto& side = key == "width" ? width : height;
            if (side)
                refuse(place, "the " + key + " is given twice");
            side = words.size() == 2 ? toWholeNumber(words[1]) : std::nullopt;
            if (!side)
                refuse(place, "expected a whole number within the size limit, but found " + excerpt(lines[index].text));
        } else if (key != "type") {
            warnings.push_back(place + ": skipped " + excerpt(lines[index].text) + " in the header");
        }
    }
    refuse(
        {},
        R"(this is not a Moving AI map, which starts with the lines "type octile", "height N", "width N" and "map")");
}

} // namespace

Map readMovingAiMap(const std::filesystem::path& path, Notes& warnings) {
    const std::string plain = withPlainSpaces(orThrow(readTextFile(path)));
    const std::vector<Line> lines = nonBlankLines(plain);
    const MovingAiHeader header = readMovingAiHeader(lines, warnings);
    const auto rows = std::span(lines).subspan(header.lineCount);
    if (std::ssize(rows) != header.height)
        refuse(atLine(lines.back().number), "the header gives a height of " + std::to_string(header.height) +
                                                ", but there are " + std::to_string(rows.size()) + " rows");
    const TerrainIndex wall = builtInTerrain("wall");
    const TerrainIndex water = builtInTerrain("deep-water");
    Map map = Map::blank(static_cast<int>(header.width), static_cast<int>(header.height));
    auto& cells = map.editWorld().cells;
    for (int y = 0; y < cells.height(); ++y) {
        std::string_view row = trimmed(rows[y].text);
        if (const std::size_t bad = row.find_first_not_of(".GSWT@O"); bad != std::string_view::npos) {
            requireUtf8(rows[y]);
            row.remove_prefix(bad);
            const std::string place = atColumn(rows[y].number, row.data() - rows[y].text.data() + 1);
            refuse(place, "expected one of . G S W T @ O, but found " + excerpt(takeCharacter(row)));
        }
        if (std::ssize(row) != header.width)
            refuse(atLine(rows[y].number), "this row has " + std::to_string(row.size()) +
                                               " cells, but the header gives a width of " +
                                               std::to_string(header.width));
        for (int x = 0; x < cells.width(); ++x)
            if (row[x] != '.' && row[x] != 'G' && row[x] != 'S')
                cells.set({x, y}, row[x] == 'W' ? water : wall);
    }
    return map;
}

std::string writeMovingAiMap(const Map& map, const std::filesystem::path&, Notes& notes) {
    noteGridLosses(map, {"ground", "wall", "deep-water"}, notes);
    const CostGrid land = defaultRaster(map);
    const CostGrid water(map, map.worldIndex(), std::array<std::string, 3>{"wade", "swim", "sail"});
    std::string text =
        "type octile\nheight " + std::to_string(land.height()) + "\nwidth " + std::to_string(land.width()) + "\nmap\n";
    for (int y = 0; y < land.height(); ++y, text += '\n')
        for (int x = 0; x < land.width(); ++x)
            text += land.isOpen({x, y}) ? '.' : water.isOpen({x, y}) ? 'W' : '@';
    return text;
}

} // namespace waywright::formats
