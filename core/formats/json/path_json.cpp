#include <waywright/formats/json_fields.h>
#include <waywright/formats/path_json.h>
#include <waywright/formats/refusal.h>

#include <set>

namespace waywright {
namespace {

using namespace formats;

double readAmount(const JsonValue& json) {
    if (json.number() < 0)
        json.refuseAsNot("0 or more");
    return json.number();
}

PathQuery readQuery(JsonFields& fields, PathQuery query, Notes& warnings) {
    query.from = fields.getPlace("from", warnings);
    query.to = fields.getPlace("to", warnings);
    fields.read("agent", query.who.agent);
    fields.read("lock", query.lock);
    fields.read("time", query.time);
    if (const auto radius = fields.find("radius"))
        query.who.radius = readAmount(*radius);
    if (const auto snap = fields.find("snap"))
        query.snap = readAmount(*snap);
    if (const auto width = fields.find("corridorWidth"))
        query.corridorWidth = readAmount(*width);
    if (const auto budget = fields.find("budget")) {
        readAmount(*budget);
        query.budget = static_cast<int>(std::min<std::int64_t>(budget->wholeNumber(), std::numeric_limits<int>::max()));
    }
    if (const auto mode = fields.find("mode"))
        query.mode = static_cast<PathMode>(readChoice(*mode, pathModeNames));
    return query;
}

void writeLeg(JsonWriter& json, const Leg& leg) {
    json.beginObject().field("surface", leg.surface).field("points", leg.points).field("heights", leg.heights);
    json.field("left", leg.left).field("right", leg.right).field("length", leg.length);
    json.field("groundLength", leg.groundLength).field("cost", leg.cost);
    json.field("mode", leg.mode).key("modeChanges").beginArray();
    for (const ModeChange& change : leg.modeChanges)
        json.beginObject().field("at", change.at).field("distance", change.distance).field("mode", change.mode).end();
    json.end();
    if (!leg.portal.empty()) {
        json.field("portal", leg.portal).field("portalCost", leg.portalCost);
        writeUnlessDefault(json, "animation", leg.animation);
    }
    json.end();
}

void writeReason(JsonWriter& json, const Reason& reason) {
    json.key("reason").beginObject().field("kind", nameOf(reason.kind)).field("message", reason.message);
    UnknownFields none;
    writePlace(json, "place", reason.place, none);
    writeUnlessDefault(json, "portal", reason.portal);
    if (reason.kind == ReasonKind::TooNarrow)
        json.field("maxRadius", reason.maxRadius);
    if (reason.gap)
        json.field("gap", std::array{reason.gap->a, reason.gap->b});
    json.end();
}

} // namespace

Result<QueryFile> loadQueries(const std::filesystem::path& path, const PathQuery& defaults) {
    return catchRefusal<QueryFile>(path, [&] {
        const std::string text = orThrow(readTextFile(path));
        QueryFile file;
        std::set<std::string> ignored;
        const auto add = [&](const JsonValue& json) {
            JsonFields fields(json);
            file.queries.push_back({json.line(), readQuery(fields, defaults, file.warnings)});
            for (const auto& field : fields.unread())
                if (ignored.emplace(field.first).second)
                    file.warnings.push_back(atLine(json.line()) + ": ignoring the unknown field " +
                                            excerpt(field.first));
        };
        if (trimmed(text).starts_with('[')) {
            const JsonDocument list(text);
            std::ranges::for_each(JsonValue(list).items(), add);
        } else {
            for (const Line& line : nonBlankLines(text))
                if (!isComment(line.text))
                    add(JsonValue(JsonDocument(line.text, line.number)));
        }
        return file;
    });
}

Result<Place> parsePlace(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const bool namesSurface = colon != std::string_view::npos;
    std::vector<double> numbers;
    for (const std::string_view field : splitFields(trimmed(text.substr(colon + 1), " []()"), ","))
        numbers.push_back(toNumber(field).value_or(infinity));
    const bool isShaped = numbers.size() == 2 || (numbers.size() == 3 && !namesSurface);
    if (!isShaped || colon == 0 || std::ranges::count(numbers, infinity) > 0)
        return Error{{}, {}, "expected X,Y or X,Y,Z or SURFACE:X,Y, but found " + excerpt(text)};
    return Place{std::string(text.substr(0, namesSurface ? colon : 0)),
                 {numbers[0], numbers[1]},
                 numbers.size() == 3 ? std::optional(numbers[2]) : std::nullopt};
}

std::string pathToJson(const Path& path, PathMode mode, const Map& map) {
    JsonWriter json;
    json.beginObject().field("status", nameOf(path.status));
    if (mode == PathMode::Exists)
        return json.end().text();
    json.field("length", path.length).field("groundLength", path.groundLength).field("cost", path.cost);
    if (mode == PathMode::Shortest && path.status != PathStatus::Invalid)
        json.field("lowerBound", path.lowerBound).field("proved", path.proved);
    if (path.status != PathStatus::Found)
        writeReason(json, path.reason);
    json.key("terrains").beginArray();
    for (const TerrainShare& share : path.terrains) {
        json.beginObject().field("terrain", map.terrains.at(share.terrain).id);
        json.field("length", share.length).field("cost", share.cost).end();
    }
    json.end().key("legs").beginArray();
    for (const Leg& leg : path.legs)
        writeLeg(json, leg);
    return json.end().end().text();
}

} // namespace waywright
