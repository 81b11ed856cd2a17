#pragma once

#include "edits/stamps.h"
#include "tools/tool.h"

namespace waywright::editor {

// These commands act on the selected cells or entities. Each edit is one undo step.

/// Records a cut, so that a paste into the same map can restore the references to the cut entities.
struct Cut {
    Map left; ///< The map just after the cut.
    std::filesystem::path file;
    std::uint64_t revision = 0;        ///< The document's revision just after the cut.
    std::vector<std::uint64_t> pastes; ///< Its revision after each paste that restored the entities.
};

/// Holds cells or entities that were copied from any open map.
struct Clipboard {
    std::shared_ptr<const Stamp> stamp;
    std::shared_ptr<const draw::PosedMap> source;
    EntityRefs entities;
    std::optional<Cut> cut;
};

/// Applies an edit as one undo step, and selects the entities that it created.
Result<> applyEdit(OpenMap& open, const std::string& name, Result<EditResult> edited);

/// Starts a click that deletes an entity, and reports the side effects on release.
std::unique_ptr<Gesture> pressToDelete(OpenMap& open, const std::string& name, const EntityRef& entity);

bool hasSelection(const OpenMap& open);
Clipboard copySelection(const OpenMap& open);
/// Deletes the selection and reports what else was removed.
Result<> deleteSelection(OpenMap& open);
/// Leaves the clipboard alone if there is nothing to cut.
Result<> cutSelection(OpenMap& open, Clipboard& clipboard);
/// Pasted cells become the brush's stamp. Entities are shifted by whole cells to lie around the world point `centre`.
/// If they were cut from this map and are still missing, they return with their references. Otherwise they are copied.
Result<> paste(OpenMap& open, Clipboard& clipboard, Vec2 centre);
Result<> duplicateSelection(OpenMap& open);
/// Flips or rotates the stamp if `ofStamp`, or else the selection. Of entities, only shapes and markers can be flipped.
Result<> reorient(OpenMap& open, Reorientation how, bool ofStamp);
/// Moves the selected entities by whole world cells.
Result<> nudgeSelection(OpenMap& open, Cell by);
/// Selects every editable entity if `entities` is true, or else every cell of the surface being edited.
void selectAll(OpenMap& open, bool entities);
void invertCells(OpenMap& open);
/// Handles Esc. It drops the stamp, or else clears the selection, or else leaves the surface being edited.
void stepOut(OpenMap& open);
/// Crops or extends the world's grid to this range of its cells.
Result<> resizeWorld(OpenMap& open, const std::string& name, const CellRange& range);
/// Returns the lot or object that is selected or being edited.
std::optional<SurfaceIndex> currentBuilding(const OpenMap& open);
/// Adds a floor above the current building, or below it if `step` is -1, and switches the view to that storey.
Result<> addStorey(OpenMap& open, int step);

} // namespace waywright::editor
