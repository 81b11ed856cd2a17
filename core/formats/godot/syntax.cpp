#include "godot/syntax.h"

#include "wwmap/sections.h"

#include <waywright/formats/game_data_json.h>

#include <charconv>

namespace waywright::exports {
namespace {

void appendGodotValue(std::string& text, const formats::JsonValue& json) {
    using formats::JsonType;
    const char* separator = "";
    if (json.is(JsonType::Array)) {
        text += '[';
        for (const formats::JsonValue& item : json.items())
            appendGodotValue(text += std::exchange(separator, ", "), item);
        text += ']';
    } else if (json.is(JsonType::Object)) {
        text += '{';
        for (const auto& [name, value] : json.members())
            appendGodotValue(text += std::exchange(separator, ", ") + godotString(name) + ": ", value);
        text += '}';
    } else if (json.is(JsonType::String)) {
        text += godotString(json.string());
    } else {
        const PropertyValue value = formats::readPropertyValue(json);
        const bool isTooLong = json.is(JsonType::Number) && std::holds_alternative<JsonText>(value);
        text += propertyJson(isTooLong ? json.number() : value);
    }
}

/// Returns a Godot dictionary literal in which each value keeps its type.
std::string godotProperties(const std::vector<CustomProperty>& properties) {
    std::string text = "{";
    const char* separator = "";
    for (const auto& [name, value] : properties) {
        const std::string json = propertyJson(value);
        const formats::JsonDocument document(json);
        appendGodotValue(text += std::exchange(separator, ", ") + godotString(name) + ": ",
                         formats::JsonValue(document));
    }
    return text + '}';
}

} // namespace

std::string godotString(std::string_view text) {
    constexpr std::string_view hexDigits = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\')
            quoted += {'\\', letter};
        else if (letter == '\n')
            quoted += "\\n";
        else if (code == 0) // Godot's strings cannot hold it.
            quoted += "\xef\xbf\xbd";
        else if (code < ' ')
            quoted += {'\\', 'u', '0', '0', hexDigits[code / 16], hexDigits[code % 16]};
        else
            quoted += letter;
    }
    return quoted + '"';
}

void appendGodotPoint(std::string& text, const Point& point, int dimensions) {
    for (int axis = 0; axis < 3; axis += dimensions == 2 ? 2 : 1) {
        std::array<char, 64> digits{};
        const float value = point[axis] + 0.0F;
        text.append(axis > 0 ? ", " : "")
            .append(digits.data(),
                    std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::fixed).ptr);
    }
}

std::string NodeNames::claim(std::string_view wanted) {
    std::string name(wanted.empty() ? "_" : wanted);
    std::ranges::replace_if(
        name,
        [](unsigned char letter) {
            return letter < ' ' ||
                   std::string_view(".:@/\"%\\").find(static_cast<char>(letter)) != std::string_view::npos;
        },
        '_');
    while (!taken_.insert(name).second)
        name += "_" + std::to_string(taken_.size());
    return name;
}

std::string nodeHeading(std::string_view name, std::string_view type, std::string_view parent,
                        const std::vector<std::string>& groups) {
    std::string text = "\n[node name=" + godotString(name) + " type=" + godotString(type);
    if (!parent.empty())
        text += " parent=" + godotString(parent);
    for (const std::string& group : groups)
        text += (&group == groups.data() ? " groups=[" : ", ") + godotString(group);
    return text + (groups.empty() ? "]\n" : "]]\n");
}

std::string metadataLines(int version, Metadata metadata, const GameData& data) {
    if (!data.properties.empty())
        metadata.emplace_back("properties", godotProperties(data.properties));
    std::string text;
    for (const auto& [name, value] : metadata)
        if (version == 4)
            text.append("metadata/").append(name).append(" = ").append(value) += '\n';
        else
            text.append(text.empty() ? "__meta__ = {\n" : ",\n").append(godotString(name)).append(": ") += value;
    return version == 4 || text.empty() ? text : text + "\n}\n";
}

} // namespace waywright::exports
