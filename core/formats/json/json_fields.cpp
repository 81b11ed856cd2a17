#include <waywright/base/text.h>
#include <waywright/formats/json_fields.h>
#include <waywright/map/limits.h>

#include <algorithm>

namespace waywright::formats {
namespace {

/// Whether two names differ only in case, separators, a plural "s" or the "u" of British spelling.
bool looksLike(std::string_view first, std::string_view second) {
    const auto stem = [](std::string_view name) {
        std::string letters = lowerCase(name);
        std::erase_if(letters, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
        if (const auto our = letters.find("our"); our != std::string::npos)
            letters.erase(our + 1, 1);
        return letters.ends_with('s') ? letters.substr(0, letters.size() - 1) : letters;
    };
    return stem(first) == stem(second);
}

/// Removes the field `name` from an owner's unknown fields, and returns the unknown fields of a place that it holds.
UnknownFields takePlaceUnknown(UnknownFields& ownerUnknown, std::string_view name) {
    if (ownerUnknown.empty())
        return {};
    const std::string text = ownerUnknown;
    const JsonDocument document(text);
    JsonFields owner{JsonValue(document)};
    const std::optional<JsonValue> nested = owner.find(name);
    Notes ignored;
    ownerUnknown = owner.rest(ignored);
    if (!nested || !nested->is(JsonType::Object))
        return {};
    // A check of another kind keeps a whole "from" as an unknown field, and its keys must not be written twice.
    JsonFields place(*nested);
    place.find("surface");
    place.find("at");
    return place.rest(ignored);
}

} // namespace

void readValue(const JsonValue& json, bool& target) {
    target = json.boolean();
}

void readValue(const JsonValue& json, int& target) {
    if (std::abs(static_cast<double>(json.wholeNumber())) > limits::magnitude)
        json.refuse(std::to_string(json.wholeNumber()) + " is past the limit of " + formatNumber(limits::magnitude));
    target = static_cast<int>(json.wholeNumber());
}

void readValue(const JsonValue& json, double& target) {
    target = json.number();
}

void readValue(const JsonValue& json, std::string& target) {
    target = json.string();
}

void readValue(const JsonValue& json, Vec2& target) {
    const auto numbers = json.is(JsonType::Array) ? json.items() : std::vector<JsonValue>{};
    if (numbers.size() != 2)
        json.refuseAsNot("[x, y]");
    target = {numbers[0].number(), numbers[1].number()};
}

std::size_t readChoice(const JsonValue& json, std::span<const std::string_view> names) {
    if (const auto found = std::ranges::find(names, json.string()); found != names.end())
        return found - names.begin();
    std::string choices;
    for (const std::string_view name : names)
        choices += (choices.empty() ? "" : name == names.back() ? " or " : ", ") + inQuotes(name);
    json.refuseAsNot(choices);
}

Place readCoordinates(const JsonValue& json) {
    const auto numbers = json.is(JsonType::Array) ? json.items() : std::vector<JsonValue>{};
    if (numbers.size() != 2 && numbers.size() != 3)
        json.refuseAsNot(R"([x, y], [x, y, z] or {"surface": id, "at": [x, y]})");
    Place place = Place::inWorld({numbers[0].number(), numbers[1].number()});
    if (numbers.size() == 3)
        place.z = numbers[2].number();
    return place;
}

Place readPlace(const JsonValue& json, Notes& warnings, UnknownFields& unknown) {
    if (!json.is(JsonType::Object))
        return readCoordinates(json);
    JsonFields fields(json);
    Place place;
    fields.read("surface", place.surface);
    if (place.surface.empty())
        place = readCoordinates(fields.get("at"));
    else
        readValue(fields.get("at"), place.at);
    unknown = fields.rest(warnings);
    return place;
}

void writePlace(JsonWriter& json, std::string_view name, const std::optional<Place>& place,
                UnknownFields& ownerUnknown) {
    const UnknownFields unknown = takePlaceUnknown(ownerUnknown, name);
    if (!place)
        return;
    json.key(name);
    const bool isObject = !place->surface.empty() || !unknown.empty();
    if (isObject) {
        writeUnlessDefault(json.beginObject(), "surface", place->surface);
        json.key("at");
    }
    json.beginArray().value(place->at.x).value(place->at.y);
    if (place->z && place->surface.empty())
        json.value(*place->z);
    json.end();
    if (isObject)
        endWithUnknown(json, unknown);
}

std::optional<JsonValue> JsonFields::find(std::string_view name) {
    const auto found = std::ranges::find_if(unread_, [&](const auto& field) { return field.first == name; });
    if (found == unread_.end()) {
        missing_.push_back(name);
        return std::nullopt;
    }
    const JsonValue value = found->second;
    unread_.erase(found);
    return value.is(JsonType::Null) ? std::nullopt : std::optional(value);
}

JsonValue JsonFields::get(std::string_view name) {
    if (const auto value = find(name))
        return *value;
    refuseMissing(name);
}

std::optional<Place> JsonFields::findPlace(std::string_view name, Notes& warnings) {
    const std::optional<JsonValue> json = find(name);
    if (!json)
        return std::nullopt;
    UnknownFields unknown;
    Place place = readPlace(*json, warnings, unknown);
    if (!unknown.empty())
        placeUnknowns_.emplace_back(name, std::move(unknown));
    return place;
}

Place JsonFields::getPlace(std::string_view name, Notes& warnings) {
    if (std::optional<Place> place = findPlace(name, warnings))
        return *std::move(place);
    refuseMissing(name);
}

void JsonFields::refuseMissing(std::string_view name) const {
    std::string cause = inQuotes(name) + " is missing";
    for (const auto& field : unread_)
        if (looksLike(field.first, name))
            cause += "; is " + excerpt(field.first) + " a misspelling of it?";
    object_.refuse(cause);
}

std::vector<JsonValue> JsonFields::list(std::string_view name) {
    const auto value = find(name);
    return value ? value->items() : std::vector<JsonValue>{};
}

UnknownFields JsonFields::rest(Notes& warnings) const {
    if (unread_.empty() && placeUnknowns_.empty())
        return {};
    constexpr std::size_t maxWarnings = 20; // Each warning takes a pass over the file.
    JsonWriter json;
    json.beginObject();
    for (const auto& [name, unknown] : placeUnknowns_)
        json.key(name).raw(unknown);
    for (const auto& [name, value] : unread_) {
        value.copyTo(json.key(name));
        for (const std::string_view known : missing_)
            if (warnings.size() < maxWarnings && looksLike(name, known))
                warnings.push_back(value.place() + ": this field has no effect; did you mean " + inQuotes(known) + "?");
    }
    return json.end().text();
}

void endWithUnknown(JsonWriter& json, const UnknownFields& unknown) {
    if (!unknown.empty()) {
        const JsonDocument document(unknown);
        for (const auto& [name, value] : JsonValue(document).members())
            value.copyTo(json.key(name));
    }
    json.end();
}

} // namespace waywright::formats
