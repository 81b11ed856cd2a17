#include "wwmap/sections.h"

#include <waywright/formats/frame_json.h>

namespace waywright::formats {
namespace {

SavedGuess readGuess(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    SavedGuess guess{.terrain = fields.get("terrain").string()};
    fields.read("layer", guess.layer);
    fields.read("values", guess.values);
    fields.read("doubt", guess.doubt);
    fields.read("confirmed", guess.confirmed);
    fields.read("at", guess.at);
    guess.unknown = fields.rest(warnings);
    return guess;
}

void writeGuess(JsonWriter& json, const SavedGuess& guess) {
    writeUnlessDefault(json.beginObject(), "layer", guess.layer);
    writeUnlessDefault(json, "values", guess.values);
    json.field("terrain", guess.terrain);
    writeUnlessDefault(json, "doubt", guess.doubt);
    writeUnlessDefault(json, "confirmed", guess.confirmed);
    writeUnlessDefault(json, "at", guess.at);
    endWithUnknown(json, guess.unknown);
}

/// Reads what an import records in its source. A field that cannot be read is kept as an unknown one.
void readRecords(JsonFields& fields, Source& source, Notes& warnings) {
    const auto read = [&]<class Value>(std::string_view name, Value& target) {
        readOrKeep(fields, name, warnings, [&](const JsonValue& json) {
            Value value{};
            readValue(json, value);
            target = std::move(value);
        });
    };
    std::optional<Vec2> cell;
    read("cell", cell);
    read("linked", source.linked);
    if (cell)
        source.grid = {*cell};
    if (const auto screen = cell ? fields.find("toScreen") : std::nullopt) {
        JsonFields axes(*screen);
        axes.read("origin", source.grid->toScreen.origin);
        axes.read("x", source.grid->toScreen.xAxis);
        axes.read("y", source.grid->toScreen.yAxis);
    }
    readOrKeep(fields, "guesses", warnings, [&](const JsonValue& list) {
        std::vector<SavedGuess> guesses;
        for (const JsonValue& item : list.items())
            guesses.push_back(readGuess(item, warnings));
        source.guesses = std::move(guesses);
    });
    readOrKeep(fields, "last", warnings, [&](const JsonValue& json) { source.last = readLastImport(json); });
}

Source readSource(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    Source source{fields.get("file").string()};
    fields.read("level", source.level);
    fields.read("height", source.height);
    fields.read("zeroIsOpen", source.zeroIsOpen);
    fields.read("cellPixels", source.cellPixels);
    fields.read("fill", source.fill);
    fields.read("origin", source.origin);
    source.rules = readRules(fields, "rules", warnings);
    readRecords(fields, source, warnings);
    source.unknown = fields.rest(warnings);
    return source;
}

void writeSource(JsonWriter& json, const Source& source) {
    UnknownFields unknown = source.unknown;
    const auto claim = [&](std::string_view name, bool isWritten) {
        unknown = isWritten ? renameUnknownField(name, unknown) : unknown;
        return isWritten;
    };
    json.beginObject(JsonWriter::Layout::LineEach).field("file", source.file);
    writeUnlessDefault(json, "level", source.level);
    writeIfSet(json, "height", source.height);
    writeIfSet(json, "zeroIsOpen", source.zeroIsOpen);
    writeIfSet(json, "cellPixels", source.cellPixels);
    writeUnlessDefault(json, "fill", source.fill);
    writeUnlessDefault(json, "origin", source.origin);
    writeList(json, "rules", source.rules, writeRule);
    if (claim("guesses", !source.guesses.empty()))
        writeList(json, "guesses", source.guesses, writeGuess);
    if (claim("cell", source.grid.has_value()) && source.grid) {
        json.field("cell", source.grid->cell);
        if (claim("toScreen", source.grid->toScreen != Affine{}))
            writeToScreen(json, source.grid->toScreen);
    }
    if (claim("linked", !source.linked.empty()))
        json.field("linked", source.linked);
    if (claim("last", source.last.has_value()) && source.last)
        writeLastImport(json.key("last"), *source.last);
    endWithUnknown(json, unknown);
}

ExportTarget readTarget(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    ExportTarget target{fields.get("file").string()};
    fields.read("format", target.format);
    fields.read("agentType", target.agentType);
    fields.read("scale", target.scale);
    fields.read("onSave", target.onSave);
    target.unknown = fields.rest(warnings);
    return target;
}

void writeTarget(JsonWriter& json, const ExportTarget& target) {
    json.beginObject().field("file", target.file);
    writeUnlessDefault(json, "format", target.format);
    writeUnlessDefault(json, "agentType", target.agentType);
    writeIfSet(json, "scale", target.scale);
    writeUnlessDefault(json, "onSave", target.onSave);
    endWithUnknown(json, target.unknown);
}

} // namespace

std::vector<TerrainRule> readRules(JsonFields& fields, std::string_view name, Notes& warnings) {
    std::vector<TerrainRule> rules;
    for (const JsonValue& item : fields.list(name)) {
        JsonFields ruleFields(item);
        TerrainRule& rule = rules.emplace_back();
        ruleFields.read("layer", rule.layer);
        ruleFields.read("value", rule.value);
        ruleFields.read("terrain", rule.terrain);
        rule.unknown = ruleFields.rest(warnings);
    }
    return rules;
}

void writeRule(JsonWriter& json, const TerrainRule& rule) {
    json.beginObject();
    writeUnlessDefault(json, "layer", rule.layer);
    writeUnlessDefault(json, "value", rule.value);
    json.field("terrain", rule.terrain);
    endWithUnknown(json, rule.unknown);
}

void readExchange(JsonFields& rootFields, Map& map, Notes& warnings) {
    for (const JsonValue& source : rootFields.list("sources"))
        map.sources.push_back(readSource(source, warnings));
    for (const JsonValue& target : rootFields.list("exports"))
        map.exports.push_back(readTarget(target, warnings));
}

void writeExchange(JsonWriter& json, const Map& map) {
    writeList(json, "sources", map.sources, writeSource);
    writeList(json, "exports", map.exports, writeTarget);
}

} // namespace waywright::formats
