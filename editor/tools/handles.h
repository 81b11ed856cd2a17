#pragma once

#include "document/pick_shape.h"
#include "tools/snapping.h"

namespace waywright::editor {

/// The distance in pixels from the selection up to its rotation handle, which keeps it clear of a lot's label.
inline constexpr double rotateHandlePixels = 38;

/// A point that the user drags to reshape or rotate the selection.
struct Handle {
    HandleStyle style = HandleStyle::Corner;
    Vec2 at;
    std::size_t index = 0; ///< The index of the corner, of the edge to insert into, or of the portal's end.
};

/// Lists the selection's handles. Only a single shape, area marker, surface or portal has handles that reshape it.
std::vector<Handle> handlesOf(const OpenMap& open, double pixel);
/// Returns the selected entities that canEdit() accepts.
EntityRefs movableEntities(const OpenMap& open);
/// Whether an entity is unlocked and lies within the surface being edited. That surface itself does not count.
bool canEdit(const OpenMap& open, const PickShape& pickShape);

} // namespace waywright::editor
