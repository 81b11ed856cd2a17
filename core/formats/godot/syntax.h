#pragma once

#include "export/job.h"

#include <waywright/map/game_data.h>

#include <set>

/// The pieces of a .tscn file's text.
namespace waywright::exports {

std::string godotString(std::string_view text);
/// Appends two coordinates in 2D or three in 3D, with enough digits for Godot to read back the same floats.
void appendGodotPoint(std::string& text, const Point& point, int dimensions);

/// Gives out the names of one node's children.
class NodeNames {
public:
    /// Returns a unique name, with the characters that node paths reserve replaced.
    std::string claim(std::string_view wanted);

private:
    std::set<std::string> taken_;
};

/// A node's metadata, as pairs of a name and a value in Godot's syntax.
using Metadata = std::vector<std::pair<std::string, std::string>>;

/// The line that starts a node, after a blank one. The root has no parent.
std::string nodeHeading(std::string_view name, std::string_view type, std::string_view parent,
                        const std::vector<std::string>& groups = {});
/// The lines that end a node. The properties are one item of its metadata, since Godot 4 takes only identifiers as
/// names.
std::string metadataLines(int version, Metadata metadata, const GameData& data);

} // namespace waywright::exports
