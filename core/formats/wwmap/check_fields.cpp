#include "wwmap/sections.h"

namespace waywright::formats {

Check readCheck(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    Check check{.id = fields.get("id").string(),
                .kind = static_cast<CheckKind>(readChoice(fields.get("kind"), checkKindNames))};
    if (check.hasLimit())
        check.limit = fields.get("limit").number();
    if (check.hasPortal())
        check.portal = fields.get("portal").string();
    if (check.isOfPath()) {
        check.from = fields.getPlace("from", warnings);
        check.to = fields.getPlace("to", warnings);
        fields.read("agent", check.agent);
        fields.read("radius", check.radius);
        if (const auto mode = fields.find("mode"))
            check.mode = static_cast<PathMode>(readChoice(*mode, pathModeNames));
        fields.read("snap", check.snap);
        fields.read("lock", check.lock);
        fields.read("time", check.time);
    }
    check.unknown = fields.rest(warnings);
    return check;
}

void writeCheck(JsonWriter& json, const Check& check) {
    UnknownFields unknown = check.unknown;
    json.beginObject().field("id", check.id).field("kind", checkKindNames.at(static_cast<std::size_t>(check.kind)));
    if (check.hasLimit())
        json.field("limit", check.limit);
    if (check.hasPortal())
        json.field("portal", check.portal);
    if (check.isOfPath()) {
        writePlace(json, "from", check.from, unknown);
        writePlace(json, "to", check.to, unknown);
        writeUnlessDefault(json, "agent", check.agent);
        writeIfSet(json, "radius", check.radius);
        if (check.mode != PathMode::Fast)
            json.field("mode", pathModeNames.at(static_cast<std::size_t>(check.mode)));
        writeUnlessDefault(json, "snap", check.snap);
        writeUnlessDefault(json, "lock", check.lock);
        writeUnlessDefault(json, "time", check.time);
    }
    endWithUnknown(json, unknown);
}

} // namespace waywright::formats
