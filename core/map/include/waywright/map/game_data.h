#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace waywright {

/// A list or an object, as JSON text on one line.
struct JsonText {
    std::string text;

    bool operator==(const JsonText&) const = default;
};

using PropertyValue = std::variant<bool, std::int64_t, double, std::string, JsonText>;

struct CustomProperty {
    std::string name;
    PropertyValue value;

    bool operator==(const CustomProperty&) const = default;
};

/// What an author attaches to a thing for the game to read. It has no effect on paths.
struct GameData {
    std::vector<std::string> tags;          ///< None is empty or repeated.
    std::vector<CustomProperty> properties; ///< No name is empty or repeated.

    bool empty() const { return tags.empty() && properties.empty(); }

    bool hasTag(std::string_view tag) const {
        for (const std::string& own : tags)
            if (own == tag)
                return true;
        return false;
    }

    /// The value of a property, or null.
    const PropertyValue* find(std::string_view name) const {
        for (const CustomProperty& property : properties)
            if (property.name == name)
                return &property.value;
        return nullptr;
    }

    bool operator==(const GameData&) const = default;
};

} // namespace waywright
