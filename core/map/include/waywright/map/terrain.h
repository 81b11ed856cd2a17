#pragma once

#include <waywright/map/game_data.h>
#include <waywright/map/indices.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace waywright {

/// The JSON text of the fields that this version does not know, kept so that saving preserves them. Usually empty.
using UnknownFields = std::string;

/// The cost of crossing a terrain in one movement mode, such as "walk" or "swim".
struct ModeCost {
    std::string mode;
    double cost = 1; ///< The cost per unit of length, above 0.

    bool operator==(const ModeCost&) const = default;
};

/// How fast a crowd's agents cross a terrain in one movement mode.
struct ModeSpeed {
    std::string mode;
    double factor = 1; ///< The share of the agent's speed: above 0, and at most 1.

    bool operator==(const ModeSpeed&) const = default;
};

/// An area type, with its traversal costs. A terrain with no costs is a wall to every agent.
struct Terrain {
    std::string id;
    std::string symbol; ///< The one UTF-8 character that stands for it in a saved grid.
    std::vector<ModeCost> costs;
    std::string color;             ///< "#rrggbb", or empty to let the editor choose.
    std::vector<ModeSpeed> speeds; ///< For a mode that is not listed, see speedFactorOf().
    UnknownFields unknown;
    GameData data;

    /// Returns the cheapest entry among these modes, or null if none of them can cross the terrain.
    const ModeCost* cheapest(std::span<const std::string> modes) const;
    /// Returns the cost of cheapest(), or infinity if there is none.
    double costFor(std::span<const std::string> modes) const;

    bool operator==(const Terrain&) const = default;
};

/// The size and abilities of a class of agents.
struct AgentType {
    std::string id;
    double radius = 0.3;                 ///< Map units, 0 or more. One navmesh serves every radius.
    double speed = 1.4;                  ///< Map units a second, above 0.
    std::vector<std::string> modes;      ///< The movement modes that it can use. See Terrain::costs.
    std::optional<double> acceleration;  ///< Map units a second squared, above 0. If unset, see accelerationOf().
    std::optional<double> turningRadius; ///< Map units, 0 or more. If unset, see turningRadiusOf().
    UnknownFields unknown;
    GameData data;

    bool operator==(const AgentType&) const = default;
};

/// Returns ground, wall, footpath, street, highway, shallow-water, deep-water and slope, in that order.
const std::vector<Terrain>& builtInTerrains();
/// Returns pedestrian, cyclist, car, swimmer, boat and climber, in that order.
const std::vector<AgentType>& builtInAgentTypes();

namespace detail {

/// Unlike the two above, these keep no memory, so a game gets all of its own back.
std::vector<Terrain> makeBuiltInTerrains();
std::vector<AgentType> makeBuiltInAgentTypes();

} // namespace detail

} // namespace waywright
