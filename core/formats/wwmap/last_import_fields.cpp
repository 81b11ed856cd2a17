#include "wwmap/sections.h"

#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

#include <charconv>

namespace waywright::formats {
namespace {

constexpr int letters = 26;

/// Run-length encodes a row. A run is its length, which is left out if it is 1, and then its terrain's index as "a" to
/// "z", "Aa" to "Az" and so on.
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

/// Reads a grid, of which `readRow` parses one row. `total` counts the cells of all grids, to enforce the limit.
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

std::vector<float> readHeightRow(const JsonValue& json) {
    std::vector<float> row;
    for (const JsonValue& height : json.items())
        row.push_back(static_cast<float>(std::clamp(height.number(), -limits::magnitude, limits::magnitude)));
    return row;
}

/// "cells" holds the left, top, right and bottom, in tiles for a single hexagonal or staggered map. "landmarks" holds
/// the x, y and hash of each sample in turn.
ImportedRoom readRoom(const JsonValue& json) {
    JsonFields fields(json);
    ImportedRoom room;
    std::vector<int> cells;
    std::vector<int> numbers;
    fields.read("id", room.id);
    fields.read("storey", room.storey);
    fields.read("cells", cells);
    fields.read("landmarks", numbers);
    if (cells.size() != 4 || numbers.size() % 3 != 0)
        json.refuse("this room of the last import is damaged");
    room.cells = {cells[0], cells[1], cells[2], cells[3]};
    bool isInside = std::ranges::all_of(cells, [](double side) { return std::abs(side) <= limits::magnitude; }) &&
                    std::abs(cells[2] - cells[0]) <= limits::gridSide &&
                    std::abs(cells[3] - cells[1]) <= limits::gridSide;
    for (std::size_t at = 0; at < numbers.size(); at += 3) {
        room.samples.push_back({{numbers[at], numbers[at + 1]}, static_cast<std::uint16_t>(numbers[at + 2])});
        isInside = isInside && room.cells.contains(room.samples.back().cell);
    }
    if (!isInside)
        json.refuse("this room of the last import is past the limit of coordinates, or a landmark is outside it");
    return room;
}

void writeRoom(JsonWriter& json, const ImportedRoom& room) {
    json.beginObject();
    writeUnlessDefault(json, "id", room.id);
    writeUnlessDefault(json, "storey", room.storey);
    json.field("cells", std::array{room.cells.left, room.cells.top, room.cells.right, room.cells.bottom});
    std::vector<int> numbers;
    for (const SampleTile& sample : room.samples)
        numbers.insert(numbers.end(), {sample.cell.x, sample.cell.y, sample.hash});
    writeUnlessDefault(json, "landmarks", numbers);
    json.end();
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
    for (const JsonValue& room : fields.list("rooms"))
        last.rooms.push_back(readRoom(room));
    return last;
}

void writeLastImport(JsonWriter& json, const LastImport& last) {
    constexpr auto lines = JsonWriter::Layout::LineEach;
    json.beginObject(lines).field("corner", last.corner);
    writeUnlessDefault(json, "terrains", last.terrains);
    if (!last.surfaces.empty()) {
        json.key("cells").beginObject(lines);
        for (const ImportedCells& surface : last.surfaces)
            writeRows(json.key(surface.surface), surface.cells, encodeRuns);
        json.end();
    }
    if (!last.heights.empty())
        writeRows(json.key("heights"), last.heights);
    writeList(json, "rooms", last.rooms, writeRoom);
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
