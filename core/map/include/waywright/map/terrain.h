#pragma once

#include <waywright/map/game_data.h>
#include <waywright/map/indices.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace waywright {

/// The fields of a saved object that this version does not know, as the text of a JSON object, or empty.
using UnknownFields = std::string;

struct ModeCost {
    std::string mode;
    double cost = 1; ///< Per unit of length.

    bool operator==(const ModeCost&) const = default;
};

struct Terrain {
    std::string id;
    std::string symbol; ///< One character, in UTF-8.
    std::vector<ModeCost> costs;
    std::string color; ///< "#rrggbb", or empty to let the editor choose.
    UnknownFields unknown;
    GameData data;

    /// The cheapest of the given modes here, or null if the terrain is a wall to them.
    const ModeCost* cheapest(std::span<const std::string> modes) const;
    /// That mode's cost, or infinity.
    double costFor(std::span<const std::string> modes) const;

    bool operator==(const Terrain&) const = default;
};

struct AgentType {
    std::string id;
    double radius = 0.3;
    double speed = 1.4; ///< Units a second.
    std::vector<std::string> modes;
    UnknownFields unknown;
    GameData data;

    bool operator==(const AgentType&) const = default;
};

/// ground, wall, footpath, street, highway, shallow-water, deep-water and slope, in that order.
const std::vector<Terrain>& builtInTerrains();
/// pedestrian, cyclist, car, swimmer, boat and climber, in that order.
const std::vector<AgentType>& builtInAgentTypes();

} // namespace waywright
