#pragma once

#include "document/selection.h"

#include <functional>

namespace waywright::editor {

/// The room that a thing takes in the world. A portal has one for each end.
struct PickShape {
    Ref thing;
    std::optional<SurfaceIndex> surface; ///< The one that it is, or is on. None for a place in world coordinates.
    Polygon points;                      ///< A polygon, a segment or a point.
    double radius = 0;                   ///< Round a point.
    bool exposed = false;                ///< On a storey in sight.

    Box bounds() const { return Box::around(points).grown(radius); }
    /// 0 on or in it.
    double distanceTo(Vec2 point) const;
    bool touches(const Box& box) const;
};

using VisitPickShape = std::function<void(const PickShape&)>;

/// Visits each thing, from the bottom of the picture up.
void forEachPickShape(const draw::PosedMap& posedMap, const VisitPickShape& visit);
void forEachPickShape(const draw::PosedMap& posedMap, const Refs& things, const VisitPickShape& visit);
Box boundsOf(const draw::PosedMap& posedMap, const Refs& things);

/// Outlines the things. Those on a storey out of sight are dashed.
void drawOutlines(draw::DrawList& list, const draw::PosedMap& posedMap, const Refs& things, Color color,
                  const draw::Viewport& viewport);

} // namespace waywright::editor
