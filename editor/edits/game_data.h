#pragma once

#include <waywright/base/result.h>
#include <waywright/map/game_data.h>

#include <array>
#include <functional>
#include <span>

namespace waywright::editor {

/// In the order of PropertyValue's alternatives.
enum class PropertyType { Bool, Int, Float, String, Json };
inline constexpr std::array<std::string_view, 5> propertyTypeNames{"bool", "int", "float", "string", "JSON"};

/// A custom property that one or more of several things have.
struct SharedProperty {
    std::string name;
    std::optional<PropertyType> type; ///< Nothing if those that have it differ.
    std::optional<std::string> text;  ///< Of its value. Nothing if they differ, or if some lack it.
};

/// The game data of several things, as one.
struct SharedData {
    std::vector<std::string> tags;       ///< Those that all have.
    std::vector<std::string> tagsOfSome; ///< The others.
    std::vector<SharedProperty> properties;
};

SharedData sharedData(std::span<const GameData* const> all);

/// Tags with commas between. One that has a comma, a quote or outer spaces stands in quotes, as in CSV.
std::string tagsText(std::span<const std::string> tags);
std::vector<std::string> readTags(std::string_view text);

/// An edit to the game data of one thing after another.
using DataChange = std::function<Result<>(GameData&)>;

/// Drops the tags that are in `old` alone, adds those that are in `wanted` alone, and leaves the rest.
DataChange retag(std::vector<std::string> old, std::vector<std::string> wanted);
/// Reads the text as the property's type. A thing that lacks the property gets it, with this type.
DataChange setCustomProperty(std::string name, PropertyType type, std::string text);
/// Refuses if the value cannot be carried over. An empty one always can.
DataChange retypeCustomProperty(std::string name, PropertyType type);
DataChange renameCustomProperty(std::string name, std::string newName);
DataChange removeCustomProperty(std::string name);

} // namespace waywright::editor
