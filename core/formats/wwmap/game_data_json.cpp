#include "wwmap/sections.h"

#include <waywright/formats/game_data_json.h>
#include <waywright/formats/refusal.h>

namespace waywright {

Result<PropertyValue> parsePropertyValue(std::string_view json) {
    return formats::catchRefusal<PropertyValue>({}, [&] {
        const formats::JsonDocument document(json);
        return formats::readPropertyValue(formats::JsonValue(document));
    });
}

std::string propertyJson(const PropertyValue& value) {
    JsonWriter json;
    if (const auto* text = std::get_if<JsonText>(&value)) {
        // Text that is not JSON becomes a string, so that it cannot break the file that holds it.
        const Result<PropertyValue> parsed = parsePropertyValue(text->text);
        if (!parsed)
            return json.value(text->text).text();
        const auto* tidied = std::get_if<JsonText>(&*parsed);
        return tidied ? tidied->text : propertyJson(*parsed);
    }
    if (const auto* number = std::get_if<double>(&value)) {
        const std::string& digits = json.value(*number).text();
        return digits.find_first_not_of("-0123456789") == std::string::npos ? digits + ".0" : digits;
    }
    if (const auto* whole = std::get_if<std::int64_t>(&value))
        return json.value(*whole).text();
    if (const auto* truth = std::get_if<bool>(&value))
        return json.value(*truth).text();
    return json.value(std::get<std::string>(value)).text();
}

void writeGameData(JsonWriter& json, const GameData& data) {
    if (!data.tags.empty())
        json.field("tags", data.tags);
    if (data.properties.empty())
        return;
    json.key("properties").beginObject();
    for (const CustomProperty& property : data.properties)
        json.key(property.name).raw(propertyJson(property.value));
    json.end();
}

} // namespace waywright
