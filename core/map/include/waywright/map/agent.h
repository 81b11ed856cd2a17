#pragma once

#include <waywright/geometry/vec2.h>
#include <waywright/map/place.h>
#include <waywright/map/terrain.h>

#include <optional>

namespace waywright {

struct Stop {
    Place place;
    double pause = 0; ///< Seconds.
    UnknownFields unknown;

    bool operator==(const Stop&) const = default;
};

enum class BehaviourKind {
    Patrol, ///< Visits the stops in order, again and again.
    Wander, ///< Visits them in random order, and pauses for between a half and one and a half times as long.
    Follow, ///< Keeps near its leader.
};

/// What an agent does without end, once it has reached its goal or if it has none.
struct Behaviour {
    BehaviourKind kind = BehaviourKind::Patrol;
    std::vector<Stop> stops;
    std::string leader;    ///< The id of an agent, or of an obstacle such as a player.
    double distance = 1.5; ///< A follower stops when its centre is this near to the leader's.
    UnknownFields unknown;

    bool operator==(const Behaviour&) const = default;
};

struct Agent {
    std::string id;
    std::string type; ///< Empty for the default type.
    Place start;
    std::optional<Place> goal;
    std::optional<Behaviour> behaviour;
    UnknownFields unknown;
    GameData data;

    bool operator==(const Agent&) const = default;
};

} // namespace waywright
