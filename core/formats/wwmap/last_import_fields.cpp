#include "wwmap/last_import_fields.h"

#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

#include <charconv>

namespace waywright::formats {
namespace {

constexpr int letters = 26;

/// A run is its length, unless that is 1, then its terrain's position: "a" to "z", then "Aa" to "Az" and so on.
std::string encodeRuns(std::span<const TerrainIndex> row) {
    std::string text;
    for (std::size_t first = 0, end = 0; first < row.size(); first = end) {
        while (end < row.size() && row[end] == row[first])
            ++end;
        if (end > first + 1)
            text += std::to_string(end - first);
        if (row[first] >= letters)
            text += static_cast<char>('A' + row[first] / letters - 1);
        text += static_cast<char>('a' + row[first] % letters);
    }
    return text;
}

std::vector<TerrainIndex> decodeRuns(const JsonValue& json, std::size_t terrains) {
    std::vector<TerrainIndex> row;
    const char* const end = json.string().data() + json.string().size();
    for (const char* at = json.string().data(); at != end; ++at) {
        std::uint16_t length = 1;
        at = std::from_chars(at, end, length).ptr;
        int terrain = 0;
        if (at != end && *at >= 'A' && *at <= 'Z')
            terrain = (*at++ - 'A' + 1) * letters;
        if (at == end || *at < 'a' || *at > 'z' || std::cmp_greater_equal(terrain += *at - 'a', terrains) ||
            row.size() + length > limits::gridSide)
            json.refuse("this row of the last import is damaged");
        row.insert(row.end(), length, static_cast<TerrainIndex>(terrain));
    }
    return row;
}

/// `readRow` gives each row's cells. `total` counts those of all grids.
template <class Value, class ReadRow>
CellGrid<Value> readRecordedGrid(const JsonValue& json, std::int64_t& total, ReadRow readRow) {
    const std::vector<JsonValue> rows = json.items();
    const std::int64_t width = rows.empty() ? 0 : std::ssize(readRow(rows.front()));
    total += width * std::ssize(rows);
    if (!checkGridSize(width, std::ssize(rows)) || total > limits::totalCells)
        json.refuse("the last import's grid is empty, or past the limit of cells");
    CellGrid<Value> grid(static_cast<int>(width), static_cast<int>(rows.size()));
    for (int y = 0; y < grid.height(); ++y) {
        const std::vector<Value> row = readRow(rows[y]);
        if (std::ssize(row) != width)
            rows[y].refuse("this row of the last import differs in length from the first");
        grid.writeRow({0, y}, row);
    }
    return grid;
}

template <class Value, class WriteRow>
void writeRecordedGrid(JsonWriter& json, const CellGrid<Value>& grid, WriteRow writeRow) {
    json.beginArray(JsonWriter::Layout::LineEach);
    std::vector<Value> row(grid.width());
    for (int y = 0; y < grid.height(); ++y) {
        grid.readRow({0, y}, row);
        json.value(writeRow(row));
    }
    json.end();
}

std::vector<float> readHeightRow(const JsonValue& json) {
    std::vector<float> row;
    for (const JsonValue& height : json.items())
        row.push_back(static_cast<float>(std::clamp(height.number(), -limits::magnitude, limits::magnitude)));
    return row;
}

} // namespace

LastImport readLastImport(const JsonValue& json) {
    JsonFields fields(json);
    LastImport last;
    readValue(fields.get("corner"), last.corner);
    fields.read("terrains", last.terrains);
    if (last.terrains.size() > limits::terrains || !(length(last.corner) <= limits::magnitude))
        json.refuse("the last import is past the limit of terrains or of coordinates");
    std::int64_t total = 0;
    const auto readRow = [&](const JsonValue& row) { return decodeRuns(row, last.terrains.size()); };
    if (const auto cells = fields.find("cells"))
        for (const auto& [surface, rows] : cells->members())
            last.surfaces.push_back({std::string(surface), readRecordedGrid<TerrainIndex>(rows, total, readRow)});
    if (const auto heights = fields.find("heights"))
        last.heights = readRecordedGrid<float>(*heights, total, readHeightRow);
    if (const auto things = fields.find("things"))
        for (const auto& [id, checksums] : things->members()) {
            ImportedThing thing{std::string(id)};
            for (const auto& [field, checksum] : checksums.members())
                thing.fields.emplace_back(field, static_cast<std::uint32_t>(checksum.wholeNumber()));
            last.things.push_back(std::move(thing));
        }
    return last;
}

void writeLastImport(JsonWriter& json, const LastImport& last) {
    constexpr auto lines = JsonWriter::Layout::LineEach;
    json.beginObject(lines).field("corner", last.corner);
    writeUnlessDefault(json, "terrains", last.terrains);
    if (!last.surfaces.empty()) {
        json.key("cells").beginObject(lines);
        for (const ImportedCells& surface : last.surfaces)
            writeRecordedGrid(json.key(surface.surface), surface.cells, encodeRuns);
        json.end();
    }
    if (!last.heights.empty())
        writeRecordedGrid(json.key("heights"), last.heights, [](std::span<const float> row) { return row; });
    if (!last.things.empty()) {
        json.key("things").beginObject(lines);
        for (const ImportedThing& thing : last.things) {
            json.key(thing.id).beginObject();
            for (const auto& [field, checksum] : thing.fields)
                json.field(field, checksum);
            json.end();
        }
        json.end();
    }
    json.end();
}

} // namespace waywright::formats
