#pragma once

#include "export/placement.h"

#include <waywright/map/game_data.h>

#include <set>

/// The pieces of a .tscn file's text.
namespace waywright::exports {

std::string godotString(std::string_view text);
/// A dictionary, in which each value keeps its type.
std::string godotProperties(const std::vector<CustomProperty>& properties);
/// Two coordinates in 2D and three in 3D. Godot reads back the very same floats.
void appendGodotPoint(std::string& text, const Point& point, int dimensions);

/// Gives out the names of one node's children.
class NodeNames {
public:
    /// Without the characters that node paths use, and unlike any before it.
    std::string claim(std::string_view wanted);

private:
    std::set<std::string> taken_;
};

/// Each name with the text of its value.
using Metadata = std::vector<std::pair<std::string, std::string>>;

/// The line that starts a node, after a blank one. The root has no parent.
std::string nodeHeading(std::string_view name, std::string_view type, std::string_view parent,
                        const std::vector<std::string>& groups = {});
/// The lines that end a node. The properties are one item of its metadata, since Godot 4 takes only identifiers as
/// names.
std::string metadataLines(int version, Metadata metadata, const GameData& data);

} // namespace waywright::exports
