#pragma once

#include "tools/tool.h"

namespace waywright::editor {

/// Returns the surface that a press edits: the editable surface that is visible at the point, or else
/// Selection::inside, or else the world. Returns nothing if the press is on a locked surface.
std::optional<SurfaceIndex> surfaceToEdit(const OpenMap& open, Vec2 point);
/// Whether the pointer has moved far enough from the press to count as a drag.
bool hasDragged(const Pointer& pointer, Vec2 pressed);
bool isNear(const Pointer& pointer, Vec2 point);
/// Returns the centre of the cell under the pointer, where grid solvers put agents. With Shift, it is the exact point.
std::optional<Place> standingPlace(const draw::PosedMap& posedMap, const Pointer& pointer);

/// Snaps the pointer to corners and to a surface's grid, as the tool settings say. Holding Ctrl turns snapping off.
class Snapper {
public:
    /// The corners of the `moving` entities are not snapped to.
    Snapper(const OpenMap& open, SurfaceIndex surface, const EntityRefs& moving = {});

    Vec2 snap(const Pointer& pointer) const;
    /// Returns the drag's offset, rounded to whole cells or adjusted so that the point `grip` lands on a corner.
    Vec2 snapShift(const Pointer& pointer, Vec2 pressed, Vec2 grip) const;

private:
    std::optional<Vec2> cornerNear(Vec2 point, double pixel) const;

    Transform toWorld_;
    double pitch_ = 0; ///< The grid spacing, or 0 if grid snapping is off.
    std::vector<Vec2> corners_;
};

enum class HandleStyle { Corner, Insert, Rotate };
void drawHandles(draw::DrawList& list, std::vector<Vec2> points, HandleStyle style, double pixel);
/// Draws a guide polygon, or a polyline if it is not closed.
void drawGuide(draw::DrawList& list, Polygon points, bool closed);
/// Draws a short label just below a point.
void drawHint(draw::DrawList& list, Vec2 point, std::string text);

/// Shows where a press would land.
void previewSnap(draw::DrawList& list, const OpenMap& open, const Pointer& pointer);

} // namespace waywright::editor
