#include "wwmap/sections.h"
#include "wwmap/wwmap.h"

#include <waywright/base/text.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/structure.h>

namespace waywright::formats {
namespace {

/// Finds the line of the thing that a structure check's error names, such as `surface "hut", shape "bed"`.
std::optional<std::size_t> lineOfThing(const JsonValue& owner, std::string_view place,
                                       std::span<const ThingList> kinds = thingLists) {
    if (place == "crowd")
        return JsonFields(owner).get(place).line();
    std::optional<std::size_t> line;
    for (const auto& [list, kind] : kinds) {
        if (!place.starts_with(std::string(kind) + " \""))
            continue;
        std::optional<JsonValue> last;
        std::string_view rest;
        for (const JsonValue& item : JsonFields(owner).list(list)) {
            const std::string name = std::string(kind) + ' ' + inQuotes(JsonFields(item).get("id").string());
            if (place.starts_with(name)) {
                last = item;
                rest = place.substr(name.size());
            }
        }
        if (last)
            line = lineOfThing(*last, rest, std::array{ThingList{"shapes", ", shape"}}).value_or(last->line());
    }
    return line;
}

void requireValidStructure(const Result<>& checked, const JsonValue& root) {
    if (checked)
        return;
    const Error& error = checked.error();
    const auto line = lineOfThing(root, error.place);
    refuse(line ? atLine(*line) + ", " + error.place : error.place, error.cause);
}

AgentType readAgentType(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    AgentType type{.id = fields.get("id").string(), .modes = {"walk"}};
    fields.read("radius", type.radius);
    fields.read("speed", type.speed);
    fields.read("modes", type.modes);
    readNumberOrKeep(fields, "acceleration", NumberRange::Positive, type.acceleration, warnings);
    readNumberOrKeep(fields, "turningRadius", NumberRange::NotNegative, type.turningRadius, warnings);
    return withDataAndRest(std::move(type), fields, warnings);
}

std::vector<ModeSpeed> readSpeeds(const JsonValue& json) {
    std::vector<ModeSpeed> speeds;
    for (const auto& [mode, factor] : json.members())
        speeds.push_back({std::string(mode), readNumberIn(NumberRange::Share, factor)});
    return speeds;
}

PortalEnd readPortalEnd(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    PortalEnd end;
    fields.read("surface", end.surface);
    const auto at = fields.find("at");
    const auto span = fields.find("span");
    if (at.has_value() == span.has_value())
        json.refuse(R"(a portal's end needs either "at" or "span")");
    if (at) {
        readValue(*at, end.span.a);
        end.span.b = end.span.a;
    } else if (span) {
        const auto points = span->items();
        if (points.size() != 2)
            span->refuseAsNot("[[x, y], [x, y]]");
        readValue(points[0], end.span.a);
        readValue(points[1], end.span.b);
    }
    end.unknown = fields.rest(warnings);
    return end;
}

SharedList<Portal> readPortals(JsonFields& rootFields, Notes& warnings) {
    SharedList<Portal> portals;
    for (const JsonValue& item : rootFields.list("portals")) {
        JsonFields fields(item);
        Portal portal{.id = fields.get("id").string()};
        if (const auto kind = fields.find("kind"))
            portal.kind = static_cast<PortalKind>(readChoice(*kind, portalKindNames));
        portal.from = readPortalEnd(fields.get("from"), warnings);
        portal.to = readPortalEnd(fields.get("to"), warnings);
        fields.read("oneWay", portal.oneWay);
        fields.read("width", portal.width);
        fields.read("lockedFor", portal.lockedFor);
        fields.read("animation", portal.animation);
        fields.read("maxGap", portal.maxGap);
        fields.read("duration", portal.duration);
        fields.read("cost", portal.cost);
        portals.push_back(withDataAndRest(std::move(portal), fields, warnings));
    }
    return portals;
}

} // namespace

void readSignature(JsonFields& fields, std::string_view signature) {
    readChoice(fields.get("format"), std::array{signature});
    const JsonValue version = fields.get("version");
    if (version.wholeNumber() != fileVersion)
        version.refuse("this Waywright reads version " + std::to_string(fileVersion) + ", not version " +
                       std::to_string(version.wholeNumber()));
}

std::vector<Terrain> readTerrains(const JsonValue& root, JsonFields& rootFields, Notes& warnings) {
    const auto list = rootFields.find("terrains");
    if (!list)
        return builtInTerrains();
    Map sample = Map::blank(1, 1);
    sample.terrains.clear();
    for (const JsonValue& item : list->items()) {
        JsonFields fields(item);
        Terrain terrain{fields.get("id").string(), fields.get("symbol").string()};
        if (const auto costs = fields.find("costs"))
            for (const auto& [mode, cost] : costs->members())
                terrain.costs.push_back({std::string(mode), cost.number()});
        readOrKeep(fields, "speeds", warnings, [&](const JsonValue& json) { terrain.speeds = readSpeeds(json); });
        fields.read("color", terrain.color);
        sample.terrains.push_back(withDataAndRest(std::move(terrain), fields, warnings));
    }
    // The terrains are validated first, because rows are decoded by their symbols.
    requireValidStructure(checkStructure(sample), root);
    return sample.terrains;
}

Map readWwmap(std::string_view text, Notes& warnings) {
    const JsonDocument document(text);
    const JsonValue root(document);
    JsonFields fields(root);
    readSignature(fields, mapSignature);
    Map map{.terrains = readTerrains(root, fields, warnings)};
    if (const auto types = fields.find("agentTypes")) {
        map.agentTypes.clear();
        for (const JsonValue& type : types->items())
            map.agentTypes.push_back(readAgentType(type, warnings));
    }
    fields.read("maxSlope", map.maxSlope);
    fields.read("slopeTerrain", map.slopeTerrain);
    fields.read("stepHeight", map.stepHeight);
    map.surfaces = readSurfaces(fields.get("surfaces"), map.terrains, warnings);
    map.portals = readPortals(fields, warnings);
    readCrowdFields(fields, map, warnings);
    readBackgrounds(fields, map, warnings);
    for (const JsonValue& check : fields.list("checks"))
        map.checks.push_back(readCheck(check, warnings));
    readExchange(fields, map, warnings);
    map.data = readGameData(fields, warnings);
    requireValidStructure(checkStructure(map), root);
    map.markers = readMarkers(fields, warnings, [&](const SharedList<Marker>& markers) {
        Map marked = map;
        marked.markers = markers;
        return checkChange(map, marked);
    });
    readGoalAreas(root, map, warnings);
    map.unknown = fields.rest(warnings);
    return map;
}

ObjectTemplate readWwobj(std::string_view text) {
    const JsonDocument document(text);
    const JsonValue root(document);
    JsonFields fields(root);
    readSignature(fields, objectSignature);
    Notes warnings;
    ObjectTemplate object{.terrains = readTerrains(root, fields, warnings)};
    object.surfaces = readSurfaces(fields.get("surfaces"), object.terrains, warnings);
    object.portals = readPortals(fields, warnings);
    requireValidStructure(checkObject(object), root);
    object.markers = readMarkers(fields, warnings, [&](const SharedList<Marker>& markers) {
        ObjectTemplate marked = object;
        marked.markers = markers;
        return checkObject(marked);
    });
    object.unknown = fields.rest(warnings);
    return object;
}

} // namespace waywright::formats
