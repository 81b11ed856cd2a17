#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace waywright {

/// A property value that is a list or an object, as one line of JSON.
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

/// Tags and custom properties that the author attaches to an item for the game to read. They do not affect paths.
struct GameData {
    std::vector<std::string> tags;          ///< Each is unique and not empty.
    std::vector<CustomProperty> properties; ///< Each name is unique and not empty.

    bool empty() const { return tags.empty() && properties.empty(); }

    bool hasTag(std::string_view tag) const { return std::ranges::find(tags, tag) != tags.end(); }

    /// Returns the value of a property, or null if there is none with this name.
    const PropertyValue* find(std::string_view name) const {
        for (const CustomProperty& property : properties)
            if (property.name == name)
                return &property.value;
        return nullptr;
    }

    bool operator==(const GameData&) const = default;
};

} // namespace waywright
