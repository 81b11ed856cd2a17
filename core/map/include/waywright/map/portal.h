#pragma once

#include <waywright/geometry/segment.h>
#include <waywright/map/terrain.h>

#include <optional>

namespace waywright {

enum class PortalKind { Walk, Door, Stairs, Teleport, Shore };

struct PortalEnd {
    std::string surface;
    Segment span; ///< Both ends are the same for a point.
    UnknownFields unknown;

    bool isPoint() const { return span.a == span.b; }
    bool operator==(const PortalEnd&) const = default;
};

/// The only way from one surface to another, or a short cut within one.
struct Portal {
    std::string id;
    PortalKind kind = PortalKind::Walk;
    PortalEnd from;
    PortalEnd to;
    bool oneWay = false;
    std::optional<double> width;        ///< The widest diameter let through.
    std::vector<std::string> lockedFor; ///< Ids of agent types or agents.
    std::string animation;
    std::optional<double> maxGap;   ///< Open only while its ends are this near in the world.
    std::optional<double> duration; ///< Seconds to pass; by default its cost over the agent's speed.
    std::optional<double> cost;     ///< By default 0 for a teleport, else the distance crossed.
    UnknownFields unknown;
    GameData data;

    bool operator==(const Portal&) const = default;
};

} // namespace waywright
