#pragma once

#include "document/selection.h"

#include <functional>

namespace waywright::editor {

/// The geometry by which an entity is picked and outlined, in world coordinates. A portal has one for each end.
struct PickShape {
    EntityRef entity;
    std::optional<SurfaceIndex> surface; ///< The surface that it is or lies on. Empty for a place in world coordinates.
    Polygon points;                      ///< A polygon, a segment or a point.
    double radius = 0;                   ///< Makes a point into a disc.
    bool exposed = false;                ///< Whether its storey is visible.

    Box bounds() const { return Box::around(points).grown(radius); }
    /// Returns 0 for a point on or inside the shape.
    double distanceTo(Vec2 point) const;
    bool touches(const Box& box) const;
};

using VisitPickShape = std::function<void(const PickShape&)>;

/// Visits the entities in drawing order, from back to front.
void forEachPickShape(const draw::PosedMap& posedMap, const VisitPickShape& visit);
void forEachPickShape(const draw::PosedMap& posedMap, const EntityRefs& entities, const VisitPickShape& visit);
Box boundsOf(const draw::PosedMap& posedMap, const EntityRefs& entities);

/// Outlines the entities. The outline is dashed for those on a storey that is not visible.
void drawOutlines(draw::DrawList& list, const draw::PosedMap& posedMap, const EntityRefs& entities, Color color,
                  const draw::Viewport& viewport);

} // namespace waywright::editor
