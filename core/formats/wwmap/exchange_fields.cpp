#include "wwmap/exchange_fields.h"

namespace waywright::formats {
namespace {

Source readSource(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    Source source{fields.get("file").string()};
    fields.read("level", source.level);
    fields.read("height", source.height);
    fields.read("zeroIsOpen", source.zeroIsOpen);
    fields.read("fill", source.fill);
    fields.read("origin", source.origin);
    fields.read("linked", source.linked);
    if (const auto cell = fields.find("cell")) {
        readValue(*cell, source.grid.emplace().cell);
        if (const auto screen = fields.find("toScreen")) {
            JsonFields axes(*screen);
            axes.read("origin", source.grid->toScreen.origin);
            axes.read("x", source.grid->toScreen.xAxis);
            axes.read("y", source.grid->toScreen.yAxis);
        }
    }
    for (const JsonValue& item : fields.list("rules")) {
        JsonFields ruleFields(item);
        TerrainRule& rule = source.rules.emplace_back();
        ruleFields.read("layer", rule.layer);
        ruleFields.read("value", rule.value);
        ruleFields.read("terrain", rule.terrain);
        rule.unknown = ruleFields.rest(warnings);
    }
    source.unknown = fields.rest(warnings);
    return source;
}

void writeRule(JsonWriter& json, const TerrainRule& rule) {
    json.beginObject();
    writeUnlessDefault(json, "layer", rule.layer);
    writeUnlessDefault(json, "value", rule.value);
    json.field("terrain", rule.terrain);
    endWithUnknown(json, rule.unknown);
}

void writeSource(JsonWriter& json, const Source& source) {
    json.beginObject().field("file", source.file);
    writeUnlessDefault(json, "level", source.level);
    writeIfSet(json, "height", source.height);
    writeIfSet(json, "zeroIsOpen", source.zeroIsOpen);
    writeUnlessDefault(json, "fill", source.fill);
    writeUnlessDefault(json, "origin", source.origin);
    if (source.grid) {
        json.field("cell", source.grid->cell);
        if (const Affine& axes = source.grid->toScreen; axes != Affine{})
            json.key("toScreen")
                .beginObject()
                .field("origin", axes.origin)
                .field("x", axes.xAxis)
                .field("y", axes.yAxis)
                .end();
    }
    writeUnlessDefault(json, "linked", source.linked);
    writeList(json, "rules", source.rules, writeRule);
    endWithUnknown(json, source.unknown);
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
