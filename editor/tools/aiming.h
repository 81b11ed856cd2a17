#pragma once

#include "tools/tool.h"

namespace waywright::editor {

/// The surface that a press edits: the one being edited inside, else the one seen there, else the world. Nothing if
/// that is locked.
std::optional<SurfaceIndex> surfaceToEdit(const OpenMap& open, Vec2 point);
/// Whether the pointer has left where it was pressed, by more than a hand shakes.
bool hasDragged(const Pointer& pointer, Vec2 pressed);
bool isNear(const Pointer& pointer, Vec2 point);
/// The middle of the cell under the pointer, where the grid solvers stand an agent; with Shift, the very point.
std::optional<Place> standingPlace(const draw::PosedMap& posedMap, const Pointer& pointer);

/// Draws the pointer to corners and to a surface's grid, as the user has chosen. Ctrl sets it free.
class Snapper {
public:
    /// The corners of `moving` things attract nothing.
    Snapper(const OpenMap& open, SurfaceIndex surface, const Refs& moving = {});

    Vec2 snap(const Pointer& pointer) const;
    /// A shift by whole cells, or one that puts the point `grip` on a corner.
    Vec2 snapShift(const Pointer& pointer, Vec2 pressed, Vec2 grip) const;

private:
    std::optional<Vec2> cornerNear(Vec2 point, double pixel) const;

    Transform toWorld_;
    double pitch_ = 0; ///< 0 for no grid.
    std::vector<Vec2> corners_;
};

enum class HandleStyle { Corner, Insert, Turn };
void drawHandles(draw::DrawList& list, std::vector<Vec2> points, HandleStyle style, double pixel);
/// What is about to be made: a polygon or, if it is not closed, a line.
void drawGuide(draw::DrawList& list, Polygon points, bool closed);
/// A few words just under a point.
void drawHint(draw::DrawList& list, Vec2 point, std::string text);

/// Shows where a press would land.
void previewSnap(draw::DrawList& list, const OpenMap& open, const Pointer& pointer);

} // namespace waywright::editor
