#pragma once

#include "edits/stamps.h"
#include "tools/tool.h"

namespace waywright::editor {

// Commands on whatever is selected, cells or things. Each edit is one undo step.

/// Where things were cut from.
struct Cut {
    Map left; ///< The map without them.
    std::filesystem::path file;
    std::uint64_t revision = 0;        ///< Of the document, just after the cut.
    std::vector<std::uint64_t> pastes; ///< The same after each time that they were put back.
};

/// What was copied, from any map: cells, or things.
struct Clipboard {
    std::shared_ptr<const Stamp> stamp;
    std::shared_ptr<const draw::PosedMap> source;
    Refs things;
    std::optional<Cut> cut;
};

/// Makes an edit, and selects what it made.
Result<> applyEdit(OpenMap& open, const std::string& name, Result<Edited> edited);

/// A click that deletes a thing, and on release tells what else went with it.
std::unique_ptr<Gesture> pressToDelete(OpenMap& open, const std::string& name, const Ref& thing);

bool hasSelection(const OpenMap& open);
Clipboard copySelection(const OpenMap& open);
/// Tells what else went with the things.
Result<> deleteSelection(OpenMap& open);
/// Leaves the clipboard alone if there is nothing to cut.
Result<> cutSelection(OpenMap& open, Clipboard& clipboard);
/// Cells become the brush's stamp. Things land round a point of the world, shifted by whole cells. Those that are
/// missing from this map because they were cut come back with all that named them; otherwise they are copies.
Result<> paste(OpenMap& open, Clipboard& clipboard, Vec2 centre);
Result<> duplicateSelection(OpenMap& open);
/// Of the stamp if `ofStamp`, else of the selection. Only shapes and markers can be flipped among things.
Result<> reorient(OpenMap& open, Reorientation how, bool ofStamp);
/// By whole cells of the world.
Result<> nudgeSelection(OpenMap& open, Cell by);
/// Every thing in reach if `things`, else every cell of the surface being edited.
void selectAll(OpenMap& open, bool things);
void invertCells(OpenMap& open);
/// Lets go of one thing at a time: the stamp, the selection, then the surface being edited.
void stepOut(OpenMap& open);
/// The world's grid becomes this range of its cells.
Result<> resizeWorld(OpenMap& open, const std::string& name, const CellRange& range);
/// The lot or object that is selected or being edited.
std::optional<SurfaceIndex> currentBuilding(const OpenMap& open);
/// Adds a floor over it or, with a `step` of -1, under it, and goes to that storey.
Result<> addStorey(OpenMap& open, int step);

} // namespace waywright::editor
