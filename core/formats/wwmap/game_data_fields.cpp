#include "wwmap/sections.h"

#include <waywright/base/text.h>
#include <waywright/formats/game_data_json.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>

#include <charconv>
#include <set>

namespace waywright::formats {
namespace {

int nestingOf(const JsonValue& json) {
    int inner = 0;
    if (json.is(JsonType::Array))
        for (const JsonValue& item : json.items())
            inner = std::max(inner, nestingOf(item));
    else if (json.is(JsonType::Object))
        for (const auto& [name, value] : json.members())
            inner = std::max(inner, nestingOf(value));
    else
        return 0;
    return inner + 1;
}

bool holdsNothing(const JsonValue& json) {
    return json.is(JsonType::Null) || (json.is(JsonType::Array) && json.items().empty()) ||
           (json.is(JsonType::Object) && json.members().empty());
}

std::vector<std::string> readTags(const JsonValue& json) {
    std::vector<std::string> tags;
    std::set<std::string_view> seen;
    for (const JsonValue& item : json.items()) {
        if (item.string().empty())
            item.refuse("a tag cannot be empty");
        if (!seen.insert(item.string()).second)
            item.refuse("the tag " + excerpt(item.string()) + " is repeated");
        tags.push_back(item.string());
    }
    return tags;
}

std::vector<CustomProperty> readCustomProperties(const JsonValue& json) {
    std::vector<CustomProperty> properties;
    for (const auto& [name, value] : json.members()) {
        if (name.empty())
            value.refuse("a property needs a name");
        properties.push_back({std::string(name), readPropertyValue(value)});
    }
    return properties;
}

Marker readMarker(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    Marker marker{.id = fields.get("id").string()};
    fields.read("name", marker.name);
    marker.place = fields.getPlace("place", warnings);
    fields.read("area", marker.area);
    return withDataAndRest(std::move(marker), fields, warnings);
}

} // namespace

PropertyValue readPropertyValue(const JsonValue& json) {
    if (json.is(JsonType::Boolean))
        return json.boolean();
    if (json.is(JsonType::String))
        return json.string();
    if (nestingOf(json) > propertyDepthLimit)
        json.refuse("a property is nested past the limit of " + std::to_string(propertyDepthLimit) + " levels");
    const std::string text = json.text();
    if (json.is(JsonType::Number)) {
        if (text.find_first_of(".eE") != std::string::npos)
            return json.number();
        if (std::int64_t whole = 0; std::from_chars(text.data(), text.data() + text.size(), whole).ec == std::errc{})
            return whole;
    }
    return JsonText{text};
}

void readOrKeep(JsonFields& fields, std::string_view name, Notes& warnings,
                const std::function<void(const JsonValue&)>& read) {
    constexpr std::size_t maxWarnings = 20;
    const auto found = std::ranges::find_if(fields.unread(), [&](const auto& field) { return field.first == name; });
    if (found != fields.unread().end()) {
        if (holdsNothing(found->second))
            return;
        const std::size_t earlier = warnings.size();
        try {
            read(found->second);
        } catch (const Refusal& refusal) {
            warnings.resize(earlier);
            if (earlier < maxWarnings)
                warnings.push_back(refusal.error.message() + "; so " + inQuotes(name) +
                                   " has no effect, and is kept as it is");
            return;
        }
    }
    fields.find(name);
}

UnknownFields renameUnknownField(std::string_view name, const UnknownFields& unknown) {
    if (unknown.find(name) == std::string::npos)
        return unknown;
    const JsonDocument document(unknown);
    const auto members = JsonValue(document).members();
    const auto isTaken = [&](std::string_view key) {
        return std::ranges::any_of(members, [&](const auto& member) { return member.first == key; });
    };
    std::string freeName(name);
    for (int number = 2; isTaken(freeName); ++number)
        freeName = std::string(name) + "-" + std::to_string(number);
    JsonWriter json;
    json.beginObject();
    for (const auto& [key, value] : members)
        if (key != name || !holdsNothing(value))
            value.copyTo(json.key(key == name ? freeName : key));
    return json.end().text();
}

double readNumberIn(NumberRange range, const JsonValue& json) {
    const double number = json.number();
    if (std::abs(number) > limits::magnitude)
        json.refuse("this is past the limit of " + formatNumber(limits::magnitude));
    if (range == NumberRange::NotNegative && number < 0)
        json.refuseAsNot("0 or more");
    if (range == NumberRange::Positive && number <= 0)
        json.refuseAsNot("a number above 0");
    if (range == NumberRange::Share && (number <= 0 || number > 1))
        json.refuseAsNot("a share above 0 and at most 1");
    return number;
}

GameData readGameData(JsonFields& fields, Notes& warnings) {
    GameData data;
    readOrKeep(fields, "tags", warnings, [&](const JsonValue& json) { data.tags = readTags(json); });
    readOrKeep(fields, "properties", warnings,
               [&](const JsonValue& json) { data.properties = readCustomProperties(json); });
    return data;
}

void endWithData(JsonWriter& json, const GameData& data, const UnknownFields& unknown) {
    writeGameData(json, data);
    const UnknownFields rest = data.tags.empty() ? unknown : renameUnknownField("tags", unknown);
    endWithUnknown(json, data.properties.empty() ? rest : renameUnknownField("properties", rest));
}

SharedList<Marker> readMarkers(JsonFields& rootFields, Notes& warnings,
                               const std::function<Result<>(const SharedList<Marker>&)>& check) {
    SharedList<Marker> accepted;
    readOrKeep(rootFields, "markers", warnings, [&](const JsonValue& json) {
        SharedList<Marker> markers;
        for (const JsonValue& item : json.items())
            markers.push_back(readMarker(item, warnings));
        if (const Result<> checked = check(markers); !checked)
            json.refuse(checked.error().message());
        accepted = markers;
    });
    return accepted;
}

void writeMarker(JsonWriter& json, const Marker& marker) {
    writeUnlessDefault(json.beginObject().field("id", marker.id), "name", marker.name);
    UnknownFields unknown = marker.unknown;
    writePlace(json, "place", marker.place, unknown);
    writeUnlessDefault(json, "area", marker.area);
    endWithData(json, marker.data, unknown);
}

} // namespace waywright::formats
