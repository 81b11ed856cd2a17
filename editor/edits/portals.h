#pragma once

#include "edits/basics.h"

namespace waywright::editor {

inline constexpr std::array portalKinds{PortalKind::Walk, PortalKind::Door, PortalKind::Stairs, PortalKind::Teleport,
                                        PortalKind::Shore};

/// What a new portal is like.
struct PortalStyle {
    std::optional<PortalKind> kind; ///< None to go by where its ends lie.
    bool oneWay = false;
    double width = 1.5; ///< Of doors and stairs between two points. 0 for no limit.

    bool operator==(const PortalStyle&) const = default;
};

/// One end of a portal: a point or a span of the world, on a surface.
struct WorldEnd {
    SurfaceIndex surface = 0;
    Segment span;
};
using WorldEnds = std::array<WorldEnd, 2>;

WorldEnds endsOf(const draw::PosedMap& posedMap, const Portal& portal);
/// The ends of a way in through a stretch of a lot's or an object's border: first outside, then inside.
WorldEnds endsThroughBorder(const draw::PosedMap& posedMap, SurfaceIndex surface, const Segment& span);
/// The ends of a flight straight up from a point, or on the top floor straight down.
std::optional<WorldEnds> endsOfFlight(const draw::PosedMap& posedMap, SurfaceIndex surface, Vec2 point);
PortalKind kindBetween(const draw::PosedMap& posedMap, const WorldEnds& ends);

/// A portal to something that moves is open only while its ends meet.
Edited addPortal(const draw::PosedMap& posedMap, const WorldEnds& ends, const PortalStyle& style);
Map setEnds(const draw::PosedMap& posedMap, std::size_t portal, const WorldEnds& ends);

} // namespace waywright::editor
