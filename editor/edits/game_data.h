#pragma once

#include <waywright/base/result.h>
#include <waywright/map/game_data.h>

#include <array>
#include <functional>
#include <span>

namespace waywright::editor {

/// The order matches the alternatives of PropertyValue.
enum class PropertyType { Bool, Int, Float, String, Json };
inline constexpr std::array<std::string_view, 5> propertyTypeNames{"bool", "int", "float", "string", "JSON"};

/// A custom property that at least one of the selected entities has.
struct SharedProperty {
    std::string name;
    std::optional<PropertyType> type; ///< Empty if the entities differ in its type.
    std::optional<std::string> text;  ///< The value. Empty if the entities differ or some lack it.
};

/// The combined tags and custom properties of several entities.
struct SharedData {
    std::vector<std::string> tags;       ///< The tags that all the entities have.
    std::vector<std::string> tagsOfSome; ///< The tags that only some have.
    std::vector<SharedProperty> properties;
};

SharedData sharedData(std::span<const GameData* const> all);

/// Joins tags with commas. A tag with a comma, a quote or outer spaces is quoted as in CSV.
std::string tagsText(std::span<const std::string> tags);
std::vector<std::string> readTags(std::string_view text);

/// An edit that is applied to the game data of each selected entity in turn.
using DataChange = std::function<Result<>(GameData&)>;

/// Removes the tags that are only in `old`, adds those in `wanted`, and keeps all others.
DataChange retag(std::vector<std::string> old, std::vector<std::string> wanted);
/// Parses `text` as the property's present type. An entity that lacks the property gets it with `type`.
DataChange setCustomProperty(std::string name, PropertyType type, std::string text);
/// Changes a property's type. Fails if its value cannot be converted; an empty value always can.
DataChange retypeCustomProperty(std::string name, PropertyType type);
DataChange renameCustomProperty(std::string name, std::string newName);
DataChange removeCustomProperty(std::string name);

} // namespace waywright::editor
