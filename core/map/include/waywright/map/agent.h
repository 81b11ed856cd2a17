#pragma once

#include <waywright/geometry/vec2.h>
#include <waywright/map/place.h>
#include <waywright/map/terrain.h>

#include <optional>

namespace waywright {

/// A waypoint of a patrol or wander behaviour.
struct Stop {
    Place place;
    double pause = 0; ///< Seconds that the agent waits here.
    UnknownFields unknown;

    bool operator==(const Stop&) const = default;
};

enum class BehaviourKind {
    Patrol, ///< Visits the stops in order, again and again.
    Wander, ///< Visits the stops in random order, and scales each pause by a random factor from 0.5 to 1.5.
    Follow, ///< Keeps near its leader.
};

/// What an agent keeps doing after it has reached its goal, or from the start if it has no goal.
struct Behaviour {
    BehaviourKind kind = BehaviourKind::Patrol;
    std::vector<Stop> stops;
    std::string leader; ///< The id of an agent, or of an obstacle such as a player.
    /// A follower stops when the way from its centre to the leader's is this long. If unset, it is five of its radii.
    std::optional<double> distance;
    UnknownFields unknown;

    bool operator==(const Behaviour&) const = default;
};

/// What sets an agent apart from others of its type.
struct AgentTraits {
    std::optional<double> speed; ///< Map units a second, above 0. It overrides the type's.
    double priority = 0;         ///< Where two are in each other's way, the one with the lower priority gives way.
    double arrivalDistance = 0;  ///< It has arrived once the way to its goal or stop is this short.

    bool operator==(const AgentTraits&) const = default;
};

/// An agent that the author placed on the map. Crowds start with these.
struct Agent {
    std::string id;
    std::string type; ///< The id of an AgentType, or empty for the default type.
    Place start;
    std::optional<Place> goal;
    std::optional<Behaviour> behaviour;
    std::string goalArea; ///< The id of a marker. If set, the goal is anywhere in its area, and `goal` is ignored.
    AgentTraits traits;
    UnknownFields unknown;
    GameData data;

    bool operator==(const Agent&) const = default;
};

} // namespace waywright
