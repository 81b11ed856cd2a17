#pragma once

#include "document/pick_shape.h"
#include "tools/aiming.h"

namespace waywright::editor {

/// How far over the selection its turning knob is: clear of a lot's name.
inline constexpr double knobPixels = 38;

/// A point by which a selection is reshaped or turned.
struct Handle {
    HandleStyle style = HandleStyle::Corner;
    Vec2 at;
    std::size_t index = 0; ///< Of the corner, of the edge that a corner is inserted in, or of the portal's end.
};

/// Those of one shape, marked area, lot, floor, object or portal, and one that turns any selection with an extent.
std::vector<Handle> handlesOf(const OpenMap& open, double pixel);
/// Drags a handle. With the secondary button, deletes a corner.
std::unique_ptr<Gesture> pressHandle(OpenMap& open, const Handle& handle, const Pointer& pointer);
/// Those of the selected things that the pointer may move.
Refs movableThings(const OpenMap& open);
/// Whether the thing is neither locked nor outside the surface being edited.
bool isFree(const OpenMap& open, const PickShape& pickShape);

} // namespace waywright::editor
