#pragma once

#include "edits/basics.h"

namespace waywright::editor {

inline constexpr std::array portalKinds{PortalKind::Walk, PortalKind::Door, PortalKind::Stairs, PortalKind::Teleport,
                                        PortalKind::Shore};

/// The options for a new portal (an off-mesh link).
struct PortalStyle {
    std::optional<PortalKind> kind; ///< If empty, it is inferred from where the ends lie.
    bool oneWay = false;
    double width = 1.5; ///< Applies to doors and stairs between two points. 0 means no limit.

    bool operator==(const PortalStyle&) const = default;
};

/// One end of a portal: a surface, and a point or a span in world coordinates.
struct WorldEnd {
    SurfaceIndex surface = 0;
    Segment span;
};
using WorldEnds = std::array<WorldEnd, 2>;

WorldEnds endsOf(const draw::PosedMap& posedMap, const Portal& portal);
/// Returns the ends of an entrance through part of a lot's or an object's border, with the outer end first.
WorldEnds endsThroughBorder(const draw::PosedMap& posedMap, SurfaceIndex surface, const Segment& span);
/// Returns the ends of stairs that go straight up from a point, or straight down if there is no floor above.
std::optional<WorldEnds> endsOfStairs(const draw::PosedMap& posedMap, SurfaceIndex surface, Vec2 point);

/// Adds a portal. One that leads to a moving surface gets a `maxGap`, so it is open only while its ends meet.
EditResult addPortal(const draw::PosedMap& posedMap, const WorldEnds& ends, const PortalStyle& style);
Map setEnds(const draw::PosedMap& posedMap, std::size_t portal, const WorldEnds& ends);

} // namespace waywright::editor
