#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <waywright/geometry/polygon.h>
#include <waywright/map/terrain.h>

namespace waywright {

/// Says what a tile, value, colour or class of object in another tool's file becomes.
struct TerrainRule {
    std::string layer;   ///< Empty for every layer.
    std::string value;   ///< Empty for every value.
    std::string terrain; ///< A terrain's id. Empty to leave it out.
    UnknownFields unknown;

    bool operator==(const TerrainRule&) const = default;
};

/// A file that a map was imported from, and how it was read.
struct Source {
    std::string file;
    std::string level; ///< Of an LDtk project: one level or world. Empty for all.
    /// If set, the picture gives the world's heights, from 0 at black to this at white, and no terrain.
    std::optional<double> height;
    std::optional<bool> zeroIsOpen; ///< Of a grid of numbers. Unset, it is guessed.
    std::string fill;               ///< The terrain where no layer has anything. Empty, it is guessed.
    /// A rule with a value comes before one without, then one with a layer, then the later. The rest is guessed.
    std::vector<TerrainRule> rules;
    Vec2 origin; ///< Where the world's corner lay in the file when it was last read, in its cells.
    UnknownFields unknown;

    bool operator==(const Source&) const = default;
};

/// A file to export a map to, and how.
struct ExportTarget {
    std::string file;
    std::string format;          ///< The id of an export format. Empty for the first with the file's extension.
    std::string agentType;       ///< For a format with one radius. Empty for the default type.
    std::optional<double> scale; ///< The engine's units, or pixels, in one of the map's.
    bool onSave = false;
    UnknownFields unknown;

    bool operator==(const ExportTarget&) const = default;
};

} // namespace waywright
