#pragma once

#include <waywright/base/result.h>
#include <waywright/formats/json_fields.h>
#include <waywright/map/map.h>

#include <functional>

/// The readers and writers of each section of a .wwmap file.
namespace waywright::formats {

SharedList<Surface> readSurfaces(const JsonValue& json, const std::vector<Terrain>& terrains, Notes& warnings);

/// Reads "agents", "spawners", "obstacles" and the "crowd" settings.
void readCrowdFields(JsonFields& rootFields, Map& map, Notes& warnings);
/// Reads "goalArea" of each agent and spawner. Call it once the map has its markers.
void readGoalAreas(const JsonValue& root, Map& map, Notes& warnings);
void writeCrowdFields(JsonWriter& json, const Map& map);

/// Reads "backgrounds". A field of another shape stays among the unknown ones, since it may be the author's own.
void readBackgrounds(JsonFields& rootFields, Map& map, Notes& warnings);
void writeBackground(JsonWriter& json, const Background& background);

Check readCheck(const JsonValue& json, Notes& warnings);
void writeCheck(JsonWriter& json, const Check& check);

/// Reads the map's "sources" and "exports".
void readExchange(JsonFields& rootFields, Map& map, Notes& warnings);
void writeExchange(JsonWriter& json, const Map& map);

std::vector<TerrainRule> readRules(JsonFields& fields, std::string_view name, Notes& warnings);
void writeRule(JsonWriter& json, const TerrainRule& rule);

/// Reads a source's "last", which is the base of the next three-way merge. Its rows are run-length encoded, which keeps
/// them short, and keeps a search and replace in the map's own rows from changing them too.
LastImport readLastImport(const JsonValue& json);
void writeLastImport(JsonWriter& json, const LastImport& last);

PropertyValue readPropertyValue(const JsonValue& json);

/// Calls `read` for the field, and leaves the field unread if it is empty or `read` refuses it. A file may use names
/// such as "tags" and "markers" for fields of its own, so these stay among the unknown ones, with a warning.
void readOrKeep(JsonFields& fields, std::string_view name, Notes& warnings,
                const std::function<void(const JsonValue&)>& read);

/// Renames the unknown field `name` to a free name such as "tags-2". Call it before writing a field that readOrKeep()
/// may have kept, so that the key is not repeated.
UnknownFields renameUnknownField(std::string_view name, const UnknownFields& unknown);

enum class NumberRange { Any, NotNegative, Positive, Share };
/// Refuses a number that checkStructure() would, so that readOrKeep() can keep it and the map still opens.
double readNumberIn(NumberRange range, const JsonValue& json);

/// Reads a number as readOrKeep() does.
template <class Number>
void readNumberOrKeep(JsonFields& fields, std::string_view name, NumberRange range, Number& target, Notes& warnings) {
    readOrKeep(fields, name, warnings, [&](const JsonValue& json) {
        readNumberIn(range, json);
        Number number{};
        readValue(json, number);
        target = number;
    });
}

/// Writes a field that readOrKeep() reads, unless it has its default, and renames a kept field that has its name.
template <class Value>
void writeBesideKept(JsonWriter& json, std::string_view name, const Value& value, UnknownFields& unknown) {
    if (value == Value{})
        return;
    if constexpr (requires { value.has_value(); })
        writeIfSet(json, name, value);
    else
        json.field(name, value);
    unknown = renameUnknownField(name, unknown);
}

GameData readGameData(JsonFields& fields, Notes& warnings);
/// Finishes reading a thing: gives it the object's game data, and then all unread fields as its unknown ones.
template <class Thing>
Thing withDataAndRest(Thing thing, JsonFields& fields, Notes& warnings) {
    thing.data = readGameData(fields, warnings);
    thing.unknown = fields.rest(warnings);
    return thing;
}
/// Adds game data and unknown fields to the object being written, and closes it.
void endWithData(JsonWriter& json, const GameData& data, const UnknownFields& unknown);

/// Reads "markers". `check` validates them against the rest of the file.
SharedList<Marker> readMarkers(JsonFields& rootFields, Notes& warnings,
                               const std::function<Result<>(const SharedList<Marker>&)>& check);
void writeMarker(JsonWriter& json, const Marker& marker);

/// Writes a grid with one row a line.
template <class Value, class EncodeRow = std::identity>
void writeRows(JsonWriter& json, const CellGrid<Value>& grid, EncodeRow encodeRow = {}) {
    json.beginArray(JsonWriter::Layout::LineEach);
    std::vector<Value> row(grid.width());
    for (int y = 0; y < grid.height(); ++y) {
        grid.readRow({0, y}, row);
        json.value(encodeRow(row));
    }
    json.end();
}

} // namespace waywright::formats
