#include "edits/game_data.h"

#include "edits/typed_text.h"

#include <waywright/base/text.h>
#include <waywright/formats/game_data_json.h>

#include <charconv>
#include <map>

namespace waywright::editor {
namespace {

PropertyType typeOfValue(const PropertyValue& value) {
    return static_cast<PropertyType>(value.index());
}

std::string textOfValue(const PropertyValue& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text ? *text : propertyJson(value);
}

PropertyValue emptyValue(PropertyType type) {
    const std::array<PropertyValue, 5> values{false, std::int64_t{0}, 0.0, std::string(), JsonText{"[]"}};
    return values.at(static_cast<std::size_t>(type));
}

Result<PropertyValue> readWholeNumber(std::string_view digits) {
    // Accept a float with a zero fraction, such as "3.0".
    if (const std::size_t last = digits.find_last_not_of('0'); last != std::string_view::npos && digits[last] == '.')
        digits = digits.substr(0, last);
    std::int64_t number = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (fault == std::errc() && end == digits.data() + digits.size())
        return PropertyValue(number);
    return Error{{},
                 {},
                 inQuotes(digits) +
                     (fault == std::errc::result_out_of_range ? " does not fit in 64 bits" : " is not a whole number")};
}

Result<PropertyValue> readAs(PropertyType type, const std::string& text) {
    const std::string word(trimmed(text));
    switch (type) {
    case PropertyType::Bool:
        if (word == "true" || word == "1" || word == "1.0")
            return PropertyValue(true);
        if (word == "false" || word == "0" || word == "0.0")
            return PropertyValue(false);
        return Error{{}, {}, inQuotes(word) + " is neither true nor false"};
    case PropertyType::Int:
        return readWholeNumber(word);
    case PropertyType::Float: {
        const Result<double> number = readNumber(word);
        return number ? Result(PropertyValue(*number)) : number.error();
    }
    case PropertyType::String:
        return PropertyValue(text);
    case PropertyType::Json:
        break;
    }
    Result<PropertyValue> value = parsePropertyValue(word);
    if (value && typeOfValue(*value) == PropertyType::Json)
        return value;
    return Error{{},
                 {},
                 R"(it must be a JSON list or object, such as [1, 2] or {"a": 1})" +
                     (value ? "" : ": " + value.error().cause)};
}

Result<PropertyValue> converted(const PropertyValue& value, PropertyType type) {
    const bool* flag = std::get_if<bool>(&value);
    const bool toNumber = type == PropertyType::Int || type == PropertyType::Float;
    Result<PropertyValue> read = readAs(type, flag && toNumber ? (*flag ? "1" : "0") : textOfValue(value));
    if (read || value == emptyValue(typeOfValue(value)))
        return read ? *read : emptyValue(type);
    return Error{{}, {}, read.error().cause + "; change or clear its value first"};
}

CustomProperty* propertyNamed(GameData& data, const std::string& name) {
    const auto found = std::ranges::find(data.properties, name, &CustomProperty::name);
    return found == data.properties.end() ? nullptr : &*found;
}

Result<> assign(CustomProperty& property, Result<PropertyValue> value) {
    if (!value)
        return Error{{}, "property " + inQuotes(property.name), value.error().cause};
    property.value = *std::move(value);
    return {};
}

} // namespace

SharedData sharedData(std::span<const GameData* const> all) {
    SharedData shared;
    std::vector<std::string> tags;
    std::map<std::string_view, std::size_t> tagCounts;
    struct Seen {
        std::size_t row = 0;
        const PropertyValue* value = nullptr;
        std::size_t equalCount = 0;
    };
    std::map<std::string_view, Seen> seen;
    for (const GameData* data : all) {
        for (const std::string& tag : data->tags)
            if (++tagCounts[tag] == 1)
                tags.push_back(tag);
        for (const CustomProperty& property : data->properties) {
            const auto [entry, isNew] =
                seen.try_emplace(property.name, Seen{shared.properties.size(), &property.value});
            if (isNew)
                shared.properties.push_back({property.name, typeOfValue(property.value)});
            Seen& first = entry->second;
            if (first.value->index() != property.value.index())
                shared.properties[first.row].type.reset();
            if (*first.value == property.value && ++first.equalCount == all.size())
                shared.properties[first.row].text = textOfValue(property.value);
        }
    }
    for (const std::string& tag : tags)
        (tagCounts[tag] == all.size() ? shared.tags : shared.tagsOfSome).push_back(tag);
    return shared;
}

std::string tagsText(std::span<const std::string> tags) {
    std::vector<std::string> written;
    for (const std::string& tag : tags) {
        const bool isPlain = trimmed(tag) == tag && tag.find_first_of(",\"") == std::string::npos;
        std::string text;
        for (const char letter : tag)
            text.append(letter == '"' ? 2 : 1, letter);
        written.push_back(isPlain ? tag : '"' + text + '"');
    }
    return listOfNames(written);
}

std::vector<std::string> readTags(std::string_view text) {
    std::vector<std::string> tags;
    while (!(text = trimmed(text)).empty()) {
        std::string tag;
        // A doubled quote ends one quoted section and begins the next.
        for (bool isFirst = true; text.starts_with('"'); isFirst = false) {
            const std::size_t close = std::min(text.find('"', 1), text.size());
            tag.append(isFirst ? "" : "\"").append(text.substr(1, close - 1));
            text.remove_prefix(std::min(close + 1, text.size()));
        }
        const std::size_t comma = std::min(text.find(','), text.size());
        tag += trimmed(text.substr(0, comma));
        text.remove_prefix(std::min(comma + 1, text.size()));
        if (!tag.empty() && std::ranges::count(tags, tag) == 0)
            tags.push_back(std::move(tag));
    }
    return tags;
}

DataChange retag(std::vector<std::string> old, std::vector<std::string> wanted) {
    return [old = std::move(old), wanted = std::move(wanted)](GameData& data) {
        if (data.tags == old)
            data.tags = wanted;
        std::erase_if(data.tags, [&](const std::string& tag) {
            return std::ranges::count(old, tag) > 0 && std::ranges::count(wanted, tag) == 0;
        });
        for (const std::string& tag : wanted)
            if (!data.hasTag(tag))
                data.tags.push_back(tag);
        return Result<>();
    };
}

DataChange setCustomProperty(std::string name, PropertyType type, std::string text) {
    return [name = std::move(name), type, text = std::move(text)](GameData& data) {
        CustomProperty* known = propertyNamed(data, name);
        CustomProperty& property =
            known ? *known : data.properties.emplace_back(CustomProperty{name, emptyValue(type)});
        const PropertyType own = typeOfValue(property.value);
        return assign(property, text.empty() ? emptyValue(own) : readAs(own, text));
    };
}

DataChange retypeCustomProperty(std::string name, PropertyType type) {
    return [name = std::move(name), type](GameData& data) {
        CustomProperty* property = propertyNamed(data, name);
        return property ? assign(*property, converted(property->value, type)) : Result<>();
    };
}

DataChange renameCustomProperty(std::string name, std::string newName) {
    return [name = std::move(name), newName = std::move(newName)](GameData& data) -> Result<> {
        CustomProperty* property = propertyNamed(data, name);
        if (!property || newName == name)
            return {};
        if (newName.empty())
            return Error{{}, {}, "a property needs a name"};
        if (data.find(newName))
            return Error{{}, {}, "there is already a property " + inQuotes(newName)};
        property->name = newName;
        return {};
    };
}

DataChange removeCustomProperty(std::string name) {
    return [name = std::move(name)](GameData& data) {
        std::erase_if(data.properties, [&](const CustomProperty& property) { return property.name == name; });
        return Result<>();
    };
}

} // namespace waywright::editor
