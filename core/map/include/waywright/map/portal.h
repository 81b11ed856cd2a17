#pragma once

#include <waywright/geometry/segment.h>
#include <waywright/map/terrain.h>

#include <optional>
#include <string_view>

namespace waywright {

enum class PortalKind { Walk, Door, Stairs, Teleport, Shore };

/// One end of a portal: a point or a line segment on a surface.
struct PortalEnd {
    std::string surface;
    Segment span; ///< In the surface's coordinates. For a point, both ends are equal.
    UnknownFields unknown;

    bool isPoint() const { return span.a == span.b; }
    bool operator==(const PortalEnd&) const = default;
};

/// An off-mesh link (a NavigationLink in Godot). Agents need one to get from one surface to another, and it can also be
/// a short cut within a surface. One whose spans lie together may be a seam, which paths cross like an ordinary edge.
struct Portal {
    std::string id;
    PortalKind kind = PortalKind::Walk;
    PortalEnd from;
    PortalEnd to;
    bool oneWay = false;                ///< If true, it leads only from `from` to `to`.
    std::optional<double> width;        ///< The largest agent diameter that can pass. Unset means any.
    std::vector<std::string> lockedFor; ///< The ids of the agent types and agents that may not pass.
    std::string animation;              ///< A name that paths pass on to the game in Leg::animation.
    std::optional<double> maxGap;   ///< If set, it is open only while its ends are at most this far apart in the world.
    std::optional<double> duration; ///< Seconds to pass through. The default is the cost divided by the agent's speed.
    std::optional<double> cost;     ///< The default is 0 for a teleport, and otherwise the distance between the ends.
    UnknownFields unknown;
    GameData data;
    /// The agent types and agents that may pass in spite of `lockedFor`. A game sets them, and no map file holds them.
    std::vector<std::string> keyHolders;

    /// Whether `lockedFor` names the agent or its type, and neither holds a key.
    bool isLockedFor(std::string_view agent, std::string_view type) const;

    bool operator==(const Portal&) const = default;
};

} // namespace waywright
