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
    std::string leader;    ///< The id of an agent, or of an obstacle such as a player.
    double distance = 1.5; ///< A follower stops when its centre is this many map units from the leader's.
    UnknownFields unknown;

    bool operator==(const Behaviour&) const = default;
};

/// An agent that the author placed on the map. Crowds start with these.
struct Agent {
    std::string id;
    std::string type; ///< The id of an AgentType, or empty for the default type.
    Place start;
    std::optional<Place> goal;
    std::optional<Behaviour> behaviour;
    UnknownFields unknown;
    GameData data;

    bool operator==(const Agent&) const = default;
};

} // namespace waywright
